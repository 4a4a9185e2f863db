//! Differential fuzzing: native code and the tuned searches against the reference interpreter.
//!
//! [`generate`] makes a [`Case`] of a seed, and [`check`] runs it on both engines in lockstep.

mod case;
mod coverage;
mod difference;
mod generate;
mod lockstep;

pub use case::{Case, Plan, Robot, Step};
pub use coverage::Coverage;
pub use difference::{Difference, first_difference};
pub use generate::generate;
pub use lockstep::{Fault, check};
