//! Mistakes in the shape of a line.

use rbsc_runtime::program::BinaryOp;

use super::expression::{not_a_function, operator_slip};
use crate::source::Span;
use crate::syntax::cursor::Cursor;
use crate::syntax::located::Located;
use crate::syntax::mistake::{
    AfterCondition, AfterLabel, AfterStatement, ForeignConstruct, ReservedName, SyntaxMistake,
};
use crate::syntax::token::{Keyword, Token, TokenKind};
use crate::syntax::words;

/// The cursor has taken `first`, which starts no statement.
pub fn not_a_statement<'a>(cursor: &Cursor<'a, '_>, first: Token) -> Located<'a, SyntaxMistake<'a>> {
    let mistake = match first.kind {
        TokenKind::Variable => return unknown_command(cursor, first),
        TokenKind::Sensor(_) | TokenKind::Search(_) => SyntaxMistake::CallAsStatement,
        TokenKind::Keyword(Keyword::Then | Keyword::Else) => SyntaxMistake::BranchWithoutIf,
        TokenKind::OpenBrace | TokenKind::CloseBrace => SyntaxMistake::BraceNotAlone,
        TokenKind::Number if cursor.peek().is_some() => SyntaxMistake::LineNumber,
        TokenKind::Operator(BinaryOp::Mul) => SyntaxMistake::LabelAsStatement,
        TokenKind::Operator(BinaryOp::Div) => SyntaxMistake::SlashAsComment,
        _ => SyntaxMistake::NotAStatement,
    };
    cursor.mistake_at(first.span, mistake)
}

fn unknown_command<'a>(cursor: &Cursor<'a, '_>, name: Token) -> Located<'a, SyntaxMistake<'a>> {
    match *cursor.rest() {
        [Token { kind: TokenKind::Operator(BinaryOp::Eq), .. }, ..] => {
            return cursor.mistake_here(SyntaxMistake::MissingAssignment);
        }
        [
            first @ Token { kind: TokenKind::Operator(_), .. },
            second @ Token { kind: TokenKind::Equals | TokenKind::Operator(_), .. },
            ..,
        ] => {
            let mistake = SyntaxMistake::CompoundAssignment { operator: cursor.spelling(first) };
            return cursor.mistake_at(first.span.to(second.span), mistake);
        }
        [Token { kind: TokenKind::OpenBracket, .. }, ..] => {
            return cursor.mistake_at(name.span, SyntaxMistake::NotAnArray);
        }
        _ => {}
    }
    let word = cursor.spelling(name);
    if let Some(construct) = foreign_construct(word) {
        return cursor.mistake_at(name.span, SyntaxMistake::ForeignCommand(construct));
    }
    let suggestion = words::nearest_built_in(word, |kind| matches!(kind, TokenKind::Keyword(_)));
    if suggestion.is_none() && cursor.peek_kind() == Some(TokenKind::OpenParen) {
        return not_a_function(cursor, name);
    }
    cursor.mistake_at(name.span, SyntaxMistake::UnknownCommand { suggestion })
}

fn foreign_construct(word: &str) -> Option<ForeignConstruct> {
    Some(match word.to_ascii_lowercase().as_str() {
        "for" | "next" => ForeignConstruct::CountedLoop,
        "while" | "wend" | "do" | "loop" | "repeat" | "until" => ForeignConstruct::ConditionalLoop,
        "break" | "continue" => ForeignConstruct::LoopExit,
        "elseif" | "elif" | "select" | "switch" | "case" | "on" => ForeignConstruct::MultiwayBranch,
        "endif" => ForeignConstruct::EndIf,
        "let" | "dim" | "var" | "int" | "const" => ForeignConstruct::Declaration,
        "sub" | "function" | "def" | "call" => ForeignConstruct::Procedure,
        "stop" | "exit" | "quit" => ForeignConstruct::Exit,
        "sleep" | "pause" => ForeignConstruct::Sleep,
        _ => return None,
    })
}

pub fn not_assignable<'a>(cursor: &Cursor<'a, '_>, target: Token) -> Located<'a, SyntaxMistake<'a>> {
    let reserved = match target.kind {
        TokenKind::Constant(_) => ReservedName::Constant,
        TokenKind::State(_) => ReservedName::State,
        TokenKind::Sensor(_) | TokenKind::Search(_) => ReservedName::Function,
        TokenKind::Mem => ReservedName::Mem,
        _ if words::lookup(cursor.spelling(target)).is_some() => ReservedName::Keyword,
        _ => return cursor.mistake_at(target.span, SyntaxMistake::NotAssignable),
    };
    cursor.mistake_at(target.span, SyntaxMistake::ReservedNameAssigned(reserved))
}

pub fn after_label<'a>(cursor: &Cursor<'a, '_>, name: Span) -> Located<'a, SyntaxMistake<'a>> {
    // `get : put` parses as the label `get`.
    let previous = cursor.previous();
    if previous.kind == TokenKind::Colon
        && matches!(words::lookup(&cursor.text[name]), Some(TokenKind::Keyword(_)))
    {
        return cursor.mistake_at(previous.span, SyntaxMistake::JoinedStatements);
    }
    cursor.mistake_here(SyntaxMistake::LabelNotAlone(match cursor.peek_kind() {
        Some(TokenKind::Equals) => AfterLabel::Equals,
        Some(TokenKind::Operator(_)) => AfterLabel::Operator,
        _ => AfterLabel::Other,
    }))
}

/// `token` is next, although the statement is complete.
pub fn after_statement<'a>(cursor: &Cursor<'a, '_>, token: Token) -> Located<'a, SyntaxMistake<'a>> {
    let previous = cursor.previous();
    let word = cursor.spelling(token);
    let cause = match (previous.kind, token.kind) {
        (_, TokenKind::Colon) => return cursor.mistake_here(SyntaxMistake::JoinedStatements),
        (_, TokenKind::OpenBrace | TokenKind::CloseBrace) => {
            return cursor.mistake_here(SyntaxMistake::BraceNotAlone);
        }
        (TokenKind::Keyword(Keyword::End), TokenKind::Keyword(Keyword::If)) => {
            return cursor.mistake_at(previous.span.to(token.span), SyntaxMistake::EndIf);
        }
        (TokenKind::Keyword(Keyword::Act(_)), _)
            if word.eq_ignore_ascii_case("to") || word.eq_ignore_ascii_case("sub") =>
        {
            AfterStatement::SplitKeyword
        }
        (_, TokenKind::Keyword(Keyword::Else)) => AfterStatement::ElseWithoutIf,
        (_, TokenKind::Keyword(_)) => AfterStatement::SecondStatement,
        (_, TokenKind::Variable) if let Some(suggestion) = suggest(word, Keyword::Else) => {
            AfterStatement::Misspelling { suggestion }
        }
        (TokenKind::Keyword(_), _) => AfterStatement::ArgumentTo(cursor.spelling(previous)),
        (TokenKind::Label, TokenKind::Operator(_)) => AfterStatement::OperatorInLabel,
        (TokenKind::String, _) | (_, TokenKind::String | TokenKind::Comma) => AfterStatement::UnjoinedText,
        _ => operator_slip(cursor).map_or(AfterStatement::MissingOperator, AfterStatement::Operator),
    };
    cursor.mistake_here(SyntaxMistake::TrailingToken(cause))
}

pub fn missing_then<'a>(cursor: &Cursor<'a, '_>) -> Located<'a, SyntaxMistake<'a>> {
    let cause = if let Some(slip) = operator_slip(cursor) {
        Some(AfterCondition::Operator(slip))
    } else if let Some(token) = cursor.peek()
        && let Some(suggestion) = suggest(cursor.spelling(token), Keyword::Then)
    {
        Some(AfterCondition::Misspelling { suggestion })
    } else {
        None
    };
    cursor.mistake_here(SyntaxMistake::MissingThen(cause))
}

/// The keyword's spelling, if `word` is near it.
fn suggest(word: &str, keyword: Keyword) -> Option<&'static str> {
    words::nearest_built_in(word, |kind| kind == TokenKind::Keyword(keyword))
}

pub fn nested_if<'a>(cursor: &Cursor<'a, '_>) -> Located<'a, SyntaxMistake<'a>> {
    let keyword = cursor.previous();
    if keyword.kind == TokenKind::Keyword(Keyword::Else) {
        cursor.mistake_at(keyword.span.to(cursor.here()), SyntaxMistake::ElseIf)
    } else {
        cursor.mistake_here(SyntaxMistake::NestedIf)
    }
}
