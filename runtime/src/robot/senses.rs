//! What a script can read: state values and sensors.

use crate::program::{Sensor, StateValue};
use crate::robot::{NavState, RobotMut, RuntimeError};
use crate::value::{Category, Direction};
use crate::world::{Point, World};

impl RobotMut<'_> {
    pub fn state(&self, world: &World, value: StateValue) -> i32 {
        let (body, nav) = (&*self.body, &*self.nav);
        let point = |cell_index| {
            if cell_index == NavState::NOWHERE {
                Point::new(-1, -1, -1)
            } else {
                world.grid().point(cell_index)
            }
        };
        match value {
            StateValue::Carrying => Category::Material.tag(body.carrying),
            StateValue::Units => body.units.into(),
            StateValue::PosX => point(body.cell_index).x,
            StateValue::PosY => point(body.cell_index).y,
            StateValue::PosZ => point(body.cell_index).z,
            StateValue::Dir => body.direction.value(),
            StateValue::AssignedMat => Category::Material.tag(body.assigned_material),
            StateValue::AssignedPart => Category::Part.tag(body.assigned_part),
            StateValue::HasTarget => nav.has_target().into(),
            StateValue::TargetX => point(nav.target).x,
            StateValue::TargetY => point(nav.target).y,
            StateValue::TargetZ => point(nav.target).z,
            StateValue::DestX => point(nav.destination).x,
            StateValue::DestY => point(nav.destination).y,
            StateValue::DestZ => point(nav.destination).z,
            StateValue::GoResult => body.go_result as i32,
            StateValue::RobotId => self.id.cast_signed(),
        }
    }

    pub fn sense(&self, world: &World, sensor: Sensor, direction: i32) -> Result<i32, RuntimeError> {
        let ahead = world.grid().beside(self.body.cell_index, self.resolve(direction)?);
        Ok(sensor.category().tag(world.tables.reading(sensor, ahead)))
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
