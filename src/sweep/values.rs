//! Lists of values on the command line, such as `1,2,10..20`.

use std::collections::HashSet;
use std::hash::Hash;

use indicatif::HumanCount;
use rbsc_runtime::MAX_ROBOTS;
use rbsc_runtime::scene::Slot;
use serde::{Deserialize, Serialize};

use super::MAX_RUNS;
use crate::scenario::parse_preset;

/// The values that a variable, or a place of `mem`, starts with in turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Parameter {
    pub slot: Slot,
    pub values: Vec<i32>,
}

/// The robot counts of one `--robots`.
#[derive(Clone, Debug)]
pub(super) struct Counts(pub Vec<u32>);

pub(super) fn parse_parameter(text: &str) -> Result<Parameter, String> {
    let (name, list) = text.split_once('=').ok_or("write it as NAME=VALUES, such as `laps=1,2,3`")?;
    let preset = |value: &str| parse_preset(&format!("{name}={value}"));
    Ok(Parameter { slot: preset("0")?.slot, values: parse_list(list, |value| Ok(preset(value)?.value))? })
}

pub(super) fn parse_counts(list: &str) -> Result<Counts, String> {
    let count = |text: &str| {
        let count = text.trim().parse().ok().filter(|count| (1..=MAX_ROBOTS.cast_signed()).contains(count));
        count
            .ok_or_else(|| format!("a number of robots goes from 1 to {MAX_ROBOTS}, and commas part numbers"))
    };
    Ok(Counts(parse_list(list, count)?.into_iter().map(i32::cast_unsigned).collect()))
}

fn parse_list(list: &str, parse: impl Fn(&str) -> Result<i32, String>) -> Result<Vec<i32>, String> {
    let mut values = Vec::new();
    for item in list.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let (first, last) = (parse(first)?, parse(last)?);
        if last < first {
            return Err("a range goes upwards, as in `1..5`".into());
        } else if values.len() as u64 + u64::from(last.abs_diff(first)) >= MAX_RUNS.into() {
            return Err(too_many_runs());
        }
        values.extend(first..=last);
    }
    Ok(values)
}

pub(super) fn too_many_runs() -> String {
    format!("a sweep has at most {} runs", HumanCount(MAX_RUNS.into()))
}

/// One parameter for each slot, with all the values that were given for it.
pub(super) fn joined(parameters: &[Parameter]) -> Vec<Parameter> {
    let mut joined: Vec<Parameter> = Vec::new();
    for parameter in parameters {
        match joined.iter_mut().find(|earlier| earlier.slot == parameter.slot) {
            Some(earlier) => earlier.values.extend(&parameter.values),
            None => joined.push(parameter.clone()),
        }
    }
    for parameter in &mut joined {
        parameter.values = distinct(parameter.values.iter().copied());
    }
    joined
}

/// The items in their order, each once.
pub(super) fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
