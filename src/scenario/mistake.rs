//! What can be wrong in the text of a scenario. Its words are in `wording/scenario.rs`.

use rbsc_runtime::Point;
use rbsc_runtime::scene::SceneError;
use rbsc_source::toml_slips::TomlSlip;

use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub(super) type ReadResult<T> = Result<T, ScenarioMistake>;

/// A mistake in the text of a scenario. A reference to it converts into a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioMistake {
    /// Where it is. Only a part of the scene that the text does not hold has no place.
    pub span: Option<Span>,
    /// What is wrong there.
    pub kind: ScenarioMistakeKind,
}

/// What is wrong at a place in a scenario. A key in a `String` is spelled as the user wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum ScenarioMistakeKind {
    /// The text is not TOML. `reason` is in the TOML parser's words, and `slip` is the likely cause.
    NotToml { reason: String, slip: Option<TomlSlip> },
    /// This table takes only the keys that are `known`.
    UnknownKey { key: String, known: Vec<&'static str> },
    /// This key is given already, in another letter case.
    RepeatedKey { key: &'static str },
    /// This table lacks `key`, whose value could be `example`.
    MissingKey { key: &'static str, example: &'static str },
    /// This key cannot share a table with `other`.
    KeyExcludedBy { key: String, other: &'static str },
    /// This key needs `other` in its table.
    KeyOnlyWith { key: String, other: &'static str },
    /// This value is not of the `expected` kind.
    WrongType { key: String, expected: TomlValueKind },
    /// This value is no whole number from `min` to `max`.
    OutOfRange { key: String, min: i128, max: i128 },
    /// This `text` is none of the `choices`.
    UnknownChoice { key: String, text: String, choices: Vec<&'static str> },
    /// This entry has none of the `keys` that say what its cells hold.
    NoContent { keys: &'static [&'static str] },
    /// This entry has two such keys.
    TwoContents { first: &'static str, second: &'static str },
    /// This corner is below `at` on some axis.
    ToBelowAt { at: Point },
    /// This point is outside the world, which has that `length` along `axis` (0 for x).
    OutsideWorld { point: Point, axis: usize, length: u32 },
    /// These bounds hold no number.
    MaxBelowMin,
    /// This key of the legend is not one character that a map can use.
    BadLegendKey,
    /// This map, placed at `corner`, leaves a world of that `size`.
    MapOutsideWorld { width: usize, height: usize, corner: Point, size: [u32; 3] },
    /// This row of a map has `length` cells, and the first has `width`.
    UnevenRow { length: usize, width: usize },
    /// This symbol of a map has no meaning.
    SymbolNotInLegend(char),
    /// This variable has a starting value already.
    RepeatedVariable { name: String },
    /// This is the first variable over the limit.
    TooManyVariables,
    /// This is the first value that `mem` has no place for.
    MemTooLong,
    /// There is too little memory to read on from here.
    TextExceedsMemory(MemoryShortage),
    /// There is too little memory to check this map, which has that many `runs` of equal cells.
    MapExceedsMemory { runs: usize, shortage: MemoryShortage },
    /// This breaks a limit or a rule of the world.
    InvalidScene(SceneError),
    /// These robots name no script.
    NoScript,
    /// The script that is named here cannot be read. `slip` is the likely cause.
    UnreadableScript { cause: Box<Diagnostic>, slip: Option<TomlSlip> },
    /// This variable is not one of its robots' script.
    UnknownVariable(UnknownVariable),
}

impl ScenarioMistakeKind {
    pub(super) fn at(self, span: Span) -> ScenarioMistake {
        ScenarioMistake { span: Some(span), kind: self }
    }
}

/// What a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TomlValueKind {
    /// A string.
    Text,
    /// A boolean.
    Flag,
    /// A number for each of this many axes.
    Coordinates(usize),
    /// An array.
    List,
    /// An array of tables.
    ListOfTables,
    /// A table.
    Table,
    /// A number, or a table with `min` and `max`.
    CountOrBounds,
    /// A number, or the name of a constant.
    StartingValue,
}

/// A need for more memory than the system allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryShortage {
    /// An estimate, in bytes.
    pub needed: usize,
    /// The bytes that the system's limit leaves.
    pub available: usize,
}

/// A variable that is given a starting value, and that no script has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownVariable {
    /// Its name.
    pub name: String,
    /// The script that was searched, unless several were.
    pub script: Option<String>,
    /// The variable that it may be a misspelling of.
    pub suggestion: Option<String>,
}
