//! The flat indices that stand for coordinates, and the moves between them.

use std::ops::Range;

use crate::value::Direction;
use crate::world::{Divisor, Point, WorldError};

/// The most cells that a world may have, counting a border one cell wide around each layer.
pub const MAX_CELLS: u64 = 1 << 28;

/// [`Direction::ALL`] as an array, so that loops over it are unrolled.
pub(super) const WAYS: [Direction; 4] =
    [Direction::North, Direction::East, Direction::South, Direction::West];

/// Something for each direction. Unlike `map` on an array, it is always inlined.
#[inline(always)]
pub(super) fn each_way<T>(mut value: impl FnMut(Direction) -> T) -> [T; 4] {
    [value(WAYS[0]), value(WAYS[1]), value(WAYS[2]), value(WAYS[3])]
}

/// The cells of one `x` and `y`. Every move leads to a neighbouring column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ColumnPosition {
    pub x: i32,
    pub y: i32,
}

impl ColumnPosition {
    /// No walk between two columns has fewer moves.
    #[inline]
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The neighbouring column in each direction.
    #[inline]
    pub const fn around(self) -> [Self; 4] {
        let Self { x, y } = self;
        [Self { x, y: y + 1 }, Self { x: x + 1, y }, Self { x, y: y - 1 }, Self { x: x - 1, y }]
    }
}

impl Point {
    #[inline]
    pub(crate) const fn column(self) -> ColumnPosition {
        ColumnPosition { x: self.x, y: self.y }
    }
}

/// The index of a cell in the world's tables. They are ordered by `(z, y, x)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct CellIndex(pub(crate) u32);

impl CellIndex {
    /// Its place in a table of [`Grid::cell_count`] entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Wraps below the world, so that such an index is past the tables like one above it.
    #[inline]
    pub(crate) const fn offset(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }
}

/// How a move changes a robot's height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slope {
    Blocked,
    Level,
    Up,
    Down,
}

/// A direction and a slope, as `direction << 2 | slope`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move(pub u8);

impl Move {
    /// Stands for no move.
    pub const BLOCKED: Self = Self::new(Direction::North, Slope::Blocked);

    #[inline]
    pub const fn new(direction: Direction, slope: Slope) -> Self {
        Self((direction as u8) << 2 | slope as u8)
    }

    /// The move in a direction, out of a cell's entry in the table of moves.
    #[inline]
    pub const fn in_entry(moves: u8, direction: Direction) -> Self {
        let direction = direction as u8;
        Self(direction << 2 | moves >> (2 * direction) & 3)
    }

    #[inline]
    pub const fn direction(self) -> Direction {
        Direction::from_quarters(self.0 >> 2)
    }

    #[inline]
    pub const fn is_blocked(self) -> bool {
        self.0 & 3 == Slope::Blocked as u8
    }

    #[inline]
    pub const fn is_level(self) -> bool {
        self.0 & 3 == Slope::Level as u8
    }

    /// Where it leads from a point, unless it is blocked.
    #[inline]
    pub const fn apply(self, Point { x, y, z }: Point) -> Point {
        let ColumnPosition { x, y } = ColumnPosition { x, y }.around()[self.direction() as usize];
        let rise = (self.0 & 3 == Slope::Up as u8) as i32 - (self.0 & 3 == Slope::Down as u8) as i32;
        Point { x, y, z: z + rise }
    }
}

/// The shape of a world. Each layer has a border, so every cell has four neighbours in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) size: [u32; 3],
    /// The stride of `y`.
    pub(crate) row: Divisor,
    /// The stride of `z`.
    pub(crate) layer: Divisor,
    /// What each [`Move`] adds to a cell index: nothing, if it is blocked.
    offsets: [i32; 16],
}

impl Grid {
    pub(crate) fn new(size: [u64; 3]) -> Result<Self, WorldError> {
        let [x, y, z] = size;
        if size.contains(&0) {
            return Err(WorldError::NoCells);
        }
        if x.saturating_add(2).saturating_mul(y.saturating_add(2)).saturating_mul(z) > MAX_CELLS {
            return Err(WorldError::TooLarge(size));
        }
        let (row, layer) = (x as i32 + 2, (x as i32 + 2) * (y as i32 + 2));
        let mut offsets = [0; 16];
        for (&direction, ahead) in Direction::ALL.iter().zip([row, 1, -row, -1]) {
            for (slope, rise) in [(Slope::Level, 0), (Slope::Up, layer), (Slope::Down, -layer)] {
                offsets[usize::from(Move::new(direction, slope).0)] = ahead + rise;
            }
        }
        let [row, layer] = [row, layer].map(|stride| Divisor::new(stride as u32));
        Ok(Self { size: size.map(|length| length as u32), row, layer, offsets })
    }

    /// The number of cells, the border included: the length of a table with an entry for each.
    pub fn cell_count(&self) -> usize {
        self.layer.value as usize * self.size[2] as usize
    }

    /// The index of a point inside the box.
    #[inline]
    pub fn cell_index(&self, point: Point) -> Option<CellIndex> {
        let [x, y, z] = [point.x, point.y, point.z].map(i32::cast_unsigned);
        (x < self.size[0] && y < self.size[1] && z < self.size[2])
            .then(|| CellIndex(z * self.layer.value + (y + 1) * self.row.value + x + 1))
    }

    /// The coordinates of a cell.
    #[inline]
    pub fn point(&self, cell_index: CellIndex) -> Point {
        let (z, foot) = self.layer.divide(cell_index.0);
        let (y, x) = self.row.divide(foot);
        Point { x: x as i32 - 1, y: y as i32 - 1, z: z as i32 }
    }

    /// The index of the lowest cell of a cell's column.
    #[inline(always)]
    pub(crate) fn foot(&self, cell_index: CellIndex) -> u32 {
        self.layer.divide(cell_index.0).1
    }

    #[inline]
    pub(crate) fn column(&self, cell_index: CellIndex) -> ColumnPosition {
        self.point(cell_index).column()
    }

    /// The indices of each row of the box's lowest layer.
    pub(crate) fn ground_rows(&self) -> impl Iterator<Item = Range<u32>> + use<> {
        let Self { size: [width, depth, _], row, .. } = *self;
        (1..depth + 1).map(move |y| y * row.value + 1).map(move |first| first..first + width)
    }

    #[inline]
    pub(crate) fn offset(&self, step: Move) -> i32 {
        self.offsets[usize::from(step.0 % 16)]
    }

    /// Where a move leads.
    #[inline]
    pub(crate) fn after(&self, cell_index: CellIndex, step: Move) -> CellIndex {
        cell_index.offset(self.offset(step))
    }

    /// Where a move has come from.
    #[inline]
    pub(crate) fn before(&self, cell_index: CellIndex, step: Move) -> CellIndex {
        cell_index.offset(-self.offset(step))
    }

    /// The neighbouring cell at the same height.
    #[inline]
    pub fn beside(&self, cell_index: CellIndex, direction: Direction) -> CellIndex {
        self.after(cell_index, Move::new(direction, Slope::Level))
    }

    /// The cell some layers higher, or lower for a negative count.
    #[inline]
    pub fn above(&self, cell_index: CellIndex, layers: i32) -> CellIndex {
        cell_index.offset(layers * self.layer.value as i32)
    }
}
