//! Driving a robot from outside, while the others run their scripts.

use crate::engine::abi::Intent;
use crate::navigation::Searcher;
use crate::program::{Action, Sensor, StateValue};
use crate::robot::{RobotId, RobotMut, RuntimeError};
use crate::simulation::Simulation;
use crate::world::Point;

/// The controls of one robot between two ticks. Values are those that a script would use.
pub struct Pilot<'a> {
    robot: RobotMut<'a>,
    searcher: Searcher<'a>,
    /// Where its next action goes. A sleeping robot has none.
    action: Option<&'a mut Option<Action>>,
}

impl Simulation {
    /// Takes a robot's controls. Its script stands still until the robot is released: by [`Self::apply`],
    /// [`Self::set_script_state`] or [`Self::put_to_sleep`], or by saving a session and resuming it.
    ///
    /// A robot that has run `end` stays asleep. It can be read, but its searches fail, and turns and
    /// actions do nothing.
    pub fn pilot(&mut self, robot: RobotId) -> Pilot<'_> {
        if self.robot_view(robot).runs_script {
            // The engines pass over a piloted robot as they do over a sleeper.
            self.put_to_sleep(robot);
            self.piloted.entry(robot).or_default();
        }
        self.update_navigator();
        Pilot {
            robot: self.swarm.robot(robot),
            searcher: self.navigator.searcher(&self.world, 0),
            action: self.piloted.get_mut(&robot),
        }
    }

    /// Posts the actions of piloted robots, each in its place among those of its chunk.
    pub(super) fn post_piloted_actions(&mut self) {
        if self.piloted.is_empty() {
            return;
        }
        let chosen =
            self.piloted.iter_mut().filter_map(|(&robot, action)| Some(Intent::new(robot, action.take()?)));
        let (intents, mut searcher): (Vec<_>, _) =
            (chosen.collect(), self.navigator.searcher(&self.world, 0));
        let mut later = &intents[..];
        for (mut robots, output) in self.swarm.all().split(&self.awake_set.chunks).zip(&mut self.outputs) {
            let own;
            (own, later) = later.split_at(later.partition_point(|intent| intent.robot() < robots.end()));
            if !own.is_empty() {
                output.mailbox.post(
                    robots.robots(),
                    own,
                    Some(&mut searcher),
                    (self.world.grid(), &self.bands),
                );
                output
                    .mailbox
                    .by_band
                    .iter_mut()
                    .for_each(|requests| requests.sort_by_key(|request| request.robot));
            }
        }
    }
}

impl Pilot<'_> {
    /// Whether the robot has run `end`, and so does not obey.
    pub fn is_asleep(&self) -> bool {
        self.action.is_none()
    }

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
        if self.is_asleep() {
            return Ok(false);
        }
        self.robot.find(&mut self.searcher, wanted)
    }

    /// Does what `target_at` does.
    pub fn target_at(&mut self, point: Point) -> bool {
        !self.is_asleep() && self.robot.target_at(&mut self.searcher, point)
    }

    /// Does what `move_to` does.
    pub fn move_to(&mut self, point: Point) -> bool {
        !self.is_asleep() && self.robot.move_to(&mut self.searcher, point)
    }

    /// Turns at once. A script would spend the next tick on it.
    pub fn turn(&mut self, direction: i32) -> Result<(), RuntimeError> {
        if self.is_asleep() {
            return Ok(());
        }
        self.robot.turn(direction)
    }

    /// Chooses the action of the next tick. Without one the robot waits.
    pub fn act(&mut self, action: Action) {
        if let Some(next) = &mut self.action {
            **next = Some(action);
        }
    }
}
