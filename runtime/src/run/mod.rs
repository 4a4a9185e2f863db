//! What every run from a command line is made of: its options, its loop, Ctrl-C, files and exit status.

mod batches;
mod files;
mod hook;
mod interrupt;
mod options;
mod status;

pub use batches::{Course, Ending, next_stride};
pub use files::{check_folder, write_atomically};
pub use hook::{Hook, Pace};
pub use interrupt::{catch_interrupt, is_interrupted, take_interrupt};
pub use options::{InspectOptions, MAX_THREADS, RunOptions, TraceFormat, all_cores};
pub use status::{Status, complain, fail, unless_closed};
