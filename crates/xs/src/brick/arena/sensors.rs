//! The `[sensors]` table: what is on each port, and what works it.

use serde::Deserialize;
use toml::Spanned;

use super::error::ArenaError;
use super::timetable::{Presses, ShaftPositions};
use super::values::{AnyCase, Brightness, Within};
use crate::brick::port::Port;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sensors {
    #[serde(rename = "1")]
    one: SensorConfig,
    #[serde(rename = "2")]
    two: SensorConfig,
    #[serde(rename = "3")]
    three: SensorConfig,
}

impl Sensors {
    pub fn on(&self, port: Port) -> &SensorConfig {
        [&self.one, &self.two, &self.three][port as usize]
    }
}

impl Default for Sensors {
    fn default() -> Self {
        let sensor = |kind, side| SensorConfig {
            kind: AnyCase(kind),
            side: Some(AnyCase(side)),
            ahead: default_ahead(),
            left: Within(0.0),
            noise: Within(0.0),
            motor: None,
            presses: None,
            positions: None,
        };
        Self {
            one: sensor(SensorKind::Touch, BumperSide::Left),
            two: sensor(SensorKind::Light, BumperSide::Front),
            three: sensor(SensorKind::Touch, BumperSide::Right),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `kind`")]
pub struct SensorConfig {
    pub kind: AnyCase<SensorKind>,
    /// Where a touch sensor's bumper is.
    side: Option<AnyCase<BumperSide>>,
    /// Where a light sensor looks down, from the middle of the robot.
    #[serde(default = "default_ahead")]
    pub ahead: Within<-100, 100>,
    #[serde(default)]
    pub left: Within<-100, 100>,
    /// How far a light sensor's readings stray either way.
    #[serde(default)]
    pub noise: Brightness,
    /// The motor that turns a rotation sensor.
    motor: Option<AnyCase<Port>>,
    presses: Option<Spanned<Presses>>,
    positions: Option<Spanned<ShaftPositions>>,
}

impl SensorConfig {
    /// The side on which walls press a touch sensor. One with a timetable has none unless the file gives it.
    pub fn bumper(&self) -> Option<BumperSide> {
        match self.side {
            Some(side) => Some(*side),
            None if self.presses.is_some() => None,
            None => Some(BumperSide::Front),
        }
    }

    /// The motor that turns a rotation sensor. One with a timetable has none unless the file gives it.
    pub fn motor(&self) -> Option<Port> {
        match self.motor {
            Some(motor) => Some(*motor),
            None if self.positions.is_some() => None,
            None => Some(Port::A),
        }
    }

    pub fn presses(&self) -> Option<&Presses> {
        self.presses.as_ref().map(Spanned::get_ref)
    }

    pub fn positions(&self) -> Option<&ShaftPositions> {
        self.positions.as_ref().map(Spanned::get_ref)
    }

    /// Refuses a timetable that this kind of sensor would ignore.
    pub(super) fn check(&self) -> Result<(), ArenaError> {
        match (&self.presses, &self.positions) {
            (Some(presses), _) if *self.kind != SensorKind::Touch => {
                Err(ArenaError::PressesWithoutTouchSensor(presses.span().into()))
            }
            (_, Some(positions)) if *self.kind != SensorKind::Rotation => {
                Err(ArenaError::PositionsWithoutRotationSensor(positions.span().into()))
            }
            _ => Ok(()),
        }
    }
}

fn default_ahead() -> Within<-100, 100> {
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
pub enum BumperSide {
    Front,
    Left,
    Right,
    Back,
}
