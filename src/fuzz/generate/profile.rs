//! The kinds of random case, and their sizes.

use std::ops::RangeInclusive;

use crate::fuzz::generate::script::ScriptStyle;

/// A kind of case, with the ranges that its sizes are drawn from.
pub(super) struct CaseProfile {
    /// Its share of the cases.
    pub weight: u32,
    pub style: ScriptStyle,
    /// The ops of a script, roughly.
    pub ops: RangeInclusive<u32>,
    /// The cells along x and y.
    pub side: RangeInclusive<u32>,
    pub robots: RangeInclusive<u32>,
    pub ticks: RangeInclusive<u32>,
    pub work_limit: u64,
}

pub(super) const PROFILES: [CaseProfile; 7] = [
    // Loops that use up the budget.
    CaseProfile {
        weight: 300,
        style: ScriptStyle::Compute,
        ops: 6..=60,
        side: 1..=6,
        robots: 1..=4,
        ticks: 8..=120,
        work_limit: 60_000,
    },
    // A bit of everything.
    CaseProfile {
        weight: 330,
        style: ScriptStyle::Mixed,
        ops: 6..=70,
        side: 2..=12,
        robots: 1..=10,
        ticks: 20..=150,
        work_limit: 80_000,
    },
    // Crowded building sites.
    CaseProfile {
        weight: 250,
        style: ScriptStyle::Building,
        ops: 15..=50,
        side: 3..=20,
        robots: 2..=30,
        ticks: 40..=250,
        work_limit: 200_000,
    },
    // Long walks, in worlds wider than a machine word has bits.
    CaseProfile {
        weight: 30,
        style: ScriptStyle::Building,
        ops: 15..=50,
        side: 20..=140,
        robots: 4..=60,
        ticks: 60..=300,
        work_limit: 5_000_000,
    },
    // Swarms, which is where most robot-ticks are run.
    CaseProfile {
        weight: 72,
        style: ScriptStyle::ShortTicks,
        ops: 4..=36,
        side: 30..=70,
        robots: 400..=1500,
        ticks: 120..=300,
        work_limit: 4_000_000,
    },
    // Long programs.
    CaseProfile {
        weight: 17,
        style: ScriptStyle::Mixed,
        ops: 100..=400,
        side: 2..=12,
        robots: 1..=10,
        ticks: 50..=200,
        work_limit: 200_000,
    },
    // Programs near the limits.
    CaseProfile {
        weight: 1,
        style: ScriptStyle::Compute,
        ops: 1000..=3400,
        side: 2..=12,
        robots: 2..=10,
        ticks: 50..=200,
        work_limit: 500_000,
    },
];
