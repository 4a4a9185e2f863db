//! Changing a world, or one band of it.

use std::hint::select_unpredictable;
use std::ops::Range;

use prefetch_index::prefetch_index;

use crate::value::{Material, Part};
use crate::world::terrain::Columns;
use crate::world::totals::CellTotals;
use crate::world::{Achievement, Cell, CellIndex, CellTables, Change, Grid};

/// How far from a cell a change of it reads and writes the tables, in columns.
pub(crate) const CHANGE_RADIUS: u32 = 2;

/// What the changes to a world add up to. It has cache lines of its own, since each band has one.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Ledger {
    pub(super) totals: CellTotals,
    pub achievement: Achievement,
    /// The changes since searches last took note, oldest first.
    pub changes: Vec<Change>,
}

impl Ledger {
    /// Takes over what another has counted from zero.
    pub(super) fn absorb(&mut self, other: &mut Self) {
        self.totals.add(std::mem::take(&mut other.totals));
        self.achievement.add_all(std::mem::take(&mut other.achievement));
        self.changes.append(&mut other.changes);
    }
}

/// The means to change some rows of a world. Whoever has them keeps to those rows.
pub(crate) struct WorldPart<'a> {
    pub grid: &'a Grid,
    pub tables: &'a CellTables,
    /// The feet of its columns.
    pub feet: Range<u32>,
    pub(super) cells: &'a mut [Cell],
    pub(super) ledger: &'a mut Ledger,
}

impl WorldPart<'_> {
    #[inline]
    pub fn at(&self, cell_index: CellIndex) -> Cell {
        Columns::new(self.grid, self.feet.start, self.cells).at(cell_index)
    }

    /// Starts to fetch a cell, if it `is_needed`. It takes no branch.
    #[inline(always)]
    pub fn prefetch_cell_if(&self, is_needed: bool, cell_index: CellIndex) {
        let place = Columns::new(self.grid, self.feet.start, self.cells).place_of(cell_index);
        prefetch_index(&*self.cells, select_unpredictable(is_needed, place, 0));
    }

    /// Whether a unit can be dropped on what lies under a cell.
    pub fn bears_stacks_at(&self, cell_index: CellIndex) -> bool {
        Columns::new(self.grid, self.feet.start, self.cells).column_view(cell_index).at(-1).bears_stacks()
    }

    /// Finishes a part, which earns its reward.
    pub fn build(&mut self, cell_index: CellIndex, part: Part, material: Material) {
        self.set(cell_index, Cell::Built(part, material));
        self.ledger.achievement.add(part, material);
    }

    /// Changes a cell, and all that is derived from it.
    pub fn set(&mut self, cell_index: CellIndex, cell: Cell) {
        let place = Columns::new(self.grid, self.feet.start, self.cells).place_of(cell_index);
        let old = std::mem::replace(&mut self.cells[place], cell);
        if old.stack().is_some() && old.stack() == cell.stack() {
            // Nothing is derived from the number of its units.
            return;
        }
        let Ledger { totals, changes, .. } = self.ledger;
        totals.count(cell_index, old, -1);
        totals.count(cell_index, cell, 1);
        if old.marker() != cell.marker() {
            changes.push(Change::Marker);
        }
        let columns = Columns::new(self.grid, self.feet.start, self.cells);
        self.tables.refresh(columns, cell_index, old, &mut |change| {
            totals.count_walkable(change);
            changes.push(change);
        });
    }
}
