//! The robots that an engine is given at a time.

use std::ops::Range;

use crate::engine::Script;
use crate::robot::{Body, ColdState, NavState, RobotId};

/// Consecutive robots that run one script, borrowed from their swarm.
pub(crate) struct RobotBatch<'a> {
    pub script: &'a Script,
    pub first: RobotId,
    pub bodies: &'a mut [Body],
    pub nav_states: &'a mut [NavState],
    pub cold_states: &'a mut [ColdState],
    pub frames: &'a mut [i32],
}

impl RobotBatch<'_> {
    /// Some of its robots, by their index in it.
    pub fn sub_batch(&mut self, robots: Range<usize>) -> RobotBatch<'_> {
        let words = self.script.layout().words;
        RobotBatch {
            script: self.script,
            first: self.first + robots.start as RobotId,
            frames: &mut self.frames[robots.start * words..robots.end * words],
            bodies: &mut self.bodies[robots.clone()],
            nav_states: &mut self.nav_states[robots.clone()],
            cold_states: &mut self.cold_states[robots],
        }
    }

    pub(super) fn frame(&self, index: usize) -> &[i32] {
        &self.frames[index * self.script.layout().words..]
    }
}
