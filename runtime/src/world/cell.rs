//! What one cell of the world holds.

use bytemuck::Zeroable;
use serde::{Deserialize, Serialize};

use crate::value::{CellKind, Marker, Material, Part};

/// The content of a cell. Robots are not content: they stand in passable cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Zeroable)]
#[repr(u8)]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty = 0,
    /// Solid ground.
    Ground,
    /// A marker, which robots walk through.
    Marker(Marker),
    /// One or more units of a material.
    Stack(Material, u16),
    /// A part that has no units yet.
    Order(Part),
    /// A part that has some of its units. It is made of the first one's material.
    Construction(Part, Material, u8),
    /// A finished part.
    Built(Part, Material),
}

impl Cell {
    /// Whether robots can be in it.
    #[inline]
    pub const fn is_passable(self) -> bool {
        matches!(self, Self::Empty | Self::Marker(_))
    }

    /// Whether robots can stand on top of it.
    #[inline]
    pub const fn bears_robots(self) -> bool {
        matches!(self, Self::Ground | Self::Built(Part::Floor | Part::Stair, _))
    }

    /// Whether robots can drop units on top of it.
    pub const fn bears_stacks(self) -> bool {
        matches!(self, Self::Ground | Self::Built(Part::Floor, _))
    }

    /// The material, if it is a stack.
    #[inline]
    pub const fn stack(self) -> Option<Material> {
        if let Self::Stack(material, _) = self { Some(material) } else { None }
    }

    /// The kind of part, if it is an unfinished one.
    #[inline]
    pub const fn unfinished(self) -> Option<Part> {
        if let Self::Order(part) | Self::Construction(part, ..) = self { Some(part) } else { None }
    }

    /// Whether robots reach it from other heights too.
    #[inline]
    pub(crate) const fn is_reachable(self) -> bool {
        self.stack().is_some() || self.unfinished().is_some()
    }

    /// The marker, if it is one.
    #[inline]
    pub const fn marker(self) -> Option<Marker> {
        if let Self::Marker(marker) = self { Some(marker) } else { None }
    }

    /// What `check` calls it.
    #[inline]
    pub const fn kind(self) -> CellKind {
        match self {
            Self::Empty => CellKind::Empty,
            Self::Ground => CellKind::Solid,
            Self::Marker(_) => CellKind::Marker,
            Self::Stack(..) => CellKind::Material,
            Self::Order(_) => CellKind::Order,
            Self::Construction(..) => CellKind::Construction,
            Self::Built(Part::Pillar, _) => CellKind::BuiltPillar,
            Self::Built(Part::Floor, _) => CellKind::BuiltFloor,
            Self::Built(Part::Wall, _) => CellKind::BuiltWall,
            Self::Built(Part::Stair, _) => CellKind::BuiltStair,
        }
    }

    /// Whether its number of units is one that the rules can lead to.
    pub const fn is_possible(self) -> bool {
        match self {
            Self::Stack(_, units) => units > 0,
            Self::Construction(part, _, units) => units > 0 && units < part.units(),
            _ => true,
        }
    }
}
