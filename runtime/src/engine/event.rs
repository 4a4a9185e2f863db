//! What robots report while they think.

use crate::program::{Action, Pc};
use crate::robot::{Outcome, RobotId, RuntimeError};

/// Something that a person watching the run would want to know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The tick in which it happened, from 0.
    pub tick: u64,
    /// Whom it happened to.
    pub robot: RobotId,
    /// The op that caused it. For an overrun, the first op that did not fit.
    pub pc: Pc,
    /// What happened.
    pub kind: EventKind,
    /// How often it happened in a row in that tick.
    pub count: u32,
}

/// What an [`Event`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// A line was printed.
    Print(String),
    /// An error was recorded.
    Error(RuntimeError),
    /// The budget ran out for the first time. Later overruns are only counted.
    Overrun,
}

/// Events in order of tick and robot, up to a limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    pub events: Vec<Event>,
    pub limit: usize,
}

impl EventLog {
    #[inline]
    pub fn has_room(&self) -> bool {
        self.events.len() < self.limit
    }

    pub fn push(&mut self, tick: u64, robot: RobotId, pc: Pc, kind: EventKind) {
        match self.events.last_mut() {
            Some(last) if (last.tick, last.robot, last.pc, &last.kind) == (tick, robot, pc, &kind) => {
                last.count += 1
            }
            _ => self.events.push(Event { tick, robot, pc, kind, count: 1 }),
        }
    }

    /// Takes over the events of later robots.
    pub fn append(&mut self, later: &mut Self) {
        self.events.extend(later.events.drain(..).take(self.limit.saturating_sub(self.events.len())));
    }
}

/// Follows the interpreter op by op: for traces, profiles, breakpoints and coverage.
pub trait Watcher {
    /// A robot is about to run an op, with this stack of numbers.
    fn op(&mut self, _robot: RobotId, _pc: Pc, _numbers: &[i32]) {}

    /// A robot's budget has run out before the op at `pc`.
    fn overran(&mut self, _robot: RobotId, _pc: Pc) {}

    /// A robot's action has been carried out. This comes after every robot has thought.
    fn acted(&mut self, _robot: RobotId, _action: Action, _outcome: Outcome) {}
}

/// Watches nothing, and costs nothing.
impl Watcher for () {}
