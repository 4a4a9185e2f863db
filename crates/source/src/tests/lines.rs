//! Line ends of every kind.

use crate::source::{LineIndex, Source, Span, lines};

const TEXT: &str = "a\r\nbc\r\rd\n";

#[test]
fn each_line_has_its_own_end() {
    let found: Vec<_> = lines(TEXT).map(|line| (line.text, line.ending)).collect();
    assert_eq!(found, [("a", "\r\n"), ("bc", "\r"), ("", "\r"), ("d", "\n"), ("", "")]);
}

#[test]
fn a_line_end_belongs_to_the_line_before_it() {
    let index = LineIndex::new(TEXT);
    assert_eq!([0, 2, 3, 6, 7, 99].map(|offset| index.locate(offset).0), [0, 0, 1, 2, 3, 4]);
    assert_eq!([index.line(1), index.line(5)], [Some(Span::from(3..5)), None]);
}

#[test]
fn the_unix_text_has_no_mark_and_one_kind_of_line_end() {
    assert_eq!(Source::new("a", format!("\u{FEFF}{TEXT}")).unix_text(), "a\nbc\n\nd\n");
}
