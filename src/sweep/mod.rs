//! Sweeps: every combination of some scenarios, scripts, robot counts and starting values.
//!
//! A [`SweepPlan`] holds the text of every input, so a [`PackedSweep`] can take it to another machine.
//! [`execute()`] turns its runs into [`SweepRow`]s, a [`RowCodec`] writes and reads those as lines, and a
//! [`RowFile`] keeps them in a file.

mod codec;
mod digest;
mod error;
mod execute;
mod pack;
mod plan;
mod ranking;
mod row;
mod row_file;

pub use codec::{MAX_LINE_BYTES, RowCodec, SweepFormat};
pub use error::{FailureText, RowError, RowFileError, RunFailure, SweepError};
pub use execute::execute;
pub use pack::PackedSweep;
pub use plan::{MAX_RUNS, Parameter, SweepAxes, SweepPlan};
pub use ranking::ranked_table;
pub use row::{RunMetrics, SweepRow, SweepRows, is_new};
pub use row_file::RowFile;
