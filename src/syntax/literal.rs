//! The values of numbers and strings.

use super::cursor::Parsed;
use super::{TokenKind, characters, words};
use crate::diagnostic::{Diagnostic, nearest, quoted};
use crate::source::Span;

/// The value of a number. After a sign, 2147483648 wraps to the minimum, which is its own negation.
pub(super) fn number(source: &str, span: Span, is_negated: bool) -> Parsed<i32> {
    let word = &source[span];
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Diagnostic::error(span, format!("{} is neither a number nor a name", quoted(word))).with_hint(
            "a number is decimal digits, a name starts with a letter or `_`, and a space goes between the two",
        ));
    }
    let largest = if is_negated { i32::MIN.unsigned_abs() } else { i32::MAX.unsigned_abs() };
    word.parse::<u32>().ok().filter(|&value| value <= largest).map(u32::cast_signed).ok_or_else(|| {
        Diagnostic::error(span, "this number is too large").with_hint(format!(
            "numbers run from {} to {}",
            i32::MIN,
            i32::MAX
        ))
    })
}

/// The text of a string, without its quotes and escapes.
pub(super) fn text(source: &str, span: Span) -> Parsed<String> {
    let mut text = String::new();
    let mut characters = source[span].char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        match character {
            '"' => return Ok(text),
            '\\' => match characters.next() {
                Some((_, escaped @ ('"' | '\\'))) => text.push(escaped),
                Some((_, other)) => {
                    let start = span.start + index;
                    let message = format!("a string has no escape `\\{other}`");
                    return Err(Diagnostic::error(start..start + 1 + other.len_utf8(), message)
                        .with_hint(r#"the only escapes are `\"` for a quote and `\\` for a backslash"#));
                }
                None => break,
            },
            _ => text.push(character),
        }
    }
    Err(characters::false_quote(source, span).unwrap_or_else(|| {
        Diagnostic::error(span, "this string is never closed").with_hint("end it with `\"` on the same line")
    }))
}

/// The value of the constant that a string names.
pub(super) fn constant(source: &str, span: Span) -> Parsed<i32> {
    let name = text(source, span)?;
    if let Some(TokenKind::Constant(value)) = words::lookup(&name) {
        return Ok(value);
    }
    let constants =
        words::all().filter(|(_, kind)| matches!(kind, TokenKind::Constant(_))).map(|(name, _)| name);
    let hint = nearest(&name, constants).map_or_else(
        || "outside `print`, a string stands for a constant, as `\"heavy\"` does for `HEAVY`".to_owned(),
        |near| format!("did you mean `{near}`?"),
    );
    Err(Diagnostic::error(span, format!("{} is not the name of a constant", quoted(&source[span])))
        .with_hint(hint))
}
