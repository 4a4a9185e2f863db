//! Walks with few detours, by iterative deepening (IDA*). It needs no cache, and on open ground it looks at
//! no cell beside the walk.
//!
//! A move changes the distance in columns to the goal by exactly one. So a walk is as long as that distance,
//! and two moves longer for each move away from the goal. Depth-first search tries the walks with no such
//! detour, then those with one, and so on, in the order north, east, south, west. The first that arrives is
//! the best.

use crate::navigation::goal::PointQuery;
use crate::navigation::{GaveUp, Walk};
use crate::world::{CellIndex, ColumnPosition, Move, World};

/// The table of dead ends covers a square of columns with this side, and repeats beyond it.
const TABLE_SIDE: usize = 64;

#[derive(Default)]
pub(super) struct DeepeningSearch {
    /// The moves so far, the first one first.
    path: Vec<Move>,
    /// A newer entry may replace an older one, which only costs time.
    dead_ends: Vec<DeadEnd>,
    /// The number of the search under way.
    search: u64,
}

/// A cell from which a search has found the goal to be more than `left` moves away.
#[derive(Clone, Copy)]
struct DeadEnd {
    search: u64,
    cell: CellIndex,
    left: u32,
}

impl DeepeningSearch {
    /// Makes `walk` the best walk, unless that takes over `patience` dead ends. It may join the old walk,
    /// if that `is_best`.
    pub fn best_walk(
        &mut self,
        world: &World,
        query: &PointQuery,
        (walk, is_best): (&mut Walk, bool),
        mut patience: u32,
        work: &mut u64,
    ) -> Result<(), GaveUp> {
        self.search += 1;
        self.dead_ends.resize(TABLE_SIDE * TABLE_SIDE, DeadEnd { search: 0, cell: CellIndex(0), left: 0 });
        let (mut length, full_patience) = (query.fewest_moves(query.start.column()), patience);
        let reached = loop {
            self.path.clear();
            match self.depth_first(world, query, length, (walk, is_best), &mut patience) {
                None if patience > 0 => length += 2,
                reached => break reached,
            }
        };
        *work += self.path.len() as u64 + 2 * u64::from(full_patience - patience);
        walk.splice(query.from, &self.path, reached.ok_or(GaveUp)?, length as usize - self.path.len());
        Ok(())
    }

    /// Looks for a walk of `length` moves, where none is shorter. Gives the cell in which the path arrives,
    /// or joins the old walk.
    fn depth_first(
        &mut self,
        world: &World,
        query: &PointQuery,
        length: u32,
        (walk, is_best): (&Walk, bool),
        patience: &mut u32,
    ) -> Option<CellIndex> {
        let grid = world.grid();
        let mut old = walk.cursor(is_best);
        let (mut cell, mut column, mut left) = (query.from, query.start.column(), length);
        let mut previous = cell;
        loop {
            if old.cell_at(left as usize, walk, grid) == Some(cell) || left == 0 && query.accepts(grid, cell)
            {
                return Some(cell);
            }
            let around = column.around();
            let leads_on = |step: Move, next| {
                let column = around[step.direction() as usize];
                query.fewest_moves(column) < left
                    && next != previous
                    && !self.is_dead_end(next, column, left - 1)
            };
            if let Some((step, next)) = world.first_move(cell, leads_on) {
                self.path.push(step);
                (previous, cell, column, left) = (cell, next, around[step.direction() as usize], left - 1);
                continue;
            }
            *patience = patience.checked_sub(1)?;
            self.dead_ends[slot(column)] = DeadEnd { search: self.search, cell, left };
            let step = self.path.pop()?;
            (cell, column, left) = (previous, around[step.direction().turned(2) as usize], left + 1);
            previous = self.path.last().map_or(cell, |&step| grid.before(cell, step));
        }
    }

    #[inline(always)]
    fn is_dead_end(&self, cell: CellIndex, column: ColumnPosition, left: u32) -> bool {
        let entry = self.dead_ends[slot(column)];
        entry.search == self.search && entry.cell == cell && entry.left >= left
    }
}

#[inline(always)]
fn slot(ColumnPosition { x, y }: ColumnPosition) -> usize {
    y as usize % TABLE_SIDE * TABLE_SIDE + x as usize % TABLE_SIDE
}
