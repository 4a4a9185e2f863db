//! Looking inside a run: its trace, its profile, and why it does not finish.
//!
//! All three watch the interpreter, so generated code pays nothing for them.

mod diagnosis;
mod occupancy;
mod profile;
mod recorder;
mod trace;
mod wording;

pub(crate) use diagnosis::{explain, no_script_builds};
pub(crate) use recorder::Recorder;
