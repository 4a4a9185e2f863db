//! Phrases that the trace, the profile and the diagnosis share.

use std::fmt::Display;

use indicatif::HumanCount;
use rbsc_runtime::program::{Op, Program};
use rbsc_runtime::view::Body;
use rbsc_runtime::{Cell, RobotId, World};

use crate::printable::printable;
pub(super) use crate::report::counted;

/// The most characters of a source line that a report quotes.
const QUOTED_LENGTH: usize = 72;

/// The most robots that a sentence names.
pub(super) const MAX_NAMED: usize = 4;

/// `a`, `a and b`, or `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The first few of `total` things, and how many more there are.
pub(super) fn sampled(first: &[impl Display], total: u64) -> String {
    let more = total - first.len() as u64;
    listed(
        first.iter().map(ToString::to_string).chain((more > 0).then(|| format!("{} more", HumanCount(more)))),
    )
}

/// `robot 3`, or `robots 3, 5, 8, 9 and 20 more`.
pub(super) fn named_robots(robots: impl IntoIterator<Item = RobotId>, total: u64) -> String {
    let first: Vec<_> = robots.into_iter().take(MAX_NAMED).collect();
    format!("robot{} {}", if total == 1 { "" } else { "s" }, sampled(&first, total))
}

/// A line of source, fit for one line of a terminal.
pub(super) fn quoted(line: &str) -> String {
    let line = line.trim().replace('\t', " ");
    match line.char_indices().nth(QUOTED_LENGTH) {
        Some((end, _)) => format!("{}...", printable(&line[..end])),
        None => printable(&line).into_owned(),
    }
}

/// `FILE:LINE`.
pub(super) fn place(program: &Program, line: u32) -> String {
    format!("{}:{line}", printable(&program.name))
}

/// The word for an op that ends a tick.
pub(super) fn command(op: Op) -> &'static str {
    if let Op::Act(action) = op { action.name() } else { op.into() }
}

/// What a robot has in hand: `nothing`, or `3 HEAVY`.
pub(super) fn load(body: &Body) -> String {
    body.load()
        .map_or_else(|| "nothing".to_owned(), |load| format!("{} {}", load.units, load.material.name()))
}

/// What is in the cell in front of a robot, and where that is.
pub(super) fn ahead(world: &World, body: &Body) -> String {
    let index = world.grid().beside(body.cell_index, body.direction);
    let point = world.grid().point(index);
    let is_firm = world.terrain().at(world.grid().above(index, -1)).bears_robots();
    match world.terrain().get(point) {
        None => "the edge of the world".to_owned(),
        Some(Cell::Empty) if is_firm => format!("the empty cell {point}"),
        Some(Cell::Empty) => format!("a drop at {point}"),
        Some(cell) => format!("{cell} at {point}"),
    }
}
