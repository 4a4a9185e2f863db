//! The parts of a robot that ticks touch often.

use crate::navigation::Walk;
use crate::robot::{Load, Placement};
use crate::value::{Direction, GoResult, Material, Part};
use crate::world::{CellIndex, Move};

/// A robot's index in its world, from 0.
pub type RobotId = u32;

/// What nearly every tick touches. Generated code reads it, and writes `direction`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Body {
    /// The cell that the robot stands in.
    pub cell_index: CellIndex,
    /// The way that it faces.
    pub direction: Direction,
    /// Materials and parts are kept as their low values, so 0 is none.
    pub(crate) carrying: u8,
    pub(crate) units: u8,
    pub(crate) assigned_material: u8,
    pub(crate) assigned_part: u8,
    pub(crate) go_result: GoResult,
    /// The first move of [`NavState::walk`] if that is its route, and else a blocked one. It is here so that most
    /// actions need not look further.
    pub(crate) route: Move,
    /// Whether an overrun has been reported, so that later ones need not stop at an exact op.
    pub(crate) has_overrun: bool,
}

impl Body {
    pub(crate) fn new(cell_index: CellIndex, placement: &Placement) -> Self {
        let mut body = Self {
            cell_index,
            direction: placement.direction,
            carrying: 0,
            units: 0,
            assigned_material: 0,
            assigned_part: 0,
            go_result: GoResult::None,
            route: Move::BLOCKED,
            has_overrun: false,
        };
        body.assign(placement.material, placement.part);
        body
    }

    pub(crate) fn assign(&mut self, material: Option<Material>, part: Option<Part>) {
        self.assigned_material = material.map_or(0, |material| material as u8);
        self.assigned_part = part.map_or(0, |part| part as u8);
    }

    #[inline(always)]
    pub(crate) fn has_route(&self) -> bool {
        self.route != Move::BLOCKED
    }

    /// Its `assigned_mat`.
    pub fn assigned_material(&self) -> Option<Material> {
        Material::from_repr(self.assigned_material)
    }

    /// Its `assigned_part`.
    pub fn assigned_part(&self) -> Option<Part> {
        Part::from_repr(self.assigned_part)
    }

    /// What it carries.
    pub fn load(&self) -> Option<Load> {
        Load::unpack([self.carrying, self.units])
    }

    pub(crate) fn set_load(&mut self, load: Option<Load>) {
        [self.carrying, self.units] = Load::pack(load);
    }
}

/// Where a robot is heading. Generated code reads `target` and `destination`.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct NavState {
    pub target: CellIndex,
    pub destination: CellIndex,
    /// This and the next two are those of [`Navigation`](crate::Navigation).
    pub jams: u8,
    pub sidesteps: u8,
    pub way: Direction,
    /// What is left of the latest best walk. Unless it is the robot's route, it is only a cache.
    pub walk: Walk,
}

impl NavState {
    /// Stands for no target. It is on the border, so it is never one.
    pub const NOWHERE: CellIndex = CellIndex(0);

    pub fn has_target(&self) -> bool {
        self.target != Self::NOWHERE
    }
}

impl Default for NavState {
    fn default() -> Self {
        Self {
            target: Self::NOWHERE,
            destination: Self::NOWHERE,
            walk: Walk::default(),
            jams: 0,
            sidesteps: 0,
            way: Direction::North,
        }
    }
}

/// The physical robot, borrowed from its swarm.
pub(crate) struct RobotMut<'a> {
    pub id: RobotId,
    pub body: &'a mut Body,
    pub nav: &'a mut NavState,
}
