//! Parses one line: a label, a statement or an `if`.

use super::ast::{Content, Statement, StatementKind};
use super::cursor::{Cursor, Parsed};
use super::located::Located;
use super::mistake::SyntaxMistake;
use super::token::{Keyword, Token, TokenKind};
use super::{diagnosis, expression};
use crate::source::Span;

pub(super) fn parse_line<'a>(
    text: &'a str,
    tokens: &[Token],
    mistakes: &mut Vec<Located<'a, SyntaxMistake<'a>>>,
) -> Content {
    if matches!(tokens, [] | [Token { kind: TokenKind::OpenBrace | TokenKind::CloseBrace, .. }]) {
        return Content::Nothing;
    }
    // A character that does not belong explains whatever else is wrong with its line.
    let parsed = match tokens.iter().find(|token| token.kind == TokenKind::Stray) {
        Some(stray) => Err(diagnosis::stray_token(text, stray.span)),
        None => content(&mut Cursor::new(text, tokens)),
    };
    parsed.unwrap_or_else(|mistake| {
        mistakes.push(mistake);
        // A label on a faulty line still counts, or each of its uses would be an error too.
        match tokens {
            [name @ Token { kind: TokenKind::Label, .. }, ..]
            | [Token { kind: TokenKind::LabelStar, .. }, name @ Token { kind: TokenKind::Label, .. }, ..] => {
                Content::Label(name.span)
            }
            _ => Content::Faulty,
        }
    })
}

fn content<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Content> {
    if matches!(cursor.peek_kind(), Some(TokenKind::LabelStar | TokenKind::Label)) {
        let name = label(cursor)?;
        cursor.eat(TokenKind::Colon);
        return match cursor.peek() {
            None => Ok(Content::Label(name)),
            Some(_) => Err(diagnosis::after_label(cursor, name)),
        };
    }
    let content = match cursor.eat(TokenKind::Keyword(Keyword::If)) {
        Some(_) => conditional(cursor)?,
        None => Content::Statement(statement(cursor)?),
    };
    match cursor.peek() {
        None => Ok(content),
        Some(token) => Err(diagnosis::after_statement(cursor, token)),
    }
}

fn conditional<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Content> {
    let condition = expression::number(cursor)?;
    cursor.eat(TokenKind::Keyword(Keyword::Then)).ok_or_else(|| diagnosis::missing_then(cursor))?;
    let then = branch(cursor)?;
    let otherwise = match cursor.eat(TokenKind::Keyword(Keyword::Else)) {
        Some(_) => Some(branch(cursor)?),
        None => None,
    };
    Ok(Content::If { condition, then, otherwise })
}

fn branch<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Box<Statement>> {
    let keyword = cursor.previous();
    match cursor.peek_kind() {
        None | Some(TokenKind::Keyword(Keyword::Else)) => {
            Err(cursor.mistake_at(keyword.span, SyntaxMistake::EmptyBranch))
        }
        Some(TokenKind::Keyword(Keyword::If)) => Err(diagnosis::nested_if(cursor)),
        Some(TokenKind::OpenBrace) => {
            Err(cursor.mistake_here(SyntaxMistake::BlockAsBranch { keyword: cursor.spelling(keyword) }))
        }
        Some(_) => statement(cursor).map(Box::new),
    }
}

fn statement<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Statement> {
    let first = cursor.advance().expect("callers have seen a token");
    let kind = match first.kind {
        TokenKind::Variable if cursor.eat(TokenKind::Equals).is_some() => {
            StatementKind::Assign(first.span, expression::number(cursor)?)
        }
        _ if cursor.peek_kind() == Some(TokenKind::Equals) => {
            return Err(diagnosis::not_assignable(cursor, first));
        }
        TokenKind::Mem => {
            let index = expression::mem_index(cursor, first)?;
            cursor
                .eat(TokenKind::Equals)
                .ok_or_else(|| cursor.mistake_here(SyntaxMistake::MissingAssignment))?;
            StatementKind::AssignMem(index, expression::number(cursor)?)
        }
        TokenKind::Keyword(Keyword::Print) => StatementKind::Print(expression::printed(cursor)?),
        TokenKind::Keyword(Keyword::Turn) => StatementKind::Turn(expression::number(cursor)?),
        TokenKind::Keyword(Keyword::Goto) => StatementKind::Goto(label(cursor)?),
        TokenKind::Keyword(Keyword::Gosub) => StatementKind::Gosub(label(cursor)?),
        TokenKind::Keyword(Keyword::Return) => StatementKind::Return,
        TokenKind::Keyword(Keyword::End) => StatementKind::End,
        TokenKind::Keyword(Keyword::Wait) => StatementKind::Wait,
        TokenKind::Keyword(Keyword::Act(action)) => StatementKind::Act(action),
        _ => return Err(diagnosis::not_a_statement(cursor, first)),
    };
    Ok(Statement { kind, span: first.span.to(cursor.previous().span) })
}

/// A label's name, with or without its `*`.
fn label<'a>(cursor: &mut Cursor<'a, '_>) -> Parsed<'a, Span> {
    cursor.eat(TokenKind::LabelStar);
    let name =
        cursor.eat(TokenKind::Label).ok_or_else(|| cursor.mistake_here(SyntaxMistake::MissingLabel))?;
    Ok(name.span)
}
