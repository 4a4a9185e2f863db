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
    /// With what it found, or else the robot that stood in the cell, if one did.
    Search(Query, Result<Target, Option<RobotId>>),
    Print(String),
    Error(RuntimeError),
    /// With the value that it was given.
    Turn(i32),
    Act(Action, Option<Outcome>),
    Wait,
    End,
    Overrun,
}
