//! Looking at robots without copying them, for tools that look at every robot in every tick.

use crate::engine::abi::Header;
use crate::program::Pc;
use crate::program::limits::MEM;
use crate::robot::{Body, Course, RobotId};
use crate::simulation::Simulation;

/// A robot between two ticks.
pub(crate) struct Glance<'a> {
    pub body: &'a Body,
    pub course: &'a Course,
    pub pc: Pc,
    pub is_asleep: bool,
    pub variables: &'a [i32],
    /// Empty if the script never names it.
    pub mem: &'a [i32],
}

impl Simulation {
    pub(crate) fn bodies(&self) -> &[Body] {
        &self.swarm.bodies
    }

    #[inline]
    pub(crate) fn glance(&self, robot: RobotId) -> Glance<'_> {
        let index = robot as usize;
        let crew = self.swarm.crew(index);
        let (layout, frame) = (crew.script.layout(), &self.swarm.frames[crew.words(index..index + 1)]);
        let header = Header::read(frame);
        Glance {
            body: &self.swarm.bodies[index],
            course: &self.swarm.courses[index],
            pc: header.pc,
            is_asleep: header.entry == Header::ASLEEP,
            variables: &frame[layout.variables..][..crew.script.program().variables.len()],
            mem: layout.mem.map_or(&[], |start| &frame[start..][..MEM]),
        }
    }

    /// Stops a robot's script where it is.
    pub(crate) fn put_to_sleep(&mut self, robot: RobotId) {
        let frame = self.swarm.frame_mut(robot as usize);
        Header::asleep(Header::read(frame).pc).write(frame);
        self.is_roster_stale = true;
    }
}
