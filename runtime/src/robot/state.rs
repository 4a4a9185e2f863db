//! A robot's whole state as plain data. It belongs to no engine: either gives it and resumes from it.

use serde::{Deserialize, Serialize};

use crate::program::Pc;
use crate::robot::{Body, Load, NavState, Placement, RuntimeError};
use crate::value::{Direction, GoResult};
use crate::world::{Grid, Point};

/// All that there is to know about a robot between two ticks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RobotState {
    /// Where it is, and what it is assigned to.
    pub placement: Placement,
    /// What it carries.
    pub load: Option<Load>,
    /// Where it is heading.
    pub navigation: Navigation,
    /// How far its script has come.
    pub script_state: ScriptState,
    /// The last printed lines, oldest first.
    pub log: Vec<String>,
}

/// What a search has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The cell to work on.
    pub cell: Point,
    /// The cell to stand in.
    pub destination: Point,
}

/// The part of a robot's state that starting again clears.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Navigation {
    /// The target, if it has one.
    pub target: Option<Target>,
    /// How its last `go` ended.
    pub go_result: GoResult,
    /// The cells of its route, next first.
    pub route: Vec<Point>,
    /// How often robots have stopped it since it last arrived, up to 8.
    pub jams: u8,
    /// How many times it will still give way.
    pub sidesteps: u8,
    /// Where it first tries to give way.
    pub way: Direction,
}

/// The state of a robot's script.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ScriptState {
    /// The next op to run.
    pub pc: Pc,
    /// Whether it has run `end`.
    pub asleep: bool,
    /// The variables, by their index in the program.
    pub variables: Vec<i32>,
    /// All 64 places of `mem`.
    pub mem: Vec<i32>,
    /// The op that each open call returns to, oldest first.
    pub calls: Vec<Pc>,
    /// The numbers of a statement that the budget cut.
    pub numbers: Vec<i32>,
    /// The texts of a `print` that the budget cut.
    pub texts: Vec<String>,
    /// How many errors it has recorded.
    pub errors: u64,
    /// The newest of them.
    pub last_error: Option<RuntimeError>,
    /// In how many ticks it ran out of budget.
    pub overruns: u64,
}

impl Placement {
    pub(crate) fn of(body: &Body, grid: &Grid) -> Self {
        Self {
            position: grid.point(body.cell_index),
            direction: body.direction,
            material: body.assigned_material(),
            part: body.assigned_part(),
        }
    }
}

impl Target {
    #[inline]
    pub(crate) fn of(nav: &NavState, grid: &Grid) -> Option<Self> {
        if !nav.has_target() {
            return None;
        }
        Some(Self { cell: grid.point(nav.target), destination: grid.point(nav.destination) })
    }
}

impl Navigation {
    pub(crate) fn of(body: &Body, nav: &NavState, grid: &Grid) -> Self {
        let target = Target::of(nav, grid);
        let moves = nav.walk.moves().take_while(|_| body.has_route());
        let route = moves.scan(body.cell_index, |cell_index, step| {
            *cell_index = grid.after(*cell_index, step);
            Some(grid.point(*cell_index))
        });
        let &NavState { jams, sidesteps, way, .. } = nav;
        Self { target, go_result: body.go_result, route: route.collect(), jams, sidesteps, way }
    }
}
