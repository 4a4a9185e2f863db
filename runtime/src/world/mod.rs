//! The block world: its cells, the tables derived from them, and its running totals.

mod achievement;
mod audit;
mod cell;
mod change;
mod column_view;
mod error;
mod grid;
mod point;
mod refresh;
mod tables;
mod terrain;
mod totals;

pub use achievement::Achievement;
pub use audit::{DerivedData, StaleEntry};
pub use cell::Cell;
pub(crate) use change::Change;
pub use column_view::{PART_REACH, STACK_REACH};
pub use error::WorldError;
pub use grid::{CellIndex, Grid, MAX_CELLS};
pub(crate) use grid::{ColumnPosition, Move, Slope};
use grid::{WAYS, each_way};
pub use point::Point;
pub(crate) use tables::{CellTables, Links};
pub use tables::{SensorTable, TargetKinds};
pub use terrain::Terrain;
use totals::CellTotals;

use crate::value::Marker;

/// The cells that robots build in, with the funds earned so far.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) terrain: Terrain,
    pub(crate) tables: CellTables,
    totals: CellTotals,
    /// The changes since searches last took note, oldest first.
    pub(crate) changes: Vec<Change>,
    pub(crate) achievement: Achievement,
}

impl World {
    /// A world with these cells, and no funds.
    pub fn new(terrain: Terrain) -> Result<Self, WorldError> {
        let tables = CellTables::new(&terrain)?;
        let totals = CellTotals::of(&terrain);
        Ok(Self { terrain, tables, totals, changes: Vec::new(), achievement: Achievement::default() })
    }

    /// The cells.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// What finished parts have earned.
    pub fn funds(&self) -> u64 {
        self.achievement.funds
    }

    /// What robots have built, scenery aside.
    pub fn achievement(&self) -> Achievement {
        self.achievement
    }

    /// The number of orders and constructions.
    pub fn unfinished_parts(&self) -> u64 {
        self.totals.unfinished
    }

    /// The number of finished parts, those that the world began with included.
    pub fn built_parts(&self) -> u64 {
        self.totals.built
    }

    /// Its shape, which turns points into cell indices and back.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    /// Whether any stack or unfinished part of a wanted kind exists.
    pub fn has_any(&self, wanted: TargetKinds) -> bool {
        (0..)
            .zip(self.totals.findable)
            .any(|(bit, count)| count > 0 && wanted.overlaps(TargetKinds(1 << bit)))
    }

    /// The kinds of stack and part that a robot in this cell could face.
    pub fn findable_at(&self, cell_index: CellIndex) -> TargetKinds {
        self.tables.links(cell_index).goals
    }

    /// Whether a robot is in a cell.
    pub fn is_occupied(&self, cell_index: CellIndex) -> bool {
        self.tables.is_occupied(cell_index)
    }

    /// The number of cells from which there is a move.
    pub fn walkable_cells(&self) -> u64 {
        self.tables.walkable
    }

    /// Where a move in each direction leads: back to the cell, if it is blocked.
    pub fn neighbours(&self, cell_index: CellIndex) -> [CellIndex; 4] {
        self.moves_from(cell_index).map(|(_, next)| next)
    }

    pub(crate) fn marker_count(&self) -> usize {
        self.totals.markers.len()
    }

    /// The markers of a kind, or of any, lowest first.
    pub(crate) fn markers_of(&self, kind: Option<Marker>) -> impl Iterator<Item = CellIndex> {
        self.totals
            .markers
            .iter()
            .copied()
            .filter(move |&cell_index| kind.is_none() || self.terrain.at(cell_index).marker() == kind)
    }

    /// The move from a cell in each direction, with where it leads: back to the cell, if it is blocked.
    /// Moves are symmetric, so these are also the cells from which a move leads here.
    #[inline(always)]
    pub(crate) fn moves_from(&self, cell_index: CellIndex) -> [(Move, CellIndex); 4] {
        if self.tables.moves[cell_index.index()] == Links::ALL_LEVEL {
            return each_way(|way| (Move::new(way, Slope::Level), self.grid().beside(cell_index, way)));
        }
        each_way(|way| {
            let step = self.tables.move_from(cell_index, way);
            (step, self.grid().after(cell_index, step))
        })
    }

    /// The first move from a cell that passes a test, with where it leads.
    #[inline(always)]
    pub(crate) fn first_move(
        &self,
        cell_index: CellIndex,
        mut test: impl FnMut(Move, CellIndex) -> bool,
    ) -> Option<(Move, CellIndex)> {
        let grid = self.grid();
        // A branch lets the processor run ahead over open ground, without waiting for the table.
        if self.tables.moves[cell_index.index()] == Links::ALL_LEVEL {
            for way in WAYS {
                let (step, next) = (Move::new(way, Slope::Level), grid.beside(cell_index, way));
                if test(step, next) {
                    return Some((step, next));
                }
            }
            return None;
        }
        for way in WAYS {
            let step = self.tables.move_from(cell_index, way);
            if !step.is_blocked() && test(step, grid.after(cell_index, step)) {
                return Some((step, grid.after(cell_index, step)));
            }
        }
        None
    }

    /// Makes a move, unless it is blocked or a robot is there.
    #[inline]
    pub(crate) fn move_robot(&mut self, cell_index: &mut CellIndex, step: Move) -> bool {
        // A blocked move leads to the robot's own cell, which is occupied too.
        let next = self.grid().after(*cell_index, step);
        let is_moved = self.tables.move_occupant(*cell_index, next);
        if is_moved {
            *cell_index = next;
        }
        is_moved
    }

    /// Changes a cell from outside, unless a robot would lose its footing.
    pub(crate) fn edit(&mut self, point: Point, cell: Cell) -> Result<(), WorldError> {
        let cell_index = self.terrain.place_for(point, cell)?;
        let upper = Point { z: point.z + 1, ..point };
        for (point, fits) in [(point, cell.is_passable()), (upper, cell.bears_robots())] {
            if !fits
                && self.grid().cell_index(point).is_some_and(|cell_index| self.tables.is_occupied(cell_index))
            {
                return Err(WorldError::NoFooting(point));
            }
        }
        self.set(cell_index, cell);
        Ok(())
    }

    /// Changes a cell, and all that is derived from it.
    pub(crate) fn set(&mut self, cell_index: CellIndex, cell: Cell) {
        let old = std::mem::replace(self.terrain.at_mut(cell_index), cell);
        self.totals.count(cell_index, old, -1);
        self.totals.count(cell_index, cell, 1);
        if old.marker() != cell.marker() {
            self.changes.push(Change::Marker);
        }
        self.tables.refresh(&self.terrain, cell_index, old, &mut |change| self.changes.push(change));
    }
}
