//! Which robot runs which program.

use crate::engine::Script;
use crate::program::Program;
use crate::robot::RobotId;
use crate::simulation::Simulation;

/// The scripts of a simulation, held apart from it so that a watcher can read them during a tick.
pub(super) struct Cast {
    scripts: Vec<Script>,
    script_of: Vec<usize>,
}

impl Cast {
    pub fn of(simulation: &Simulation) -> Self {
        let (scripts, script_of) = simulation.distinct_scripts();
        Self { scripts: scripts.into_iter().cloned().collect(), script_of }
    }

    pub fn programs(&self) -> impl ExactSizeIterator<Item = &Program> {
        self.scripts.iter().map(Script::program)
    }

    /// The place of a robot's program among [`Self::programs`].
    #[inline]
    pub fn index(&self, robot: RobotId) -> usize {
        self.script_of[robot as usize]
    }

    pub fn program(&self, robot: RobotId) -> &Program {
        self.scripts[self.index(robot)].program()
    }

    /// A blank entry for each op of each program.
    pub fn op_table<T: Clone + Default>(&self) -> Vec<Vec<T>> {
        self.programs().map(|program| vec![T::default(); program.ops.len()]).collect()
    }
}
