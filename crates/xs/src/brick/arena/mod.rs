//! The arena file: the floor, the robot on it, and what is on each port.
//!
//! An `expecting` keeps the name that errors give a table apart from the name of its type.

mod error;
mod sensors;
mod timetable;
mod values;

use std::path::Path;

use rbsc_source::diagnostic::Diagnostics;
use rbsc_source::reading::{FileRole, require_kind};
use rbsc_source::source::{Encoding, Source};
use rbsc_source::toml_slips::syntax_error;
use serde::Deserialize;
use toml::Spanned;

pub use self::error::{ArenaError, ArenaValueError};
use self::sensors::Sensors;
pub use self::sensors::{BumperSide, SensorConfig, SensorKind};
use self::values::{AnyCase, Brightness, Celsius, Coordinates, Pair, Within, polyline};
use super::geometry::{FloorPoint, segments};
use super::port::Port;

const LARGEST_FILE: u64 = 256 << 10;

/// Where the simulated robot drives, and how it is built. The default is a bare floor.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arena {
    size: Spanned<Pair<Within<20, 10_000>>>,
    pub(super) floor: Brightness,
    pub(super) temperature: Celsius,
    pub(super) robot: RobotConfig,
    outputs: Outputs,
    sensors: Sensors,
    /// Without one, the link reaches everywhere.
    pub(super) tower: Option<InfraredTower>,
    walls: Vec<Wall>,
    pub(super) lines: Vec<FloorLine>,
    pub(super) heaters: Vec<Heater>,
}

impl Default for Arena {
    fn default() -> Self {
        Self {
            size: Spanned::new(0..0, Pair(Within(200.0), Within(150.0))),
            floor: Within(98.0),
            temperature: Within(20.0),
            robot: RobotConfig::default(),
            outputs: Outputs::default(),
            sensors: Sensors::default(),
            tower: None,
            walls: Vec::new(),
            lines: Vec::new(),
            heaters: Vec::new(),
        }
    }
}

impl Arena {
    /// The file of the built-in arena.
    pub const BUILT_IN: &str = include_str!("built-in.toml");

    /// The arena for when none is named.
    pub fn built_in() -> Self {
        Self::parse(Source::new("built-in arena", Self::BUILT_IN)).expect("the built-in arena is valid")
    }

    /// Reads an arena file. Without an `encoding`, it is detected.
    pub fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, Diagnostics> {
        require_kind(path, FileRole::Arena)?;
        Self::parse(Source::read_limited(path, encoding, LARGEST_FILE)?)
    }

    pub(crate) fn parse(source: Source) -> Result<Self, Diagnostics> {
        let source = Source { text: source.unix_text().into_owned(), ..source };
        let arena = toml::from_str::<Self>(&source.text).map_err(|error| syntax_error(&error, &source.text));
        arena.and_then(|arena| Ok(arena.checked()?)).map_err(|problem| Diagnostics::one(source, problem))
    }

    fn checked(self) -> Result<Self, ArenaError> {
        let (start, size) = (self.start(), self.size());
        let span = self.robot.at.as_ref().map_or(self.size.span(), Spanned::span).into();
        if !(0.0..size.x).contains(&start.x) || !(0.0..size.y).contains(&start.y) {
            return Err(ArenaError::StartOutside(span));
        }
        if self.walls().any(|wall| start.distance_to(wall) < *self.robot.radius) {
            return Err(ArenaError::StartInWall { span, radius: *self.robot.radius });
        }
        if let (Some(beam), None) = (&self.robot.beam, &self.tower) {
            return Err(ArenaError::BeamWithoutTower(beam.span().into()));
        }
        for port in Port::ALL {
            self.sensor(port).check()?;
        }
        Ok(self)
    }

    pub(super) fn size(&self) -> FloorPoint {
        self.size.get_ref().point()
    }

    /// Where the robot starts: the middle, unless the file says otherwise.
    pub(super) fn start(&self) -> FloorPoint {
        self.robot.at.as_ref().map_or(self.size() * 0.5, |at| at.get_ref().point())
    }

    /// Every stretch of wall, the four around the floor included.
    pub(super) fn walls(&self) -> impl Iterator<Item = [FloorPoint; 2]> {
        let far = self.size();
        let corners =
            [FloorPoint::default(), FloorPoint { y: 0.0, ..far }, far, FloorPoint { x: 0.0, ..far }];
        let border = (0..4).map(move |side| [corners[side], corners[(side + 1) % 4]]);
        border.chain(self.walls.iter().flat_map(|wall| segments(&wall.points, wall.closed)))
    }

    pub(super) fn output(&self, port: Port) -> OutputDevice {
        *[self.outputs.a, self.outputs.b, self.outputs.c][port as usize]
    }

    pub(super) fn sensor(&self, port: Port) -> &SensorConfig {
        self.sensors.on(port)
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "struct Build")]
pub struct RobotConfig {
    at: Option<Spanned<Coordinates>>,
    pub heading: Within<-360, 360>,
    /// Larger than the way driven in one step, so that no wall is jumped.
    pub radius: Within<3, 100>,
    pub wheel_base: Within<1, 200>,
    pub wheel_diameter: Within<1, 100>,
    pub top_speed: Within<1, 200>,
    pub battery: Within<0, 10>,
    /// Where the brick's infrared port points, measured from the robot's nose.
    pub beam: Option<Spanned<Beam>>,
}

impl Default for RobotConfig {
    fn default() -> Self {
        Self {
            at: None,
            heading: Within(0.0),
            radius: Within(7.0),
            wheel_base: Within(11.0),
            wheel_diameter: Within(5.0),
            top_speed: Within(25.0),
            battery: Within(9.0),
            beam: None,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Outputs {
    #[serde(alias = "A")]
    a: AnyCase<OutputDevice>,
    #[serde(alias = "B")]
    b: AnyCase<OutputDevice>,
    #[serde(alias = "C")]
    c: AnyCase<OutputDevice>,
}

impl Default for Outputs {
    fn default() -> Self {
        Self {
            a: AnyCase(OutputDevice::Motor),
            b: AnyCase(OutputDevice::Lamp),
            c: AnyCase(OutputDevice::Motor),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutputDevice {
    Motor,
    /// Its lead is turned round, so `:forward` drives it backward.
    ReversedMotor,
    Lamp,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Tower")]
pub struct InfraredTower {
    pub at: Coordinates,
    pub range: Within<0, 100_000>,
    pub beam: Option<Beam>,
}

/// The directions in which one end of the link sends and hears, in degrees. An end with none works all round.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `heading` and a `width`")]
pub struct Beam {
    pub heading: Within<-360, 360>,
    /// From edge to edge.
    pub width: Within<1, 360>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wall {
    #[serde(deserialize_with = "polyline")]
    points: Vec<FloorPoint>,
    #[serde(default)]
    closed: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Line")]
pub struct FloorLine {
    #[serde(deserialize_with = "polyline")]
    pub points: Vec<FloorPoint>,
    #[serde(default)]
    pub closed: bool,
    #[serde(default = "default_width")]
    pub width: Within<0, 1000>,
    #[serde(default)]
    pub brightness: Brightness,
}

fn default_width() -> Within<0, 1000> {
    Within(3.0)
}

/// A spot whose temperature fades to the arena's at `radius`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heater {
    pub at: Coordinates,
    pub temperature: Celsius,
    pub radius: Within<1, 10_000>,
}
