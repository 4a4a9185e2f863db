//! From bytes to text, and back.

use crate::source::encoding::encode;
use crate::source::{Source, encoding_named};

const SCRIPT: &str = "; 材料を探して、柱を建てます\r\nprint \"所持数は①個、表示ｶﾅ\"\r\n";

fn bytes_of(text: &str, encoding: &str, has_bom: bool) -> Vec<u8> {
    let text = if has_bom { format!("\u{FEFF}{text}") } else { text.to_owned() };
    match encoding {
        "utf-16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding_named(encoding).unwrap().encode(&text).0.into_owned(),
    }
}

fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, String> {
    let encoding = encoding.map(|name| encoding_named(name).unwrap());
    Source::decode("a.bas", bytes, encoding).map(|source| source.text).map_err(|error| error.to_string())
}

#[test]
fn each_encoding_is_read() {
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
        assert_eq!(decode(&bytes, None).unwrap(), SCRIPT, "{encoding}");
    }
}

#[test]
fn detection_tells_which_encoding_it_has_found() {
    for (text, name) in [("wait", "utf-8"), (SCRIPT, "utf-8"), (SCRIPT, "cp932")] {
        let (_, found) = crate::source::encoding::decode(&bytes_of(text, name, false), None).unwrap();
        assert_eq!(found, encoding_named(name).unwrap());
    }
}

#[test]
fn one_short_word_is_enough_in_a_file_of_any_length() {
    let words = "ｽﾀｰﾄ ｺﾞｰﾙ ﾃｽﾄ ﾛﾎﾞｯﾄ ｶﾍﾞ ﾊｼﾗ ﾐｷﾞ ﾋﾀﾞﾘ ｵﾜﾘ ﾙｰﾌﾟ ｴﾗｰ ｱ ﾝ ｡ ｢ｲｴ｣ ｶｲﾀﾞﾝ ｻﾞｲﾘｮｳ ﾒｲﾝ ｻﾌﾞ ﾏﾂ \
                 柱 壁 床 表 あ ア 開始 終了 材料 右へ おわり スタート ソ 能 髙 ① ★★ →→ ■□■□ ※ ＡＢＣ ～ ー ±× αβ Я";
    let filler = "wait ; coding: euc-jp\n".repeat(500);
    for word in words.split(' ') {
        let texts =
            [format!("; {word}"), format!("print \"{word}\"\r\n"), format!("{filler};{word}\n{filler}")];
        for (text, encoding) in texts.iter().flat_map(|text| [(text, "utf-8"), (text, "cp932")]) {
            assert!(
                decode(&bytes_of(text, encoding, false), None).as_ref() == Ok(text),
                "{word} in {encoding}"
            );
        }
    }
}

#[test]
fn detection_accepts_exactly_the_codes_of_cp932() {
    let mut valid = bytes_of(SCRIPT, "cp932", false);
    for code in (0x80..=0xFF).flat_map(|first| (0x20..=0xFF).map(move |second| [first, second])) {
        if encoding_rs::SHIFT_JIS.decode_without_bom_handling_and_without_replacement(&code).is_some() {
            valid.extend(code.into_iter().chain(*b"\n"));
        } else {
            let bytes = [b"\x82\xA0", &code[..]].concat();
            assert!(Source::decode("a.bas", &bytes, None).is_err(), "{code:X?}");
        }
    }
    assert!(decode(&valid, None).unwrap() == decode(&valid, Some("cp932")).unwrap());
}

#[test]
fn bytes_that_are_valid_in_both_are_utf8_unless_the_option_says_otherwise() {
    let bytes = bytes_of("; ﾃｽ", "cp932", false);
    assert_eq!(decode(&bytes, None).unwrap(), "; ý");
    assert_eq!(decode(&bytes, Some("cp932")).unwrap(), "; ﾃｽ");
}

fn warning(bytes: &[u8], encoding: Option<&str>) -> Option<String> {
    let source = Source::decode("a.bas", bytes, encoding.map(|name| encoding_named(name).unwrap())).unwrap();
    source.encoding_warning(|text| vec![(0..text.len()).into()]).map(|warning| warning.brief())
}

#[test]
fn ambiguous_bytes_get_a_warning_with_both_readings() {
    for (word, misread) in [("ﾊｲ", "ʲ"), ("ﾆｼ", "Ƽ"), ("ﾕｶ", "ն"), ("ﾏｴ", "ϴ"), ("ﾊｲﾊｲ", "ʲʲ"), ("ﾃ郎", "ØY")]
    {
        assert_eq!(
            warning(&bytes_of(&format!("print \"{word}\""), "cp932", false), None).unwrap(),
            format!(
                "a.bas:1:8: this is read as `{misread}` in UTF-8, but would be `{word}` in CP932; settle it with \
                 `--encoding cp932` or `--encoding utf-8`, or save the file as UTF-8 with a byte order mark"
            )
        );
    }
}

#[test]
fn whatever_settles_the_encoding_leaves_no_warning() {
    for (text, encoding, has_bom, given) in [
        ("ʲ", "utf-8", true, None),
        ("ʲ", "utf-16le", true, None),
        ("ʲ", "utf-8", false, Some("utf-8")),
        ("ﾊｲ", "cp932", false, Some("cp932")),
        ("ʲ 柱", "utf-8", false, None),
        ("ﾊｲ 柱", "cp932", false, None),
        ("ﾊｲ ｱ", "cp932", false, None),
    ] {
        assert_eq!(warning(&bytes_of(text, encoding, has_bom), given), None, "{text} in {encoding}");
    }
}

#[test]
fn the_option_reads_other_encodings() {
    for encoding in ["euc-jp", "iso-2022-jp", "utf-16le"] {
        let text = "wait\nprint \"こんにちは、世界\"";
        assert_eq!(decode(&bytes_of(text, encoding, false), Some(encoding)).unwrap(), text);
    }
}

#[test]
fn a_file_in_neither_encoding_is_refused_where_the_better_one_fails() {
    for (encoding, name) in [("cp932", "CP932"), ("utf-8", "UTF-8")] {
        let bytes = [bytes_of(SCRIPT, encoding, false), b"; \xFF\n".to_vec()].concat();
        let error = decode(&bytes, None).unwrap_err();
        let cause = format!("neither UTF-8 nor CP932: read as {name}, the byte 0xFF starts no character");
        assert!(
            error.contains(&cause) && error.contains("a.bas:3:3") && error.contains("--encoding"),
            "{error}"
        );
    }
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
fn an_unknown_label_is_refused() {
    let error = encoding_named("klingon").unwrap_err();
    assert_eq!(error.to_string(), "unknown encoding; try utf-8, cp932, utf-16le or euc-jp");
}

#[test]
fn a_text_is_encoded_only_if_nothing_is_lost() {
    let cp932 = encoding_named("CP932").unwrap();
    assert_eq!(encode("あ\\", cp932).unwrap(), b"\x82\xA0\\");
    assert_eq!(encode("¥", cp932), None);
    assert_eq!(encode("a", encoding_named("utf-16be").unwrap()).unwrap(), b"\0a");
}
