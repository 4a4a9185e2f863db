//! How a subcommand ends, and how its errors and warnings are shown.

use std::error::Error;
use std::io;

use rbsc_console::{Status, fail_with};

use crate::diagnostic::Diagnostics;

/// How a subcommand ends. Any error gives exit status 1, and [`Diagnostics`] are shown with their source.
pub type CommandResult = Result<Status, Box<dyn Error>>;

/// Shows the error that has ended a subcommand, and gives its exit status.
pub fn report(error: Box<dyn Error>) -> Status {
    if let Some(diagnostics) = error.downcast_ref::<Diagnostics>() {
        show(diagnostics);
        Status::BadInput
    } else if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        Status::Fine
    } else {
        fail_with(error)
    }
}

/// Writes errors or warnings to standard error.
pub fn show(diagnostics: &Diagnostics) {
    rbsc_console::complain(format_args!("{diagnostics:#}\n"));
}
