//! Errors in the shape of a line.

use rbsc_runtime::program::BinaryOp;

use super::{did_you_mean, expected, not_a_function, operator_hint};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::cursor::Cursor;
use crate::syntax::{Keyword, Token, TokenKind, words};

const SUBROUTINE_HINT: &str = "for several statements, put them under a label and write `then gosub *label`";

/// The error for a statement that starts with `first`, which the cursor has taken.
pub fn not_a_statement(cursor: &Cursor, first: Token) -> Diagnostic {
    let word = cursor.spelling(first);
    let error = |message: &str| Diagnostic::error(first.span, message);
    match first.kind {
        TokenKind::Variable => unknown_command(cursor, first),
        TokenKind::Sensor(_) | TokenKind::Search(_) => {
            error(&format!("`{word}` is a function, and a call cannot stand alone as a statement"))
                .with_hint(format!("use its result, as in `ok = {word}(...)` or `if {word}(...) then ...`"))
        }
        TokenKind::Keyword(Keyword::Then | Keyword::Else) => {
            error(&format!("`{word}` must be on the same line as its `if`")).with_hint(SUBROUTINE_HINT)
        }
        TokenKind::OpenBrace | TokenKind::CloseBrace => brace(first),
        TokenKind::Number if cursor.peek().is_some() => error("a statement cannot start with a number")
            .with_hint("there are no line numbers; a label such as `*start` marks a place to jump to"),
        TokenKind::Operator(BinaryOp::Mul) => {
            error("a label alone is not a statement").with_hint("jump to it with `goto` or `gosub`")
        }
        TokenKind::Operator(BinaryOp::Div) => {
            error("a statement cannot start with `/`").with_hint("a comment starts with `;`, `//` or `REM`")
        }
        _ => error(&format!("a statement cannot start with {}", quoted(word)))
            .with_hint("start with a command such as `print` or `turn`, or assign a variable, as in `x = 1`"),
    }
}

fn unknown_command(cursor: &Cursor, name: Token) -> Diagnostic {
    let word = cursor.spelling(name);
    match cursor.rest() {
        [Token { kind: TokenKind::Operator(BinaryOp::Eq), .. }, ..] => return missing_assignment(cursor),
        [
            Token { kind: TokenKind::Operator(_), span },
            Token { kind: TokenKind::Equals | TokenKind::Operator(_), span: last },
            ..,
        ] => {
            let operator = &cursor.text[*span];
            return Diagnostic::error(
                span.to(*last),
                format!("there is no {}", quoted(&cursor.text[span.to(*last)])),
            )
            .with_hint(format!("write it out, as in `x = x {operator} 1`"));
        }
        [Token { kind: TokenKind::OpenBracket, .. }, ..] => {
            return Diagnostic::error(name.span, format!("{} is not an array", quoted(word)))
                .with_hint("the only array is `mem`, as in `mem[0] = 1`");
        }
        _ => {}
    }
    if let Some(hint) = foreign_command(word) {
        return Diagnostic::error(name.span, format!("R-BASIC has no `{word}`")).with_hint(hint);
    }
    let near = did_you_mean(word, |kind| matches!(kind, TokenKind::Keyword(_)));
    if near.is_none() && cursor.peek_kind() == Some(TokenKind::OpenParen) {
        return not_a_function(cursor, name);
    }
    let hint =
        near.unwrap_or_else(|| "a variable needs `=` and a value, and a label is written `*name`".to_owned());
    Diagnostic::error(name.span, format!("unknown command {}", quoted(word))).with_hint(hint)
}

/// What to write for a command of other languages.
fn foreign_command(word: &str) -> Option<&'static str> {
    Some(match word.to_ascii_lowercase().as_str() {
        "for" | "next" => {
            "count with a label and a jump: `*again`, `i = i + 1`, `if i < 10 then goto *again`"
        }
        "while" | "wend" | "do" | "loop" | "repeat" | "until" => {
            "loop with a label and a jump: `*again`, the body, then `if condition then goto *again`"
        }
        "break" | "continue" => "jump to a label with `goto`",
        "elseif" | "elif" | "select" | "switch" | "case" | "on" => "write one `if` a line",
        "endif" => "an `if` ends with its line",
        "let" | "dim" | "var" | "int" | "const" => {
            "a variable needs no declaration: write `x = 1`, or use `mem[0]`"
        }
        "sub" | "function" | "def" | "call" => {
            "a subroutine is a label; call it with `gosub`, and end it with `return`"
        }
        "stop" | "exit" | "quit" => "`end` puts the robot to sleep",
        "sleep" | "pause" => "`wait` lets one tick pass",
        _ => return None,
    })
}

pub fn not_assignable(cursor: &Cursor, target: Token) -> Diagnostic {
    let word = cursor.spelling(target);
    let what = match target.kind {
        TokenKind::Constant(_) => "a constant",
        TokenKind::State(_) => "a read-only state value",
        TokenKind::Sensor(_) | TokenKind::Search(_) => "a function",
        TokenKind::Mem => "the memory array",
        _ if words::lookup(word).is_some() => "a keyword",
        _ => {
            return Diagnostic::error(target.span, format!("{} cannot be assigned", quoted(word)))
                .with_hint("a variable's name starts with a letter or `_`");
        }
    };
    let hint = match target.kind {
        TokenKind::Mem => "give it an index, as in `mem[0] = 1`".to_owned(),
        _ => format!("give the variable another name, such as `my_{}`", word.to_ascii_lowercase()),
    };
    Diagnostic::error(target.span, format!("`{word}` is {what}, so it cannot be assigned")).with_hint(hint)
}

pub fn missing_assignment(cursor: &Cursor) -> Diagnostic {
    expected(cursor, "`=`").with_hint("an assignment is written with a single `=`")
}

pub fn missing_label(cursor: &Cursor) -> Diagnostic {
    expected(cursor, "a label's name")
        .with_hint("a label's name is letters, digits and `_`, other than `REM`")
}

pub fn after_label(cursor: &Cursor, name: Span) -> Diagnostic {
    let colon = cursor.previous();
    if colon.kind == TokenKind::Colon
        && matches!(words::lookup(&cursor.text[name]), Some(TokenKind::Keyword(_)))
    {
        return joined_statements(colon);
    }
    let hint = match cursor.peek_kind() {
        Some(TokenKind::Equals) => "an assignment is written with a plain `=`",
        Some(TokenKind::Operator(_)) => "a label's name is letters, digits and `_`",
        _ => "move this to the next line",
    };
    Diagnostic::error(cursor.here(), "a label must stand alone on its line").with_hint(hint)
}

/// The error for `token`, which is next although the statement is complete.
pub fn after_statement(cursor: &Cursor, token: Token) -> Diagnostic {
    let previous = cursor.previous();
    let is_else = |kind| kind == TokenKind::Keyword(Keyword::Else);
    let hint = match (previous.kind, token.kind) {
        (_, TokenKind::Colon) => return joined_statements(token),
        (_, TokenKind::OpenBrace | TokenKind::CloseBrace) => return brace(token),
        (TokenKind::Keyword(Keyword::End), TokenKind::Keyword(Keyword::If)) => {
            return Diagnostic::error(previous.span.to(token.span), "R-BASIC has no `end if`")
                .with_hint("an `if` ends with its line");
        }
        (TokenKind::Keyword(Keyword::Act(_)), _)
            if ["to", "sub"].iter().any(|tail| is(cursor, token, tail)) =>
        {
            "`goto`, `gosub` and `move_to` are each one word".to_owned()
        }
        (_, TokenKind::Keyword(Keyword::Else)) => {
            "an `else` needs an `if` of its own on the same line".to_owned()
        }
        (_, TokenKind::Keyword(_)) => "a line holds one statement".to_owned(),
        (_, TokenKind::Variable) if let Some(hint) = did_you_mean(cursor.spelling(token), is_else) => hint,
        (TokenKind::Keyword(_), _) => format!("`{}` takes no arguments", cursor.spelling(previous)),
        (TokenKind::Label, TokenKind::Operator(_)) => "a label's name is letters, digits and `_`".to_owned(),
        (TokenKind::String, _) | (_, TokenKind::String | TokenKind::Comma) => {
            "join the pieces of a `print` with `+`".to_owned()
        }
        _ => operator_hint(cursor).unwrap_or_else(|| {
            "two values need an operator between them, and a line holds one statement".to_owned()
        }),
    };
    expected(cursor, "the end of the line").with_hint(hint)
}

fn is(cursor: &Cursor, token: Token, word: &str) -> bool {
    cursor.spelling(token).eq_ignore_ascii_case(word)
}

fn joined_statements(colon: Token) -> Diagnostic {
    Diagnostic::error(colon.span, "`:` cannot join statements")
        .with_hint("write each statement on a line of its own")
}

fn brace(token: Token) -> Diagnostic {
    Diagnostic::error(token.span, "a brace must stand alone on its line")
        .with_hint("braces are only decoration: they group nothing")
}

pub fn missing_then(cursor: &Cursor) -> Diagnostic {
    let is_then = |kind| kind == TokenKind::Keyword(Keyword::Then);
    let hint = operator_hint(cursor)
        .or_else(|| did_you_mean(cursor.spelling(cursor.peek()?), is_then))
        .unwrap_or_else(|| "write `if condition then statement`, all on one line".to_owned());
    expected(cursor, "`then`").with_hint(hint)
}

pub fn empty_branch(cursor: &Cursor) -> Diagnostic {
    let keyword = cursor.previous();
    let message = format!("`{}` needs a statement on the same line", cursor.spelling(keyword));
    Diagnostic::error(keyword.span, message).with_hint(SUBROUTINE_HINT)
}

pub fn nested_if(cursor: &Cursor) -> Diagnostic {
    let keyword = cursor.previous();
    if keyword.kind == TokenKind::Keyword(Keyword::Else) {
        Diagnostic::error(
            keyword.span.to(cursor.here()),
            "there is no `else if`: a branch cannot hold another `if`",
        )
        .with_hint("put the second `if` on the next line, and let the first one `goto` past it")
    } else {
        Diagnostic::error(cursor.here(), "a branch cannot hold another `if`")
            .with_hint("join the conditions, as in `if a && b then ...`")
    }
}

pub fn block_as_branch(cursor: &Cursor) -> Diagnostic {
    let message = format!("`{}` takes one statement, not a block", cursor.spelling(cursor.previous()));
    Diagnostic::error(cursor.here(), message).with_hint(SUBROUTINE_HINT)
}
