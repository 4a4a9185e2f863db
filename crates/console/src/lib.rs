//! A run for a person: its options, loop, signals, files and reports.
//!
//! `rbsc` and the executables that it builds share this crate, and so their output. It runs a simulation's
//! ticks, and otherwise only reads it, through [`rbsc_runtime::view`]. [`run_to_end`] is the entry point.

mod command;
mod inspect;
mod narration;
mod printable;
mod recurrence;
mod report;
mod run;
mod script_index;

pub use command::run_to_end;
pub use printable::{printable, printable_json};
pub use report::{Map, counted, misses, write_json};
pub use run::*;
