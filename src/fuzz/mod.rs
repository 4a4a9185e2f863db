//! Differential fuzzing: native code and the tuned searches against the reference interpreter.
//!
//! [`generate()`] makes a [`FuzzCase`] of a seed, and [`small_programs`] lists the scripts of many more.
//! [`lockstep`] runs a case on both engines. A [`Campaign`] does that for many cases in child processes, and
//! shrinks the first that fails.

mod campaign;
mod case;
mod counter;
mod coverage;
mod difference;
pub mod error;
mod finding;
mod generate;
mod lockstep;
mod origin;
mod pilot;
mod report;
mod shrink;
mod small;
mod stopwatch;
#[cfg(test)]
mod tests;
mod worker;

pub use campaign::Campaign;
pub use case::{CasePlan, FuzzCase, Step};
pub use coverage::Coverage;
pub use difference::Difference;
pub use error::CaseFault;
pub use finding::FuzzFinding;
pub use generate::generate;
pub use origin::CaseOrigin;
pub use pilot::PilotCommand;
pub use report::{CampaignReport, CampaignScope};
pub use shrink::shrink;
pub use small::{SmallProgram, small_programs};
pub use stopwatch::Stopwatch;
pub use worker::{Launcher, serve};
