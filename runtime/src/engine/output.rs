//! What running scripts leaves for the rest of the tick.

use crate::engine::EventLog;
use crate::engine::abi::Intent;

/// What thinking leaves for the rest of the tick. Its buffers last from one tick to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct ThinkOutput {
    /// The chosen actions, in the robots' order.
    pub intents: Vec<Intent>,
    pub log: EventLog,
    pub work: ThinkWork,
    /// Strings to use again, so that printing stops allocating once the logs are full.
    pub(super) spare_texts: Vec<String>,
    pub(super) spare_numbers: Vec<i32>,
}

impl ThinkOutput {
    pub(super) fn blank_text(&mut self) -> String {
        let mut text = self.spare_texts.pop().unwrap_or_default();
        text.clear();
        text
    }
}

/// What thinking has done, apart from choosing actions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThinkWork {
    pub fell_asleep: usize,
    /// Whether a robot has been left ahead of the tick, or behind it.
    pub is_out_of_sync: bool,
    /// The robots that have run whole ticks ahead, and the fewest ticks that one of them will skip.
    pub skipping: Option<(usize, u64)>,
    pub native_ops: u64,
    pub interpreted_ops: u64,
    pub searched_cells: u64,
    pub actions: u64,
}

impl ThinkWork {
    pub(super) fn note_skipping(&mut self, robots: usize, ticks: u64) {
        let (others, fewest) = self.skipping.unwrap_or((0, ticks));
        self.skipping = Some((others + robots, fewest.min(ticks)));
    }

    pub fn add(&mut self, other: Self) {
        self.fell_asleep += other.fell_asleep;
        self.is_out_of_sync |= other.is_out_of_sync;
        if let Some((robots, ticks)) = other.skipping {
            self.note_skipping(robots, ticks);
        }
        self.native_ops += other.native_ops;
        self.interpreted_ops += other.interpreted_ops;
        self.actions += other.actions;
        self.searched_cells += other.searched_cells;
    }
}
