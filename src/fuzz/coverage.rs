//! What cases have exercised, so that a weak generator shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How much has been run, and how often each thing has happened. Every count adds up over cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// The cases checked, apart from small programs.
    pub cases: u64,
    /// The programs compiled.
    pub programs: u64,
    /// The ticks of awake robots in the reference run, each of which was compared.
    pub robot_ticks: u64,
    /// The counts, by group and name. Something that could have happened and has not counts 0.
    #[serde(rename = "coverage")]
    pub groups: BTreeMap<String, BTreeMap<String, u64>>,
}

impl Coverage {
    /// The group that counts the small programs by family. They are in no other count, since what they
    /// reach would hide the blind spots of the random cases.
    pub(super) const SMALL: &str = "small";

    /// The small programs checked.
    pub fn small_programs(&self) -> u64 {
        self.groups.get(Self::SMALL).map_or(0, |families| families.values().sum())
    }

    /// What could have happened and has not, each as `group.name`.
    #[cfg(test)]
    pub fn missing(&self) -> Vec<String> {
        self.counts()
            .filter(|&(.., count)| count == 0)
            .map(|(group, name, _)| format!("{group}.{name}"))
            .collect()
    }

    /// Adds the counts of other cases.
    pub fn merge(&mut self, other: &Self) {
        self.cases += other.cases;
        self.programs += other.programs;
        self.robot_ticks += other.robot_ticks;
        other.counts().for_each(|(group, name, count)| self.add(group, name, count));
    }

    fn counts(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        self.groups
            .iter()
            .flat_map(|(group, counts)| counts.iter().map(move |(name, &count)| (&**group, &**name, count)))
    }

    pub(super) fn add(&mut self, group: &str, name: &str, count: u64) {
        *self.groups.entry(group.into()).or_default().entry(name.into()).or_default() += count;
    }
}
