//! What the fuzzer finds, and what can keep it from working.

use std::io;
use std::path::PathBuf;

use rbsc_runtime::scene::SceneError;
use rbsc_runtime::{RobotId, StaleEntry, WorldError};
use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostics;
use crate::fuzz::{CaseOrigin, Difference, PilotCommand};
use crate::source::Span;

/// What went wrong with a case. It is sent between processes and stored, so a cause from elsewhere is text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum CaseFault {
    /// The engines disagree.
    Mismatch {
        /// The number of ticks run.
        tick: u64,
        /// How many of them the native run had gone since it was last compared.
        unobserved: u64,
        /// The first thing that differs.
        difference: Difference,
    },
    /// A table that both engines read has not followed a change.
    StaleTable {
        /// The number of ticks run.
        tick: u64,
        /// The first entry that a rebuild does not give.
        entry: StaleEntry,
    },
    /// The code generator refused a program, or the process ended.
    Crash(String),
    /// The case made no progress.
    Hang,
    /// An [`InvalidCase`], in words.
    Invalid(String),
    /// A piloted robot does not do what a script does.
    PilotMismatch {
        /// The number of ticks run before the command.
        tick: u64,
        /// The piloted robot.
        robot: RobotId,
        /// What it was told.
        command: PilotCommand,
        /// The first thing that differs. The script's value is the expected one.
        difference: Difference,
    },
}

impl CaseFault {
    /// The fault in one line that is safe for a terminal, with what identifies its case.
    pub fn headline<'a>(&'a self, origin: Option<&'a CaseOrigin>) -> FaultHeadline<'a> {
        FaultHeadline { fault: self, origin }
    }
}

/// What [`CaseFault::headline`] gives.
pub struct FaultHeadline<'a> {
    pub fault: &'a CaseFault,
    pub origin: Option<&'a CaseOrigin>,
}

/// Why a case cannot be run.
#[derive(Debug)]
pub enum InvalidCase {
    RobotWithoutScript,
    TooManyThreads,
    Script(Diagnostics),
    Scene(SceneError),
    /// The tables cannot be rebuilt.
    Tables(WorldError),
}

/// A file that does not hold a case.
pub struct MalformedCase {
    pub span: Span,
    pub cause: serde_json::Error,
}

/// Why a finding cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum FindingWriteError {
    Folder { parent: PathBuf, cause: io::Error },
    File(#[from] io::Error),
}
