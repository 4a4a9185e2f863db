//! Splits a script into tokens, and decides what each word is.

use rbsc_runtime::program::{BinaryOp, Sensor};

use super::ast::LineTokens;
use super::token::{Keyword, Token, TokenKind};
use super::words::{self, is_word_character};
use crate::source::{self, Span};

/// The tokens of each line.
pub(super) fn tokenize(text: &str) -> Vec<LineTokens> {
    let mut lines: Vec<_> = source::lines(text).map(|line| tokenize_line(text, line.span)).collect();
    make_assigned_soft_names_variables(text, &mut lines);
    lines
}

fn tokenize_line(text: &str, line: Span) -> LineTokens {
    let mut tokens = LineTokens { span: line, code: Vec::new(), comment: None };
    let mut rest = text[line].trim_start();
    while !rest.is_empty() {
        let start = line.end - rest.len();
        let Some((kind, length)) = scan(rest, &tokens.code) else {
            tokens.comment = Some((start..line.end).into());
            break;
        };
        tokens.code.push(Token { kind, span: (start..start + length).into() });
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The kind and length of the token that `rest` starts with, or `None` for a comment.
fn scan(rest: &str, before: &[Token]) -> Option<(TokenKind, usize)> {
    let operator = |op, length| (TokenKind::Operator(op), length);
    let previous = before.last().map(|token| token.kind);
    let follows_jump = matches!(previous, Some(TokenKind::Keyword(Keyword::Goto | Keyword::Gosub)));
    Some(match rest.as_bytes() {
        [b';', ..] | [b'/', b'/', ..] => return None,
        [first, ..] if is_word_character(char::from(*first)) => {
            let (word, after) = rest.split_at(rest.find(|c| !is_word_character(c)).unwrap_or(rest.len()));
            if words::starts_comment(word) {
                return None;
            }
            let after = after.trim_start();
            let is_label = follows_jump
                || previous == Some(TokenKind::LabelStar)
                || previous.is_none() && after.starts_with(':');
            (if is_label { TokenKind::Label } else { classify(word, after) }, word.len())
        }
        [b'"', ..] => (TokenKind::String, string_length(rest)),
        [b'*', ..] if follows_jump || previous.is_none() => (TokenKind::LabelStar, 1),
        [b'=', b'=', ..] => operator(BinaryOp::Eq, 2),
        [b'!', b'=', ..] | [b'<', b'>', ..] => operator(BinaryOp::Ne, 2),
        [b'<', b'=', ..] => operator(BinaryOp::Le, 2),
        [b'>', b'=', ..] => operator(BinaryOp::Ge, 2),
        [b'&', b'&', ..] => operator(BinaryOp::And, 2),
        [b'|', b'|', ..] => operator(BinaryOp::Or, 2),
        [b'<', ..] => operator(BinaryOp::Lt, 1),
        [b'>', ..] => operator(BinaryOp::Gt, 1),
        [b'+', ..] => operator(BinaryOp::Add, 1),
        [b'-', ..] => operator(BinaryOp::Sub, 1),
        [b'*', ..] => operator(BinaryOp::Mul, 1),
        [b'/', ..] => operator(BinaryOp::Div, 1),
        [b'%', ..] => operator(BinaryOp::Rem, 1),
        [b'=', ..] => (TokenKind::Equals, 1),
        [b'!', ..] => (TokenKind::Not, 1),
        [b'(', ..] => (TokenKind::OpenParen, 1),
        [b')', ..] => (TokenKind::CloseParen, 1),
        [b'[', ..] => (TokenKind::OpenBracket, 1),
        [b']', ..] => (TokenKind::CloseBracket, 1),
        [b'{', ..] => (TokenKind::OpenBrace, 1),
        [b'}', ..] => (TokenKind::CloseBrace, 1),
        [b',', ..] => (TokenKind::Comma, 1),
        [b':', ..] => (TokenKind::Colon, 1),
        _ => {
            // One ASCII character, or a run of others such as a Japanese word.
            let length = rest.find(|c: char| c.is_ascii() || c.is_whitespace()).unwrap_or(rest.len());
            (TokenKind::Stray, length.max(1))
        }
    })
}

/// What a word that is no label is, given the text after it.
fn classify(word: &str, after: &str) -> TokenKind {
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return TokenKind::Number;
    }
    if after.starts_with('(')
        && let Some(&sensor) = Sensor::ALL.iter().find(|sensor| sensor.name().eq_ignore_ascii_case(word))
    {
        return TokenKind::Sensor(sensor);
    }
    words::lookup(word).unwrap_or(TokenKind::Variable)
}

/// The length of the string that `rest` starts with. An unclosed one takes the rest of the line.
fn string_length(rest: &str) -> usize {
    let mut bytes = rest.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => return index + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    rest.len()
}

/// Makes a variable of every soft name that some statement assigns to.
fn make_assigned_soft_names_variables(text: &str, lines: &mut [LineTokens]) {
    let is_built_in = |token: &Token| matches!(token.kind, TokenKind::Constant(_) | TokenKind::State(_));
    let is_among = |names: &[&str], word: &str| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let mut assigned = Vec::new();
    for target in lines.iter().flat_map(LineTokens::assignment_targets).filter(|token| is_built_in(token)) {
        let word = &text[target.span];
        if words::is_soft(word) && !is_among(&assigned, word) {
            assigned.push(word);
        }
    }
    for token in lines.iter_mut().flat_map(|line| &mut line.code) {
        if is_built_in(token) && is_among(&assigned, &text[token.span]) {
            token.kind = TokenKind::Variable;
        }
    }
}
