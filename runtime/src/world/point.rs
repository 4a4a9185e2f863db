//! The coordinates of a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The coordinates of a cell. `z` is height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Point {
    /// Eastwards.
    pub x: i32,
    /// Northwards.
    pub y: i32,
    /// Upwards.
    pub z: i32,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The Manhattan distance to another point of the same world.
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y) + self.z.abs_diff(other.z)
    }
}

impl From<[i32; 3]> for Point {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for [i32; 3] {
    fn from(point: Point) -> Self {
        [point.x, point.y, point.z]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}
