//! The warnings about scripts and scenarios whose encoding is ambiguous outside their comments.

use toml_parser::lexer::TokenKind;

use crate::diagnostic::Diagnostics;
use crate::source::Source;
use crate::syntax::{Highlight, highlight};

pub(crate) fn in_script(script: &Source) -> Option<Diagnostics> {
    script.encoding_warning(|text| {
        let code = highlight(text).into_iter().filter(|&(_, class)| class != Highlight::Comment);
        code.map(|(span, _)| span).collect()
    })
}

pub(crate) fn in_scenario(scenario: &Source) -> Option<Diagnostics> {
    scenario.encoding_warning(|text| {
        let code = toml_parser::Source::new(text).lex().filter(|token| token.kind() != TokenKind::Comment);
        code.map(|token| (token.span().start()..token.span().end()).into()).collect()
    })
}
