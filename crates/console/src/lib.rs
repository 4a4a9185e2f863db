//! A run for a person: its options, loop, signals, files and reports.
//!
//! `rbsc` and the executables that it builds share this crate, and so their output. It runs a simulation's
//! ticks, and otherwise only reads it, through [`rbsc_runtime::view`]. [`run_to_end`] is the entry point.

mod command;
mod display;
mod ending;
mod expectations;
mod files;
mod inspect;
mod messages;
mod options;
mod printable;
mod process;
mod recurrence;
mod report;
mod run;
mod script_index;
mod wording;

pub use command::{fail_with, run_to_end};
pub use ending::Ending;
pub use expectations::{MissedCheck, misses};
pub use files::{
    Conflict, FileKind, OutputError, OutputGuard, Stream, check_folder_writable, write_atomically,
    write_executable, write_stdout,
};
pub use messages::{complain, fail, parse_arguments};
pub use options::{LimitOptions, MAX_THREADS, RunOptions, Threads, all_cores};
pub use printable::{printable, printable_json};
pub use process::{
    Misuse, Status, bar_style, catch_interrupt, is_interrupted, is_terminated, take_interrupt, unless_closed,
};
pub use report::{Map, counted, write_json};
pub use run::{BatchLimit, Hook, RunLimits, RunLoop, RunPlan, Unchecked, conclude, next_stride};
