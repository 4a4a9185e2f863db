//! The think phase: running scripts, by the reference interpreter or as native code.

pub mod abi;
mod code;
mod event;
mod frame;
pub(crate) mod interpreter;
pub(crate) mod native;
mod script;

use std::ops::Range;

pub use code::MachineCode;
pub(crate) use event::EventLog;
pub use event::{Event, EventKind, EventListener, Query, SharedListener, Watcher};
pub use script::Script;

use crate::navigation::Searcher;
use crate::program::limits::BUDGET;
use crate::robot::{Body, Course, Record, RobotId};
use crate::world::CellIndex;
use abi::{Context, Intent};

/// Consecutive robots that run one script, borrowed from their swarm.
pub(crate) struct Squad<'a> {
    pub script: &'a Script,
    pub first: RobotId,
    pub bodies: &'a mut [Body],
    pub courses: &'a mut [Course],
    pub records: &'a mut [Record],
    pub frames: &'a mut [i32],
}

impl Squad<'_> {
    /// Some of its robots, by their index in it.
    pub fn part(&mut self, robots: Range<usize>) -> Squad<'_> {
        let words = self.script.layout().words;
        Squad {
            script: self.script,
            first: self.first + robots.start as RobotId,
            frames: &mut self.frames[robots.start * words..robots.end * words],
            bodies: &mut self.bodies[robots.clone()],
            courses: &mut self.courses[robots.clone()],
            records: &mut self.records[robots],
        }
    }

    fn frame(&self, index: usize) -> &[i32] {
        &self.frames[index * self.script.layout().words..]
    }
}

/// What one thread thinks with during one tick.
pub(crate) struct Desk<'a> {
    pub tick: u64,
    pub searcher: Searcher<'a>,
    pub output: &'a mut Output,
    context: Context,
    /// The stack of numbers of the robot that is being interpreted.
    numbers: Vec<i32>,
}

impl<'a> Desk<'a> {
    /// Robots may run up to `ticks_ahead` ticks early, since nobody will look at them before then.
    pub fn new(searcher: Searcher<'a>, output: &'a mut Output, tick: u64, ticks_ahead: u64) -> Self {
        let context = native::context_for(searcher.world, ticks_ahead as i32 * BUDGET);
        Self { tick, searcher, numbers: std::mem::take(&mut output.spare_numbers), output, context }
    }

    /// Adds what searches and generated code have done to the output's work.
    pub fn close(self) {
        self.output.spare_numbers = self.numbers;
        self.output.work.native_ops += self.context.ops_run.max(0).cast_unsigned();
        self.output.work.searched_cells += self.searcher.visited;
    }
}

/// What thinking leaves for the rest of the tick. Its buffers last from one tick to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    /// The chosen actions, in the robots' order.
    pub intents: Vec<Intent>,
    /// The cell that each `get` and `put` among them has chosen.
    pub chosen: Vec<Option<CellIndex>>,
    pub log: EventLog,
    /// The first robot that has yet to think, if thinking has paused because the log was long.
    pub paused_at: Option<usize>,
    pub work: Work,
    /// Strings to use again, so that printing stops allocating once the logs are full.
    spare_texts: Vec<String>,
    spare_numbers: Vec<i32>,
}

impl Output {
    fn blank_text(&mut self) -> String {
        let mut text = self.spare_texts.pop().unwrap_or_default();
        text.clear();
        text
    }
}

/// What thinking has done, apart from choosing actions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub fell_asleep: usize,
    /// Whether a robot has been left ahead of the tick, or behind it.
    pub drifted: bool,
    /// The robots that have run whole ticks ahead, and the fewest ticks that one of them will sit out.
    pub sitting_out: Option<(usize, u64)>,
    pub native_ops: u64,
    pub interpreted_ops: u64,
    pub searched_cells: u64,
}

impl Work {
    fn note_sitting_out(&mut self, robots: usize, ticks: u64) {
        let (others, fewest) = self.sitting_out.unwrap_or((0, ticks));
        self.sitting_out = Some((others + robots, fewest.min(ticks)));
    }

    pub fn add(&mut self, other: Self) {
        self.fell_asleep += other.fell_asleep;
        self.drifted |= other.drifted;
        if let Some((robots, ticks)) = other.sitting_out {
            self.note_sitting_out(robots, ticks);
        }
        self.native_ops += other.native_ops;
        self.interpreted_ops += other.interpreted_ops;
        self.searched_cells += other.searched_cells;
    }
}
