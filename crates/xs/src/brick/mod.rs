//! The simulated RCX: its clock, battery and devices, on a robot in an arena.

mod arena;
mod clock;
mod geometry;
mod hint;
mod infrared;
mod picture;
mod port;
mod robot;
mod sensors;
mod sound;

use std::fmt;
use std::ops::Range;
use std::time::{Duration, Instant};

use self::arena::OutputDevice;
pub use self::arena::{Arena, ArenaError, ArenaValueError, SensorKind};
pub use self::clock::{CALLS_PER_STEP, ClockMode, Millis, PROBE_TIME, TAP, TENTH};
use self::clock::{HOUR, STEP};
pub use self::hint::BrickHint;
pub use self::infrared::LinkFailure;
pub use self::port::{MotorMode, Port};
use self::port::{OutputSetting, SensorPort};
use self::robot::RobotBody;
pub use self::sound::Note;
use self::sound::Speaker;
use crate::error::RecordingError;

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

pub struct Brick {
    /// From left to right.
    pub display: [u8; COLUMNS],
    arena: Arena,
    robot: RobotBody,
    outputs: [OutputSetting; 3],
    sensors: [SensorPort; 3],
    speaker: Speaker,
    volts: f64,
    /// When the Prgm button is down.
    presses: Vec<Range<Millis>>,
    now: Millis,
    stopwatch_start: Millis,
    /// When the clock read 0, if it keeps real time.
    started: Option<Instant>,
    random_numbers: fastrand::Rng,
    /// Apart from `random_numbers`, so that reading a sensor does not change what `random` gives.
    noise: fastrand::Rng,
    hints: Vec<BrickHint>,
    hints_taken: usize,
}

impl Brick {
    pub fn new(arena: Arena, clock: ClockMode, seed: u64, presses: Vec<Range<Millis>>) -> Self {
        let mut random_numbers = fastrand::Rng::with_seed(seed);
        Self {
            display: [b' '; COLUMNS],
            robot: RobotBody::new(&arena),
            outputs: [OutputSetting { mode: MotorMode::Off, speed: u8::MAX }; 3],
            sensors: [SensorPort::default(); 3],
            speaker: Speaker::default(),
            volts: *arena.robot.battery,
            presses,
            now: 0,
            stopwatch_start: 0,
            started: (clock == ClockMode::Real).then(Instant::now),
            noise: random_numbers.fork(),
            random_numbers,
            hints: Vec::new(),
            hints_taken: 0,
            arena,
        }
    }

    pub fn now(&self) -> Millis {
        self.now
    }

    pub fn clock(&self) -> ClockMode {
        if self.started.is_some() { ClockMode::Real } else { ClockMode::Instant }
    }

    /// Lets the time pass that [`CALLS_PER_STEP`] calls take.
    pub fn compute(&mut self) {
        match self.clock() {
            ClockMode::Instant => self.advance_to(self.now + STEP),
            ClockMode::Real => self.catch_up(),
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
        for (port, drive) in Port::ALL.into_iter().zip(self.outputs) {
            let (polarity, full_drain) = match self.arena.output(port) {
                OutputDevice::Motor => (1.0, MOTOR_DRAIN),
                OutputDevice::ReversedMotor => (-1.0, MOTOR_DRAIN),
                OutputDevice::Lamp => (0.0, LAMP_DRAIN),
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
        self.random_numbers.i32(0..bound)
    }

    pub fn set_mode(&mut self, port: Port, mode: MotorMode) {
        self.outputs[port as usize].mode = mode;
    }

    pub fn set_speed(&mut self, port: Port, speed: u8) {
        self.outputs[port as usize].speed = speed;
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
            self.hint(BrickHint::NoPressDue);
        }
        self.presses.iter().any(|press| press.contains(&self.now))
    }

    /// Whether a program that still looks for a press is likely to wait for ever, unseen.
    fn is_long_past(&self, last_release: Millis) -> bool {
        self.clock() == ClockMode::Instant && self.now > last_release + HOUR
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

    pub fn hint(&mut self, hint: BrickHint) {
        if !self.hints.contains(&hint) {
            self.hints.push(hint);
        }
    }

    /// The next hint that has not been given yet.
    pub fn take_hint(&mut self) -> Option<BrickHint> {
        let hint = self.hints.get(self.hints_taken).copied()?;
        self.hints_taken += 1;
        Some(hint)
    }

    /// The arena and the path driven, as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, RecordingError> {
        picture::draw(&self.arena, &self.robot).encode_png().map_err(RecordingError::Png)
    }

    /// All that was played, as a WAV file.
    pub fn wav(&self) -> Result<Vec<u8>, RecordingError> {
        self.speaker.wav().map_err(RecordingError::Wav)
    }
}

/// One line: the display, the outputs, the battery, the link and where the robot is.
impl fmt::Display for Brick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.display.map(|code| if matches!(code, b' '..=b'~') { char::from(code) } else { '?' });
        write!(f, "[{}]", String::from_iter(shown))?;
        for (port, OutputSetting { mode, speed }) in Port::ALL.into_iter().zip(self.outputs) {
            match (self.arena.output(port), mode) {
                (OutputDevice::Lamp, MotorMode::Forward | MotorMode::Back) => {
                    write!(f, " {port:?}:lit {speed}")
                }
                (OutputDevice::Lamp, _) | (_, MotorMode::Off) => write!(f, " {port:?}:off"),
                (_, MotorMode::Forward) => write!(f, " {port:?}:forward {speed}"),
                (_, MotorMode::Back) => write!(f, " {port:?}:back {speed}"),
                (_, MotorMode::Brake) => write!(f, " {port:?}:brake"),
            }?;
        }
        let link = if self.linked() { "linked" } else { "no link" };
        let at = self.robot.at;
        let heading = (self.robot.heading.to_degrees().round() as i32).rem_euclid(360);
        write!(f, " | {:.1} V {link} | at {:.0},{:.0} {heading}°", self.volts, at.x, at.y)
    }
}
