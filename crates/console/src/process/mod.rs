//! What belongs to the process as a whole: signals, the exit status, and standard error.

mod interrupt;
mod progress_bar;
#[cfg(unix)]
mod stalled_write;
mod status;

pub(crate) use interrupt::catch_file_size_limit;
pub use interrupt::{catch_interrupt, is_interrupted, is_terminated, take_interrupt};
pub use progress_bar::bar_style;
#[cfg(unix)]
pub(crate) use stalled_write::unless_stalled;
pub use status::{Misuse, Status, complain, fail, parse_arguments, unless_closed};
