//! The names that a script defines, labels and variables: finding and renaming them.

use std::collections::HashMap;

use lsp_types::{
    DefinitionResponse, DocumentSymbol, DocumentSymbolResponse, Location, PrepareRenameResult, SymbolKind,
    TextEdit, WorkspaceEdit,
};

use super::error::{NameProblem, RequestError};
use super::open_script::OpenScript;
use crate::source::Span;
use crate::syntax::ast::SyntaxTree;
use crate::syntax::{self, Token, TokenKind, words};

pub(super) fn definition(document: &OpenScript, offset: usize) -> Option<DefinitionResponse> {
    let script = syntax::parse(&document.text);
    let location = document.location(defined_at(&script, name_at(&script, offset)?)?);
    Some(DefinitionResponse::Definition(location.into()))
}

pub(super) fn references(
    document: &OpenScript,
    offset: usize,
    with_definition: bool,
) -> Option<Vec<Location>> {
    let script = syntax::parse(&document.text);
    let name = name_at(&script, offset)?;
    let left_out = defined_at(&script, name).filter(|_| !with_definition);
    let spans =
        occurrences(&script, name.kind, &script.text[name.span]).filter(|&span| Some(span) != left_out);
    Some(spans.map(|span| document.location(span)).collect())
}

pub(super) fn prepare_rename(document: &OpenScript, offset: usize) -> Option<PrepareRenameResult> {
    let name = name_at(&syntax::parse(&document.text), offset)?;
    Some(PrepareRenameResult::Range(document.range(name.span)))
}

/// The edits of a renaming, or the reason why it would change what the script does.
pub(super) fn rename(
    document: &OpenScript,
    offset: usize,
    new_name: &str,
) -> Result<WorkspaceEdit, RequestError> {
    let script = syntax::parse(&document.text);
    let name = name_at(&script, offset).ok_or(RequestError::NothingToRename)?;
    let old = &script.text[name.span];
    let is_label = name.kind == TokenKind::Label;
    let new = new_name.strip_prefix('*').filter(|_| is_label).unwrap_or(new_name);

    let refuse = |problem| Err(RequestError::UnusableName { name: new.to_owned(), problem });
    if new.is_empty() || !new.chars().all(words::is_word_character) {
        return refuse(NameProblem::NotAWord);
    }
    if !is_label && new.starts_with(|first: char| first.is_ascii_digit()) {
        return refuse(NameProblem::StartsWithDigit);
    }
    if words::starts_comment(new) || !is_label && words::lookup(new).is_some() {
        return refuse(NameProblem::BuiltIn);
    }
    if !new.eq_ignore_ascii_case(old) && occurrences(&script, name.kind, new).next().is_some() {
        return refuse(NameProblem::InUse);
    }
    let edits =
        occurrences(&script, name.kind, old).map(|span| TextEdit::new(document.range(span), new.into()));
    let changes = HashMap::from([(document.uri.clone(), edits.collect())]);
    Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}

/// The labels, for an editor's outline.
pub(super) fn outline(document: &OpenScript) -> DocumentSymbolResponse {
    let script = syntax::parse(&document.text);
    #[expect(deprecated, reason = "the struct cannot be built without its deprecated field")]
    let symbol = |label: Span| DocumentSymbol {
        name: script.text[label].to_owned(),
        kind: SymbolKind::Function,
        range: document.range(label),
        selection_range: document.range(label),
        detail: None,
        tags: None,
        children: None,
        deprecated: None,
    };
    DocumentSymbolResponse::DocumentSymbolList(script.labels().map(symbol).collect())
}

/// The label or variable that a cursor is on. A label's `*` counts as part of it.
fn name_at(script: &SyntaxTree, offset: usize) -> Option<Token> {
    let mut is_after_star = false;
    script.tokens().copied().find(|token| {
        let is_at_cursor = is_after_star || token.span.touches(offset);
        is_after_star = is_at_cursor && token.kind == TokenKind::LabelStar;
        is_at_cursor && matches!(token.kind, TokenKind::Label | TokenKind::Variable)
    })
}

/// Where a label is defined, or a variable first assigned.
pub(super) fn defined_at(script: &SyntaxTree, name: Token) -> Option<Span> {
    let is_same = |&span: &Span| script.text[span].eq_ignore_ascii_case(&script.text[name.span]);
    if name.kind == TokenKind::Label {
        return script.labels().find(is_same);
    }
    script.assignment_targets().map(|target| target.span).find(is_same)
}

fn occurrences(script: &SyntaxTree, kind: TokenKind, name: &str) -> impl Iterator<Item = Span> {
    let spans = script.tokens().filter(move |token| token.kind == kind).map(|token| token.span);
    spans.filter(move |&span| script.text[span].eq_ignore_ascii_case(name))
}
