//! Looking inside a run: its trace, its profile, and why it does not finish.
//!
//! All three watch the interpreter, so generated code pays nothing for them.

mod cell_ahead;
pub(crate) mod diagnosis;
mod occupancy;
mod profile;
mod recorder;
mod trace;

pub(crate) use cell_ahead::CellAhead;
pub(crate) use diagnosis::{explain, no_script_builds};
pub(crate) use profile::TalliedFailure;
pub(crate) use recorder::{NoSuchRobot, Recorder};
pub(crate) use trace::{TraceFailure, TraceFormat, TraceSettings};
