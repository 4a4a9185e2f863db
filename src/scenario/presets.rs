//! Values for variables and `mem`, from a scenario or from `--set`.

use rbsc_runtime::program::limits::{MEM, VARIABLES};
use rbsc_runtime::scene::Preset;
use rbsc_runtime::scene::Slot;
use rbsc_runtime::value::constants;

use super::table::{Read, Table, Value};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;

const A_VALUE: &str = "a whole number of 32 bits, or the name of a constant such as HEAVY";

/// Reads `name=value` or `mem[index]=value`. It fits `clap` as a value parser.
pub fn parse_preset(text: &str) -> Result<Preset, String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as `laps=3`")?;
    let name = name.trim().to_ascii_lowercase();
    let slot = match name.strip_prefix("mem[").and_then(|rest| rest.strip_suffix(']')) {
        Some(index) => {
            let index = index.trim().parse().ok().filter(|&index| usize::from(index) < MEM);
            Slot::Mem(index.ok_or_else(|| format!("an index of `mem` goes from 0 to {}", MEM - 1))?)
        }
        None => Slot::Variable(name),
    };
    let value = value.trim().parse().ok().or_else(|| constant(value));
    Ok(Preset { slot, value: value.ok_or_else(|| format!("the value must be {A_VALUE}"))? })
}

/// What a table's `vars` and `mem` hold, and where each is named.
pub(super) fn read(table: Table) -> Read<Vec<(Preset, Span)>> {
    let mut presets: Vec<(Preset, Span)> = Vec::new();
    for entry in table.optional("vars", Value::pairs)?.into_iter().flatten() {
        let slot = Slot::Variable(entry.key.to_ascii_lowercase());
        if presets.iter().any(|(earlier, _)| earlier.slot == slot) {
            return Err(Diagnostic::error(entry.key_span, format!("{} is given twice", quoted(entry.key))));
        } else if presets.len() == VARIABLES {
            return Err(Diagnostic::error(
                entry.key_span,
                format!("a script has at most {VARIABLES} variables"),
            ));
        }
        presets.push((Preset { slot, value: value(entry)? }, entry.key_span));
    }
    for (index, item) in table.optional("mem", Value::list)?.into_iter().flatten().enumerate() {
        if index == MEM {
            return Err(item.error(format!("`mem` has only {MEM} places")));
        }
        presets.push((Preset { slot: Slot::Mem(index as u8), value: value(item)? }, item.span()));
    }
    Ok(presets)
}

fn value(item: Value) -> Read<i32> {
    let value = match item.text() {
        Ok(name) => constant(name),
        Err(_) => item.number(i32::MIN..=i32::MAX).or_else(|_| item.flag().map(i32::from)).ok(),
    };
    value.ok_or_else(|| item.must_be(A_VALUE))
}

fn constant(name: &str) -> Option<i32> {
    let mut known = constants().chain([("FALSE", 0), ("TRUE", 1)]);
    known.find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).map(|(_, value)| value)
}
