//! How a command ends: its exit status.

use std::io;
use std::process::ExitCode;

/// An exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The job is done, whatever errors robots recorded.
    Fine = 0,
    /// A script, scenario or other file is at fault.
    BadInput = 1,
    /// An option is at fault. `clap` finds nearly all such cases, and gives the same number.
    BadOption = 2,
    /// The run has missed what its scenario expects.
    Missed = 3,
    /// Ctrl-C has come before there was a verdict. Shells give this number to a program that it kills.
    Interrupted = 130,
}

/// A fault of the command line that `clap` cannot find.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(pub String);

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// The result of writing, where a reader that has seen enough, such as `head`, is no error.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
