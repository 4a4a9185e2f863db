//! The brick's ports, and the state of each.

use serde::Deserialize;

use super::geometry::FloorPoint;

/// Output port A, B or C, or the sensor port with the same number: 1, 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Port {
    A,
    B,
    C,
}

impl Port {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub fn numbered(number: i32) -> Option<Self> {
        Self::ALL.get(usize::try_from(number - 1).ok()?).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotorMode {
    /// The motor coasts to a stop.
    Off,
    Forward,
    Back,
    Brake,
}

impl MotorMode {
    pub fn from_low_bits(number: i32) -> Self {
        [Self::Off, Self::Forward, Self::Back, Self::Brake][(number & 3) as usize]
    }
}

/// What a program last asked of an output port.
#[derive(Clone, Copy)]
pub struct OutputSetting {
    pub mode: MotorMode,
    pub speed: u8,
}

impl OutputSetting {
    /// The share of the battery's voltage that the port passes on.
    pub fn duty(self) -> f64 {
        if matches!(self.mode, MotorMode::Forward | MotorMode::Back) {
            f64::from(self.speed) / 255.0
        } else {
            0.0
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct SensorPort {
    /// Light and rotation sensors work only while their port is powered.
    pub powered: bool,
    /// The shaft's count when a rotation sensor was started.
    pub zero: f64,
    /// What a rotation sensor read when it lost power.
    pub last_count: i32,
    /// Cached, since a busy loop reads a light sensor many times a step.
    pub last_light: Option<LightSample>,
}

/// The brightness under a light sensor, and where the robot then was.
#[derive(Clone, Copy)]
pub struct LightSample {
    pub at: FloorPoint,
    pub heading: f64,
    pub brightness: f64,
}
