//! What belongs to the process as a whole: signals, the exit status, and progress bars.

mod interrupt;
mod progress_bar;
#[cfg(unix)]
pub(crate) mod stalled_write;
mod status;

pub(crate) use interrupt::catch_file_size_limit;
pub use interrupt::{catch_interrupt, is_interrupted, is_terminated, take_interrupt};
pub use progress_bar::bar_style;
pub use status::{Misuse, Status, unless_closed};
