//! One thing that a robot has done in a tick.

use rbsc_runtime::program::{Action, Pc};
use rbsc_runtime::{Outcome, Query, RobotId, RuntimeError, Target};

pub(super) struct TraceEntry {
    pub robot: RobotId,
    pub pc: Pc,
    pub event: TraceEvent,
    /// How often it happened in the tick.
    pub count: u32,
}

#[derive(PartialEq)]
pub(super) enum TraceEvent {
    Search(Query, Option<Target>),
    Print(String),
    Error(RuntimeError),
    /// With the value that it was given.
    Turn(i32),
    Act(Action, Option<Outcome>),
    Wait,
    End,
    Overrun,
}
