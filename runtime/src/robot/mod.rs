//! One robot: what it is, senses, seeks and does. Both engines use these rules.
//!
//! A robot's data is split by how often it is touched, so that a swarm's hot part is small.

mod actions;
mod record;
mod seeking;
mod senses;
mod state;
mod walking;

pub use actions::{Failure, Outcome};
pub(crate) use record::Record;
pub use record::RuntimeError;
pub(crate) use seeking::Quarry;
pub use state::{Load, Machine, Navigation, Placement, RobotState, Target};

use crate::navigation::Route;
use crate::value::{Direction, GoResult, Material, Part};
use crate::world::Spot;

/// A robot's index in its world, from 0.
pub type RobotId = u32;

/// The most units that a robot carries.
pub const MAX_LOAD: u8 = 8;

/// What nearly every tick touches. Generated code reads it, and writes `direction`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Body {
    pub spot: Spot,
    pub direction: Direction,
    /// Materials and parts are kept as their low values, so 0 is none.
    pub carrying: u8,
    pub units: u8,
    pub assigned_material: u8,
    pub assigned_part: u8,
    pub go_result: GoResult,
    pub route: RouteUse,
    /// Whether an overrun has been reported, so that the place of later ones does not matter.
    pub has_overrun: bool,
}

impl Body {
    pub fn new(spot: Spot, placement: &Placement) -> Self {
        let mut body = Self {
            spot,
            direction: placement.direction,
            carrying: 0,
            units: 0,
            assigned_material: 0,
            assigned_part: 0,
            go_result: GoResult::None,
            route: RouteUse::Stale,
            has_overrun: false,
        };
        body.assign(placement.material, placement.part);
        body
    }

    pub fn assign(&mut self, material: Option<Material>, part: Option<Part>) {
        self.assigned_material = material.map_or(0, |material| material as u8);
        self.assigned_part = part.map_or(0, |part| part as u8);
    }

    pub fn load(&self) -> Option<Load> {
        Material::from_repr(self.carrying).map(|material| Load { material, units: self.units })
    }

    pub fn set_load(&mut self, load: Option<Load>) {
        (self.carrying, self.units) = load.map_or((0, 0), |load| (load.material as u8, load.units));
    }
}

/// What the moves in [`Course::route`] mean. It is in the body so that `step` can drop a route cheaply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum RouteUse {
    /// Nothing: the robot holds no route.
    Stale,
    /// The robot holds no route, but its search left the best walk there for `go` to take.
    Offered,
    /// They are the robot's route.
    Held,
}

/// Where a robot is heading. Generated code reads `target` and `destination`.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Course {
    pub target: Spot,
    pub destination: Spot,
    pub route: Route,
    /// The world's `moves_version` when the route was offered.
    pub offered_at: u64,
    pub jams: u8,
    pub sidesteps: u8,
    pub way: Direction,
}

impl Course {
    /// Stands for no target. It is on the border, so it is never one.
    pub const NOWHERE: Spot = Spot(0);

    pub fn has_target(&self) -> bool {
        self.target != Self::NOWHERE
    }
}

impl Default for Course {
    fn default() -> Self {
        Self {
            target: Self::NOWHERE,
            destination: Self::NOWHERE,
            route: Route::new(),
            offered_at: 0,
            jams: 0,
            sidesteps: 0,
            way: Direction::North,
        }
    }
}

/// The physical robot, borrowed from its swarm.
pub(crate) struct Robot<'a> {
    pub id: RobotId,
    pub body: &'a mut Body,
    pub course: &'a mut Course,
}
