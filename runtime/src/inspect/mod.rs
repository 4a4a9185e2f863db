//! Looking inside a run: its trace, its profile, and why it does not finish.
//!
//! All three watch the interpreter, so generated code pays nothing for them.

mod cast;
mod occupancy;
mod outlet;
mod profile;
mod recorder;
mod stuck;
mod trace;
mod wording;

pub(crate) use recorder::Recorder;
pub use stuck::{Sentry, explain};
