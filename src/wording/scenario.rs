//! Mistakes in scenarios, and in the options that a file is opened with.

use std::fmt;

use indicatif::{HumanBytes, HumanCount};
use rbsc_runtime::program::limits::{MEM, VARIABLES};
use rbsc_source::look_alikes::replacement_hint;
use rbsc_source::toml_slips::TomlSlip;

use crate::diagnostic::{Diagnostic, Diagnostics, nearest, quoted};
use crate::scenario::error::PresetError;
use crate::scenario::{
    JobError, MemoryShortage, ScenarioError, ScenarioMistake, ScenarioMistakeKind, TomlValueKind,
    UnknownVariable, ambiguity,
};
use crate::source::Source;

const AXES: [&str; 3] = ["x", "y", "z"];

impl From<&ScenarioError> for Diagnostics {
    fn from(ScenarioError { scenario, mistakes }: &ScenarioError) -> Self {
        let mut worded = Self::new(scenario.clone(), mistakes.iter().map(Diagnostic::from).collect());
        // The script's name may have been misread.
        if mistakes.iter().any(|it| matches!(it.kind, ScenarioMistakeKind::UnreadableScript { .. })) {
            worded.list.extend(ambiguity::in_scenario(scenario).into_iter().flat_map(|it| it.list));
        }
        worded
    }
}

impl From<&ScenarioMistake> for Diagnostic {
    fn from(ScenarioMistake { span, kind }: &ScenarioMistake) -> Self {
        Self { span: *span, ..Self::unplaced(kind.to_string()) }.with_optional_hint(hint(kind))
    }
}

impl fmt::Display for ScenarioMistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotToml { reason, .. } => f.write_str(reason),
            Self::UnknownKey { key, .. } => write!(f, "unknown key {}", quoted(key)),
            Self::RepeatedKey { key } => write!(f, "`{key}` is given twice"),
            Self::MissingKey { key, .. } => write!(f, "`{key}` is missing"),
            Self::KeyExcludedBy { key, other } => write!(f, "`{key}` does not go with `{other}`"),
            Self::KeyOnlyWith { key, other } => write!(f, "`{key}` only goes with `{other}`"),
            Self::WrongType { key, expected } => write!(f, "{} must be {expected}", quoted(key)),
            Self::OutOfRange { key, min, max } => {
                write!(f, "{} takes whole numbers from {min} to {max}", quoted(key))
            }
            Self::UnknownChoice { key, text, .. } => write!(f, "{} cannot be {}", quoted(key), quoted(text)),
            Self::NoContent { .. } => write!(f, "this entry does not say what its cells hold"),
            Self::TwoContents { first, second } => {
                write!(f, "an entry cannot be both `{first}` and `{second}`")
            }
            Self::ToBelowAt { at } => write!(f, "`to` is below `at`, which is {at}"),
            Self::OutsideWorld { point, .. } => write!(f, "{point} is outside the world"),
            Self::MaxBelowMin => write!(f, "`max` is below `min`"),
            Self::BadLegendKey => write!(f, "a key of `legend` is one character, other than `.` and space"),
            Self::MapOutsideWorld { width, height, corner, .. } => {
                write!(f, "a map of {width} x {height} cells at {corner} leaves the world")
            }
            Self::UnevenRow { length, width } => {
                write!(f, "this row has {length} cells, but the first has {width}")
            }
            Self::SymbolNotInLegend(symbol) => {
                write!(f, "{} is not in the legend", quoted(&symbol.to_string()))
            }
            Self::RepeatedVariable { name } => write!(f, "{} is given twice", quoted(name)),
            Self::TooManyVariables => write!(f, "a script has at most {VARIABLES} variables"),
            Self::MemTooLong => write!(f, "`mem` has only {MEM} places"),
            Self::TextExceedsMemory(shortage) => write!(f, "reading this scenario takes {shortage}"),
            Self::MapExceedsMemory { runs, shortage } => {
                let runs = HumanCount(*runs as u64);
                write!(f, "checking the {runs} runs of equal cells in this map takes {shortage}")
            }
            Self::InvalidScene(cause) => write!(f, "{cause}"),
            Self::NoScript => write!(f, "these robots have no script"),
            Self::UnreadableScript { cause, .. } => f.write_str(&cause.message),
            Self::UnknownVariable(unknown) => write!(f, "{unknown}"),
        }
    }
}

fn hint(kind: &ScenarioMistakeKind) -> Option<String> {
    use ScenarioMistakeKind::*;
    Some(match kind {
        NotToml { slip, .. } => slip.as_ref()?.to_string(),
        UnknownKey { key, known } => suggestion(key, known),
        UnknownChoice { text, choices, .. } => suggestion(text, choices),
        MissingKey { key, example } => format!("add a line such as `{key} = {example}`"),
        WrongType { key, expected: TomlValueKind::ListOfTables } => {
            format!("start each entry with double brackets, as in `[[{key}]]`")
        }
        NoContent { keys } => format!("give one of `{}`", keys.join("`, `")),
        TwoContents { .. } => "give each its own entry".into(),
        ToBelowAt { .. } => {
            "`at` is the corner with the lowest x, y and z, and `to` the one with the highest".into()
        }
        OutsideWorld { axis, length, .. } => {
            format!("with this `size`, {} goes from 0 to {}", AXES[*axis], length - 1)
        }
        MapOutsideWorld { size: [x, y, _], .. } => {
            format!("`at` is the map's lower left corner, and `size` is {x} x {y}")
        }
        UnevenRow { .. } => "write `.` for a cell that stays as it is; spaces do not count".into(),
        SymbolNotInLegend(symbol) => {
            let key = symbol.to_string();
            format!("under `[legend]`, add a line such as `{key:?} = {{ order = \"wall\" }}`")
        }
        TextExceedsMemory(_) | MapExceedsMemory { .. } => {
            "raise the limit, or say more in one entry with `to` and `every`".into()
        }
        NoScript => {
            "add a line such as `script = \"builder.bas\"`, or run `rbsc SCRIPT --world SCENARIO`".into()
        }
        UnreadableScript { cause, slip } => slip.as_ref().map(TomlSlip::to_string).or(cause.hint.clone())?,
        UnknownVariable(unknown) => did_you_mean(unknown.suggestion.as_ref()?),
        RepeatedKey { .. }
        | KeyExcludedBy { .. }
        | KeyOnlyWith { .. }
        | WrongType { .. }
        | OutOfRange { .. }
        | MaxBelowMin
        | BadLegendKey
        | RepeatedVariable { .. }
        | TooManyVariables
        | MemTooLong
        | InvalidScene(_) => return None,
    })
}

fn suggestion(word: &str, known: &[&str]) -> String {
    replacement_hint(word).unwrap_or_else(|| match nearest(word, known.iter().copied()) {
        Some(near) => did_you_mean(near),
        None => format!("the choices here are `{}`", known.join("`, `")),
    })
}

fn did_you_mean(word: &str) -> String {
    format!("did you mean `{word}`?")
}

impl fmt::Display for UnknownVariable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.script {
            Some(script) => write!(f, "{script} has no variable {} to set", quoted(&self.name)),
            None => write!(f, "no script has a variable {} to set", quoted(&self.name)),
        }
    }
}

impl fmt::Display for TomlValueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text => f.write_str("text in quotes"),
            Self::Flag => f.write_str("`true` or `false`"),
            Self::Coordinates(count) => write!(f, "{count} numbers: [{}]", AXES[..count].join(", ")),
            Self::List | Self::ListOfTables => f.write_str("a list in square brackets"),
            Self::Table => f.write_str("a table, such as `{ key = value }`"),
            Self::CountOrBounds => f.write_str("a number, or bounds such as `{ min = 1, max = 9 }`"),
            Self::StartingValue => {
                f.write_str("a whole number of 32 bits, or the name of a constant such as HEAVY")
            }
        }
    }
}

impl fmt::Display for MemoryShortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [needed, available] = [self.needed, self.available].map(|bytes| HumanBytes(bytes as u64));
        write!(f, "about {needed} of memory, but the system's limit leaves {available}")
    }
}

impl fmt::Display for PresetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEqualsSign => write!(f, "write it as NAME=VALUE, such as `laps=3`"),
            Self::BadIndex => write!(f, "an index of `mem` goes from 0 to {}", MEM - 1),
            Self::BadValue => write!(f, "the value must be {}", TomlValueKind::StartingValue),
        }
    }
}

impl From<&JobError> for Diagnostics {
    fn from(error: &JobError) -> Self {
        let diagnostic = match error {
            JobError::Unreadable(diagnostics) => return diagnostics.clone(),
            JobError::Script(error) => return error.into(),
            JobError::Scenario(error) => return error.into(),
            JobError::OptionWithSession { file, option } => Diagnostic::unplaced(format!(
                "{} is a saved session, which `{option}` cannot change",
                file.display()
            ))
            .with_hint(format!("leave `{option}` out to resume it as it was saved")),
            JobError::WorldWithScenario { file } => Diagnostic::unplaced(format!(
                "`--world` goes with a script, but {} is a scenario",
                file.display()
            )),
            JobError::UnknownVariable(unknown) => Diagnostic::unplaced(unknown.to_string())
                .with_optional_hint(unknown.suggestion.as_deref().map(did_you_mean)),
            JobError::NoRobotsToRepeat { scenario } => {
                Diagnostic::unplaced(format!("`--robots` repeats a world's robots, but {scenario} has none"))
                    .with_hint("give it a `[[robots]]` entry with a place, such as `at = [0, 0, 0]`")
            }
            JobError::NoRoomForRobots { robots, cause } => {
                Diagnostic::unplaced(format!("there is no room for {robots} robots: {cause}"))
            }
            JobError::Codegen { script, cause } => Diagnostic::unplaced(format!("{script}: {cause}")),
        };
        // These have no place in any text.
        Self::one(Source::new("", ""), diagnostic)
    }
}
