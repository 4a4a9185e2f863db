//! Mistakes in sweeps and their rows.

use std::fmt;

use indicatif::HumanCount;

use crate::diagnostic::Diagnostics;
use crate::sweep::{FailureText, RowError, RowFileError, RunFailure, SweepError};

impl fmt::Display for SweepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchFile(path) => write!(f, "cannot read {}: there is no such file", path.display()),
            Self::TooManyRuns { limit } => {
                write!(f, "a sweep has at most {} runs", HumanCount((*limit).into()))
            }
            Self::PackTooLarge { limit } => {
                write!(f, "the packed sweep is over the limit of {} bytes", HumanCount(*limit))
            }
            Self::MalformedPack(cause) => write!(f, "this is not a packed sweep: {cause}"),
            Self::PackOfOtherVersion { packed, current } => {
                write!(f, "the sweep was packed by rbsc {packed}, but this is rbsc {current}")
            }
            Self::PackLacksScript => write!(f, "the sweep lacks one of its scripts"),
            Self::PackHasForeignRuns => write!(f, "the packed runs are not those of the sweep"),
        }
    }
}

impl fmt::Display for RowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => cause.fmt(f),
            Self::Foreign => f.write_str("this is not a row of this sweep"),
            Self::Conflicting => f.write_str("an earlier row gives another result for this run"),
        }
    }
}

impl fmt::Display for RowFileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPlainFile(path) => write!(f, "cannot write {}: it is not a plain file", path.display()),
            Self::Locked(path) => {
                write!(f, "cannot write {}: another sweep is writing to it", path.display())
            }
            Self::Unwritable { path, cause } => write!(f, "cannot write {}: {cause}", path.display()),
            Self::BadLine { path, line, cause } => {
                let advice = "resuming needs the same settings, inputs and rows, so name a new file with -o";
                write!(f, "{}:{line}:1: {cause}; {advice}", path.display())
            }
            Self::Io(cause) => cause.fmt(f),
        }
    }
}

impl From<RunFailure> for FailureText {
    fn from(failure: RunFailure) -> Self {
        Self(match failure {
            RunFailure::Input(error) => Diagnostics::from(error).brief(),
            RunFailure::Codegen { script, cause } => format!("{script}: {cause}"),
            RunFailure::Hook(cause) => cause.to_string(),
            RunFailure::Panic(message) => {
                format!("rbsc has a bug: {}", message.as_deref().unwrap_or("it panicked"))
            }
        })
    }
}
