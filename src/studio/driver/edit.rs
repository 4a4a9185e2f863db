//! What a user can change between two ticks.

use rbsc_runtime::scene::Region;
use rbsc_runtime::value::{Material, Part};
use rbsc_runtime::{Cell, Placement, RobotId, Script, Simulation, WorldError};

#[derive(Clone, Debug)]
pub enum WorldEdit {
    /// Starts one robot, or all, on a script.
    Apply(Option<RobotId>, Script),
    Assign(RobotId, Option<Material>, Option<Part>),
    /// Sets every cell of a box that no robot needs.
    Fill(Region, Cell),
    AddRobot(Placement, Script),
    RemoveRobot(RobotId),
}

impl WorldEdit {
    /// Makes the change. After an error the simulation is as it was.
    pub fn make(&self, simulation: &mut Simulation) -> Result<(), WorldError> {
        match *self {
            Self::Apply(robot, ref script) => {
                simulation.apply(robot.map_or(0..simulation.robot_count(), |robot| robot..robot + 1), script)
            }
            Self::Assign(robot, material, part) => simulation.assign(robot, material, part),
            Self::Fill(region, cell) => {
                // Every cell is tried, and it is an error only if none can be set.
                region
                    .points()
                    .map(|point| simulation.set_cell(point, cell))
                    .reduce(Result::or)
                    .transpose()?;
            }
            Self::AddRobot(placement, ref script) => _ = simulation.add_robot(placement, script)?,
            Self::RemoveRobot(robot) => simulation.remove_robot(robot),
        }
        Ok(())
    }

    /// The robot that must exist for it.
    pub fn robot(&self) -> Option<RobotId> {
        match *self {
            Self::Apply(robot, _) => robot,
            Self::Assign(robot, ..) | Self::RemoveRobot(robot) => Some(robot),
            Self::Fill(..) | Self::AddRobot(..) => None,
        }
    }

    /// Whether it changes what a scenario says, other than the scripts.
    pub fn changes_site(&self) -> bool {
        !matches!(self, Self::Apply(..))
    }
}
