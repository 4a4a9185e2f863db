//! From bytes to text, and the limits on a file's size.

use std::fs::{self, File};

use rbsc::source::{Source, encoding_named};

const SCRIPT: &str = "; 材料を探して、柱を建てます\r\nprint \"所持数は①個、表示ｶﾅ\"\r\n";

fn bytes_of(text: &str, encoding: &str, has_bom: bool) -> Vec<u8> {
    Source { encoding: encoding_named(encoding).unwrap(), has_bom, ..Source::new("", text) }.encode().unwrap()
}

fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, String> {
    let encoding = encoding.map(|name| encoding_named(name).unwrap());
    Source::decode("a.bas", bytes, encoding).map(|source| source.text).map_err(|error| error.to_string())
}

#[test]
fn each_encoding_is_read_and_written_back() {
    let forms = [
        ("utf-8", false, b"; \xE6"),
        ("utf-8", true, b"\xEF\xBB\xBF"),
        ("cp932", false, b"; \x8D"),
        ("utf-16le", true, b"\xFF\xFE;"),
        ("utf-16be", true, b"\xFE\xFF\0"),
    ];
    for (encoding, has_bom, start) in forms {
        let bytes = bytes_of(SCRIPT, encoding, has_bom);
        assert!(bytes.starts_with(start), "{encoding}");
        let source = Source::decode("a.bas", &bytes, None).unwrap();
        assert_eq!((source.text.as_str(), source.encode().unwrap()), (SCRIPT, bytes), "{encoding}");
    }
}

#[test]
fn another_guess_is_named_and_not_shown() {
    let bytes = bytes_of("wait\nprint \"こんにちは、世界\"", "euc-jp", false);
    let error = decode(&bytes, None).unwrap_err();
    assert!(
        error.contains("EUC-JP") && error.contains("--encoding") && error.contains("a.bas:2:8"),
        "{error}"
    );
    assert!(error.is_ascii(), "{error}");
    assert_eq!(decode(&bytes, Some("EUC-JP")).unwrap(), "wait\nprint \"こんにちは、世界\"");
}

#[test]
fn seven_bit_japanese_is_not_taken_for_ascii() {
    let error = decode(&bytes_of("print \"こんにちは\"", "iso-2022-jp", false), None).unwrap_err();
    assert!(error.contains("looks like ISO-2022-JP") && error.contains("a.bas:1:8"), "{error}");
}

#[test]
fn a_malformed_guess_blames_no_single_encoding() {
    let bytes = [bytes_of(SCRIPT, "cp932", false), b"\xFF\x81\x8D\x98\xD2\xAE\xDB\0\x81".to_vec()].concat();
    let error = decode(&bytes, None).unwrap_err();
    assert!(error.contains("neither UTF-8 nor CP932"), "{error}");
}

#[test]
fn a_trailing_ctrl_z_is_no_part_of_the_text() {
    assert_eq!(decode(b"end\r\n\x1A", None).unwrap(), "end\r\n");
}

#[test]
fn a_mark_outranks_the_option() {
    assert_eq!(decode(&bytes_of(SCRIPT, "utf-16le", true), Some("cp932")).unwrap(), SCRIPT);
}

#[test]
fn malformed_bytes_are_an_error_at_their_place() {
    let error = decode(b"wait\n; \xE3\x81", Some("utf-8")).unwrap_err();
    assert!(error.contains("not valid UTF-8") && error.contains("a.bas:2:3"), "{error}");
}

#[test]
fn the_longest_script_fits_in_its_widest_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bas");
    fs::write(&path, bytes_of(&"\r\n".repeat(65_535), "utf-16le", true)).unwrap();
    rbsc::bytecode::compile(&Source::read(&path, None).unwrap()).unwrap();
    assert!(super::compile(&"\r\n".repeat(65_536)).is_err());
}

#[test]
fn a_file_over_the_limit_is_refused_on_its_first_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bas");
    File::create(&path).unwrap().set_len(1 << 20).unwrap();
    let error = Source::read(&path, None).unwrap_err().to_string();
    assert!(error.contains("a.bas:1:1") && error.contains("65,535"), "{error}");
    assert!(Source::read_limited(&path, None, 1 << 20).is_ok());
    let error = Source::read_limited(&path, None, 1000).unwrap_err().to_string();
    assert!(error.contains("a.bas:1:1") && error.contains("1,000"), "{error}");
}

#[test]
fn a_missing_file_is_named() {
    let error = Source::read("no-such.bas", None).unwrap_err().to_string();
    assert!(error.starts_with("error: cannot read no-such.bas: "), "{error}");
}
