//! How a command ends: its exit status, and its last words.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;

use crate::printable::printable;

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
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Writes a line to standard error, without its colours unless that is a terminal.
pub fn complain(message: impl Display) {
    // There is nowhere left to report a failure.
    _ = anstream::stderr().write_all(format!("{message}\n").as_bytes());
}

/// Reports the error that ends a command.
pub fn fail(error: impl Display) -> Status {
    let style = AnsiColor::BrightRed.on_default().bold();
    complain(format_args!("{style}error{style:#}: {}", printable(&error.to_string())));
    Status::BadInput
}

/// The result of writing, where a reader that has seen enough, such as `head`, is no error.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
