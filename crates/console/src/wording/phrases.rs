//! Phrases that the trace, the profile and the diagnosis share.

use std::fmt::{Display, Formatter, Result};

use indicatif::HumanCount;
use rbsc_runtime::program::Op;
use rbsc_runtime::{Load, RobotId};

use crate::inspect::CellAhead;
use crate::inspect::diagnosis::Sample;
use crate::printable::printable;

/// The most characters of a source line that a report quotes.
const QUOTED_LENGTH: usize = 72;

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The first few things, and how many more there are.
pub(super) fn sampled(Sample { count, examples }: &Sample<impl Display>) -> String {
    let more = count - examples.len() as u64;
    listed(
        examples
            .iter()
            .map(ToString::to_string)
            .chain((more > 0).then(|| format!("{} more", HumanCount(more)))),
    )
}

/// `robot 3`, or `robots 3, 5, 8, 9 and 20 more`.
pub(super) fn named_robots(robots: &Sample<RobotId>) -> String {
    format!("robot{} {}", if robots.count == 1 { "" } else { "s" }, sampled(robots))
}

/// A line of source, fit for one line of a terminal.
pub(crate) fn quoted(line: &str) -> String {
    let line = line.trim().replace('\t', " ");
    match line.char_indices().nth(QUOTED_LENGTH) {
        Some((end, _)) => format!("{}...", printable(&line[..end])),
        None => printable(&line).into_owned(),
    }
}

/// `FILE:LINE`.
pub(crate) fn place(script: &str, line: u32) -> String {
    format!("{}:{line}", printable(script))
}

/// The word for an op that ends a tick.
pub(crate) fn command(op: Op) -> &'static str {
    if let Op::Act(action) = op { action.name() } else { op.into() }
}

/// What a robot has in hand: `nothing`, or `3 HEAVY`.
pub(crate) fn load(load: Option<Load>) -> String {
    load.map_or_else(|| "nothing".to_owned(), |load| format!("{} {}", load.units, load.material.name()))
}

impl Display for CellAhead {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Edge => f.write_str("the edge of the world"),
            Self::Empty(point) => write!(f, "the empty cell {point}"),
            Self::Drop(point) => write!(f, "a drop at {point}"),
            Self::Filled(cell, point) => write!(f, "{cell} at {point}"),
        }
    }
}
