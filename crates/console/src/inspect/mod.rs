//! Looking inside a run: its trace, its profile, and why it does not finish.
//!
//! All three watch the interpreter, so generated code pays nothing for them.

mod diagnosis;
mod occupancy;
mod phrases;
mod profile;
mod recorder;
mod trace;

pub(crate) use diagnosis::{SearchFailure, explain, no_script_builds};
pub(crate) use recorder::{NoSuchRobot, Recorder};
pub(crate) use trace::{TraceFormat, TraceSettings};
