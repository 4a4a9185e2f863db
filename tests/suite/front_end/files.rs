//! Scripts compile from their files, whatever the encoding.

use std::fs;

use rbsc::source::Source;

#[test]
fn a_half_width_comment_is_cp932() {
    let source = Source::read("tests/cases/files/halfwidth-comment.bas", None).unwrap();
    assert!(source.text.starts_with("; ｽﾀｰﾄ\n"));
    rbsc::bytecode::compile(&source).unwrap();
}

#[test]
fn the_longest_script_fits_in_its_widest_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bas");
    let text = format!("\u{FEFF}{}", "\r\n".repeat(65_535));
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    rbsc::bytecode::compile(&Source::read(&path, None).unwrap()).unwrap();
    assert!(super::compile(&"\r\n".repeat(65_536)).is_err());
}
