//! The passing of time, and the `with-watcher` clauses that are polled as it passes.

use super::{Machine, Unwind};
use crate::brick::{CALLS_PER_STEP, Millis};
use crate::link::{Activity, Word};

const POLL_INTERVAL: Millis = 100;

/// How long `wait-until` waits between tests.
pub const RETEST_INTERVAL: Millis = 50;

pub struct Watchers {
    /// The slot of each clause's condition, by rising rank. Its handler is in the next slot.
    clauses: Vec<u16>,
    /// The lowest clause that may be polled now.
    lowest: usize,
    next_poll: Millis,
}

/// Which clauses were live, and which of them could be polled.
#[derive(Clone, Copy)]
pub struct Polling {
    live: usize,
    lowest: usize,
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

    pub fn save(&self) -> Polling {
        Polling { live: self.clauses.len(), lowest: self.lowest }
    }

    pub fn restore(&mut self, polling: Polling) {
        self.clauses.truncate(polling.live);
        self.lowest = polling.lowest;
    }
}

/// Here `top` is the first stack word that holds nothing, where watchers can run.
impl Machine<'_> {
    pub(super) fn count_call(&mut self, top: u16) -> Result<(), Unwind> {
        self.fuel -= 1;
        if self.fuel == 0 { self.refuel(top) } else { Ok(()) }
    }

    /// Lets the time pass that a slice of calls has taken.
    pub(super) fn refuel(&mut self, top: u16) -> Result<(), Unwind> {
        self.fuel = CALLS_PER_STEP;
        self.hardware.brick.compute();
        self.look_around(top)
    }

    pub(super) fn pause(&mut self, duration: Millis, top: u16) -> Result<(), Unwind> {
        self.hardware.brick.wait(duration);
        self.look_around(top)
    }

    fn look_around(&mut self, top: u16) -> Result<(), Unwind> {
        self.host.attend(&mut self.hardware.brick)?;
        let now = self.hardware.brick.now();
        if now < self.watchers.next_poll {
            return Ok(());
        }
        self.watchers.next_poll = now + POLL_INTERVAL;
        let depth = self.frames.len();
        self.poll(top).map_err(|unwind| unwind.within(depth, Activity::PollingWatchers))
    }

    /// Runs the handler of the highest clause whose condition holds.
    fn poll(&mut self, top: u16) -> Result<(), Unwind> {
        let before = self.watchers.save();
        // No poll interrupts a condition.
        self.watchers.lowest = usize::MAX;
        for rank in (before.lowest..before.live).rev() {
            let condition = self.watchers.clauses[rank];
            if self.run_clause(condition, top)? != Word::FALSE {
                self.watchers.lowest = rank + 1;
                self.run_clause(condition + 1, top)?;
                break;
            }
        }
        self.watchers.restore(before);
        Ok(())
    }

    fn run_clause(&mut self, slot: u16, top: u16) -> Result<Word, Unwind> {
        self.memory.set(top, self.memory.get(slot));
        self.invoke(top, 0)
    }
}
