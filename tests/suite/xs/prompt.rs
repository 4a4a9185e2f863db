//! The prompt from a pipe, files, and `load`.

use std::io::Read;
use std::process::Stdio;

use super::xs;

#[test]
fn the_prompt_greets_answers_and_leaves() {
    let run = xs("").run("(last-value)\r\n(+ 1\r\n 2) (write 'a)\r\n(bye) 4");
    assert_eq!(run.stdout.split_once('\n').unwrap().1, "\n>()\n>3\n>aa\n>Goodbye\n");
    assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn load_goes_on_after_a_run_time_error_and_ends_at_a_syntax_error() {
    let bench = xs("").with("outer.lsp", "1 (car 2) (load \"inner.lsp\") 3").with("inner.lsp", "4 (if) 5");
    let answers =
        ">1\nError: not a pair -- 2\nBacktrace: car\n4\nError: bad special form -- (if)\nat toplevel\n3\n";
    assert_eq!(bench.answers("(load \"outer.lsp\")"), answers);
}

#[test]
fn load_refuses_a_missing_file_and_a_cycle() {
    xs("").with("loop.lsp", "(load \"./loop.lsp\")").check(&[
        ("(load \"missing.lsp\")", "Error: cannot load -- missing.lsp\nat toplevel"),
        ("(load \"loop.lsp\")", "Error: a file loads itself -- ./loop.lsp\nat toplevel"),
    ]);
}

#[test]
fn a_file_stops_at_its_first_error_and_names_the_place() {
    for (program, place, message) in [
        ("(write 1)\r\n  (lenght '())\r\n(write 2)", "main.lsp:2:3", "did you mean `length`?"),
        (
            "(write 1)\n(let ((a 1)\n      (b))\n  a)",
            "main.lsp:3:7",
            "Error: bad binding -- (b)\nat toplevel",
        ),
        ("(write 1)\n(define (f)\n  (g)", "main.lsp:2:1", "Error: missing )"),
        ("(load \"other.lsp\") (write 2)", "other.lsp:1:11", "Error: not a pair -- 0\nBacktrace: car"),
    ] {
        let run =
            xs("main.lsp").with("main.lsp", program).with("other.lsp", "(write 1) (car 0) (write 3)").run("");
        assert_eq!((run.status, run.stdout.as_str()), (Some(1), "1"));
        assert!(run.stderr.contains(place) && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_file_means_the_same_in_each_encoding() {
    let text = "; 挨拶をするプログラムです。\r\n(write-string \"こんにちは\r\n\")";
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), utf16, encoding_rs::SHIFT_JIS.encode(text).0.into_owned()] {
        assert_eq!(xs("main.lsp").with("main.lsp", bytes).run("").stdout, "こんにちは\n");
    }
}

#[test]
fn the_time_limit_ends_an_endless_program() {
    let run = xs("main.lsp --seconds 0.35")
        .with("main.lsp", "(let loop () (write (time)) (sleep 1) (loop))")
        .run("");
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), "0123"));
}

#[test]
fn a_closed_pipe_ends_an_endless_program_quietly() {
    let bench = xs("main.lsp").with("main.lsp", "(let loop () (write 1) (loop))");
    let mut child = bench.command().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
