//! Which robot stands where. The world only knows that one does.

use rbsc_runtime::view::{CellIndex, Grid};
use rbsc_runtime::{Point, Query, RobotId, Simulation};

/// The robot that was last seen in each cell. So it also names one that has left within the tick.
pub(super) struct Occupancy {
    grid: Grid,
    /// Zeroed, so that only the pages where robots walk take memory.
    robots: Vec<RobotId>,
    /// Where each robot was last seen.
    cells: Vec<CellIndex>,
}

impl Occupancy {
    pub fn of(simulation: &Simulation) -> Self {
        let grid = *simulation.world().grid();
        let cells = simulation.bodies().iter().map(|body| body.cell_index).collect();
        let mut occupancy = Self { grid, robots: vec![0; grid.cell_count()], cells };
        for robot in 0..simulation.robot_count() {
            occupancy.follow(simulation, robot);
        }
        occupancy
    }

    /// Takes note of where a robot is now.
    #[inline]
    pub fn follow(&mut self, simulation: &Simulation, robot: RobotId) {
        let cell = simulation.bodies()[robot as usize].cell_index;
        self.robots[cell.index()] = robot;
        self.cells[robot as usize] = cell;
    }

    /// The robot that stands where a `move_to` wants to go. Ask while robots think: it may then move on.
    pub fn occupant(&self, query: Query) -> Option<RobotId> {
        let Query::MoveTo(point) = query else { return None };
        let cell = self.grid.cell_index(point)?;
        let robot = self.robots[cell.index()];
        (self.cells[robot as usize] == cell).then_some(robot)
    }

    /// The robot that was in the way at a point.
    pub fn robot_at(&self, point: Point) -> RobotId {
        self.grid.cell_index(point).map_or(0, |cell| self.robots[cell.index()])
    }
}
