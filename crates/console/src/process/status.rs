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

/// Writes a line to standard error, without its colours unless that is a terminal.
pub fn complain(message: impl Display) {
    // There is nowhere left to report a failure.
    let write = || anstream::stderr().write_all(format!("{message}\n").as_bytes());
    #[cfg(unix)]
    let write = || super::stalled_write::unless_stalled(nix::libc::STDERR_FILENO, write);
    _ = write();
}

/// Reports the error that ends a command.
pub fn fail(error: impl Display) -> Status {
    let style = AnsiColor::BrightRed.on_default().bold();
    complain(format_args!("{style}error{style:#}: {}", printable(&error.to_string())));
    Status::BadInput
}

/// As [`clap::Parser::parse`], but an error repeats no control character of an argument.
pub fn parse_arguments<T: clap::Parser>() -> T {
    T::try_parse().unwrap_or_else(|error| {
        let message = error.render().to_string();
        let lines: Vec<_> = message.split_terminator('\n').map(printable).collect();
        let is_plain = |text: &str| printable(text) == text;
        if !error.use_stderr() || std::env::args_os().all(|argument| is_plain(&argument.to_string_lossy())) {
            error.exit();
        }
        complain(lines.join("\n"));
        std::process::exit(error.exit_code())
    })
}

/// The result of writing, where a reader that has seen enough, such as `head`, is no error.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
