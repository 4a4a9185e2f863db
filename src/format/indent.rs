//! How far each line is indented.

use crate::syntax::TokenKind;
use crate::syntax::ast::{Content, Line, Script};

const STEP: usize = 4;
/// Deeper braces indent no further, so that the text cannot grow with the square of its length.
const DEEPEST: usize = 8;

/// The indentation of each line, in spaces.
pub(super) fn columns(script: &Script) -> Vec<usize> {
    let roles: Vec<_> = script.lines.iter().map(Role::of).collect();
    let depths = brace_depths(&roles);
    let first_label = roles.iter().position(|&role| role == Role::Label).unwrap_or(roles.len());

    // Both styles are common, so the first statement under a label chooses one for the script.
    let indents_under_labels = (first_label..roles.len())
        .find(|&index| roles[index] == Role::Statement && depths[index] == 0)
        .map(|index| &script.lines[index].tokens)
        .is_some_and(|tokens| tokens.code[0].span.start > tokens.span.start);

    let mut columns = vec![0; roles.len()];
    let mut next = 0;
    for index in (0..roles.len()).rev() {
        let braces = STEP * depths[index].min(DEEPEST);
        columns[index] = match roles[index] {
            Role::Statement if indents_under_labels && index > first_label => braces.max(STEP),
            Role::Statement | Role::Open | Role::Close => braces,
            Role::Label => braces.saturating_sub(STEP / 2),
            // A comment belongs to the code below it.
            Role::Remark => next,
        };
        next = columns[index] + if roles[index] == Role::Close { STEP } else { 0 };
    }
    columns
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Statement,
    Label,
    Open,
    Close,
    /// A comment or a blank line.
    Remark,
}

impl Role {
    fn of(line: &Line) -> Self {
        match (&line.content, line.tokens.code.first().map(|token| token.kind)) {
            (_, None) => Self::Remark,
            (_, Some(TokenKind::OpenBrace)) => Self::Open,
            (_, Some(TokenKind::CloseBrace)) => Self::Close,
            (Content::Label(_), _) => Self::Label,
            _ => Self::Statement,
        }
    }
}

/// The number of braces around each line. They need not be balanced.
fn brace_depths(roles: &[Role]) -> Vec<usize> {
    let mut open = 0_usize;
    let depth = |&role: &Role| {
        let outside = open.saturating_sub(usize::from(role == Role::Close));
        open = outside + usize::from(role == Role::Open);
        outside
    };
    roles.iter().map(depth).collect()
}
