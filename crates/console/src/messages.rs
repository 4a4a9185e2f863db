//! Messages on standard error.

use std::fmt::Display;

use anstyle::AnsiColor;

use crate::files::Stream;
use crate::printable::printable;
use crate::process::Status;

/// Writes a line to standard error, without its colours unless that is a terminal.
pub fn complain(message: impl Display) {
    // There is nowhere left to report a failure.
    _ = Stream::Stderr.write_styled(&format!("{message}\n"));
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
