//! The block world: its cells, the tables derived from them, and its running totals.

mod achievement;
mod audit;
mod bands;
mod byte_table;
mod cell;
mod change;
mod column_view;
mod divisor;
mod error;
mod grid;
mod part;
mod point;
mod refresh;
mod tables;
mod terrain;
mod totals;

pub use achievement::Achievement;
pub use audit::{DerivedData, StaleEntry};
pub(crate) use bands::Bands;
use byte_table::ByteTable;
pub use cell::Cell;
pub(crate) use change::Change;
pub use column_view::{PART_REACH, STACK_REACH};
pub use divisor::Divisor;
pub use error::WorldError;
pub use grid::{CellIndex, Grid, MAX_CELLS};
pub(crate) use grid::{ColumnPosition, Move, Slope};
use grid::{WAYS, each_way};
pub(crate) use part::{CHANGE_RADIUS, Ledger, WorldPart};
pub use point::Point;
pub(crate) use tables::{ALL_LEVEL, CellTables, Sight};
pub use tables::{SensorTable, TargetKinds};
pub use terrain::Terrain;
use totals::CellTotals;

use std::sync::Arc;

use crate::value::Marker;

/// The cells that robots build in, with the funds earned so far.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) terrain: Terrain,
    pub(crate) tables: CellTables,
    pub(crate) ledger: Ledger,
    /// For each entry of the table of moves, what the move in each direction adds to a cell index.
    offsets: Arc<[[i32; 4]; 256]>,
}

impl World {
    /// A world with these cells, and no funds.
    pub fn new(terrain: Terrain) -> Result<Self, WorldError> {
        let (tables, totals) = derive(&terrain)?;
        let offset = |moves, way| terrain.grid.offset(Move::in_entry(moves as u8, way));
        let offsets = Arc::new(std::array::from_fn(|moves| each_way(|way| offset(moves, way))));
        Ok(Self { terrain, tables, offsets, ledger: Ledger { totals, ..Ledger::default() } })
    }

    /// The cells.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// What finished parts have earned.
    pub fn funds(&self) -> u64 {
        self.ledger.achievement.funds
    }

    /// What robots have built, scenery aside.
    pub fn achievement(&self) -> Achievement {
        self.ledger.achievement
    }

    /// The number of orders and constructions.
    pub fn unfinished_parts(&self) -> u64 {
        self.ledger.totals.unfinished
    }

    /// The number of finished parts, those that the world began with included.
    pub fn built_parts(&self) -> u64 {
        self.ledger.totals.built
    }

    /// Its shape, which turns points into cell indices and back.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.terrain.grid
    }

    /// Whether any stack or unfinished part of a wanted kind exists.
    pub fn has_any(&self, wanted: TargetKinds) -> bool {
        (0..)
            .zip(self.ledger.totals.findable)
            .any(|(bit, count)| count > 0 && wanted.overlaps(TargetKinds(1 << bit)))
    }

    /// The kinds of stack and part that a robot in this cell could face.
    #[inline(always)]
    pub fn findable_at(&self, cell_index: CellIndex) -> TargetKinds {
        TargetKinds(self.tables.goals.get(cell_index))
    }

    /// Whether a robot is in a cell.
    #[inline(always)]
    pub fn is_occupied(&self, cell_index: CellIndex) -> bool {
        self.tables.is_occupied(cell_index)
    }

    /// The number of cells from which there is a move.
    pub fn walkable_cells(&self) -> u64 {
        self.ledger.totals.walkable
    }

    /// Where a move in each direction leads: back to the cell, if it is blocked.
    #[inline(always)]
    pub fn neighbours(&self, cell_index: CellIndex) -> [CellIndex; 4] {
        let offsets = &self.offsets[usize::from(self.tables.moves.get(cell_index))];
        each_way(|way| cell_index.offset(offsets[way as usize]))
    }

    /// A bit for each direction in which a move leads from a robot's cell to a free one.
    #[inline(always)]
    pub(crate) fn free_ways(&self, cell_index: CellIndex) -> u8 {
        // A blocked move leads to the robot's own cell, which is occupied too.
        let around = self.neighbours(cell_index);
        let [north, east, south, west] =
            each_way(|way| u8::from(!self.is_occupied(around[way as usize])) << way as u8);
        north | east | south | west
    }

    pub(crate) fn marker_count(&self) -> usize {
        self.ledger.totals.markers.len()
    }

    /// The markers of a kind, or of any, lowest first.
    pub(crate) fn markers_of(&self, kind: Option<Marker>) -> impl Iterator<Item = CellIndex> {
        self.ledger
            .totals
            .markers
            .iter()
            .copied()
            .filter(move |&cell_index| kind.is_none() || self.terrain.at(cell_index).marker() == kind)
    }

    /// The move from a cell in each direction, with where it leads: back to the cell, if it is blocked.
    /// Moves are symmetric, so these are also the cells from which a move leads here.
    #[inline(always)]
    pub(crate) fn moves_from(&self, cell_index: CellIndex) -> [(Move, CellIndex); 4] {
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
        if self.tables.moves.get(cell_index) == ALL_LEVEL {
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
        self.whole().set(cell_index, cell);
        Ok(())
    }

    /// The means to change any of it.
    #[inline]
    pub(crate) fn whole(&mut self) -> WorldPart<'_> {
        let Self { terrain: Terrain { grid, cells }, tables, ledger, .. } = self;
        WorldPart { grid, tables, feet: 0..grid.layer.value, cells, ledger }
    }

    /// Lets `change` have a part for each band. It takes an empty ledger for each, and leaves them empty.
    pub(crate) fn in_parts(
        &mut self,
        bands: &Bands,
        ledgers: &mut [Ledger],
        change: impl FnOnce(Vec<WorldPart>),
    ) {
        let Self { terrain: Terrain { grid, cells }, tables, .. } = self;
        let (grid, tables, mut rest) = (&*grid, &*tables, &mut cells[..]);
        let parts = bands.feet(grid).zip(&mut *ledgers).map(|(feet, ledger)| {
            let cells = rest
                .split_off_mut(..feet.len() * grid.size[2] as usize)
                .expect("the bands cover the world once");
            WorldPart { grid, tables, feet, cells, ledger }
        });
        change(parts.collect());
        ledgers.iter_mut().for_each(|ledger| self.ledger.absorb(ledger));
    }
}

/// All that is derived from the cells.
fn derive(terrain: &Terrain) -> Result<(CellTables, CellTotals), WorldError> {
    let mut totals = CellTotals::of(terrain);
    Ok((CellTables::new(terrain, &mut |change| totals.count_walkable(change))?, totals))
}
