//! The language reference agrees with the compiler.

use rbsc::{format, lint, syntax};

use super::source;

const REFERENCE: &str = include_str!("../../../docs/language.md");

#[test]
fn its_scripts_are_sound_and_tidy() {
    let blocks =
        REFERENCE.split("```basic").skip(1).map(|rest| rest.split("```").next().unwrap().trim_start());
    let scripts: Vec<_> = blocks.collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        assert_eq!(lint::diagnose(script), []);
        assert_eq!(format::format(&source(script)).unwrap().text, script);
    }
}

#[test]
fn it_mentions_every_built_in_word() {
    let code = REFERENCE.split('`').skip(1).step_by(2);
    let words: Vec<_> = code.flat_map(|code| code.split(|c| !syntax::words::is_word_character(c))).collect();
    for (word, _) in syntax::words::all() {
        assert!(words.contains(&word), "{word}");
    }
}
