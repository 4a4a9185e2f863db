//! The robot's body: a disc on two wheels, with what its sensors can tell of the arena.

use std::f64::consts::PI;

use super::arena::{Arena, BumperSide, SensorConfig};
use super::clock::STEP;
use super::geometry::{FloorPoint, segments};
use super::port::{MotorMode, Port};

const STEP_SECONDS: f64 = STEP as f64 / 1000.0;

/// The share of its speed that a motor keeps from one step to the next once it is off.
const COASTING: f64 = 0.92;

/// A wall this close to the body presses a bumper, in centimetres.
const BUMPER_TRAVEL: f64 = 0.5;

/// The width of the patch of floor that a light sensor averages, in centimetres.
const LIGHT_SPOT: f64 = 1.5;

const COUNTS_PER_TURN: f64 = 16.0;

/// A longer path is thinned out.
const PATH_LIMIT: usize = 100_000;

pub struct RobotBody {
    pub at: FloorPoint,
    /// In radians, anticlockwise from the x axis.
    pub heading: f64,
    /// How fast each motor would roll a wheel, in centimetres a second.
    speeds: [f64; 3],
    /// How far each motor has rolled one, in centimetres.
    rolled: [f64; 3],
    walls: Vec<[FloorPoint; 2]>,
    /// The places passed. A new stretch starts when the robot is carried.
    pub path: Vec<Vec<FloorPoint>>,
    path_spacing: f64,
}

impl RobotBody {
    pub fn new(arena: &Arena) -> Self {
        let mut robot = Self {
            at: FloorPoint::default(),
            heading: 0.0,
            speeds: [0.0; 3],
            rolled: [0.0; 3],
            walls: arena.walls().collect(),
            path: Vec::new(),
            path_spacing: 0.5,
        };
        robot.carry_to_start(arena);
        robot
    }

    pub fn carry_to_start(&mut self, arena: &Arena) {
        self.at = arena.start();
        self.heading = arena.robot.heading.to_radians();
        self.path.push(vec![self.at]);
    }

    pub fn is_still(&self) -> bool {
        self.speeds == [0.0; 3]
    }

    /// Sets a motor's speed for the next step. `power` is the share of its top speed that it gets.
    pub fn drive(&mut self, arena: &Arena, port: Port, mode: MotorMode, power: f64) {
        let speed = &mut self.speeds[port as usize];
        *speed = match mode {
            MotorMode::Forward => power * *arena.robot.top_speed,
            MotorMode::Back => -power * *arena.robot.top_speed,
            MotorMode::Off if speed.abs() > 0.1 => *speed * COASTING,
            MotorMode::Off | MotorMode::Brake => 0.0,
        };
    }

    /// Moves for one step. Against a wall the wheels slip, and the robot can only turn.
    pub fn step(&mut self, arena: &Arena) {
        let ways = self.speeds.map(|speed| speed * STEP_SECONDS);
        self.rolled.iter_mut().zip(ways).for_each(|(rolled, way)| *rolled += way);
        let (left, right) = (ways[Port::A as usize], ways[Port::C as usize]);
        let turn = (right - left) / *arena.robot.wheel_base;
        let way = FloorPoint { x: (left + right) / 2.0, y: 0.0 }.turned(self.heading + turn / 2.0);
        self.heading = (self.heading + turn) % (2.0 * PI);
        // A fast robot takes a part of its last step, so that it stops near enough to press a bumper.
        let is_clear =
            |next: &FloorPoint| self.walls.iter().all(|&wall| next.distance_to(wall) >= *arena.robot.radius);
        if let Some(next) = [1.0, 0.2].map(|share| self.at + way * share).into_iter().find(is_clear) {
            self.at = next;
            self.extend_path();
        }
    }

    fn extend_path(&mut self) {
        let stretch = self.path.last_mut().expect("the path starts where the robot does");
        if stretch.last().is_some_and(|last| last.distance(self.at) >= self.path_spacing) {
            stretch.push(self.at);
        }
        if stretch.len() > PATH_LIMIT {
            *stretch = stretch.iter().copied().step_by(2).collect();
            self.path_spacing *= 2.0;
        }
    }

    /// Whether a wall presses the bumper on that side. The left and right ones overlap in front.
    pub fn touches(&self, arena: &Arena, side: BumperSide) -> bool {
        let contacts = self.walls.iter().map(|&wall| self.at.nearest_on(wall));
        contacts.filter(|contact| contact.distance(self.at) <= *arena.robot.radius + BUMPER_TRAVEL).any(
            |contact| {
                let bearing = (contact - self.at).turned(-self.heading).bearing();
                match side {
                    BumperSide::Front => bearing.abs() <= 90.0,
                    BumperSide::Left => (-10.0..=90.0).contains(&bearing),
                    BumperSide::Right => (-90.0..=10.0).contains(&bearing),
                    BumperSide::Back => bearing.abs() > 90.0,
                }
            },
        )
    }

    /// The brightness of the floor under a light sensor. Later lines are painted over earlier ones.
    pub fn brightness(&self, arena: &Arena, sensor: &SensorConfig) -> f64 {
        let spot = self.at + FloorPoint { x: *sensor.ahead, y: *sensor.left }.turned(self.heading);
        arena.lines.iter().fold(*arena.floor, |under, line| {
            let distances = segments(&line.points, line.closed).map(|segment| spot.distance_to(segment));
            let inside = *line.width / 2.0 - distances.fold(f64::INFINITY, f64::min);
            let covered = (inside / LIGHT_SPOT + 0.5).clamp(0.0, (*line.width / LIGHT_SPOT).min(1.0));
            under + (*line.brightness - under) * covered
        })
    }

    pub fn temperature(&self, arena: &Arena) -> f64 {
        arena.heaters.iter().fold(*arena.temperature, |around, heater| {
            let nearness = (1.0 - self.at.distance(heater.at.point()) / *heater.radius).max(0.0);
            around + (*heater.temperature - around) * nearness
        })
    }

    /// The sixteenths of a turn that a motor has made in all.
    pub fn counts(&self, arena: &Arena, motor: Port) -> f64 {
        self.rolled[motor as usize] / (PI * *arena.robot.wheel_diameter) * COUNTS_PER_TURN
    }
}
