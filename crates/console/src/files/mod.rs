//! Output files and streams: telling kinds of file apart, checking places, and writing safely.

#[cfg(unix)]
mod descriptor;
mod destination;
mod draft;
mod error;
mod guard;
mod kind;
#[cfg(unix)]
mod named_pipe;
mod stream;
mod write;

pub(crate) use error::{Unwritable, WriteError};
pub use guard::{Conflict, OutputError, OutputGuard};
pub use kind::FileKind;
pub use stream::Stream;
pub use write::{check_folder_writable, write_atomically, write_executable, write_stdout};
