//! The parser's place among the tokens of one line.

use super::located::Located;
use super::mistake::SyntaxMistake;
use super::token::{Token, TokenKind};
use crate::source::Span;

pub(super) type Parsed<'a, T> = Result<T, Located<'a, SyntaxMistake<'a>>>;

/// Mistakes borrow the script's text, for `'a`, and outlive the borrow of the tokens.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a, 't> {
    pub text: &'a str,
    tokens: &'t [Token],
    position: usize,
}

impl<'a, 't> Cursor<'a, 't> {
    /// A cursor at the first of some tokens, of which there must be at least one.
    pub fn new(text: &'a str, tokens: &'t [Token]) -> Self {
        Self { text, tokens, position: 0 }
    }

    /// The tokens not yet taken.
    pub fn rest(&self) -> &'t [Token] {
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
        let token = self.peek()?;
        self.position += 1;
        Some(token)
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

    pub fn mistake_at(&self, span: Span, mistake: SyntaxMistake<'a>) -> Located<'a, SyntaxMistake<'a>> {
        Located::new(self.text, span, mistake)
    }

    /// A mistake at the next token, or at the end of the code.
    pub fn mistake_here(&self, mistake: SyntaxMistake<'a>) -> Located<'a, SyntaxMistake<'a>> {
        self.mistake_at(self.here(), mistake)
    }
}
