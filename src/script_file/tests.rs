//! Writing an edited script in the form of its file.

use super::ScriptFile;
use crate::source::encoding_named;

pub(super) fn file(bytes: &[u8], encoding: Option<&str>) -> ScriptFile {
    ScriptFile::read_stream("a.bas", bytes, encoding.map(|name| encoding_named(name).unwrap())).unwrap()
}

fn formatted(file: &ScriptFile) -> Vec<u8> {
    file.rewrite(&crate::format::format(file.source()).unwrap().text).unwrap()
}

/// CP932 in which `A`, `B` and `C` stand for the three codes of `∵`.
pub(super) fn with_codes(text: &str) -> Vec<u8> {
    let code = |byte| match byte {
        b'A' => vec![0x81, 0xE6],
        b'B' => vec![0x87, 0x9A],
        b'C' => vec![0xFA, 0x5B],
        _ => vec![byte],
    };
    text.bytes().flat_map(code).collect()
}

#[test]
fn formatting_keeps_every_code_of_cp932() {
    let codes = (0x81..=0xFC).flat_map(|first| (0x40..=0xFC).map(move |second| [first, second]));
    let is_character = |code: &[u8; 2]| {
        let text = encoding_rs::SHIFT_JIS.decode_without_bom_handling_and_without_replacement(code);
        text.is_some_and(|text| text.chars().count() == 1)
    };
    let (mut messy, mut tidy) = (Vec::new(), Vec::new());
    for run in codes.filter(is_character).collect::<Vec<_>>().chunks(100) {
        let run = run.as_flattened();
        messy.extend([b"  PRINT\"", run, b"\"\r\n  ;", run, b".\n"].concat());
        tidy.extend([b"print \"", run, b"\"\r\n;", run, b".\n"].concat());
    }
    assert!(formatted(&file(&messy, None)) == tidy);
}

#[test]
fn equal_lines_keep_their_own_codes() {
    let messy = with_codes("print\"C\"\nprint \"A\"\nprint\"BA\";B\n\n\n");
    assert_eq!(formatted(&file(&messy, None)), with_codes("print \"C\"\nprint \"A\"\nprint \"BA\"  ;B\n"));
}

#[test]
fn formatting_keeps_the_encoding_and_the_marks_at_both_ends() {
    for (messy, encoding, tidy) in [
        (&b"\xEF\xBB\xBFGO\r\x1A"[..], None, &b"\xEF\xBB\xBFgo\r\x1A"[..]),
        (b"\xFE\xFF\0G\0O\0\n\0\x1A", None, b"\xFE\xFF\0g\0o\0\n\0\x1A"),
        (b"G\0O\0", Some("utf-16le"), b"g\0o\0\n\0"),
        (b"GO;\x8F\xB0\xA1\xAD\xF0", Some("euc-jp"), b"go  ;\x8F\xB0\xA1\xAD\xF0\n"),
        (b"GO;\x1B$B$\"$$\x1B(B\n", Some("iso-2022-jp"), b"go  ;\x1B$B$\"$$\x1B(B\n"),
    ] {
        assert_eq!(formatted(&file(messy, encoding)), tidy);
    }
}

#[test]
fn a_new_user_defined_character_gets_its_code() {
    let original = file(b"; \x82\xA0", None);
    assert_eq!(original.rewrite(";\u{E000}\u{E03F}\u{E757}").unwrap(), b";\xF0\x40\xF0\x80\xF9\xFC");
}

#[test]
fn a_character_without_an_exact_code_is_refused_at_its_place() {
    for character in ['¥', '‾', '−', '〜', '—', '😀', '\u{E758}'] {
        let error =
            file(b"; \x82\xA0", None).rewrite(&format!("wait\n; あ{character}")).unwrap_err().to_string();
        assert!(error.starts_with("a.bas:2:4: CP932 has no code for"), "{error}");
    }
}
