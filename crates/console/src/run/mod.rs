//! What every run from a command line is made of: its options, its loop, Ctrl-C, files and exit status.

mod ending;
mod files;
mod guard;
mod hook;
mod interrupt;
mod kind;
mod last_words;
mod options;
mod progress;
mod run_loop;
mod status;
mod stream;
mod stuck_detector;

pub use ending::Ending;
pub use files::{check_folder_writable, stdout_error, write_atomically, write_executable, write_stdout};
pub use guard::OutputGuard;
pub use hook::{Hook, Pace};
pub use interrupt::{catch_interrupt, is_interrupted, is_terminated, take_interrupt};
pub use kind::FileKind;
pub use last_words::{Unchecked, conclude};
pub use options::{InspectOptions, MAX_THREADS, RunLimits, RunOptions, Threads, TraceFormat, all_cores};
pub use progress::bar_style;
pub use run_loop::{RunLoop, RunPlan, next_stride};
pub use status::{Misuse, Status, complain, fail, fail_with, parse_arguments, unless_closed};
pub use stream::Stream;
