//! The live `with-watcher` clauses.

use crate::brick::Millis;

pub const POLL_INTERVAL: Millis = 100;

/// How long `wait-until` waits between tests.
pub const RETEST_INTERVAL: Millis = 50;

pub struct Watchers {
    /// The slot of each clause's condition, by rising rank. Its handler is in the next slot.
    pub clauses: Vec<u16>,
    /// The lowest clause that may be polled now.
    pub lowest: usize,
    pub next_poll: Millis,
}

/// Which clauses were live, and which of them could be polled.
#[derive(Clone, Copy)]
pub struct SavedWatchers {
    pub live: usize,
    pub lowest: usize,
}

impl Watchers {
    pub fn new(now: Millis) -> Self {
        Self { clauses: Vec::new(), lowest: 0, next_poll: now + POLL_INTERVAL }
    }

    pub fn add(&mut self, first: u16, clauses: u16) {
        self.clauses.extend((0..clauses).map(|clause| first + 2 * clause));
    }

    pub fn remove(&mut self, clauses: u16) {
        self.clauses.truncate(self.clauses.len() - usize::from(clauses));
    }

    pub fn save(&self) -> SavedWatchers {
        SavedWatchers { live: self.clauses.len(), lowest: self.lowest }
    }

    pub fn restore(&mut self, polling: SavedWatchers) {
        self.clauses.truncate(polling.live);
        self.lowest = polling.lowest;
    }
}
