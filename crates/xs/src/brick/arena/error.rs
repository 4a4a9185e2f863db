//! What can be wrong in an arena file.

use rbsc_source::source::Span;

/// A value that is wrong by itself. The TOML parser adds its place.
#[derive(Debug)]
pub enum ArenaValueError {
    NotAPair,
    OutOfRange { least: i32, most: i32 },
    TooFewPoints,
    NotAPress,
    EmptyPress { from: f64, to: f64 },
    NotAPosition,
    PositionOutOfRange,
    TimeFalls { earlier: f64, later: f64 },
}

/// A value that does not fit the rest of the arena.
#[derive(Debug)]
pub enum ArenaError {
    StartOutside(Span),
    StartInWall { span: Span, radius: f64 },
    BeamWithoutTower(Span),
    PressesWithoutTouchSensor(Span),
    PositionsWithoutRotationSensor(Span),
}
