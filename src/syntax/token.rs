//! The smallest pieces of a line.

use rbsc_runtime::program::{Action, BinaryOp, Search, Sensor, StateValue};

use crate::source::Span;

/// A token and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// What a token is. For a word this takes its surroundings into account: `end` is a label in `goto end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A word that starts with a digit.
    Number,
    /// A string with its quotes, of which the closing one may be missing.
    String,
    /// A variable's name.
    Variable,
    /// A label's name, where it is defined or used.
    Label,
    /// The `*` before a label's name.
    LabelStar,
    /// A word that starts or structures a statement.
    Keyword(Keyword),
    /// A constant's name.
    Constant(i32),
    /// A state value's name.
    State(StateValue),
    /// A sensor's name.
    Sensor(Sensor),
    /// A search's name.
    Search(Search),
    /// `mem`
    Mem,
    /// A binary operator in any spelling but `=`. `-` is also the sign.
    Operator(BinaryOp),
    /// `=`, which assigns or compares.
    Equals,
    /// `!` or `NOT`
    Not,
    /// `(`
    OpenParen,
    /// `)`
    CloseParen,
    /// `[`
    OpenBracket,
    /// `]`
    CloseBracket,
    /// `{`
    OpenBrace,
    /// `}`
    CloseBrace,
    /// `,`
    Comma,
    /// `:`
    Colon,
    /// Characters that have no meaning outside strings and comments.
    Stray,
}

/// A word that starts or structures a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    /// `if`
    If,
    /// `then`
    Then,
    /// `else`
    Else,
    /// `goto`
    Goto,
    /// `gosub`
    Gosub,
    /// `return`
    Return,
    /// `end`
    End,
    /// `print`
    Print,
    /// `turn`
    Turn,
    /// `wait`
    Wait,
    /// `step`, `move`, `go`, `get` or `put`
    Act(Action),
}
