//! Which robot stands where. The world only knows that one does.

use rbsc_runtime::Point;
use rbsc_runtime::RobotId;
use rbsc_runtime::Simulation;
use rbsc_runtime::view::Grid;

/// The robot that was last seen in each cell. So it also names one that has left within the tick.
pub(super) struct Occupancy {
    grid: Grid,
    /// Zeroed, so that only the pages where robots walk take memory.
    robots: Vec<RobotId>,
}

impl Occupancy {
    pub fn of(simulation: &Simulation) -> Self {
        let grid = *simulation.world().grid();
        let mut occupancy = Self { grid, robots: vec![0; grid.cell_count()] };
        for robot in 0..simulation.robot_count() {
            occupancy.follow(simulation, robot);
        }
        occupancy
    }

    /// Takes note of where a robot is now.
    #[inline]
    pub fn follow(&mut self, simulation: &Simulation, robot: RobotId) {
        self.robots[simulation.bodies()[robot as usize].cell_index.index()] = robot;
    }

    /// The robot that was in the way at a point.
    pub fn robot_at(&self, point: Point) -> RobotId {
        self.grid.cell_index(point).map_or(0, |spot| self.robots[spot.index()])
    }
}
