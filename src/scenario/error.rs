//! Why a scenario, a starting value, or a file with its options is refused.

use std::num::NonZeroU32;
use std::path::PathBuf;

use rbsc_runtime::scene::SceneError;

use super::mistake::{ScenarioMistake, UnknownVariable};
use crate::bytecode::CompileError;
use crate::codegen::CodegenError;
use crate::diagnostic::Diagnostics;
use crate::source::Source;

/// A scenario that has mistakes. It is shown as, and converts into, [`Diagnostics`].
#[derive(Clone, PartialEq, Eq)]
pub struct ScenarioError {
    /// The text that the spans point into. Every line end in it is `\n`.
    pub scenario: Source,
    /// The mistakes, in the order of their places. There is at least one.
    pub mistakes: Vec<ScenarioMistake>,
}

/// Why a file and its options do not make a simulation. It is shown as, and converts into, [`Diagnostics`].
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum JobError {
    /// A file is of another kind, too long, or cannot be read or decoded.
    Unreadable(Diagnostics),
    /// A script has mistakes.
    Script(CompileError),
    /// The scenario has mistakes.
    Scenario(ScenarioError),
    /// `file` is a saved session, which `option` cannot change.
    OptionWithSession { file: PathBuf, option: &'static str },
    /// `file` is a scenario, and is given another world.
    WorldWithScenario { file: PathBuf },
    /// [`Input::set`](super::Input::set) names a variable that no script has.
    UnknownVariable(UnknownVariable),
    /// A number of robots is asked for, and the `scenario` of this name has none to repeat.
    NoRobotsToRepeat { scenario: String },
    /// The world that would hold this many `robots` is over a limit.
    NoRoomForRobots { robots: NonZeroU32, cause: SceneError },
    /// There is no native code for the `script` of this name.
    Codegen { script: String, cause: CodegenError },
}

impl From<CompileError> for JobError {
    fn from(error: CompileError) -> Self {
        Self::Script(error)
    }
}

impl From<ScenarioError> for JobError {
    fn from(error: ScenarioError) -> Self {
        Self::Scenario(error)
    }
}

/// Why a text is not `name=value` or `mem[index]=value`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum PresetError {
    NoEqualsSign,
    BadIndex,
    BadValue,
}
