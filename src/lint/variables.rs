//! Variables that are read, but never assigned.

use std::collections::BTreeSet;

use super::warning::ScriptWarning;
use crate::diagnostic::{SUGGESTIONS, nearest};
use crate::syntax::ast::SyntaxTree;
use crate::syntax::{Located, TokenKind, words};

pub(super) fn check<'a>(
    script: &SyntaxTree<'a>,
    is_preset: &dyn Fn(&str) -> bool,
) -> Vec<Located<'a, ScriptWarning<'a>>> {
    let targets = script.assignment_targets();
    let assigned: BTreeSet<_> = targets.map(|target| script.text[target.span].to_ascii_lowercase()).collect();
    let mut seen = assigned.clone();
    let mut warnings = Vec::new();
    for token in script.tokens().filter(|token| token.kind == TokenKind::Variable) {
        let word = &script.text[token.span];
        let name = word.to_ascii_lowercase();
        if is_preset(&name) || !seen.insert(name) {
            continue;
        }
        let suggestion = if warnings.len() < SUGGESTIONS { nearest_value(word, &assigned) } else { None };
        let warning = ScriptWarning::NeverAssigned { suggestion: suggestion.map(str::to_owned) };
        warnings.push(Located::new(script.text, token.span, warning));
    }
    warnings
}

fn nearest_value<'a>(word: &str, variables: &'a BTreeSet<String>) -> Option<&'a str> {
    let built_in =
        words::all().filter(|(_, kind)| matches!(kind, TokenKind::Constant(_) | TokenKind::State(_)));
    nearest(word, variables.iter().map(String::as_str).chain(built_in.map(|(name, _)| name as &str)))
}
