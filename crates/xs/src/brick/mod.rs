//! The simulated RCX: its clock, battery and devices, on a robot in an arena.

mod arena;
mod geometry;
mod hint;
mod infrared;
mod picture;
mod robot;
mod sensors;
mod sound;

use std::ops::Range;
use std::time::{Duration, Instant};
use std::{fmt, io};

use serde::Deserialize;

pub use self::arena::Arena;
use self::arena::Output;
pub use self::hint::Hint;
pub use self::infrared::LinkFailure;
use self::robot::Robot;
use self::sensors::SensorPort;
pub use self::sound::Note;
use self::sound::Speaker;

/// A time on the brick's clock, or a duration, in milliseconds.
pub type Millis = u64;

/// The unit of `sleep` and `time`.
pub const TENTH: Millis = 100;

const HOUR: Millis = 3_600_000;

/// The robot moves in steps of this length.
const STEP: Millis = 10;

/// The calls of a program's functions that take one step of time.
pub const CALLS_PER_STEP: u32 = 200;

/// How long one try to reach the front end takes.
pub const PROBE_TIME: Millis = 250;

/// How long a tap holds a button down.
pub const TAP: Millis = 300;

/// The characters on the display.
pub const COLUMNS: usize = 5;

const FULL_VOLTS: f64 = 9.0;
/// At this the outputs stop.
const FLAT_VOLTS: f64 = 5.0;

// Volts lost in an hour: by the brick alone, by a motor or a lamp at full power, and by a sensor that is on.
const IDLE_DRAIN: f64 = 0.0025;
const MOTOR_DRAIN: f64 = 0.6;
const LAMP_DRAIN: f64 = 0.15;
const SENSOR_DRAIN: f64 = 0.1;

/// Output port A, B or C, or the sensor port with the same number: 1, 2 or 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Port {
    A,
    B,
    C,
}

impl Port {
    const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    pub fn numbered(number: i32) -> Option<Self> {
        Self::ALL.get(usize::try_from(number - 1).ok()?).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The motor coasts to a stop.
    Off,
    Forward,
    Back,
    Brake,
}

impl Mode {
    pub fn from_low_bits(number: i32) -> Self {
        [Self::Off, Self::Forward, Self::Back, Self::Brake][(number & 3) as usize]
    }
}

/// What a program last asked of an output port.
#[derive(Clone, Copy)]
struct Drive {
    mode: Mode,
    speed: u8,
}

impl Drive {
    /// The share of the battery's voltage that the port passes on.
    fn duty(self) -> f64 {
        if matches!(self.mode, Mode::Forward | Mode::Back) { f64::from(self.speed) / 255.0 } else { 0.0 }
    }
}

/// How the brick's clock relates to ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Pace {
    /// Waiting takes no time, and every run is the same
    Instant,
    /// A second on the brick is a second
    Real,
}

pub struct Brick {
    /// From left to right.
    pub display: [u8; COLUMNS],
    arena: Arena,
    robot: Robot,
    drives: [Drive; 3],
    sensors: [SensorPort; 3],
    speaker: Speaker,
    volts: f64,
    /// When the Prgm button is down.
    presses: Vec<Range<Millis>>,
    now: Millis,
    stopwatch_start: Millis,
    /// When the clock read 0, if it keeps real time.
    started: Option<Instant>,
    dice: fastrand::Rng,
    /// Apart from `dice`, so that reading a sensor does not change what `random` gives.
    noise: fastrand::Rng,
    hints: Vec<Hint>,
    hints_taken: usize,
}

impl Brick {
    pub fn new(arena: Arena, pace: Pace, seed: u64, presses: Vec<Range<Millis>>) -> Self {
        let mut dice = fastrand::Rng::with_seed(seed);
        Self {
            display: [b' '; COLUMNS],
            robot: Robot::new(&arena),
            drives: [Drive { mode: Mode::Off, speed: u8::MAX }; 3],
            sensors: [SensorPort::default(); 3],
            speaker: Speaker::default(),
            volts: *arena.robot.battery,
            presses,
            now: 0,
            stopwatch_start: 0,
            started: (pace == Pace::Real).then(Instant::now),
            noise: dice.fork(),
            dice,
            hints: Vec::new(),
            hints_taken: 0,
            arena,
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn pace(&self) -> Pace {
        if self.started.is_some() { Pace::Real } else { Pace::Instant }
    }

    /// Lets the time pass that [`CALLS_PER_STEP`] calls take.
    pub fn compute(&mut self) {
        match self.pace() {
            Pace::Instant => self.advance_to(self.now + STEP),
            Pace::Real => self.catch_up(),
        }
    }

    pub fn wait(&mut self, duration: Millis) {
        let end = self.now + duration;
        if let Some(started) = self.started {
            std::thread::sleep(Duration::from_millis(end).saturating_sub(started.elapsed()));
        }
        self.advance_to(end);
    }

    /// Lets the time pass that has really passed, if the clock keeps real time.
    pub fn catch_up(&mut self) {
        if let Some(started) = self.started {
            self.advance_to(started.elapsed().as_millis() as Millis);
        }
    }

    fn advance_to(&mut self, time: Millis) {
        let mut steps = (time / STEP).saturating_sub(self.now / STEP);
        self.now = self.now.max(time);
        while steps > 0 {
            let drain = self.power_outputs();
            // Nothing changes for a robot at rest, so its steps can pass all at once.
            let taken = if self.robot.is_still() {
                steps
            } else {
                self.robot.step(&self.arena);
                1
            };
            self.volts =
                (self.volts - drain * (taken * STEP) as f64 / HOUR as f64).max(self.volts.min(FLAT_VOLTS));
            steps -= taken;
        }
    }

    /// Gives the motors their speeds, and adds up the volts that an hour like this would cost.
    fn power_outputs(&mut self) -> f64 {
        let supply = if self.volts > FLAT_VOLTS { self.volts / FULL_VOLTS } else { 0.0 };
        let mut drain = IDLE_DRAIN + SENSOR_DRAIN * self.powered_sensors() as f64;
        for (port, drive) in Port::ALL.into_iter().zip(self.drives) {
            let (polarity, full_drain) = match self.arena.output(port) {
                Output::Motor => (1.0, MOTOR_DRAIN),
                Output::ReversedMotor => (-1.0, MOTOR_DRAIN),
                Output::Lamp => (0.0, LAMP_DRAIN),
            };
            self.robot.drive(&self.arena, port, drive.mode, polarity * drive.duty() * supply);
            drain += full_drain * drive.duty();
        }
        drain
    }

    pub fn stopwatch(&self) -> Millis {
        self.now - self.stopwatch_start
    }

    pub fn reset_stopwatch(&mut self) {
        self.stopwatch_start = self.now;
    }

    /// From 0 to below `bound`, which is positive.
    pub fn random(&mut self, bound: i32) -> i32 {
        self.dice.i32(0..bound)
    }

    pub fn set_mode(&mut self, port: Port, mode: Mode) {
        self.drives[port as usize].mode = mode;
    }

    pub fn set_speed(&mut self, port: Port, speed: u8) {
        self.drives[port as usize].speed = speed;
    }

    pub fn play(&mut self, tune: &[Note]) {
        self.speaker.play(tune, self.now);
    }

    pub fn playing(&self) -> bool {
        self.speaker.is_playing(self.now)
    }

    pub fn tap_prgm(&mut self) {
        self.presses.retain(|press| press.end > self.now);
        self.presses.push(self.now..self.now + TAP);
    }

    pub fn pressed(&mut self) -> bool {
        let last_release = self.presses.iter().map(|press| press.end).max().unwrap_or(0);
        if self.is_long_past(last_release) {
            self.hint(Hint::NoPressDue);
        }
        self.presses.iter().any(|press| press.contains(&self.now))
    }

    /// Whether a program that still looks for a press is likely to wait for ever, unseen.
    fn is_long_past(&self, last_release: Millis) -> bool {
        self.pace() == Pace::Instant && self.now > last_release + HOUR
    }

    pub fn decivolts(&self) -> i32 {
        (self.volts * 10.0).round() as i32
    }

    pub fn change_battery(&mut self) {
        self.volts = FULL_VOLTS;
    }

    pub fn carry_to_start(&mut self) {
        self.robot.carry_to_start(&self.arena);
    }

    pub fn hint(&mut self, hint: Hint) {
        if !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    /// The next hint that has not been given yet.
    pub fn take_hint(&mut self) -> Option<Hint> {
        let hint = self.hints.get(self.hints_taken).copied()?;
        self.hints_taken += 1;
        Some(hint)
    }

    /// The arena and the path driven, as a PNG file.
    pub fn png(&self) -> io::Result<Vec<u8>> {
        picture::draw(&self.arena, &self.robot).encode_png().map_err(io::Error::other)
    }

    /// All that was played, as a WAV file.
    pub fn wav(&self) -> io::Result<Vec<u8>> {
        self.speaker.wav().map_err(io::Error::other)
    }
}

/// One line: the display, the outputs, the battery, the link and where the robot is.
impl fmt::Display for Brick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.display.map(|code| if matches!(code, b' '..=b'~') { char::from(code) } else { '?' });
        write!(f, "[{}]", String::from_iter(shown))?;
        for (port, Drive { mode, speed }) in Port::ALL.into_iter().zip(self.drives) {
            match (self.arena.output(port), mode) {
                (Output::Lamp, Mode::Forward | Mode::Back) => write!(f, " {port:?}:lit {speed}"),
                (Output::Lamp, _) | (_, Mode::Off) => write!(f, " {port:?}:off"),
                (_, Mode::Forward) => write!(f, " {port:?}:forward {speed}"),
                (_, Mode::Back) => write!(f, " {port:?}:back {speed}"),
                (_, Mode::Brake) => write!(f, " {port:?}:brake"),
            }?;
        }
        let (link, at) = (if self.linked() { "linked" } else { "no link" }, self.robot.at);
        let heading = (self.robot.heading.to_degrees().round() as i32).rem_euclid(360);
        write!(f, " | {:.1} V {link} | at {:.0},{:.0} {heading}°", self.volts, at.x, at.y)
    }
}
