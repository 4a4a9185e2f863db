//! Highlighting, in the protocol's terms.

use lsp_types::{
    Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensFullOptions,
    SemanticTokensLegend, SemanticTokensOptions,
};

use super::document::Document;
use crate::syntax::{self, Highlight};

const LEGEND: [(Highlight, SemanticTokenType); 10] = [
    (Highlight::Comment, SemanticTokenType::COMMENT),
    (Highlight::Keyword, SemanticTokenType::KEYWORD),
    // The protocol's own types, which every theme colours, include none for labels.
    (Highlight::Label, SemanticTokenType::NAMESPACE),
    (Highlight::Variable, SemanticTokenType::VARIABLE),
    (Highlight::Constant, SemanticTokenType::ENUM_MEMBER),
    (Highlight::State, SemanticTokenType::PROPERTY),
    (Highlight::Function, SemanticTokenType::FUNCTION),
    (Highlight::Number, SemanticTokenType::NUMBER),
    (Highlight::String, SemanticTokenType::STRING),
    (Highlight::Operator, SemanticTokenType::OPERATOR),
];

pub(super) fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: LEGEND.map(|(_, name)| name).into(),
            token_modifiers: Vec::new(),
        },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..SemanticTokensOptions::default()
    }
}

pub(super) fn tokens(document: &Document) -> SemanticTokens {
    let legend = LEGEND.map(|(class, _)| class);
    let mut last = Position::default();
    let tokens = syntax::highlight(&document.text).into_iter().filter_map(|(span, class)| {
        let token_type = legend.iter().position(|&listed| listed == class)? as u32;
        let range = document.range(span);
        let previous = std::mem::replace(&mut last, range.start);
        let delta_line = range.start.line - previous.line;
        Some(SemanticToken {
            delta_line,
            delta_start: range.start.character - if delta_line == 0 { previous.character } else { 0 },
            length: range.end.character - range.start.character,
            token_type,
            token_modifiers_bitset: 0,
        })
    });
    SemanticTokens { result_id: None, data: tokens.collect() }
}
