//! `print "x="; x`, where other BASICs join two values and this one starts a comment.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Line, Script, StatementKind};
use crate::syntax::{self, TokenKind};

pub(super) fn check(script: &Script) -> Vec<Diagnostic> {
    let known = variables(script);
    script.lines.iter().filter_map(|line| lost_value(script.text, line, &known)).collect()
}

fn lost_value(text: &str, line: &Line, known: &BTreeSet<String>) -> Option<Diagnostic> {
    let (comment, last) = (line.tokens.comment?, line.tokens.code.last()?);
    line.content.statements().last().filter(|statement| matches!(statement.kind, StatementKind::Print(_)))?;
    let as_code = format!("print {}", text[comment].strip_prefix(';')?);
    let value = Some(syntax::parse(&as_code)).filter(|value| value.errors.is_empty())?;
    // A real comment can read as a value too, so one sign alone is not enough.
    let signs = [
        last.span.end == comment.start,
        last.kind == TokenKind::String
            && text[last.span].trim_end_matches('"').ends_with(['=', ':', ' ', '＝', '：']),
        variables(&value).is_subset(known),
    ];
    (signs.into_iter().filter(|&sign| sign).count() >= 2).then(|| {
        Diagnostic::warning(comment, "`;` starts a comment, so what follows it is not printed").with_hint(
            "join text and values with `+`, as in `print \"x=\" + x`; a comment can start with `//`",
        )
    })
}

fn variables(script: &Script) -> BTreeSet<String> {
    let tokens = script.tokens().filter(|token| token.kind == TokenKind::Variable);
    tokens.map(|token| script.text[token.span].to_ascii_lowercase()).collect()
}
