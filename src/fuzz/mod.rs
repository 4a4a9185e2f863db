//! Differential fuzzing: native code and the tuned searches against the reference interpreter.
//!
//! [`generate`] makes a [`Case`] of a seed, and [`small_programs`] lists the scripts of many more. [`check`]
//! runs a case on both engines in lockstep. A [`Campaign`] does that for many cases in child processes, and
//! shrinks the first that fails.

mod campaign;
mod case;
mod coverage;
mod difference;
mod finding;
mod generate;
mod lockstep;
mod origin;
mod pilot;
mod report;
mod shrink;
mod small;
mod stopwatch;
mod tally;
mod worker;

pub use campaign::Campaign;
pub use case::{Case, Plan, Step};
pub use coverage::Coverage;
pub use difference::{Difference, first_difference};
pub use finding::Finding;
pub use generate::generate;
pub use lockstep::{Fault, check};
pub use origin::Origin;
pub use pilot::PilotCommand;
pub use report::{Filed, Report};
pub use shrink::shrink;
pub use small::{SmallProgram, small_programs};
pub use stopwatch::Stopwatch;
pub use worker::{Launcher, serve};
