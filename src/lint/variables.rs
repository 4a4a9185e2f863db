//! Variables that are read, but never assigned.

use std::collections::BTreeSet;

use crate::diagnostic::{Diagnostic, SUGGESTIONS, nearest, quoted};
use crate::syntax::ast::Script;
use crate::syntax::{TokenKind, words};

pub(super) fn check(script: &Script, is_preset: &dyn Fn(&str) -> bool) -> Vec<Diagnostic> {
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
        let near = (warnings.len() < SUGGESTIONS).then(|| nearest_value(word, &assigned)).flatten();
        let hint = near.map_or_else(
            || "it stays 0, unless a scenario or `--set` gives it a starting value".to_owned(),
            |near| format!("it stays 0; did you mean `{near}`?"),
        );
        let message = format!("the variable {} is read, but never assigned", quoted(word));
        warnings.push(Diagnostic::warning(token.span, message).with_hint(hint));
    }
    warnings
}

fn nearest_value<'a>(word: &str, variables: &'a BTreeSet<String>) -> Option<&'a str> {
    let built_in =
        words::all().filter(|(_, kind)| matches!(kind, TokenKind::Constant(_) | TokenKind::State(_)));
    nearest(word, variables.iter().map(String::as_str).chain(built_in.map(|(name, _)| name as &str)))
}
