//! The cells of a world, and the rules that read them: standing, moving and reaching.

use std::ops::RangeInclusive;

use crate::value::Direction;
use crate::world::{Cell, Grid, Point, Slope, Spot, WorldError};

/// The heights, relative to a robot's, at which it reaches stacks.
pub(crate) const STACK_REACH: RangeInclusive<i32> = 0..=3;
/// The same for unfinished parts. One lower, so that a robot can extend the floor it stands on.
pub(crate) const PART_REACH: RangeInclusive<i32> = -1..=3;

/// A box of cells. Fill one, then make a [`World`](crate::World) of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub(crate) grid: Grid,
    pub(super) cells: Vec<Cell>,
}

impl Terrain {
    /// An empty box with that many cells along x, y and z.
    pub fn new(size: [u64; 3]) -> Result<Self, WorldError> {
        let grid = Grid::new(size)?;
        let mut cells = table(&grid)?;
        let mut border_start = 0;
        for row in grid.rows() {
            cells[border_start..row.start as usize].fill(Cell::Ground);
            border_start = row.end as usize;
        }
        cells[border_start..].fill(Cell::Ground);
        Ok(Self { grid, cells })
    }

    /// These cells, repeated that many times along x and y.
    pub(crate) fn repeated(self, times: [u32; 2]) -> Result<Self, WorldError> {
        if times == [1, 1] {
            return Ok(self);
        }
        let ([width, depth, height], [columns, rows]) = (self.size().map(u64::from), times.map(u64::from));
        let mut whole = Self::new([width * columns, depth * rows, height])?;
        let tile_rows: Vec<_> =
            self.grid.rows().map(|row| &self.cells[row.start as usize..row.end as usize]).collect();
        let repeats = tile_rows.chunks(depth as usize).flat_map(|layer| (0..rows).flat_map(move |_| layer));
        for (row, &tile_row) in whole.grid.rows().zip(repeats) {
            // Rows of air are left unwritten, and so take no memory.
            if tile_row.iter().any(|&cell| cell != Cell::Empty) {
                for copy in whole.cells[row.start as usize..row.end as usize].chunks_mut(tile_row.len()) {
                    copy.copy_from_slice(tile_row);
                }
            }
        }
        Ok(whole)
    }

    /// The number of cells along x, y and z.
    pub fn size(&self) -> [u32; 3] {
        self.grid.size
    }

    /// What a cell holds, or `None` outside the box.
    pub fn get(&self, point: Point) -> Option<Cell> {
        self.grid.spot(point).map(|spot| self.at(spot))
    }

    /// Replaces what a cell holds.
    pub fn set(&mut self, point: Point, cell: Cell) -> Result<(), WorldError> {
        let spot = self.place_for(point, cell)?;
        self.cells[spot.index()] = cell;
        Ok(())
    }

    /// Every cell that is not empty, ordered by `(z, y, x)`.
    pub fn contents(&self) -> impl Iterator<Item = (Point, Cell)> {
        self.filled().map(|(spot, cell)| (self.grid.point(spot), cell))
    }

    /// Whether a robot could stand at this point.
    pub fn is_standing_cell(&self, point: Point) -> bool {
        self.grid.spot(point).is_some_and(|spot| self.is_standing(spot))
    }

    pub(super) fn place_for(&self, point: Point, cell: Cell) -> Result<Spot, WorldError> {
        if !cell.is_possible() {
            return Err(WorldError::ImpossibleUnits(point));
        }
        self.grid.spot(point).ok_or(WorldError::Outside(point))
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = (Spot, Cell)> {
        self.grid
            .rows()
            .flat_map(|row| (row.start..).map(Spot).zip(&self.cells[row.start as usize..row.end as usize]))
            .filter(|(_, cell)| !matches!(cell, Cell::Empty))
            .map(|(spot, &cell)| (spot, cell))
    }

    /// Everything outside the box counts as ground: not passable, and firm under the lowest layer.
    #[inline]
    pub(crate) fn at(&self, spot: Spot) -> Cell {
        self.cells.get(spot.index()).copied().unwrap_or(Cell::Ground)
    }

    #[inline]
    pub(crate) fn is_standing(&self, spot: Spot) -> bool {
        self.at(spot).is_passable() && self.at(self.grid.above(spot, -1)).bears_robots()
    }

    /// The move from a standing cell.
    #[inline]
    pub(super) fn slope(&self, from: Spot, direction: Direction) -> Slope {
        let next = self.grid.beside(from, direction);
        if self.is_standing(next) {
            Slope::Level
        } else if self.is_standing(self.grid.above(next, 1))
            && self.at(self.grid.above(from, 1)).is_passable()
        {
            Slope::Up
        } else if self.is_standing(self.grid.above(next, -1)) && self.at(next).is_passable() {
            Slope::Down
        } else {
            Slope::Blocked
        }
    }

    /// The highest stack in reach of a robot that looks into `ahead`.
    #[inline]
    pub(crate) fn facing_stack(&self, ahead: Spot) -> Option<Spot> {
        STACK_REACH
            .rev()
            .map(|rise| self.grid.above(ahead, rise))
            .find(|&spot| self.at(spot).stack().is_some())
    }

    /// The lowest unfinished part in reach of a robot that looks into `ahead`.
    #[inline]
    pub(crate) fn facing_part(&self, ahead: Spot) -> Option<Spot> {
        PART_REACH.map(|rise| self.grid.above(ahead, rise)).find(|&spot| self.at(spot).unfinished().is_some())
    }

    /// The cell that `check` names, robots aside: the lowest stack or part in reach, else `ahead`.
    pub(super) fn checked(&self, ahead: Spot) -> Spot {
        let stack = STACK_REACH
            .map(|rise| self.grid.above(ahead, rise))
            .find(|&spot| self.at(spot).stack().is_some());
        stack.into_iter().chain(self.facing_part(ahead)).min().unwrap_or(ahead)
    }
}

/// A zeroed entry for each spot. The system backs only the pages that get written.
pub(crate) fn table<T: bytemuck::Zeroable>(grid: &Grid) -> Result<Vec<T>, WorldError> {
    bytemuck::try_zeroed_vec(grid.spot_count()).map_err(|()| WorldError::OutOfMemory)
}
