//! Searches for the best walk: the shortest, and among those the first in the order north, east,
//! south, west. Searches ignore robots.
//!
//! [`plain`] defines the results. Every other method gives the same ones sooner, or gives up. Work is
//! counted in cells: one unit takes about as long as plain search takes for one cell.

mod change_stamps;
mod counts;
mod deepening;
mod field;
mod goal;
mod hierarchy;
mod markers;
mod navigator;
mod plain;
mod searcher;
#[cfg(test)]
mod tests;
mod tuning;
mod walk;

use counts::Effort;
pub use counts::{SearchCounts, SearchEvent};
pub(crate) use goal::Goal;
pub(crate) use navigator::Navigator;
pub(crate) use searcher::Searcher;
use tuning::Tuning;
pub(crate) use walk::Walk;

/// A method cannot answer, or not within the work that it may do.
#[derive(Clone, Copy, Debug)]
struct GaveUp;
