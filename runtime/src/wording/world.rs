//! Cells, and what can be wrong with a world or a scene.

use std::fmt::{self, Display, Formatter};

use crate::scene::{Bounds, MAX_FILLED_CELLS, SceneError};
use crate::simulation::MAX_ROBOTS;
use crate::world::{Cell, MAX_CELLS, StaleEntry, WorldError};

impl Display for Cell {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => write!(f, "nothing"),
            Self::Ground => write!(f, "ground"),
            Self::Marker(marker) => write!(f, "a {} marker", marker.word()),
            Self::Stack(material, units) => write!(f, "a {} stack of {units}", material.word()),
            Self::Order(part) => write!(f, "an order for a {}", part.word()),
            Self::Construction(part, ..) => write!(f, "a half-built {}", part.word()),
            Self::Built(part, material) => write!(f, "a built {} {}", material.word(), part.word()),
        }
    }
}

impl Display for Bounds {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self { min, max } if min == max => write!(f, "{min}"),
            Self { min, max: u64::MAX } => write!(f, "at least {min}"),
            Self { min: 0, max } => write!(f, "at most {max}"),
            Self { min, max } => write!(f, "from {min} to {max}"),
        }
    }
}

impl Display for WorldError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCells => write!(f, "a world needs at least one cell along x, y and z"),
            Self::TooLarge([x, y, z]) => {
                write!(f, "a world of {x} x {y} x {z} cells is over the limit of {MAX_CELLS} cells")
            }
            Self::OutOfMemory => write!(f, "there is not enough memory for a world of this size"),
            Self::Outside(point) => write!(f, "{point} is outside the world"),
            Self::ImpossibleUnits(point) => {
                write!(f, "the cell at {point} has an impossible number of units")
            }
            Self::NoFooting(point) => write!(f, "a robot cannot stand at {point}"),
            Self::Occupied(point) => write!(f, "another robot already stands at {point}"),
            Self::TooManyRobots => write!(f, "a world holds at most {MAX_ROBOTS} robots"),
        }
    }
}

impl Display for SceneError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(error) | Self::Whole(error) | Self::Fill(_, error) | Self::Team(_, error) => {
                write!(f, "{error}")
            }
            Self::Overfilled(_) => write!(
                f,
                "the boxes up to this one cover more than the limit of {MAX_FILLED_CELLS} cells in all"
            ),
        }
    }
}

impl Display for StaleEntry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.table)?;
        if let Some(cell) = self.cell {
            write!(f, " at {cell}")?;
        }
        match self.kept.zip(self.rebuilt) {
            Some((kept, rebuilt)) => write!(f, " holds {kept}, and a rebuild gives {rebuilt}"),
            None => write!(f, " is no longer the best walk"),
        }
    }
}
