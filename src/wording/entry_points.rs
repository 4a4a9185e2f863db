//! The errors of the library's entry points, each of which is shown as its diagnostics are.

use std::error::Error;
use std::fmt::{self, Debug, Display, Formatter};

use crate::bytecode::CompileError;
use crate::diagnostic::Diagnostics;
use crate::scenario::{JobError, ScenarioError};

macro_rules! shown_as_diagnostics {
    ($($error:ty),*) => {$(
        impl From<$error> for Diagnostics {
            fn from(error: $error) -> Self {
                Self::from(&error)
            }
        }

        impl Display for $error {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(&Diagnostics::from(self), f)
            }
        }

        /// As `Display`, so that `unwrap` and `?` in `main` show what a user should see.
        impl Debug for $error {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Debug::fmt(&Diagnostics::from(self), f)
            }
        }

        impl Error for $error {}
    )*};
}

shown_as_diagnostics!(CompileError, ScenarioError, JobError);
