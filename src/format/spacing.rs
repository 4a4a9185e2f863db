//! The spaces between the tokens of a line, and the letter case of built-in words.

use rbsc_runtime::program::BinaryOp;

use crate::syntax::{Token, TokenKind as Kind};

/// The tokens of a valid line as text.
pub(super) fn code(text: &str, tokens: &[Token]) -> String {
    let mut code = String::new();
    let mut previous = None;
    let mut omits_next_space = true;
    for token in tokens {
        let spelling = &text[token.span];
        if !omits_next_space && !omits_space_before(previous, token.kind) {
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
        omits_next_space = match token.kind {
            Kind::OpenParen | Kind::OpenBracket | Kind::LabelStar => true,
            Kind::Not => spelling == "!",
            Kind::Operator(BinaryOp::Sub) => !previous.is_some_and(ends_value),
            _ => false,
        };
        previous = Some(token.kind);
    }
    code
}

fn omits_space_before(previous: Option<Kind>, kind: Kind) -> bool {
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
