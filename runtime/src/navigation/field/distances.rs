//! The distance from every cell to the nearest one that faces something wanted.
//!
//! The shortest walks from a cell are those on which the distance falls with every move. Taking the
//! first such direction each time therefore gives the best walk.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16};

use prefetch_index::prefetch_index;

use crate::navigation::{GaveUp, Walk};
use crate::world::{CellIndex, TargetKinds, World};

/// The nearness of an acceptable cell. It is one less for each move away, and 0 where no walk leads,
/// so the system need not back the pages that nobody can stand in.
pub(super) const AT_GOAL: u16 = u16::MAX;

pub(in crate::navigation) struct DistanceField {
    pub(super) wanted: TargetKinds,
    /// Threads repair different bands of it, so the entries need no ordering.
    pub(super) nearness: Vec<AtomicU16>,
    /// Whether some walk has been too long to count, so that 0 no longer proves that there is none.
    pub(super) has_overflowed: AtomicBool,
}

impl DistanceField {
    /// A field in which no walk leads anywhere.
    pub(super) fn blank(world: &World, wanted: TargetKinds) -> Self {
        Self {
            wanted,
            nearness: bytemuck::zeroed_vec(world.grid().cell_count()),
            has_overflowed: AtomicBool::new(false),
        }
    }

    /// No walk from a cell to an acceptable one has fewer moves.
    #[inline(always)]
    pub fn distance(&self, cell: CellIndex) -> u32 {
        u32::from(AT_GOAL - self.nearness[cell.index()].load(Relaxed))
    }

    /// Starts to fetch what the first two moves from a cell will read. Each row is another cache line, and in
    /// a large world they would be waited for one by one.
    #[inline(always)]
    pub(super) fn prefetch_around(&self, world: &World, cell: CellIndex) {
        let row = world.grid().row.value as i32;
        for rows in -2..3 {
            prefetch_index(&self.nearness, cell.offset(rows * row).index());
        }
        for rows in -1..2 {
            world.tables.moves.prefetch(cell.offset(rows * row));
        }
    }

    /// Makes `walk` the best walk, as [`Walk::descend`] does, unless there is none.
    #[inline]
    pub fn best_walk(
        &self,
        world: &World,
        from: CellIndex,
        (walk, is_best): (&mut Walk, bool),
    ) -> Result<Option<usize>, GaveUp> {
        let nearness = |cell: CellIndex| self.nearness[cell.index()].load(Relaxed);
        self.prefetch_around(world, from);
        for rows in -1..2 {
            // Many walks end at once, and their target is looked up next.
            world.tables.prefetch_facing(from.offset(rows * world.grid().row.value as i32));
        }
        let length = match nearness(from) {
            0 if self.has_overflowed.load(Relaxed) => return Err(GaveUp),
            0 => return Ok(None),
            nearness => usize::from(AT_GOAL - nearness),
        };
        Ok(walk.descend(world.grid(), (from, length), is_best, |cell, left| {
            world.first_move(cell, |_, next| nearness(next) == AT_GOAL - left as u16)
        }))
    }
}
