//! What a case can tell a robot that it pilots.

use rbsc_runtime::program::{Action, Sensor, StateValue};
use rbsc_runtime::{Pilot, Point, RuntimeError};
use serde::{Deserialize, Serialize};

/// A call to a [`Pilot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PilotCommand {
    /// Reads a state value.
    State(StateValue),
    /// Reads a sensor towards a value, which may be no direction.
    Sense(Sensor, i32),
    /// Looks for the nearest thing of a kind.
    Find(i32),
    /// Targets what a cell holds.
    TargetAt(Point),
    /// Targets a cell to stand in.
    MoveTo(Point),
    /// Turns by a value, which may be no direction.
    Turn(i32),
    /// Chooses the action of the next tick.
    Act(Action),
}

impl PilotCommand {
    /// Makes the call, and gives its result as a number: 0 if it has none.
    pub(super) fn give(self, mut pilot: Pilot) -> Result<i32, RuntimeError> {
        match self {
            Self::State(value) => Ok(pilot.state(value)),
            Self::Sense(sensor, direction) => pilot.sense(sensor, direction),
            Self::Find(wanted) => pilot.find(wanted).map(i32::from),
            Self::TargetAt(point) => Ok(pilot.target_at(point).into()),
            Self::MoveTo(point) => Ok(pilot.move_to(point).into()),
            Self::Turn(direction) => pilot.turn(direction).map(|()| 0),
            Self::Act(action) => {
                pilot.act(action);
                Ok(0)
            }
        }
    }
}
