//! What to colour each piece of a script as.

use super::{TokenKind, lexer, words};
use crate::source::Span;

/// A class of tokens that editors show alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Highlight {
    /// A comment.
    Comment,
    /// A command, `if`, `then`, `else`, or an operator that is a word.
    Keyword,
    /// A label's name or its `*`.
    Label,
    /// A variable, or `mem`.
    Variable,
    /// A built-in constant.
    Constant,
    /// A state value.
    State,
    /// A sensor or a search.
    Function,
    /// A number.
    Number,
    /// A string.
    String,
    /// An operator that is a symbol.
    Operator,
    /// A bracket, brace, comma or colon.
    Punctuation,
    /// Characters that cannot be part of the code.
    Invalid,
}

/// Every token and comment of a text, in order. The text need not be a valid script.
pub fn highlight(text: &str) -> Vec<(Span, Highlight)> {
    let mut pieces = Vec::new();
    for line in lexer::tokenize(text) {
        pieces.extend(line.code.iter().map(|token| (token.span, class(token.kind, &text[token.span]))));
        pieces.extend(line.comment.map(|comment| (comment, Highlight::Comment)));
    }
    pieces
}

fn class(kind: TokenKind, spelling: &str) -> Highlight {
    use TokenKind as Kind;
    match kind {
        Kind::Keyword(_) => Highlight::Keyword,
        Kind::Operator(_) | Kind::Not if spelling.starts_with(words::is_word_character) => Highlight::Keyword,
        Kind::Operator(_) | Kind::Not | Kind::Equals => Highlight::Operator,
        Kind::Label | Kind::LabelStar => Highlight::Label,
        Kind::Variable | Kind::Mem => Highlight::Variable,
        Kind::Constant(_) => Highlight::Constant,
        Kind::State(_) => Highlight::State,
        Kind::Sensor(_) | Kind::Search(_) => Highlight::Function,
        Kind::Number => Highlight::Number,
        Kind::String => Highlight::String,
        Kind::OpenParen | Kind::CloseParen | Kind::OpenBracket | Kind::CloseBracket => Highlight::Punctuation,
        Kind::OpenBrace | Kind::CloseBrace | Kind::Comma | Kind::Colon => Highlight::Punctuation,
        Kind::Stray => Highlight::Invalid,
    }
}
