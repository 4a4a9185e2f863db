//! Mistakes inside an expression.

use rbsc_runtime::program::BinaryOp;

use crate::syntax::cursor::Cursor;
use crate::syntax::located::Located;
use crate::syntax::mistake::{Bracket, Callee, MissingValueCause, OperatorSlip, SyntaxMistake};
use crate::syntax::token::{Keyword, Token, TokenKind};
use crate::syntax::words;

pub fn missing_value<'a>(cursor: &Cursor<'a, '_>) -> Located<'a, SyntaxMistake<'a>> {
    use BinaryOp::{Add, Eq, Gt, Lt};
    use TokenKind::{Equals, Operator};

    let previous = cursor.previous();
    let cause = match (previous.kind, cursor.peek_kind()) {
        (TokenKind::Keyword(Keyword::Print), None) => Some(MissingValueCause::EmptyPrint),
        (TokenKind::Keyword(Keyword::Turn), None) => Some(MissingValueCause::EmptyTurn),
        (Equals, Some(Operator(Lt | Gt))) => Some(MissingValueCause::ReversedComparison),
        (Operator(Eq), Some(Equals)) => Some(MissingValueCause::TripleEquals),
        (_, Some(Operator(Add))) => Some(MissingValueCause::UnaryPlus),
        (_, Some(TokenKind::Keyword(Keyword::Then | Keyword::Else))) => None,
        (_, Some(TokenKind::Keyword(_))) => Some(MissingValueCause::CommandAsValue),
        (_, None) => Some(MissingValueCause::ContinuedOnNextLine),
        _ => None,
    };
    cursor.mistake_here(SyntaxMistake::MissingValue { after: cursor.spelling(previous), cause })
}

pub fn not_a_function<'a>(cursor: &Cursor<'a, '_>, name: Token) -> Located<'a, SyntaxMistake<'a>> {
    let is_function = |kind| matches!(kind, TokenKind::Sensor(_) | TokenKind::Search(_) | TokenKind::Mem);
    let suggestion = words::nearest_built_in(cursor.spelling(name), is_function);
    cursor.mistake_at(name.span, SyntaxMistake::NotAFunction { suggestion })
}

pub fn missing_arguments<'a>(cursor: &Cursor<'a, '_>, name: Token) -> Located<'a, SyntaxMistake<'a>> {
    cursor.mistake_here(SyntaxMistake::MissingArguments { name: cursor.spelling(name), callee: callee(name) })
}

/// The cursor has taken the call's closing bracket.
pub fn argument_count<'a>(
    cursor: &Cursor<'a, '_>,
    name: Token,
    wanted: usize,
    given: usize,
) -> Located<'a, SyntaxMistake<'a>> {
    let mistake =
        SyntaxMistake::ArgumentCount { name: cursor.spelling(name), callee: callee(name), wanted, given };
    cursor.mistake_at(name.span.to(cursor.previous().span), mistake)
}

fn callee(name: Token) -> Callee {
    match name.kind {
        TokenKind::Sensor(sensor) => Callee::Sensor(sensor),
        TokenKind::Search(search) => Callee::Search(search),
        _ => Callee::Mem,
    }
}

pub fn unclosed_bracket<'a>(cursor: &Cursor<'a, '_>, opener: Token) -> Located<'a, SyntaxMistake<'a>> {
    let open = if opener.kind == TokenKind::OpenBracket { Bracket::Square } else { Bracket::Round };
    match cursor.peek_kind() {
        None | Some(TokenKind::Keyword(_)) => {
            cursor.mistake_at(opener.span, SyntaxMistake::UnclosedBracket(open))
        }
        Some(TokenKind::CloseParen | TokenKind::CloseBracket) => {
            cursor.mistake_here(SyntaxMistake::MismatchedBracket { open })
        }
        Some(_) => cursor.mistake_here(SyntaxMistake::MissingOperator { open, cause: operator_slip(cursor) }),
    }
}

/// What the next token may be meant as, given that it follows a complete value.
pub(super) fn operator_slip(cursor: &Cursor) -> Option<OperatorSlip> {
    let token = cursor.peek()?;
    let word = cursor.spelling(token);
    Some(match token.kind {
        TokenKind::Variable if word.eq_ignore_ascii_case("mod") => OperatorSlip::Mod,
        TokenKind::Variable if word.eq_ignore_ascii_case("xor") => OperatorSlip::Xor,
        TokenKind::OpenBracket => OperatorSlip::Index,
        TokenKind::CloseParen | TokenKind::CloseBracket => OperatorSlip::UnopenedBracket,
        TokenKind::Not => OperatorSlip::NotForUnequal,
        _ => return None,
    })
}
