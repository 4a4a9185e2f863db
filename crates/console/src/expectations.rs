//! Holding the end of a run against what its scenario expects.

use rbsc_runtime::scene::{Bounds, Check, Fill, Measure, Preset, Slot};
use rbsc_runtime::{Cell, Point, RobotId, RobotState, Simulation};

/// An expectation that does not hold, with what was found instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum MissedCheck {
    /// A total is out of bounds.
    Total { measure: Measure, bounds: Bounds, found: u64 },
    /// A cell holds something else, or is outside the world.
    Cell { at: Point, wanted: Cell, found: Option<Cell> },
    /// A robot stands elsewhere.
    Position { robot: RobotId, wanted: Point, found: Point },
    /// A robot holds another value, or its script has no such variable.
    Value { robot: RobotId, slot: Slot, wanted: i32, found: Option<i32> },
    /// A line is not in a robot's log.
    Printed { robot: RobotId, wanted: String, log: Vec<String> },
    /// The world has fewer robots.
    NoRobot(RobotId),
    /// One of the others, as it stood that many ticks after the last order.
    AfterLastOrder { missed: Box<Self>, ticks: u64 },
}

/// A line of the verdict on what a scenario expects.
pub(crate) enum CheckOutcome<'a> {
    AllMet,
    Missed(&'a MissedCheck),
}

/// The checks that do not hold.
pub fn misses(simulation: &Simulation, checks: &[Check]) -> Vec<MissedCheck> {
    checks.iter().filter_map(|check| verify(simulation, check).err()).collect()
}

pub(crate) fn verify(simulation: &Simulation, check: &Check) -> Result<(), MissedCheck> {
    match *check {
        Check::Total(measure, bounds) => match measure.of(simulation) {
            total if (bounds.min..=bounds.max).contains(&total) => Ok(()),
            found => Err(MissedCheck::Total { measure, bounds, found }),
        },
        Check::Cells(Fill { region, cell: wanted }) => {
            region.points().try_for_each(|at| match simulation.world().terrain().get(at) {
                Some(cell) if cell == wanted => Ok(()),
                found => Err(MissedCheck::Cell { at, wanted, found }),
            })
        }
        Check::Position(robot, wanted) => match state_of(simulation, robot)?.placement.position {
            position if position == wanted => Ok(()),
            found => Err(MissedCheck::Position { robot, wanted, found }),
        },
        Check::Value(robot, Preset { ref slot, value: wanted }) => match value_of(simulation, robot, slot)? {
            Some(value) if value == wanted => Ok(()),
            found => Err(MissedCheck::Value { robot, slot: slot.clone(), wanted, found }),
        },
        Check::Printed(robot, ref wanted) => match state_of(simulation, robot)?.log {
            log if log.contains(wanted) => Ok(()),
            log => Err(MissedCheck::Printed { robot, wanted: wanted.clone(), log }),
        },
    }
}

fn state_of(simulation: &Simulation, robot: RobotId) -> Result<RobotState, MissedCheck> {
    if robot < simulation.robot_count() {
        Ok(simulation.robot(robot))
    } else {
        Err(MissedCheck::NoRobot(robot))
    }
}

fn value_of(simulation: &Simulation, robot: RobotId, slot: &Slot) -> Result<Option<i32>, MissedCheck> {
    let script_state = state_of(simulation, robot)?.script_state;
    Ok(match slot {
        Slot::Variable(name) => {
            simulation.script(robot).program().variable(name).map(|index| script_state.variables[index])
        }
        Slot::Mem(index) => script_state.mem.get(usize::from(*index)).copied(),
    })
}
