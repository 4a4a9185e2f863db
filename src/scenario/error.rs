//! What can be wrong with a scenario, a starting value, or the options that a file is opened with.

use std::num::NonZeroU32;
use std::path::PathBuf;

use rbsc_runtime::Point;
use rbsc_runtime::scene::SceneError;

use crate::codegen::CodegenError;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) type ReadResult<T> = Result<T, ScenarioError>;

/// A mistake in the text of a scenario.
#[derive(Debug)]
pub(crate) struct ScenarioError {
    pub span: Span,
    pub kind: ScenarioErrorKind,
}

/// A key in a `String` is spelled as the user wrote it.
#[derive(Debug)]
pub(crate) enum ScenarioErrorKind {
    UnknownKey { key: String, known: Vec<&'static str> },
    RepeatedKey { key: &'static str },
    MissingKey { key: &'static str, example: &'static str },
    KeyExcludedBy { key: String, other: &'static str },
    KeyOnlyWith { key: String, other: &'static str },
    WrongType { key: String, expected: TomlValueKind },
    OutOfRange { key: String, min: i128, max: i128 },
    UnknownChoice { key: String, text: String, choices: Vec<&'static str> },
    NoContent { keys: &'static [&'static str] },
    TwoContents { first: &'static str, second: &'static str },
    ToBelowAt { at: Point },
    OutsideWorld { point: Point, axis: usize, length: u32 },
    MaxBelowMin,
    BadLegendKey,
    MapOutsideWorld { width: usize, height: usize, corner: Point, size: [u32; 3] },
    UnevenRow { length: usize, width: usize },
    SymbolNotInLegend(char),
    RepeatedVariable { name: String },
    TooManyVariables,
    MemTooLong,
    TextExceedsMemory(MemoryShortage),
    MapExceedsMemory { runs: usize, shortage: MemoryShortage },
}

impl ScenarioErrorKind {
    pub(super) fn at(self, span: Span) -> ScenarioError {
        ScenarioError { span, kind: self }
    }
}

/// What a key takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TomlValueKind {
    Text,
    Flag,
    /// A number for each of this many axes.
    Coordinates(usize),
    List,
    ListOfTables,
    Table,
    CountOrBounds,
    StartingValue,
}

/// Both numbers are bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryShortage {
    pub needed: usize,
    pub available: usize,
}

/// Why a text is not `name=value` or `mem[index]=value`.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum PresetError {
    NoEqualsSign,
    BadIndex,
    BadValue,
}

/// Why a scenario, its scripts and the options do not make a simulation.
#[derive(Debug)]
pub(crate) enum JobError {
    OptionWithSession {
        file: PathBuf,
        option: &'static str,
    },
    WorldWithScenario {
        file: PathBuf,
    },
    NoScript {
        span: Span,
    },
    /// `written` is the text at `span`, where the scenario names the script.
    UnreadableScript {
        span: Span,
        written: String,
        cause: Diagnostic,
    },
    /// `script` is absent if several were searched, and `span` if the name comes from `--set`.
    UnknownVariable {
        span: Option<Span>,
        name: String,
        script: Option<String>,
        nearest: Option<String>,
    },
    NoRobotsToRepeat {
        scenario: String,
    },
    NoRoomForRobots {
        robots: NonZeroU32,
        cause: SceneError,
    },
    InvalidScene {
        span: Option<Span>,
        cause: SceneError,
    },
    Codegen {
        script: String,
        cause: CodegenError,
    },
}
