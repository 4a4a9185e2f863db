//! The passing of time, and the polls of the host and the watchers as it passes.

use super::watchers::POLL_INTERVAL;
use super::{Machine, Unwind};
use crate::brick::{CALLS_PER_STEP, Millis};
use crate::link::{BacktraceEntry, TaggedWord};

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
        self.poll_host_and_watchers(top)
    }

    pub(super) fn pause(&mut self, duration: Millis, top: u16) -> Result<(), Unwind> {
        self.hardware.brick.wait(duration);
        self.poll_host_and_watchers(top)
    }

    fn poll_host_and_watchers(&mut self, top: u16) -> Result<(), Unwind> {
        self.host.poll(&mut self.hardware.brick)?;
        let now = self.hardware.brick.now();
        if now < self.watchers.next_poll {
            return Ok(());
        }
        self.watchers.next_poll = now + POLL_INTERVAL;
        let depth = self.frames.len();
        self.poll_watchers(top).map_err(|unwind| unwind.within(depth, BacktraceEntry::PollingWatchers))
    }

    /// Runs the handler of the highest clause whose condition holds.
    fn poll_watchers(&mut self, top: u16) -> Result<(), Unwind> {
        let before = self.watchers.save();
        // No poll interrupts a condition.
        self.watchers.lowest = usize::MAX;
        for rank in (before.lowest..before.live).rev() {
            let condition = self.watchers.clauses[rank];
            if self.run_clause(condition, top)? != TaggedWord::FALSE {
                self.watchers.lowest = rank + 1;
                self.run_clause(condition + 1, top)?;
                break;
            }
        }
        self.watchers.restore(before);
        Ok(())
    }

    fn run_clause(&mut self, slot: u16, top: u16) -> Result<TaggedWord, Unwind> {
        self.memory.set(top, self.memory.get(slot));
        self.invoke(top, 0)
    }
}
