//! Files and streams: their kinds and the limits on their sizes.

use std::fs::File;
use std::path::Path;

use crate::reading::{FileRole, LineError, read_line, require_kind};
use crate::source::Source;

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

#[test]
fn a_file_of_another_kind_is_refused() {
    let refusal = |name, role| require_kind(Path::new(name), role).unwrap_err().brief();
    assert_eq!(
        refusal("a.toml", FileRole::Script),
        "a.toml is a scenario, but an R-BASIC script is needed here; `rbsc a.toml` runs it"
    );
    assert_eq!(
        refusal("a.lsp", FileRole::Arena),
        "a.lsp is an XS program, but an arena is needed here; `rbsc xs a.lsp` runs it"
    );
    assert_eq!(
        refusal("a.rbs", FileRole::Scenario),
        "a.rbs is a saved session, but a scenario is needed here; `rbsc a.rbs` resumes it"
    );
    assert_eq!(refusal("a.png", FileRole::XsProgram), "a.png is a picture, but an XS program is needed here");
    assert_eq!(require_kind(Path::new("a.toml"), FileRole::Arena), Ok(()));
    assert_eq!(require_kind(Path::new("a.txt"), FileRole::Script), Ok(()));
}

#[test]
fn the_limit_on_a_line_counts_its_end() {
    let mut stream = &b"abc\nd"[..];
    assert!(matches!(read_line(stream, 3), Err(LineError::TooLong(3))));
    for line in ["abc\n", "d", ""] {
        assert_eq!(read_line(&mut stream, 4).unwrap(), line.as_bytes());
    }
}
