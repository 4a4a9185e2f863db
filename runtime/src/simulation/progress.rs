//! When robots last got something done. It is not part of the state: no result depends on it.

use crate::robot::Outcome;
use crate::simulation::Simulation;

/// For each kind of deed, the first tick since which there has been none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// A unit went into a part.
    pub built: u64,
    /// That, or a unit was taken or dropped.
    pub changed: u64,
    /// A robot moved.
    pub moved: u64,
    /// The tick at which the run began.
    start: u64,
}

impl Progress {
    pub(super) const fn at(tick: u64) -> Self {
        Self { built: tick, changed: tick, moved: tick, start: tick }
    }

    /// Whether a unit has gone into a part at all.
    pub fn has_built(&self) -> bool {
        self.built > self.start
    }

    /// Takes note of the tick before `next_tick`.
    #[inline]
    pub(super) fn note(&mut self, Deeds(deeds): Deeds, next_tick: u64) {
        let since = |kinds: u8, before: u64| if deeds & kinds == 0 { before } else { next_tick };
        *self = Self {
            built: since(Deeds::BUILT, self.built),
            changed: since(Deeds::BUILT | Deeds::HAULED, self.changed),
            moved: since(Deeds::MOVED, self.moved),
            start: self.start,
        };
    }
}

/// The kinds of deed in one tick, as bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Deeds(u8);

impl Deeds {
    const MOVED: u8 = 1;
    const HAULED: u8 = 2;
    const BUILT: u8 = 4;

    #[inline(always)]
    pub fn note(&mut self, outcome: Outcome) {
        self.0 |= match outcome {
            Outcome::Moved => Self::MOVED,
            Outcome::Took(_) | Outcome::Dropped(_) => Self::HAULED,
            Outcome::Added(_) | Outcome::Built(_) => Self::BUILT,
            Outcome::Arrived | Outcome::Failed(_) => 0,
        };
    }
}

impl Simulation {
    /// When robots last got something done.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The ticks that have run since a unit last went into a part, or since the start.
    pub fn ticks_without_building(&self) -> u64 {
        self.tick - self.progress.built
    }
}
