//! Values for variables and `mem`, from a scenario or from `--set`.

use rbsc_runtime::program::limits::{MEM, VARIABLES};
use rbsc_runtime::scene::{Preset, Slot};
use rbsc_runtime::value::constants;

use super::error::PresetError;
use super::mistake::{ReadResult, ScenarioMistakeKind, TomlValueKind};
use super::table::{TomlTable, TomlValue};
use crate::source::Span;

/// Reads `name=value` or `mem[index]=value`. It fits `clap` as a value parser.
pub(crate) fn parse_preset(text: &str) -> Result<Preset, PresetError> {
    let (name, value) = text.split_once('=').ok_or(PresetError::NoEqualsSign)?;
    let name = name.trim().to_ascii_lowercase();
    let slot = match name.strip_prefix("mem[").and_then(|rest| rest.strip_suffix(']')) {
        Some(index) => {
            let index = index.trim().parse().ok().filter(|&index| usize::from(index) < MEM);
            Slot::Mem(index.ok_or(PresetError::BadIndex)?)
        }
        None => Slot::Variable(name),
    };
    let value = value.trim().parse().ok().or_else(|| constant(value));
    Ok(Preset { slot, value: value.ok_or(PresetError::BadValue)? })
}

/// What a table's `vars` and `mem` hold, and where each is named.
pub(super) fn read(table: TomlTable) -> ReadResult<Vec<(Preset, Span)>> {
    let mut presets: Vec<(Preset, Span)> = Vec::new();
    for entry in table.optional("vars", TomlValue::pairs)?.into_iter().flatten() {
        let slot = Slot::Variable(entry.key.to_ascii_lowercase());
        if presets.iter().any(|(earlier, _)| earlier.slot == slot) {
            return Err(ScenarioMistakeKind::RepeatedVariable { name: entry.key.into() }.at(entry.key_span));
        } else if presets.len() == VARIABLES {
            return Err(ScenarioMistakeKind::TooManyVariables.at(entry.key_span));
        }
        presets.push((Preset { slot, value: value(entry)? }, entry.key_span));
    }
    for (index, item) in table.optional("mem", TomlValue::list)?.into_iter().flatten().enumerate() {
        if index == MEM {
            return Err(ScenarioMistakeKind::MemTooLong.at(item.span()));
        }
        presets.push((Preset { slot: Slot::Mem(index as u8), value: value(item)? }, item.span()));
    }
    Ok(presets)
}

fn value(item: TomlValue) -> ReadResult<i32> {
    let value = match item.text() {
        Ok(name) => constant(name),
        Err(_) => item.number(i32::MIN..=i32::MAX).or_else(|_| item.flag().map(i32::from)).ok(),
    };
    value.ok_or_else(|| item.must_be(TomlValueKind::StartingValue))
}

fn constant(name: &str) -> Option<i32> {
    let mut known = constants().chain([("FALSE", 0), ("TRUE", 1)]);
    known.find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, value)| value)
}
