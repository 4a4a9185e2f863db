//! Searches for the best walk: the shortest, and among those the first in the order north, east,
//! south, west. Searches ignore robots.
//!
//! [`plain`] defines the results. Every other method gives the same ones sooner, or gives up. Work is
//! counted in cells: one unit takes about as long as plain search takes for one cell.

mod counts;
mod detour;
mod field;
mod goal;
mod hierarchy;
mod locks;
mod markers;
mod monotone;
mod navigator;
mod payoff;
mod plain;
mod route;
mod searcher;
#[cfg(test)]
mod tests;
mod tuning;

pub use counts::{SearchCounts, SearchEvent};
pub(crate) use goal::Goal;
use locks::{get_exclusive, lock};
pub(crate) use navigator::Navigator;
pub(crate) use route::Route;
use route::{Attempt, GaveUp, descend, set_length};
pub(crate) use searcher::Searcher;
use tuning::Tuning;
