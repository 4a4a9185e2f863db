//! Why an executable cannot be made.

use std::fmt::{self, Display, Formatter};

use rbsc_runtime::image::STAMP;

use crate::aot::{ElfError, RunnerError};

const REMEDY: &str = "`cargo install` and `cargo build` make both programs, but `cargo run` makes only `rbsc`. \
                      Run one of the first two, and keep `rbsc-runner` in the same folder as `rbsc`";

impl Display for RunnerError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unusable { path, cause } => {
                write!(f, "building needs {}: {cause}. {REMEDY}", path.display())
            }
            Self::Mismatched(path) => {
                write!(f, "{} does not match this rbsc, which is {STAMP}. {REMEDY}", path.display())
            }
        }
    }
}

impl Display for ElfError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => write!(f, "the runner is not a sound ELF file: {cause}"),
            Self::UnusualLayout => {
                write!(f, "the runner's segment with the highest address is not the last in its file")
            }
            Self::NoLocator => write!(f, "the runner has no place for an image; it may have been compressed"),
        }
    }
}
