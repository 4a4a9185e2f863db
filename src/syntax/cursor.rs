//! The parser's place among the tokens of one line.

use super::token::{Token, TokenKind};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) type Parsed<T> = Result<T, Diagnostic>;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    tokens: &'a [Token],
    position: usize,
}

impl<'a> Cursor<'a> {
    /// A cursor at the first of some tokens, of which there must be at least one.
    pub fn new(text: &'a str, tokens: &'a [Token]) -> Self {
        Self { text, tokens, position: 0 }
    }

    /// The tokens not yet taken.
    pub fn rest(&self) -> &'a [Token] {
        &self.tokens[self.position..]
    }

    pub fn peek(&self) -> Option<Token> {
        self.rest().first().copied()
    }

    pub fn peek_kind(&self) -> Option<TokenKind> {
        self.peek().map(|token| token.kind)
    }

    /// The token taken last, or the first one if none is.
    pub fn previous(&self) -> Token {
        self.tokens[self.position.saturating_sub(1)]
    }

    pub fn advance(&mut self) -> Option<Token> {
        self.peek().inspect(|_| self.position += 1)
    }

    /// Takes the next token if it is of this kind.
    pub fn eat(&mut self, kind: TokenKind) -> Option<Token> {
        if self.peek_kind() == Some(kind) { self.advance() } else { None }
    }

    /// The place of the next token, or the end of the code.
    pub fn here(&self) -> Span {
        self.peek().map_or(Span::at(self.previous().span.end), |token| token.span)
    }

    /// How a token is written.
    pub fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.span]
    }
}
