//! The brick's clock: its units, and how long things take on it.

/// A time on the brick's clock, or a duration, in milliseconds.
pub type Millis = u64;

/// The unit of `sleep` and `time`.
pub const TENTH: Millis = 100;

pub const HOUR: Millis = 3_600_000;

/// The robot moves in steps of this length.
pub const STEP: Millis = 10;

/// The calls of a program's functions that take one step of time.
pub const CALLS_PER_STEP: u32 = 200;

/// How long one try to reach the front end takes.
pub const PROBE_TIME: Millis = 250;

/// How long a tap holds a button down.
pub const TAP: Millis = 300;

/// How the brick's clock relates to ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockMode {
    /// Waiting takes no time, and every run is the same.
    Instant,
    /// A second on the brick is a second.
    Real,
}
