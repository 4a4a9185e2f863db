//! How a subcommand ends, and how its errors and warnings are shown.

use std::error::Error;
use std::io;

use rbsc_console::{Status, fail_with};

use crate::bytecode::CompileError;
use crate::diagnostic::Diagnostics;
use crate::scenario::{JobError, ScenarioError};

/// How a subcommand ends. Any error gives exit status 1, and [`Diagnostics`] are shown with their source.
pub type CommandResult = Result<Status, Box<dyn Error>>;

/// Shows the error that has ended a subcommand, and gives its exit status.
pub fn report(error: Box<dyn Error>) -> Status {
    if let Some(diagnostics) = diagnostics_of(&*error) {
        show(&diagnostics);
        Status::BadInput
    } else if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        Status::Fine
    } else {
        fail_with(error)
    }
}

fn diagnostics_of(error: &(dyn Error + 'static)) -> Option<Diagnostics> {
    error
        .downcast_ref::<Diagnostics>()
        .cloned()
        .or_else(|| error.downcast_ref::<JobError>().map(Diagnostics::from))
        .or_else(|| error.downcast_ref::<ScenarioError>().map(Diagnostics::from))
        .or_else(|| error.downcast_ref::<CompileError>().map(Diagnostics::from))
}

/// Writes errors or warnings to standard error.
pub fn show(diagnostics: &Diagnostics) {
    rbsc_console::complain(format_args!("{diagnostics:#}\n"));
}
