//! The wording of syntax errors. Each names the rule that was broken, and most say what to write instead.

mod expression;
mod statement;

pub(super) use expression::*;
pub(super) use statement::*;

use super::cursor::Cursor;
use super::{TokenKind, words};
use crate::diagnostic::{Diagnostic, nearest, quoted};

/// An error that says what should have come next, and what came instead.
fn expected(cursor: &Cursor, what: &str) -> Diagnostic {
    let found = cursor
        .peek()
        .map_or_else(|| "the end of the line".to_owned(), |token| quoted(cursor.spelling(token)));
    Diagnostic::error(cursor.here(), format!("expected {what}, found {found}"))
}

/// A hint that names the built-in word of a suitable kind that `word` may be a misspelling of.
fn did_you_mean(word: &str, suits: impl Fn(TokenKind) -> bool) -> Option<String> {
    let candidates = words::all().filter(|&(_, kind)| suits(kind)).map(|(name, _)| name);
    nearest(word, candidates).map(|near| format!("did you mean `{near}`?"))
}

/// A hint for a token that follows a complete value, where only an operator could.
fn operator_hint(cursor: &Cursor) -> Option<String> {
    let token = cursor.peek()?;
    let word = cursor.spelling(token);
    let hint = match token.kind {
        TokenKind::Variable if word.eq_ignore_ascii_case("mod") => "the remainder is written `%`",
        TokenKind::Variable if word.eq_ignore_ascii_case("xor") => {
            "there is no `XOR`; `!a != !b` does the same"
        }
        TokenKind::OpenBracket => "the only array is `mem`",
        TokenKind::CloseParen | TokenKind::CloseBracket => "nothing is open that this could close",
        TokenKind::Not => "\"not equal\" is written `!=` or `<>`",
        _ => return None,
    };
    Some(hint.to_owned())
}
