//! The words that the language gives a meaning to.

use std::collections::HashMap;
use std::sync::LazyLock;

use rbsc_runtime::program::{Action, BinaryOp, Search, Sensor, StateValue};
use rbsc_runtime::value::{self, Category, CellKind, GoResult};

use super::token::{Keyword, TokenKind};
use crate::diagnostic::nearest;

/// No built-in word is longer.
const LONGEST: usize = 24;

/// Names that are ordinary variables in a script that assigns to them.
const SOFT: [&str; 8] = [
    "work",
    "robot_id",
    "built_pillar",
    "built_floor",
    "built_wall",
    "built_stair",
    "cell_robot",
    "cell_solid",
];

/// Every built-in word in its usual letter case. `material`, `order` and `marker` occur twice: as sensors,
/// and then as constants.
pub fn all() -> impl Iterator<Item = (&'static str, TokenKind)> {
    static ALL: LazyLock<Vec<(&str, TokenKind)>> = LazyLock::new(|| list().collect());
    ALL.iter().copied()
}

fn list() -> impl Iterator<Item = (&'static str, TokenKind)> {
    let keywords = [
        ("if", Keyword::If),
        ("then", Keyword::Then),
        ("else", Keyword::Else),
        ("goto", Keyword::Goto),
        ("gosub", Keyword::Gosub),
        ("return", Keyword::Return),
        ("end", Keyword::End),
        ("print", Keyword::Print),
        ("turn", Keyword::Turn),
        ("wait", Keyword::Wait),
        ("move", Keyword::Act(Action::Step)),
    ];
    let actions = Action::ALL.iter().map(|&action| (action.name(), Keyword::Act(action)));
    let others = [
        ("mem", TokenKind::Mem),
        ("NOT", TokenKind::Not),
        ("AND", TokenKind::Operator(BinaryOp::And)),
        ("OR", TokenKind::Operator(BinaryOp::Or)),
    ];
    let untagged = [
        ("TRUE", 1),
        ("FALSE", 0),
        ("GO_NONE", GoResult::None as i32),
        ("GO_MOVED", GoResult::Moved as i32),
        ("GO_ARRIVED", GoResult::Arrived as i32),
        ("GO_FAILED", GoResult::Failed as i32),
        ("WORK", CellKind::Order.value()),
    ];
    (keywords.into_iter().chain(actions).map(|(name, keyword)| (name, TokenKind::Keyword(keyword))))
        .chain(others)
        .chain(StateValue::ALL.iter().map(|&state| (state.name(), TokenKind::State(state))))
        .chain(Sensor::ALL.iter().map(|&sensor| (sensor.name(), TokenKind::Sensor(sensor))))
        .chain(Search::ALL.iter().map(|&search| (search.name(), TokenKind::Search(search))))
        .chain(value::constants().chain(untagged).map(|(name, value)| (name, TokenKind::Constant(value))))
}

/// What a word means when no `(` follows it, in any letter case.
pub(crate) fn lookup(word: &str) -> Option<TokenKind> {
    static MEANINGS: LazyLock<HashMap<Vec<u8>, TokenKind>> =
        LazyLock::new(|| all().map(|(name, kind)| (name.to_ascii_lowercase().into_bytes(), kind)).collect());
    let mut buffer = [0; LONGEST];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    MEANINGS.get(&*lower).copied()
}

/// The built-in word of a suitable kind that `word` is most likely a misspelling of.
pub(super) fn nearest_built_in(word: &str, is_suitable: impl Fn(TokenKind) -> bool) -> Option<&'static str> {
    nearest(word, all().filter(|&(_, kind)| is_suitable(kind)).map(|(name, _)| name))
}

/// Whether a script may assign to this built-in name, and so make it a variable.
pub(super) fn is_soft(word: &str) -> bool {
    SOFT.iter().any(|soft| soft.eq_ignore_ascii_case(word))
}

/// Whether a character can be part of a word.
pub const fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether a word starts a comment.
pub(crate) fn starts_comment(word: &str) -> bool {
    word.eq_ignore_ascii_case("rem")
}

/// Displays what prose calls one constant of a category, with its article.
pub(crate) struct CategoryNoun(pub Category);
