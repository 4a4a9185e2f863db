//! What can be wrong with a sweep, its rows and its runs.

use std::io;
use std::path::PathBuf;

use rbsc_source::reading::LineError;
use serde::{Deserialize, Serialize};

use crate::codegen::CodegenError;
use crate::scenario::JobError;

/// Why a sweep cannot start.
#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    NoSuchFile(PathBuf),
    TooManyRuns { limit: u32 },
    PackTooLarge { limit: u64 },
    MalformedPack(serde_json::Error),
    PackOfOtherVersion { packed: String, current: &'static str },
    PackLacksScript,
    PackHasForeignRuns,
}

/// Why a line cannot be taken as a row.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    Unreadable(LineError),
    /// It is no row of this sweep.
    Foreign,
    /// Its run has another result already.
    Conflicting,
}

/// Why a file cannot keep the rows of a sweep.
#[derive(Debug, thiserror::Error)]
pub enum RowFileError {
    NotAPlainFile(PathBuf),
    Locked(PathBuf),
    Unwritable {
        path: PathBuf,
        cause: io::Error,
    },
    BadLine {
        path: PathBuf,
        line: u64,
        cause: RowError,
    },
    /// Reading or replacing it has failed.
    Io(#[from] io::Error),
}

/// Why a run has no result.
#[derive(Debug)]
pub enum RunFailure {
    Input(JobError),
    Codegen {
        script: String,
        cause: CodegenError,
    },
    Hook(io::Error),
    /// A panic, with its message if it has one.
    Panic(Option<String>),
}

/// A [`RunFailure`] in words, as rows and packed sweeps store it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FailureText(pub String);
