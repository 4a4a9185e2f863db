//! `print "x="; x`, where other BASICs join two values and this one starts a comment.

use std::collections::BTreeSet;

use super::warning::ScriptWarning;
use crate::syntax::ast::{ParsedLine, StatementKind, SyntaxTree};
use crate::syntax::{self, Located, TokenKind};

pub(super) fn check<'a>(script: &SyntaxTree<'a>) -> Vec<Located<'a, ScriptWarning<'a>>> {
    let known = variables(script);
    script.lines.iter().filter_map(|line| value_in_comment(script.text, line, &known)).collect()
}

fn value_in_comment<'a>(
    text: &'a str,
    line: &ParsedLine,
    known: &BTreeSet<String>,
) -> Option<Located<'a, ScriptWarning<'a>>> {
    let comment = line.tokens.comment?;
    let last = line.tokens.code.last()?;
    if !matches!(line.content.statements().last()?.kind, StatementKind::Print(_)) {
        return None;
    }
    let as_code = format!("print {}", text[comment].strip_prefix(';')?);
    let value = syntax::parse(&as_code);
    if !value.mistakes.is_empty() {
        return None;
    }
    // A real comment can read as a value too, so one sign alone is not enough.
    let signs = [
        last.span.end == comment.start,
        last.kind == TokenKind::String
            && text[last.span].trim_end_matches('"').ends_with(['=', ':', ' ', '＝', '：']),
        variables(&value).is_subset(known),
    ];
    if signs.into_iter().filter(|&sign| sign).count() < 2 {
        return None;
    }
    Some(Located::new(text, comment, ScriptWarning::PrintedValueInComment))
}

fn variables(script: &SyntaxTree) -> BTreeSet<String> {
    let tokens = script.tokens().filter(|token| token.kind == TokenKind::Variable);
    tokens.map(|token| script.text[token.span].to_ascii_lowercase()).collect()
}
