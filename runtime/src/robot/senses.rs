//! What a script can read: state values and sensors.

use crate::program::{Sensor, StateValue};
use crate::robot::{Course, Robot, RuntimeError};
use crate::value::{Category, Direction};
use crate::world::{Point, World};

impl Robot<'_> {
    pub fn state(&self, world: &World, value: StateValue) -> i32 {
        let (body, course) = (&*self.body, &*self.course);
        let point =
            |spot| if spot == Course::NOWHERE { Point::new(-1, -1, -1) } else { world.grid().point(spot) };
        match value {
            StateValue::Carrying => Category::Material.tag(body.carrying),
            StateValue::Units => body.units.into(),
            StateValue::PosX => point(body.spot).x,
            StateValue::PosY => point(body.spot).y,
            StateValue::PosZ => point(body.spot).z,
            StateValue::Dir => body.direction.value(),
            StateValue::AssignedMat => Category::Material.tag(body.assigned_material),
            StateValue::AssignedPart => Category::Part.tag(body.assigned_part),
            StateValue::HasTarget => course.has_target().into(),
            StateValue::TargetX => point(course.target).x,
            StateValue::TargetY => point(course.target).y,
            StateValue::TargetZ => point(course.target).z,
            StateValue::DestX => point(course.destination).x,
            StateValue::DestY => point(course.destination).y,
            StateValue::DestZ => point(course.destination).z,
            StateValue::GoResult => body.go_result as i32,
            StateValue::RobotId => self.id.cast_signed(),
        }
    }

    pub fn sense(&self, world: &World, sensor: Sensor, direction: i32) -> Result<i32, RuntimeError> {
        let ahead = world.grid().beside(self.body.spot, self.resolve(direction)?);
        Ok(sensor.category().tag(world.views.reading(sensor, ahead)))
    }

    /// No other robot can tell which way this one faces, so it turns while it thinks.
    pub fn turn(&mut self, direction: i32) -> Result<(), RuntimeError> {
        self.body.direction = self.resolve(direction)?;
        Ok(())
    }

    fn resolve(&self, direction: i32) -> Result<Direction, RuntimeError> {
        self.body.direction.resolve(direction).ok_or(RuntimeError::InvalidDirection(direction))
    }
}
