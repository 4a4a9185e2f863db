//! Look-alike characters, and the hints for TOML.

use crate::look_alikes::{LookAlikes, replacement_hint};
use crate::toml_slips::{TomlSlip, syntax_error};

fn look_alikes(written: &str, replacement: &str) -> LookAlikes {
    LookAlikes { written: written.to_owned(), replacement: replacement.to_owned() }
}

#[test]
fn look_alikes_carry_their_replacement() {
    assert_eq!(LookAlikes::at_start_of("≦１２個"), Some(look_alikes("≦１２", "<=12")));
    assert_eq!(LookAlikes::at_start_of("x＝1"), None);
    assert_eq!(LookAlikes::first_in("x＝1"), Some(look_alikes("＝", "=")));
    assert_eq!(LookAlikes::first_in("x = スタート"), None);
}

#[test]
fn the_hint_names_a_single_character_by_its_code_point() {
    assert_eq!(replacement_hint("＝").unwrap(), "write `=` in place of `＝` (U+FF1D)");
    assert_eq!(replacement_hint("１２").unwrap(), "write `12` in place of `１２`");
    assert_eq!(replacement_hint("　").unwrap(), "write an ordinary space in place of `　` (U+3000)");
}

#[test]
fn only_the_code_of_the_faulty_line_is_searched() {
    let slip = |line: &str| TomlSlip::at(&format!("a＝1\n{line}\nb＝2"), "a＝1\n".len());
    assert_eq!(slip("a = \"＝\" x # ＝"), None);
    assert_eq!(slip("a = [\"＝\"、1]"), Some(TomlSlip::LookAlikes(look_alikes("、", ","))));
    assert_eq!(slip("a = \"＝b”"), Some(TomlSlip::LookAlikes(look_alikes("”", "\""))));
    assert_eq!(slip(r#"script = "robots\a.bas""#), Some(TomlSlip::BackslashInPath));
    assert_eq!([slip(r"script = 'robots\a.bas'"), slip(r#"map = "robots\a""#)], [None, None]);
}

#[test]
fn a_syntax_error_gets_the_hint_of_its_line() {
    let text = "a = 1\nscript = \"robots\\main.bas\"";
    let error = toml::from_str::<toml::Table>(text).unwrap_err();
    let hint = syntax_error(&error, text).hint.unwrap();
    assert_eq!(hint, "write `/` between folders in place of `\\`, on Windows too");
}
