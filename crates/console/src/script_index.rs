//! Which robot runs which program.

use rbsc_runtime::program::Program;
use rbsc_runtime::{RobotId, Script, Simulation};

/// The scripts of a simulation, held apart from it so that they can be read during a tick.
pub(crate) struct ScriptIndex {
    scripts: Vec<Script>,
    script_of: Vec<usize>,
}

impl ScriptIndex {
    pub fn of(simulation: &Simulation) -> Self {
        let (scripts, script_of) = simulation.distinct_scripts();
        Self { scripts: scripts.into_iter().cloned().collect(), script_of }
    }

    pub fn programs(&self) -> impl ExactSizeIterator<Item = &Program> {
        (0..self.scripts.len()).map(|index| self.program_at(index))
    }

    /// The place of a robot's program among [`Self::programs`].
    #[inline]
    pub fn index(&self, robot: RobotId) -> usize {
        self.script_of[robot as usize]
    }

    pub fn program(&self, robot: RobotId) -> &Program {
        self.program_at(self.index(robot))
    }

    pub fn program_at(&self, index: usize) -> &Program {
        self.scripts[index].program()
    }

    /// A blank entry for each op of each program.
    pub fn op_table<T: Clone + Default>(&self) -> Vec<Vec<T>> {
        self.programs().map(|program| vec![T::default(); program.ops.len()]).collect()
    }
}
