//! What robots have built. The parts that a world began with are scenery, and count for nothing here.

use crate::value::{Material, Part};

/// Totals over the parts that robots have finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Achievement {
    /// What they have earned.
    pub funds: u64,
    /// How many they are.
    pub parts: u64,
    /// The sum of their quake ratings.
    pub quake_total: u64,
}

impl Achievement {
    /// The mean quake rating of the parts, if there are any.
    pub fn mean_quake_rating(&self) -> Option<f64> {
        (self.parts > 0).then(|| self.quake_total as f64 / self.parts as f64)
    }

    /// Counts a finished part.
    pub(crate) fn add(&mut self, part: Part, material: Material) {
        self.add_all(Self { funds: part.reward(), parts: 1, quake_total: material.quake_rating().into() });
    }

    /// The sums saturate, since a session file can hold any number.
    pub(crate) fn add_all(&mut self, more: Self) {
        self.funds = self.funds.saturating_add(more.funds);
        self.parts = self.parts.saturating_add(more.parts);
        self.quake_total = self.quake_total.saturating_add(more.quake_total);
    }
}
