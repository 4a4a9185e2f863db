//! From the text of a script to its syntax tree.
//!
//! The one parser serves the compiler, the warnings, the formatter and the editors. It always gives a tree:
//! a faulty line yields one error and leaves the other lines alone. Nothing here recurses.

pub mod ast;
pub(crate) mod characters;
mod cursor;
mod expression;
mod highlight;
mod lexer;
mod literal;
mod mistakes;
mod statement;
mod token;
pub mod words;

use rbsc_runtime::program::limits::SOURCE_LENGTH;
use rbsc_runtime::program::text::cp932_width;

pub use highlight::{Highlight, highlight};
use rbsc_source::reading::script_too_long;
pub use token::{Keyword, Token, TokenKind};

use crate::source::lines;
use ast::{Line, Script};

/// Parses a script. One over the length limit gets an error and no lines.
pub fn parse(text: &str) -> Script<'_> {
    if text.len() > SOURCE_LENGTH && source_length(text) > SOURCE_LENGTH {
        return Script { text, lines: Vec::new(), errors: vec![script_too_long()] };
    }
    let mut errors = Vec::new();
    let lines = lexer::tokenize(text)
        .into_iter()
        .map(|tokens| Line { content: statement::parse_line(text, &tokens.code, &mut errors), tokens })
        .collect();
    Script { text, lines, errors }
}

/// The length of a script as its limit counts it: in CP932, with 1 for a line end.
pub fn source_length(text: &str) -> usize {
    lines(text)
        .map(|line| line.text.chars().map(cp932_width).sum::<usize>() + usize::from(!line.ending.is_empty()))
        .sum()
}
