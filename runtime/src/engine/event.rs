//! What robots report while they think.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::program::{Action, Op, Pc, Search};
use crate::robot::{Outcome, RobotId, RuntimeError, Target};
use crate::value::PrintedValue;
use crate::world::Point;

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

/// Takes events while ticks run, so that a flood of them never piles up.
pub trait EventListener: Send {
    /// Takes the next events, in order of tick and robot. More of the last one's tick may follow.
    fn receive(&mut self, events: &[Event]);
}

/// A listener that a simulation shares with whoever reads what it has made of the events.
pub type SharedListener = Arc<Mutex<dyn EventListener>>;

/// Events in order of tick and robot, up to a limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventLog {
    pub events: Vec<Event>,
    pub limit: usize,
}

impl EventLog {
    /// So many events should be passed on before more are made.
    pub const LONG: usize = 1 << 14;

    #[inline]
    pub fn has_room(&self) -> bool {
        self.events.len() < self.limit
    }

    pub fn push(&mut self, tick: u64, robot: RobotId, pc: Pc, kind: EventKind) {
        match self.events.last_mut() {
            Some(last) if (last.tick, last.robot, last.pc, &last.kind) == (tick, robot, pc, &kind) => {
                last.count += 1;
            }
            _ => self.events.push(Event { tick, robot, pc, kind, count: 1 }),
        }
    }

    /// Takes over the events of later robots.
    pub fn append(&mut self, later: &mut Self) {
        self.events.extend(later.events.drain(..).take(self.limit.saturating_sub(self.events.len())));
    }
}

/// A search with its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    /// `find` of this value.
    Find(i32),
    /// `target_at` this cell.
    TargetAt(Point),
    /// `move_to` this cell.
    MoveTo(Point),
}

impl Query {
    /// The search that an op is about to make, with this stack of numbers.
    #[inline]
    pub(super) fn of(op: Op, numbers: &[i32]) -> Option<Self> {
        match (op, numbers) {
            (Op::Search(Search::Find), &[.., value]) => Some(Self::Find(value)),
            (Op::Search(Search::TargetAt), &[.., x, y, z]) => Some(Self::TargetAt(Point::new(x, y, z))),
            (Op::Search(Search::MoveTo), &[.., x, y, z]) => Some(Self::MoveTo(Point::new(x, y, z))),
            _ => None,
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Find(value) => write!(f, "find({})", PrintedValue(value)),
            Self::TargetAt(point) => write!(f, "target_at{point}"),
            Self::MoveTo(point) => write!(f, "move_to{point}"),
        }
    }
}

/// Follows the interpreter op by op: for traces, profiles, breakpoints and coverage.
pub trait Watcher {
    /// Whether it ignores all that happens, so that the engines need not tell it.
    fn is_blind(&self) -> bool {
        false
    }

    /// A robot is about to run an op, with this stack of numbers.
    fn op(&mut self, _robot: RobotId, _pc: Pc, _numbers: &[i32]) {}

    /// The op at `pc` has made a search, which has set this target or has failed.
    fn searched(&mut self, _robot: RobotId, _pc: Pc, _query: Query, _found: Option<Target>) {}

    /// The op at `pc` has printed a line.
    fn printed(&mut self, _robot: RobotId, _pc: Pc, _line: &str) {}

    /// The op at `pc` has recorded an error.
    fn erred(&mut self, _robot: RobotId, _pc: Pc, _error: RuntimeError) {}

    /// The op at `pc` has ended a robot's tick: an action, `turn`, `wait` or `end`.
    fn yielded(&mut self, _robot: RobotId, _pc: Pc, _op: Op) {}

    /// A robot's budget has run out before the op at `pc`.
    fn overran(&mut self, _robot: RobotId, _pc: Pc) {}

    /// A robot's action has been carried out. This comes after every robot has thought.
    fn acted(&mut self, _robot: RobotId, _action: Action, _outcome: Outcome) {}
}

/// Watches nothing, and costs nothing.
impl Watcher for () {
    #[inline]
    fn is_blind(&self) -> bool {
        true
    }
}
