//! What a case can tell a robot that it pilots, and the oracle for that.
//!
//! All runs of a case share [`Pilot`], so its faults show in no comparison of theirs. Each command is
//! compared with the statement that it stands for instead, on two copies of the simulation.

use rbsc_runtime::program::{Action, Sensor, StateValue};
use rbsc_runtime::{Pilot, Point, RobotId, RuntimeError, Script, Simulation, Until};
use serde::{Deserialize, Serialize};

use crate::bytecode;
use crate::fuzz::difference::{Difference, differ, first_difference};
use crate::source::Source;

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
    /// The statement that does the same. It leaves any result in its only variable.
    pub fn statement(self) -> String {
        match self {
            Self::State(value) => format!("r = {}", value.name()),
            Self::Sense(sensor, direction) => format!("r = {}({direction})", sensor.name()),
            Self::Find(wanted) => format!("r = find({wanted})"),
            Self::TargetAt(Point { x, y, z }) => format!("r = target_at({x}, {y}, {z})"),
            Self::MoveTo(Point { x, y, z }) => format!("r = move_to({x}, {y}, {z})"),
            Self::Turn(direction) => format!("turn {direction}"),
            Self::Act(action) => action.name().into(),
        }
    }

    /// Whether it searches, which is all that the engines do in different ways for a pilot.
    pub(super) fn is_search(self) -> bool {
        matches!(self, Self::Find(_) | Self::TargetAt(_) | Self::MoveTo(_))
    }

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

/// The first way in which piloting an awake robot differs from letting it run the command's statement.
pub(super) fn difference_from_script(
    simulation: &Simulation,
    robot: RobotId,
    command: PilotCommand,
) -> Option<Difference> {
    compare_with_script(simulation, robot, command, |pilot| command.give(pilot))
}

/// The same, with `give` using the controls.
pub(super) fn compare_with_script(
    simulation: &Simulation,
    robot: RobotId,
    command: PilotCommand,
    give: impl FnOnce(Pilot) -> Result<i32, RuntimeError>,
) -> Option<Difference> {
    let mut scripted = copy_running(simulation, robot, &command.statement());
    let mut piloted = scripted.clone();
    let start = scripted.robot(robot).script_state;

    let result = give(piloted.pilot(robot));
    // A second tick shows that an action is not repeated.
    let ticks = if matches!(command, PilotCommand::Act(_)) { 2 } else { 1 };
    scripted.run(ticks, Until::Asleep);
    piloted.run(ticks, Until::Asleep);

    let end = scripted.robot(robot).script_state;
    let expected = match end.last_error {
        Some(error) => Err(error),
        None => Ok(end.variables.first().copied().unwrap_or(0)),
    };
    differ("result", &expected, &result)
        .or_else(|| differ("the state of the paused script", &start, &piloted.robot(robot).script_state))
        .or_else(|| {
            // Only the script has moved on, which is not to count as a difference.
            piloted.set_script_state(robot, end).expect("both copies have the same script");
            first_difference(&scripted, &piloted)
        })
}

/// A copy of a simulation, in which a robot is about to run one statement and then wait for ever.
fn copy_running(simulation: &Simulation, robot: RobotId, statement: &str) -> Simulation {
    let source = Source::new("pilot.bas", format!("{statement}\n*idle\nwait\ngoto *idle"));
    let script = Script::interpreted(bytecode::compile(&source).expect("each command is a valid statement"));
    let mut copy = simulation.scratch_copy();
    copy.apply(robot..robot + 1, &script);
    // Applying a script clears the target, and without one `go` would always fail.
    if let Some(target) = simulation.robot(robot).navigation.target {
        let start = copy.robot(robot).script_state;
        if !copy.pilot(robot).target_at(target.cell) {
            copy.pilot(robot).move_to(target.destination);
        }
        copy.set_script_state(robot, start).expect("a robot's own state passes the checks");
    }
    copy
}
