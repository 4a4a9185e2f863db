//! The `[sensors]` table: what is on each port, and what works it.

use serde::Deserialize;
use toml::Spanned;

use super::timetable::{Positions, Presses};
use super::values::{AnyCase, Brightness, Within};
use crate::brick::Port;
use rbsc_source::diagnostic::Diagnostic;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sensors {
    #[serde(rename = "1")]
    one: Sensor,
    #[serde(rename = "2")]
    two: Sensor,
    #[serde(rename = "3")]
    three: Sensor,
}

impl Sensors {
    pub fn on(&self, port: Port) -> &Sensor {
        [&self.one, &self.two, &self.three][port as usize]
    }
}

impl Default for Sensors {
    fn default() -> Self {
        let sensor = |kind, side| Sensor {
            kind: AnyCase(kind),
            side: Some(AnyCase(side)),
            ahead: usual_reach(),
            left: Within(0.0),
            noise: Within(0.0),
            motor: None,
            presses: None,
            positions: None,
        };
        Self {
            one: sensor(SensorKind::Touch, Side::Left),
            two: sensor(SensorKind::Light, Side::Front),
            three: sensor(SensorKind::Touch, Side::Right),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `kind`")]
pub struct Sensor {
    pub kind: AnyCase<SensorKind>,
    /// Where a touch sensor's bumper is.
    side: Option<AnyCase<Side>>,
    /// Where a light sensor looks down, from the middle of the robot.
    #[serde(default = "usual_reach")]
    pub ahead: Within<-100, 100>,
    #[serde(default)]
    pub left: Within<-100, 100>,
    /// How far a light sensor's readings stray either way.
    #[serde(default)]
    pub noise: Brightness,
    /// The motor that turns a rotation sensor.
    motor: Option<AnyCase<Port>>,
    presses: Option<Spanned<Presses>>,
    positions: Option<Spanned<Positions>>,
}

impl Sensor {
    /// The side on which walls press a touch sensor. One with a timetable has none unless the file gives it.
    pub fn bumper(&self) -> Option<Side> {
        self.side.map(|side| *side).or(self.presses.is_none().then_some(Side::Front))
    }

    /// The motor that turns a rotation sensor. One with a timetable has none unless the file gives it.
    pub fn motor(&self) -> Option<Port> {
        self.motor.map(|motor| *motor).or(self.positions.is_none().then_some(Port::A))
    }

    pub fn presses(&self) -> Option<&Presses> {
        self.presses.as_ref().map(Spanned::get_ref)
    }

    pub fn positions(&self) -> Option<&Positions> {
        self.positions.as_ref().map(Spanned::get_ref)
    }

    /// Refuses a timetable that this kind of sensor would ignore.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        match (&self.presses, &self.positions) {
            (Some(presses), _) if *self.kind != SensorKind::Touch => {
                Err(Diagnostic::error(presses.span(), "only a touch sensor has `presses`"))
            }
            (_, Some(positions)) if *self.kind != SensorKind::Rotation => {
                Err(Diagnostic::error(positions.span(), "only a rotation sensor has `positions`"))
            }
            _ => Ok(()),
        }
    }
}

fn usual_reach() -> Within<-100, 100> {
    Within(6.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SensorKind {
    Touch,
    Light,
    Rotation,
    Temperature,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Front,
    Left,
    Right,
    Back,
}
