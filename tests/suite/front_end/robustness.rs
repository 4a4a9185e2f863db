//! No text makes a tool panic, or need a deep stack.

use rbsc::diagnostic::{Diagnostics, Severity};
use rbsc::{bytecode, format, lint, syntax};

use super::{compile, source};

/// Runs every tool on a text, and tells whether it is a valid script.
fn survives(text: &str) -> bool {
    let diagnostics = lint::diagnose(text);
    let is_valid = diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Warning);
    for span in diagnostics.iter().filter_map(|diagnostic| diagnostic.span) {
        assert!(text.get(span.start..span.end).is_some(), "{text}");
    }
    let shown = Diagnostics::new(source(text), diagnostics).to_string();
    assert!(shown.len() < 100_000 && !shown.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    assert!(syntax::highlight(text).is_sorted_by(|(a, _), (b, _)| a.end <= b.start), "{text}");
    assert_eq!(compile(text).as_ref().map(bytecode::listing).is_ok(), is_valid, "{text}");
    _ = format::format(&source(text));
    is_valid
}

#[test]
fn extreme_shapes_need_little_stack() {
    let check = || {
        assert!(survives(&format!("a = 1{}", "+1".repeat(2000))));
        assert!(survives(&format!("print \"\"{}", "+\"a\"".repeat(2000))));
        assert!(survives(&"{\n".repeat(30_000)));
        assert!(survives(&format!("{} = 1", "a".repeat(60_000))));
        assert!(!survives(&format!("a = 1{}", "+1".repeat(30_000))));
        for opener in ["(", "-", "!", "mem[", "find(", "if 1 then "] {
            assert!(!survives(&format!("a = {}", opener.repeat(60_000 / opener.len()))));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn damaged_scripts_get_diagnostics() {
    const SCRIPT: &str = "*a \n if NOT x == dir + 1 && find ( HEAVY ) then gosub b else mem [ - 1 ] = check ( FRONT ) \n \
        print \"柱\" + ( 1 / x ) \n goto * a \n b : \n turn dir \n work = units ( ) \n return";
    const PIECES: [&str; 24] = [
        "\n",
        "\r",
        "(",
        ")",
        "]",
        "{",
        "}",
        ",",
        "\"",
        "\\",
        ";",
        "REM",
        "=",
        "<",
        "if",
        "end",
        "go",
        "move_to",
        "2147483648",
        "carrying",
        "（",
        "”",
        "\u{1B}",
        "😀\u{301}",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut valid = 0;
    for _ in 0..2000 {
        let mut words: Vec<_> = SCRIPT.split(' ').collect();
        for _ in 0..random.usize(1..4) {
            let (here, there) = (random.usize(..words.len()), random.usize(..words.len()));
            match random.u8(..4) {
                0 => _ = words.remove(here),
                1 => words[here] = words[there],
                2 => words[here] = random.choice(PIECES).unwrap(),
                _ => words.insert(here, random.choice(PIECES).unwrap()),
            }
        }
        let text = words.join(" ");
        if survives(&text) {
            super::format::assert_faithful(&text);
            valid += 1;
        }
    }
    assert!((20..1000).contains(&valid), "{valid} of the damaged scripts were valid");
}
