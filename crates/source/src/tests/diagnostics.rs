//! How diagnostics are shown, and near spellings.

use crate::diagnostic::{Diagnostic, Diagnostics, nearest, quoted};
use crate::source::Source;

fn two_diagnostics() -> Diagnostics {
    let list = vec![Diagnostic::warning(8..9, "odd"), Diagnostic::error(4..7, "wrong").with_hint("fix it")];
    Diagnostics::new(Source::new("a.bas", "柱 one\nb"), list)
}

#[test]
fn they_are_shown_in_the_order_of_their_places() {
    let shown = "\
error: wrong
 --> a.bas:1:3
  |
1 | 柱 one
  |    ^^^
  |
  = help: fix it

warning: odd
 --> a.bas:2:1
  |
2 | b
  | ^";
    assert_eq!(two_diagnostics().to_string(), shown);
    assert!(format!("{:#}", two_diagnostics()).contains('\x1B'));
}

#[test]
fn the_brief_form_is_the_first_in_one_line() {
    assert_eq!(two_diagnostics().brief(), "a.bas:1:3: wrong; fix it");
}

#[test]
fn a_long_word_is_cut_short() {
    assert_eq!(quoted(&"柱".repeat(48)), format!("`{}`", "柱".repeat(48)));
    assert_eq!(quoted(&"柱".repeat(49)), format!("`{}...`", "柱".repeat(48)));
}

#[test]
fn a_suggestion_is_at_most_one_edit_in_three_letters_away() {
    let suggest = |word| nearest(word, ["print", "HEAVY", "go"]);
    assert_eq!(
        ["PRITN", "hevy", "paint", "pain", "no"].map(suggest),
        [Some("print"), Some("HEAVY"), Some("print"), None, None]
    );
}
