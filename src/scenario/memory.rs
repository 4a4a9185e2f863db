//! Refusing a scenario that the memory cannot hold, before an allocation fails and aborts the process.

use toml_parser::lexer::TokenKind;

use super::mistake::{MemoryShortage, ReadResult, ScenarioMistakeKind};
use crate::source::Span;

/// The size of a value in the parser's tree.
const VALUE_BYTES: usize = 24;
/// The size of a key with its value, in a table that is half full.
const KEY_BYTES: usize = 96;
/// The parser gives a list room for at least this many values, and doubles that as needed.
const SHORTEST_LIST: usize = 4;
/// About what the scene keeps for each key and each item of a list.
const SCENE_BYTES: usize = 40;

/// The precision with which the available memory is measured.
const PROBE_STEP: usize = 16 << 20;

/// Checks that there is memory to read a text. The parser cannot tell: it aborts.
pub(super) fn require_room_for(text: &str) -> ReadResult<()> {
    let bytes = estimate(text);
    if can_allocate(bytes) {
        Ok(())
    } else {
        Err(ScenarioMistakeKind::TextExceedsMemory(shortage(bytes)).at(Span::at(0)))
    }
}

/// The bytes that the parser's tree and the scene take together.
fn estimate(text: &str) -> usize {
    let (mut tree, mut scene) = (0, 0);
    // The number of items so far in each open bracket.
    let mut open: Vec<u32> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Equals | TokenKind::Dot => {
                tree += KEY_BYTES;
                scene += SCENE_BYTES;
            }
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open.push(1),
            TokenKind::Comma => {
                if let Some(items) = open.last_mut() {
                    *items += 1;
                }
                scene += SCENE_BYTES;
            }
            TokenKind::RightSquareBracket => tree += list_bytes(open.pop().unwrap_or(0)),
            TokenKind::RightCurlyBracket => {
                open.pop();
                // A list of tables cannot grow in place, and leaves its earlier copies behind.
                tree += 2 * VALUE_BYTES;
            }
            _ => {}
        }
    }
    // The parser finds a list unclosed only once it has read all of it.
    tree += open.into_iter().map(list_bytes).sum::<usize>();
    // The tree's arena grows by doubling too.
    tree.next_power_of_two() + scene
}

fn list_bytes(items: u32) -> usize {
    VALUE_BYTES * (items as usize).next_power_of_two().max(SHORTEST_LIST)
}

/// Makes room in a list of the scene for the items of an entry.
///
/// As the list grows, it also checks that as much again is left for what later items will own.
pub(super) fn make_room<T>(list: &mut Vec<T>, count: usize, entry: Span) -> ReadResult<()> {
    let bytes = (list.len() + count).saturating_mul(size_of::<T>());
    if list.capacity() - list.len() >= count || list.try_reserve(count).is_ok() && can_allocate(bytes) {
        return Ok(());
    }
    Err(ScenarioMistakeKind::TextExceedsMemory(shortage(bytes.saturating_mul(3))).at(entry))
}

/// Makes room for the checks of an expected map.
pub(super) fn reserve<T>(checks: &mut Vec<T>, count: usize, map: Span) -> ReadResult<()> {
    checks.try_reserve(count).map_err(|_| {
        let needed = (checks.len() + count).saturating_mul(size_of::<T>());
        ScenarioMistakeKind::MapExceedsMemory { runs: count, shortage: shortage(needed) }.at(map)
    })
}

fn shortage(needed: usize) -> MemoryShortage {
    let available = (0..needed).step_by(PROBE_STEP).take_while(|&bytes| can_allocate(bytes)).last();
    MemoryShortage { needed, available: available.unwrap_or(0) }
}

fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    // The compiler may leave out an allocation that nothing uses.
    std::hint::black_box(probe);
    is_granted
}
