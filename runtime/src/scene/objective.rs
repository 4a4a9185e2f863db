//! How long a run may take, and what it is expected to reach.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::robot::RobotId;
use crate::scene::{Fill, Preset};
use crate::simulation::Simulation;
use crate::world::Point;

/// The tick limit of a scenario that states none.
pub const DEFAULT_TICK_LIMIT: u64 = 100_000;

/// What a scenario says about a run of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    /// The most ticks that it takes.
    pub tick_limit: Option<u64>,
    /// What must hold when it ends.
    pub checks: Vec<Check>,
}

/// One expectation about the end of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    /// A total is within bounds.
    Total(Measure, Bounds),
    /// Cells hold something.
    Cells(Fill),
    /// A robot stands in a cell.
    Position(RobotId, Point),
    /// A robot holds a value.
    Value(RobotId, Preset),
    /// A line is in a robot's log.
    Printed(RobotId, String),
}

/// A number that sums up a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    /// Ticks run.
    Ticks,
    /// Finished parts.
    Built,
    /// Orders and constructions.
    Unfinished,
    /// What finished parts have earned.
    Funds,
    /// Robots that have not run `end`.
    Awake,
    /// Errors recorded.
    Errors,
    /// Robot-ticks in which the budget ran out.
    Overruns,
}

impl Measure {
    /// Every measure.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its key in a scenario.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Its present value.
    pub fn of(self, simulation: &Simulation) -> u64 {
        match self {
            Self::Ticks => simulation.tick(),
            Self::Built => simulation.world().built_parts(),
            Self::Unfinished => simulation.world().unfinished_parts(),
            Self::Funds => simulation.world().funds(),
            Self::Awake => simulation.awake_robots() as u64,
            Self::Errors => simulation.totals().errors,
            Self::Overruns => simulation.totals().overruns,
        }
    }
}

/// The numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The least.
    pub min: u64,
    /// The greatest.
    pub max: u64,
}
