//! Boxes of cells.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::world::{Cell, Point};

/// A box of cells, or a lattice in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    /// The lowest corner.
    pub at: Point,
    /// The far corner, included.
    pub to: Point,
    /// The stride along x, y and z.
    pub every: [NonZeroU32; 3],
}

impl Region {
    /// One cell.
    pub const fn point(at: Point) -> Self {
        Self::between(at, at)
    }

    /// Every cell from one corner to the other.
    pub const fn between(at: Point, to: Point) -> Self {
        Self { at, to, every: [NonZeroU32::MIN; 3] }
    }

    /// The number of its cells along x, y and z.
    pub fn counts(&self) -> [u64; 3] {
        [0, 1, 2].map(|axis| self.along(axis).size_hint().0 as u64)
    }

    /// The number of its cells.
    pub fn cell_count(&self) -> u64 {
        self.counts().into_iter().fold(1, u64::saturating_mul)
    }

    /// Its cells, with x fastest, then y, then z.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.along(2).flat_map(move |z| {
            self.along(1).flat_map(move |y| self.along(0).map(move |x| Point::new(x, y, z)))
        })
    }

    fn along(self, axis: usize) -> impl Iterator<Item = i32> {
        let (at, to) = (<[i32; 3]>::from(self.at), <[i32; 3]>::from(self.to));
        (at[axis]..=to[axis]).step_by(self.every[axis].get() as usize)
    }
}

impl Default for Region {
    fn default() -> Self {
        Self::point(Point::default())
    }
}

/// Cells that hold the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fill {
    /// Where they are.
    pub region: Region,
    /// What each holds.
    pub cell: Cell,
}
