//! Running totals over the cells of a world.

use std::collections::BTreeSet;

use crate::world::{Cell, CellIndex, Change, TargetKinds, Terrain};

/// The counts wrap, so that those of a part of the world can start at zero and fall below it.
#[derive(Clone, Debug, Default)]
pub(super) struct CellTotals {
    pub markers: BTreeSet<CellIndex>,
    /// The stacks and unfinished parts of each kind, by its bit in [`TargetKinds`].
    pub findable: [u32; 8],
    pub unfinished: u64,
    pub built: u64,
    /// The cells that have a move.
    pub walkable: u64,
}

impl CellTotals {
    pub fn of(terrain: &Terrain) -> Self {
        let mut totals = Self::default();
        terrain.filled_by_columns().for_each(|(cell_index, cell)| totals.count(cell_index, cell, 1));
        totals
    }

    /// Adds what robots have done in a part of the world. They never touch a marker.
    pub fn add(&mut self, other: Self) {
        self.findable = std::array::from_fn(|kind| self.findable[kind].wrapping_add(other.findable[kind]));
        self.unfinished = self.unfinished.wrapping_add(other.unfinished);
        self.built = self.built.wrapping_add(other.built);
        self.walkable = self.walkable.wrapping_add(other.walkable);
    }

    #[inline]
    pub fn count_walkable(&mut self, change: Change) {
        if let Change::Moves { had_any, has_any, .. } = change {
            self.walkable = self.walkable.wrapping_add_signed(i64::from(has_any) - i64::from(had_any));
        }
    }

    /// Adds a cell to the totals, or takes it out of them.
    #[inline]
    pub fn count(&mut self, cell_index: CellIndex, cell: Cell, sign: i64) {
        if let Some(kind) =
            cell.stack().map(TargetKinds::material).or(cell.unfinished().map(TargetKinds::part))
        {
            let count = &mut self.findable[kind.0.trailing_zeros() as usize];
            *count = count.wrapping_add_signed(sign as i32);
        }
        match cell {
            Cell::Marker(_) if sign > 0 => {
                self.markers.insert(cell_index);
            }
            Cell::Marker(_) => {
                self.markers.remove(&cell_index);
            }
            Cell::Order(_) | Cell::Construction(..) => {
                self.unfinished = self.unfinished.wrapping_add_signed(sign)
            }
            Cell::Built(..) => self.built = self.built.wrapping_add_signed(sign),
            Cell::Empty | Cell::Ground | Cell::Stack(..) => {}
        }
    }
}
