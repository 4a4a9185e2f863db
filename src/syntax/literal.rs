//! The values of numbers and strings.

use super::cursor::Parsed;
use super::located::Located;
use super::mistake::SyntaxMistake;
use super::token::TokenKind;
use super::{diagnosis, words};
use crate::source::Span;

/// The value of a number. After a sign, 2147483648 wraps to the minimum, which is its own negation.
pub(super) fn number(script: &str, span: Span, is_negated: bool) -> Parsed<'_, i32> {
    let word = &script[span];
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Located::new(script, span, SyntaxMistake::MalformedNumber));
    }
    let largest = if is_negated { i32::MIN.unsigned_abs() } else { i32::MAX.unsigned_abs() };
    match word.parse::<u32>() {
        Ok(value) if value <= largest => Ok(value.cast_signed()),
        _ => Err(Located::new(script, span, SyntaxMistake::NumberTooLarge)),
    }
}

/// The text of a string, without its quotes and escapes.
pub(super) fn text(script: &str, span: Span) -> Parsed<'_, String> {
    let mut text = String::new();
    let mut characters = script[span].char_indices().skip(1);
    while let Some((index, character)) = characters.next() {
        match character {
            '"' => return Ok(text),
            '\\' => match characters.next() {
                Some((_, escaped @ ('"' | '\\'))) => text.push(escaped),
                Some((_, other)) => {
                    let start = span.start + index;
                    let escape = start..start + 1 + other.len_utf8();
                    return Err(Located::new(script, escape, SyntaxMistake::UnknownEscape));
                }
                None => break,
            },
            _ => text.push(character),
        }
    }
    Err(diagnosis::unclosed_string(script, span))
}

/// The value of the constant that a string names.
pub(super) fn constant(script: &str, span: Span) -> Parsed<'_, i32> {
    let name = text(script, span)?;
    if let Some(TokenKind::Constant(value)) = words::lookup(&name) {
        return Ok(value);
    }
    let suggestion = words::nearest_built_in(&name, |kind| matches!(kind, TokenKind::Constant(_)));
    Err(Located::new(script, span, SyntaxMistake::UnknownConstant { suggestion }))
}
