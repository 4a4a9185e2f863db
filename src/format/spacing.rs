//! The spaces between the tokens of a line, and the letter case of built-in words.

use rbsc_runtime::program::BinaryOp;

use crate::syntax::{Token, TokenKind as Kind};

/// The tokens of a sound line as text.
pub(super) fn code(text: &str, tokens: &[Token]) -> String {
    let mut code = String::new();
    let mut previous = None;
    // Whether the next token directly follows the previous one.
    let mut is_glued = true;
    for token in tokens {
        let spelling = &text[token.span];
        if !is_glued && !clings_to(previous, token.kind) {
            code.push(' ');
        }
        let start = code.len();
        code += spelling;
        match token.kind {
            Kind::Constant(_) | Kind::Operator(_) | Kind::Not => code[start..].make_ascii_uppercase(),
            Kind::Keyword(_) | Kind::State(_) | Kind::Sensor(_) | Kind::Search(_) | Kind::Mem => {
                code[start..].make_ascii_lowercase();
            }
            _ => {}
        }
        is_glued = match token.kind {
            Kind::OpenParen | Kind::OpenBracket | Kind::LabelStar => true,
            Kind::Not => spelling == "!",
            Kind::Operator(BinaryOp::Sub) => !previous.is_some_and(ends_value),
            _ => false,
        };
        previous = Some(token.kind);
    }
    code
}

fn clings_to(previous: Option<Kind>, kind: Kind) -> bool {
    match kind {
        Kind::CloseParen | Kind::CloseBracket | Kind::OpenBracket | Kind::Comma | Kind::Colon => true,
        Kind::OpenParen => {
            matches!(previous, Some(Kind::Sensor(_) | Kind::Search(_) | Kind::State(_) | Kind::Mem))
        }
        _ => false,
    }
}

fn ends_value(kind: Kind) -> bool {
    let is_operand =
        matches!(kind, Kind::Number | Kind::String | Kind::Variable | Kind::Constant(_) | Kind::State(_));
    is_operand || matches!(kind, Kind::CloseParen | Kind::CloseBracket)
}
