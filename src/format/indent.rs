//! How far each line is indented.

use crate::syntax::TokenKind;
use crate::syntax::ast::{Content, ParsedLine, SyntaxTree};

const STEP: usize = 4;
/// Deeper braces indent no further, so that the text cannot grow with the square of its length.
const DEEPEST: usize = 8;

/// The indentation of each line, in spaces.
pub(super) fn columns(script: &SyntaxTree) -> Vec<usize> {
    let roles: Vec<_> = script.lines.iter().map(LineRole::of).collect();
    let depths = brace_depths(&roles);
    let first_label = roles.iter().position(|&role| role == LineRole::Label).unwrap_or(roles.len());

    // Both styles are common, so the first statement under a label chooses one for the script.
    let indents_under_labels = (first_label..roles.len())
        .find(|&index| roles[index] == LineRole::Statement && depths[index] == 0)
        .map(|index| &script.lines[index].tokens)
        .is_some_and(|tokens| tokens.code[0].span.start > tokens.span.start);

    let mut columns = vec![0; roles.len()];
    let mut next = 0;
    for index in (0..roles.len()).rev() {
        let braces = STEP * depths[index].min(DEEPEST);
        columns[index] = match roles[index] {
            LineRole::Statement if indents_under_labels && index > first_label => braces.max(STEP),
            LineRole::Statement | LineRole::Open | LineRole::Close => braces,
            LineRole::Label => braces.saturating_sub(STEP / 2),
            // A comment belongs to the code below it.
            LineRole::NoCode => next,
        };
        next = columns[index] + if roles[index] == LineRole::Close { STEP } else { 0 };
    }
    columns
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineRole {
    Statement,
    Label,
    Open,
    Close,
    /// A comment or a blank line.
    NoCode,
}

impl LineRole {
    fn of(line: &ParsedLine) -> Self {
        match (&line.content, line.tokens.code.first().map(|token| token.kind)) {
            (_, None) => Self::NoCode,
            (_, Some(TokenKind::OpenBrace)) => Self::Open,
            (_, Some(TokenKind::CloseBrace)) => Self::Close,
            (Content::Label(_), _) => Self::Label,
            _ => Self::Statement,
        }
    }
}

/// The number of braces around each line. They need not be balanced.
fn brace_depths(roles: &[LineRole]) -> Vec<usize> {
    let mut depths = Vec::with_capacity(roles.len());
    let mut open = 0_usize;
    for &role in roles {
        if role == LineRole::Close {
            open = open.saturating_sub(1);
        }
        depths.push(open);
        if role == LineRole::Open {
            open += 1;
        }
    }
    depths
}
