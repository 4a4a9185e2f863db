//! Highlighting, in the protocol's terms.

use lsp_types::{
    Full, Position, SemanticToken, SemanticTokenTypes, SemanticTokens, SemanticTokensLegend,
    SemanticTokensOptions,
};

use super::open_script::OpenScript;
use crate::syntax::{self, Highlight};

const LEGEND: [(Highlight, SemanticTokenTypes); 10] = [
    (Highlight::Comment, SemanticTokenTypes::Comment),
    (Highlight::Keyword, SemanticTokenTypes::Keyword),
    // The protocol's own types, which every theme colours, include none for labels.
    (Highlight::Label, SemanticTokenTypes::Namespace),
    (Highlight::Variable, SemanticTokenTypes::Variable),
    (Highlight::Constant, SemanticTokenTypes::EnumMember),
    (Highlight::State, SemanticTokenTypes::Property),
    (Highlight::Function, SemanticTokenTypes::Function),
    (Highlight::Number, SemanticTokenTypes::Number),
    (Highlight::String, SemanticTokenTypes::String),
    (Highlight::Operator, SemanticTokenTypes::Operator),
];

pub(super) fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend {
            token_types: LEGEND.map(|(_, name)| name.into()).into(),
            token_modifiers: Vec::new(),
        },
        full: Some(Full::Bool(true)),
        ..SemanticTokensOptions::default()
    }
}

pub(super) fn tokens(document: &OpenScript) -> SemanticTokens {
    let legend = LEGEND.map(|(class, _)| class);
    let mut last = Position::default();
    let tokens = syntax::highlight(&document.text).into_iter().filter_map(|(span, class)| {
        let token_type = legend.iter().position(|&listed| listed == class)? as u32;
        let range = document.range(span);
        let previous = last;
        last = range.start;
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
