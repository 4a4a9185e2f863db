//! The words that can stand at a place.

use std::collections::BTreeMap;

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionResponse, Documentation, MarkupContent, MarkupKind,
};

use super::glossary;
use super::open_script::OpenScript;
use crate::source::Span;
use crate::syntax::ast::{LineTokens, SyntaxTree};
use crate::syntax::{self, Keyword, Token, TokenKind, words};

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CompletionContext {
    Statement,
    /// The statement after `then` or `else`, which cannot be an `if`.
    Branch,
    Label,
    Value,
    /// What follows a value or a whole statement.
    Continuation,
}

pub(super) fn complete(document: &OpenScript, offset: usize) -> Option<CompletionResponse> {
    let script = syntax::parse(&document.text);
    let context =
        context_at(script.text, &script.lines.get(document.lines.locate(offset).0)?.tokens, offset)?;
    // The word that is being typed is no suggestion for itself.
    let elsewhere = |span: &Span| !span.touches(offset);
    let mut items = match context {
        CompletionContext::Label => {
            let labels =
                script.tokens().filter(|token| token.kind == TokenKind::Label).map(|token| token.span);
            own_names(&script, script.labels().chain(labels).filter(elsewhere), CompletionItemKind::Reference)
        }
        CompletionContext::Continuation => Vec::new(),
        _ => {
            let variables =
                script.tokens().filter(|token| token.kind == TokenKind::Variable).map(|token| token.span);
            own_names(&script, variables.filter(elsewhere), CompletionItemKind::Variable)
        }
    };
    items.extend(
        words::all().filter(|&(_, kind)| fits(kind, context)).map(|(word, kind)| built_in(word, kind)),
    );
    Some(items.into())
}

/// What can be typed at an offset. Inside a string or a comment, nothing is offered.
fn context_at(text: &str, line: &LineTokens, offset: usize) -> Option<CompletionContext> {
    let is_inside = |token: &Token| token.span.start < offset && offset <= token.span.end;
    let is_in_string = line.code.iter().any(|token| token.kind == TokenKind::String && is_inside(token));
    if is_in_string || line.comment.is_some_and(|comment| comment.start < offset) {
        return None;
    }
    let word_start = text[..offset].trim_end_matches(words::is_word_character).len();
    let previous = line.code.iter().rfind(|token| token.span.end <= word_start);
    Some(match previous.map(|token| token.kind) {
        None => CompletionContext::Statement,
        Some(TokenKind::Keyword(Keyword::Then | Keyword::Else)) => CompletionContext::Branch,
        Some(TokenKind::LabelStar | TokenKind::Keyword(Keyword::Goto | Keyword::Gosub)) => {
            CompletionContext::Label
        }
        Some(TokenKind::Keyword(Keyword::If | Keyword::Print | Keyword::Turn))
        | Some(TokenKind::Operator(_) | TokenKind::Equals | TokenKind::Not)
        | Some(TokenKind::OpenParen | TokenKind::OpenBracket | TokenKind::Comma) => CompletionContext::Value,
        Some(_) => CompletionContext::Continuation,
    })
}

fn fits(kind: TokenKind, context: CompletionContext) -> bool {
    match kind {
        TokenKind::Keyword(Keyword::If) => context == CompletionContext::Statement,
        TokenKind::Keyword(Keyword::Then | Keyword::Else) | TokenKind::Operator(_) => {
            context == CompletionContext::Continuation
        }
        TokenKind::Keyword(_) => matches!(context, CompletionContext::Statement | CompletionContext::Branch),
        TokenKind::Mem => matches!(
            context,
            CompletionContext::Statement | CompletionContext::Branch | CompletionContext::Value
        ),
        _ => context == CompletionContext::Value,
    }
}

/// One item for each name, in the spelling that comes first.
fn own_names(
    script: &SyntaxTree,
    spans: impl Iterator<Item = Span>,
    kind: CompletionItemKind,
) -> Vec<CompletionItem> {
    let mut names = BTreeMap::new();
    for name in spans.map(|span| &script.text[span]) {
        names.entry(name.to_ascii_lowercase()).or_insert(name);
    }
    let item =
        |name: &str| CompletionItem { label: name.to_owned(), kind: Some(kind), ..CompletionItem::default() };
    names.into_values().map(item).collect()
}

fn built_in(word: &str, kind: TokenKind) -> CompletionItem {
    let value = glossary::explain(word, kind);
    CompletionItem {
        label: word.to_owned(),
        kind: Some(match kind {
            TokenKind::Constant(_) => CompletionItemKind::Constant,
            TokenKind::State(_) => CompletionItemKind::Property,
            TokenKind::Sensor(_) | TokenKind::Search(_) => CompletionItemKind::Function,
            TokenKind::Mem => CompletionItemKind::Variable,
            _ => CompletionItemKind::Keyword,
        }),
        documentation: value
            .map(|value| Documentation::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value })),
        ..CompletionItem::default()
    }
}
