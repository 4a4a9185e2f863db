//! Driving a robot from outside, while the others run their scripts.

use crate::navigation::Searcher;
use crate::program::{Action, Sensor, StateValue};
use crate::robot::{Robot, RobotId, RuntimeError};
use crate::simulation::Simulation;
use crate::world::Point;

/// The controls of one robot between two ticks. Values are those that a script would use.
pub struct Pilot<'a> {
    robot: Robot<'a>,
    searcher: Searcher<'a>,
    action: &'a mut Option<Action>,
}

impl Simulation {
    /// Takes a robot's controls. Its script stands still until another one is applied.
    pub fn pilot(&mut self, robot: RobotId) -> Pilot<'_> {
        if !self.piloted.contains_key(&robot) {
            self.put_to_sleep(robot);
        }
        self.update_navigator();
        Pilot {
            robot: self.swarm.robot(robot),
            searcher: self.navigator.searcher(&self.world, 0),
            action: self.piloted.entry(robot).or_default(),
        }
    }
}

impl Pilot<'_> {
    /// Reads a state value.
    pub fn state(&self, value: StateValue) -> i32 {
        self.robot.state(self.searcher.world, value)
    }

    /// Reads a sensor.
    pub fn sense(&self, sensor: Sensor, direction: i32) -> Result<i32, RuntimeError> {
        self.robot.sense(self.searcher.world, sensor, direction)
    }

    /// Does what `find` does.
    pub fn find(&mut self, wanted: i32) -> Result<bool, RuntimeError> {
        self.robot.find(&mut self.searcher, wanted)
    }

    /// Does what `target_at` does.
    pub fn target_at(&mut self, point: Point) -> bool {
        self.robot.target_at(&mut self.searcher, point)
    }

    /// Does what `move_to` does.
    pub fn move_to(&mut self, point: Point) -> bool {
        self.robot.move_to(&mut self.searcher, point)
    }

    /// Turns at once. A script would spend the next tick on it.
    pub fn turn(&mut self, direction: i32) -> Result<(), RuntimeError> {
        self.robot.turn(direction)
    }

    /// Chooses the action of the next tick. Without one the robot waits.
    pub fn act(&mut self, action: Action) {
        *self.action = Some(action);
    }
}
