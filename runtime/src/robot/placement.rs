//! Where a robot is and what it carries, as plain data.

use serde::{Deserialize, Serialize};

use crate::value::{Direction, Material, Part};
use crate::world::Point;

/// The most units that a robot carries.
pub const MAX_LOAD: u8 = 8;

/// What a scenario says about a robot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// The cell that it stands in.
    pub position: Point,
    /// The way that it faces.
    pub direction: Direction,
    /// Its `assigned_mat`.
    pub material: Option<Material>,
    /// Its `assigned_part`.
    pub part: Option<Part>,
}

/// Units of one material in a robot's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Load {
    /// What they are.
    pub material: Material,
    /// From 1 to 8.
    pub units: u8,
}

impl Load {
    /// The low value of the material, so 0 for none, and the units.
    #[inline]
    pub(crate) fn pack(load: Option<Self>) -> [u8; 2] {
        load.map_or([0, 0], |load| [load.material as u8, load.units])
    }

    #[inline]
    pub(crate) fn unpack([material, units]: [u8; 2]) -> Option<Self> {
        Material::from_repr(material).map(|material| Self { material, units })
    }
}
