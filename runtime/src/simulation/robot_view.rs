//! Looking at robots without copying them, for tools that look at every robot in every tick.

use crate::engine::abi::Header;
use crate::program::Pc;
use crate::program::limits::MEM;
use crate::robot::{Body, NavState, RobotId, Target};
use crate::simulation::Simulation;
use crate::world::Grid;

/// A robot between two ticks.
pub struct RobotView<'a> {
    /// Where it is, and what it carries.
    pub body: &'a Body,
    /// The next op of its script.
    pub pc: Pc,
    /// False once it has run `end`, and while it is piloted.
    pub runs_script: bool,
    /// By their index in its program.
    pub variables: &'a [i32],
    /// Empty if the script never names it.
    pub mem: &'a [i32],
    nav: &'a NavState,
    grid: &'a Grid,
}

impl RobotView<'_> {
    /// Its target, if it has one.
    pub fn target(&self) -> Option<Target> {
        Target::of(self.nav, self.grid)
    }

    /// Whether it stands at the destination of its target.
    pub fn is_at_destination(&self) -> bool {
        self.body.cell_index == self.nav.destination
    }
}

impl Simulation {
    /// Each robot's body, by its id.
    pub fn bodies(&self) -> &[Body] {
        &self.swarm.bodies
    }

    /// Looks at a robot.
    #[inline]
    pub fn robot_view(&self, robot: RobotId) -> RobotView<'_> {
        let index = robot as usize;
        let group = self.swarm.group(index);
        let layout = group.script.layout();
        let frame = &self.swarm.frames[group.words(index..index + 1)];
        let header = Header::read(frame);
        RobotView {
            body: &self.swarm.bodies[index],
            pc: header.pc,
            runs_script: header.entry != Header::ASLEEP,
            variables: &frame[layout.variables..][..group.script.program().variables.len()],
            mem: layout.mem.map_or(&[], |start| &frame[start..][..MEM]),
            nav: &self.swarm.nav_states[index],
            grid: self.world.grid(),
        }
    }
}
