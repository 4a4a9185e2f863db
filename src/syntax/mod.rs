//! From the text of a script to its syntax tree.
//!
//! The one parser serves the compiler, the warnings, the formatter and the editors. It always gives a tree:
//! a faulty line yields one [`SyntaxMistake`] and leaves the other lines alone. Nothing here recurses.

pub mod ast;
mod cursor;
mod diagnosis;
mod expression;
mod highlight;
mod lexer;
mod literal;
mod located;
pub mod mistake;
mod statement;
mod token;
pub mod words;

use ast::{ParsedLine, SyntaxTree};
pub use highlight::{Highlight, highlight};
pub use located::Located;
pub use mistake::SyntaxMistake;
use rbsc_runtime::program::limits::SOURCE_LENGTH;
use rbsc_runtime::program::text::cp932_width;
pub use token::{Keyword, Token, TokenKind};

use crate::source::{Span, lines};

/// Parses a script. One over the length limit gets a mistake and no lines.
pub fn parse(text: &str) -> SyntaxTree<'_> {
    if text.len() > SOURCE_LENGTH && source_length(text) > SOURCE_LENGTH {
        let mistake = Located::new(text, Span::at(0), SyntaxMistake::ScriptTooLong);
        return SyntaxTree { text, lines: Vec::new(), mistakes: vec![mistake] };
    }
    let mut mistakes = Vec::new();
    let lines = lexer::tokenize(text)
        .into_iter()
        .map(|tokens| ParsedLine {
            content: statement::parse_line(text, &tokens.code, &mut mistakes),
            tokens,
        })
        .collect();
    SyntaxTree { text, lines, mistakes }
}

/// The length of a script as its limit counts it: in CP932, with 1 for a line end.
pub fn source_length(text: &str) -> usize {
    lines(text)
        .map(|line| line.text.chars().map(cp932_width).sum::<usize>() + usize::from(!line.ending.is_empty()))
        .sum()
}
