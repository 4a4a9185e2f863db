//! The three sensor ports. One with another sensor on it, or none, reads 0 or false.

use super::Brick;
use super::arena::SensorKind;
use super::hint::BrickHint;
use super::port::{LightSample, Port, SensorPort};

/// Keeps rounding from making a whole number of counts read as one less.
const COUNT_TOLERANCE: f64 = 1e-9;

impl Brick {
    pub fn power_sensor(&mut self, port: Port, powered: bool) {
        self.sensors[port as usize].last_count = self.count(port);
        self.sensors[port as usize].powered = powered;
    }

    pub(super) fn powered_sensors(&self) -> usize {
        self.sensors.iter().filter(|sensor| sensor.powered).count()
    }

    /// Powers a rotation sensor, and counts from 0.
    pub fn start_counting(&mut self, port: Port) {
        self.sensors[port as usize] =
            SensorPort { powered: true, zero: self.turns(port), ..SensorPort::default() };
    }

    pub fn rotation(&mut self, port: Port) -> i32 {
        if !self.has(port, SensorKind::Rotation) {
            return 0;
        }
        self.check_power(port, SensorKind::Rotation);
        self.count(port)
    }

    /// From 0, black, to 98, white.
    pub fn light(&mut self, port: Port) -> i32 {
        if !self.has(port, SensorKind::Light) || !self.check_power(port, SensorKind::Light) {
            return 0;
        }
        let sensor = self.arena.sensor(port);
        let robot = &self.robot;
        let last_light = &mut self.sensors[port as usize].last_light;
        let brightness = match *last_light {
            Some(sample) if sample.at == robot.at && sample.heading == robot.heading => sample.brightness,
            _ => {
                let brightness = robot.brightness(&self.arena, sensor);
                *last_light = Some(LightSample { at: robot.at, heading: robot.heading, brightness });
                brightness
            }
        };
        let noise = (self.noise.f64() * 2.0 - 1.0) * *sensor.noise;
        (brightness + noise).round().clamp(0.0, 98.0) as i32
    }

    pub fn temperature(&mut self, port: Port) -> i32 {
        if self.has(port, SensorKind::Temperature) {
            self.robot.temperature(&self.arena).round() as i32
        } else {
            0
        }
    }

    pub fn touched(&mut self, port: Port) -> bool {
        if !self.has(port, SensorKind::Touch) {
            return false;
        }
        let sensor = self.arena.sensor(port);
        let by_wall = sensor.bumper().is_some_and(|side| self.robot.touches(&self.arena, side));
        let Some(presses) = sensor.presses() else { return by_wall };
        let by_hand = presses.is_down(self.now);
        if sensor.bumper().is_none() && self.is_long_past(presses.last_release()) {
            self.hint(BrickHint::NoTouchDue(port));
        }
        by_wall || by_hand
    }

    fn turns(&self, port: Port) -> f64 {
        let sensor = self.arena.sensor(port);
        let by_motor = sensor.motor().map_or(0.0, |motor| self.robot.counts(&self.arena, motor));
        let by_hand = sensor.positions().map_or(0.0, |positions| positions.counts(self.now));
        by_motor + by_hand
    }

    fn count(&self, port: Port) -> i32 {
        let SensorPort { powered, zero, last_count, .. } = self.sensors[port as usize];
        if !powered {
            return last_count;
        }
        let turned = self.turns(port) - zero;
        (turned + COUNT_TOLERANCE.copysign(turned)) as i32
    }

    fn has(&mut self, port: Port, kind: SensorKind) -> bool {
        let has = *self.arena.sensor(port).kind == kind;
        if !has {
            self.hint(BrickHint::NoSuchSensor(port, kind));
        }
        has
    }

    fn check_power(&mut self, port: Port, kind: SensorKind) -> bool {
        let powered = self.sensors[port as usize].powered;
        if !powered {
            self.hint(BrickHint::SensorOff(port, kind));
        }
        powered
    }
}
