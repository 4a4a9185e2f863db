//! Errors inside an expression.

use rbsc_runtime::program::limits::OPERATOR_STACK;
use rbsc_runtime::program::{BinaryOp, Search};

use super::{did_you_mean, expected, operator_hint};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::cursor::Cursor;
use crate::syntax::{Keyword, Token, TokenKind};

pub fn missing_value(cursor: &Cursor) -> Diagnostic {
    use BinaryOp::{Add, Eq, Gt, Lt};
    use TokenKind::{Equals, Operator};

    let previous = cursor.previous();
    let hint = match (previous.kind, cursor.peek_kind()) {
        (TokenKind::Keyword(Keyword::Print), None) => Some("for an empty line, write `print \"\"`"),
        (TokenKind::Keyword(Keyword::Turn), None) => {
            Some("say which way, as in `turn RIGHT` or `turn NORTH`")
        }
        (Equals, Some(Operator(Lt | Gt))) => Some("the comparisons are written `<=` and `>=`"),
        (Operator(Eq), Some(Equals)) => Some("\"equal\" is written `==` or `=`"),
        (_, Some(Operator(Add))) => Some("there is no `+` sign; leave it out"),
        (_, Some(TokenKind::Keyword(Keyword::Then | Keyword::Else))) => None,
        (_, Some(TokenKind::Keyword(_))) => {
            Some("a command gives no value, and no variable can have its name")
        }
        (_, None) => Some("a statement cannot go on in the next line"),
        _ => None,
    };
    expected(cursor, &format!("a value after {}", quoted(cursor.spelling(previous)))).with_optional_hint(hint)
}

pub fn not_a_function(cursor: &Cursor, name: Token) -> Diagnostic {
    let word = cursor.spelling(name);
    let is_function = |kind| matches!(kind, TokenKind::Sensor(_) | TokenKind::Search(_) | TokenKind::Mem);
    let hint = did_you_mean(word, is_function).unwrap_or_else(|| {
        "the functions are `check`, `material`, `order`, `marker`, `find`, `target_at` and `move_to`"
            .to_owned()
    });
    Diagnostic::error(name.span, format!("{} is not a function", quoted(word))).with_hint(hint)
}

pub fn state_with_argument(cursor: &Cursor, name: Token) -> Diagnostic {
    let word = cursor.spelling(name);
    Diagnostic::error(cursor.here(), format!("`{word}` takes no arguments"))
        .with_hint(format!("write `{word}` or `{word}()`"))
}

pub fn missing_arguments(cursor: &Cursor, name: Token) -> Diagnostic {
    let opener = if name.kind == TokenKind::Mem { '[' } else { '(' };
    expected(cursor, &format!("`{opener}` after `{}`", cursor.spelling(name))).with_hint(usage(name.kind))
}

pub fn argument_count(cursor: &Cursor, name: Token, wanted: usize, given: usize) -> Diagnostic {
    let noun = if wanted == 1 { "argument" } else { "arguments" };
    let message = format!("`{}` takes {wanted} {noun}, not {given}", cursor.spelling(name));
    Diagnostic::error(name.span.to(cursor.previous().span), message).with_hint(usage(name.kind))
}

fn usage(function: TokenKind) -> String {
    match function {
        TokenKind::Sensor(sensor) => format!("give it a direction, as in `{}(FRONT)`", sensor.name()),
        TokenKind::Search(Search::Find) => "say what to find, as in `find(HEAVY)`".to_owned(),
        TokenKind::Search(search) => format!("give it a cell, as in `{}(x, y, z)`", search.name()),
        _ => "give it an index, as in `mem[0]`".to_owned(),
    }
}

pub fn unclosed(cursor: &Cursor, opener: Token) -> Diagnostic {
    let (open, close) = if opener.kind == TokenKind::OpenBracket { ('[', ']') } else { ('(', ')') };
    match cursor.peek_kind() {
        None | Some(TokenKind::Keyword(_)) => {
            Diagnostic::error(opener.span, format!("this `{open}` is never closed"))
                .with_hint(format!("add `{close}` on the same line"))
        }
        Some(TokenKind::CloseParen | TokenKind::CloseBracket) => expected(cursor, &format!("`{close}`"))
            .with_hint(format!("what `{open}` opens, `{close}` closes")),
        Some(_) => {
            expected(cursor, &format!("an operator or `{close}`")).with_optional_hint(operator_hint(cursor))
        }
    }
}

pub fn nested_too_deeply(cursor: &Cursor) -> Diagnostic {
    let message =
        format!("this expression needs more than the {OPERATOR_STACK} places of the operator stack");
    Diagnostic::error(cursor.previous().span, message).with_hint("compute a part of it in a variable first")
}

pub fn text_as_number(cursor: &Cursor, text: Span, operation: Span) -> Diagnostic {
    Diagnostic::error(text, format!("`{}` needs a number, but this is text", &cursor.text[operation])).with_hint(
        "in `print`, only `+` takes text; put arithmetic in parentheses, and write constants without quotes",
    )
}
