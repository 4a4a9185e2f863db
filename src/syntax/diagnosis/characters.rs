//! Characters that do not belong in code, above all those that an input method leaves behind.

use rbsc_source::look_alikes::{LookAlikes, last_look_alike_quote};
use unicode_width::UnicodeWidthChar;

use crate::source::Span;
use crate::syntax::located::Located;
use crate::syntax::mistake::SyntaxMistake;

pub fn stray_token(script: &str, token: Span) -> Located<'_, SyntaxMistake<'_>> {
    if let Some(mistake) = look_alike(script, token) {
        return mistake;
    }
    let first = script[token].chars().next().expect("tokens are not empty");
    if first.width().is_none_or(|width| width == 0) {
        let span = token.start..token.start + first.len_utf8();
        return Located::new(script, span, SyntaxMistake::InvisibleCharacter(first));
    }
    Located::new(script, token, SyntaxMistake::StrayCharacters { first })
}

/// Its author may have closed the string with something that looks like a quote.
pub fn unclosed_string(script: &str, string: Span) -> Located<'_, SyntaxMistake<'_>> {
    if let Some((index, quote)) = last_look_alike_quote(&script[string])
        && let start = string.start + index
        && let Some(mistake) = look_alike(script, Span { start, end: start + quote.len_utf8() })
    {
        return mistake;
    }
    Located::new(script, string, SyntaxMistake::UnclosedString)
}

/// The mistake in the look-alike characters that a span starts with, if it does.
fn look_alike(script: &str, span: Span) -> Option<Located<'_, SyntaxMistake<'_>>> {
    let LookAlikes { written, replacement } = LookAlikes::at_start_of(&script[span])?;
    let is_full_width = written.chars().all(|character| character.width() == Some(2));
    let span = span.start..span.start + written.len();
    Some(Located::new(script, span, SyntaxMistake::LookAlike { replacement, is_full_width }))
}
