//! Sweeps: every combination of some scenarios, scripts, robot counts and starting values.
//!
//! A [`Plan`] holds the text of every input, so a [`Pack`] can take it to another machine. [`execute`] turns
//! its runs into [`Row`]s, a [`Sheet`] writes and reads those as lines, and a [`Journal`] keeps them in a file.

mod digest;
mod execute;
mod journal;
mod pack;
mod plan;
mod ranking;
mod row;
mod sheet;
mod values;

pub use execute::execute;
pub use journal::Journal;
pub use pack::Pack;
pub use plan::{Axes, Plan};
pub use ranking::ranked_table;
pub use row::{Row, Rows, Summary, is_new};
pub use sheet::{Format, MAX_LINE_BYTES, Sheet};

/// The most runs in one sweep.
pub const MAX_RUNS: u32 = 1_000_000;
