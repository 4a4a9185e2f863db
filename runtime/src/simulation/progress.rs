//! When robots last got something done. It is not part of the state: no result depends on it.

use crate::robot::Outcome;

/// For each kind of progress, the first tick since which there has been none.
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
    pub(super) fn note(&mut self, ProgressFlags(progress_flags): ProgressFlags, next_tick: u64) {
        let since = |kinds: u8, before: u64| if progress_flags & kinds == 0 { before } else { next_tick };
        *self = Self {
            built: since(ProgressFlags::BUILT, self.built),
            changed: since(ProgressFlags::BUILT | ProgressFlags::HAULED, self.changed),
            moved: since(ProgressFlags::MOVED, self.moved),
            start: self.start,
        };
    }
}

/// The kinds of progress in one tick, as bits.
#[derive(Clone, Copy, Default)]
pub(super) struct ProgressFlags(u8);

impl ProgressFlags {
    const MOVED: u8 = 1;
    const HAULED: u8 = 2;
    const BUILT: u8 = 4;

    #[inline(always)]
    pub fn note_move(&mut self, has_moved: bool) {
        self.0 |= u8::from(has_moved) * Self::MOVED;
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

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
