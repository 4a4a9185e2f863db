//! Why a session cannot be resumed.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::session::{ResumeError, SessionFileError};

impl fmt::Display for ResumeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => cause.fmt(f),
            Self::Invalid(cause) => cause.fmt(f),
            Self::FaultyScript(_) => {
                f.write_str("the session is malformed: one of its scripts does not compile")
            }
            Self::Codegen(cause) => cause.fmt(f),
        }
    }
}

impl From<SessionFileError> for Diagnostic {
    fn from(SessionFileError { path, cause }: SessionFileError) -> Self {
        Self::unplaced(format!("{}: {cause}", path.display()))
    }
}
