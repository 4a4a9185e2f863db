//! The prompt, and what a program reads and writes.

use super::xs;

#[test]
fn last_value_repeats_results_and_errors_but_not_syntax_errors() {
    xs().check(&[
        ("5 (if) (last-value) (last-value)", "5"),
        ("(car 1) (last-value)", "Error: not a pair -- 1\nBacktrace: car"),
    ]);
}

#[test]
fn a_program_reads_what_follows_its_form() {
    xs().check(&[
        ("(list (read-char) (read) (read-line))xy z", "(120 y (32 122))"),
        ("(read) #y", "Error: bad # syntax -- #y\nBacktrace: read"),
    ]);
    assert_eq!(xs().answers("(read-char)"), ">Error: end of input\nBacktrace: read-char\n");
}

#[test]
fn a_trace_stays_out_of_the_output_of_a_file() {
    let run = xs().program("main.lsp", "(define (f) 1) (trace f) (write (f))").run("");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("1", "0>(f)\n0<(f 1)\n"));
}

#[test]
fn control_characters_in_names_stay_text() {
    xs().check(&[("|\x1b[2J|", "Error: undefined variable -- ␛[2J\nat toplevel")]);
}
