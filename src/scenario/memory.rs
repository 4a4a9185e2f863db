//! Refusing a scenario that the memory cannot hold, before an allocation fails and aborts the process.

use indicatif::{HumanBytes, HumanCount};
use toml_parser::lexer::TokenKind;

use super::table::Read;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// What reading takes for each value. The parser's node has 24 bytes, its arena grows by doubling, and the
/// scene needs about as much again.
const BYTES_PER_VALUE: usize = 72;

/// How exactly a refusal tells the memory that there is.
const PROBE_STEP: usize = 16 << 20;

/// Checks that there is memory to read a text. The parser cannot tell: it aborts.
pub(super) fn require_room_for(text: &str) -> Read<()> {
    let values_of = |kind| match kind {
        // A key is as large as a value.
        TokenKind::Equals | TokenKind::Dot => 2,
        TokenKind::Comma | TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        _ => 0,
    };
    let values: usize = toml_parser::Source::new(text).lex().map(|token| values_of(token.kind())).sum();
    let bytes = values.saturating_mul(BYTES_PER_VALUE);
    if can_allocate(bytes) {
        return Ok(());
    }
    let subject = format!("reading the {} keys and values of this scenario", HumanCount(values as u64));
    Err(refusal(Span::at(0), &subject, bytes))
}

/// Makes room for the checks of an expected map.
pub(super) fn reserve<T>(checks: &mut Vec<T>, count: usize, map: Span) -> Read<()> {
    checks.try_reserve(count).map_err(|_| {
        let subject = format!("checking the {} runs of equal cells in this map", HumanCount(count as u64));
        refusal(map, &subject, (checks.len() + count).saturating_mul(size_of::<T>()))
    })
}

fn refusal(span: Span, subject: &str, bytes: usize) -> Diagnostic {
    let available = (0..bytes).step_by(PROBE_STEP).take_while(|&bytes| can_allocate(bytes)).last();
    let message = format!(
        "{subject} takes about {} of memory, but the system's limit leaves {}",
        HumanBytes(bytes as u64),
        HumanBytes(available.unwrap_or(0) as u64)
    );
    Diagnostic::error(span, message)
        .with_hint("raise the limit, or say more in one entry with `to` and `every`")
}

fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    // The compiler may leave out an allocation that nothing uses.
    std::hint::black_box(probe);
    is_granted
}
