//! Walks with few detours, by iterative deepening (IDA*). It needs no cache, and on open ground it looks at
//! no cell beside the walk.
//!
//! A move changes the distance in columns to the goal by exactly one. So a walk is as long as that distance,
//! and two moves longer for each move away from the goal. Depth-first search tries the walks with no such
//! detour, then those with one, and so on, in the order north, east, south, west. The first that arrives is
//! the best.

use crate::navigation::goal::PointQuery;
use crate::navigation::{Effort, GaveUp, SearchEvent, Walk};
use crate::world::{CellIndex, Move, World};

/// The table of dead ends has 2 to this power entries, so that it stays in the L1 cache.
const TABLE_BITS: u32 = 9;

pub(super) struct DeepeningSearch {
    /// The moves so far, the first one first.
    path: Vec<Move>,
    /// A newer entry may replace an older one, which only costs time.
    dead_ends: Box<[DeadEnd; 1 << TABLE_BITS]>,
    /// The number of the search under way, and of the last one that has met a dead end.
    search: u64,
    dead_end_in: u64,
}

/// A cell from which a search has found the goal to be more than `left` moves away.
#[derive(Clone, Copy)]
struct DeadEnd {
    search: u64,
    cell: CellIndex,
    left: u32,
}

impl Default for DeepeningSearch {
    fn default() -> Self {
        let blank = DeadEnd { search: 0, cell: CellIndex(0), left: 0 };
        Self { path: Vec::new(), dead_ends: Box::new([blank; _]), search: 0, dead_end_in: 0 }
    }
}

impl DeepeningSearch {
    /// Makes `walk` the best walk, unless that takes over `patience` dead ends. It may join the old walk,
    /// if that `is_best`. No walk from a cell to the goal may be shorter than its `lower_bound`.
    #[inline(never)]
    pub fn best_walk(
        &mut self,
        world: &World,
        query: &PointQuery,
        lower_bound: impl Fn(CellIndex) -> u32 + Copy,
        (walk, is_best): (&mut Walk, bool),
        mut patience: u32,
        effort: &mut Effort,
    ) -> Result<(), GaveUp> {
        self.search += 1;
        let (straight, full_patience) = (query.fewest_moves(query.start.column()), patience);
        let mut length = straight + lower_bound(query.from).saturating_sub(straight).next_multiple_of(2);
        let reached = loop {
            self.path.clear();
            match self.depth_first(world, query, (length, lower_bound), (walk, is_best), &mut patience) {
                None if patience > 0 => length += 2,
                reached => break reached,
            }
        };
        effort.work += 2 * self.path.len() as u64 + 4 * u64::from(full_patience - patience);
        walk.splice(query.from, &self.path, reached.ok_or(GaveUp)?, length as usize - self.path.len());
        effort.counts.note(SearchEvent::Deepening);
        Ok(())
    }

    /// Looks for a walk of `length` moves, where none is shorter. Gives the cell in which the path arrives,
    /// or joins the old walk.
    #[inline(always)]
    fn depth_first(
        &mut self,
        world: &World,
        query: &PointQuery,
        (length, lower_bound): (u32, impl Fn(CellIndex) -> u32),
        (walk, is_best): (&Walk, bool),
        patience: &mut u32,
    ) -> Option<CellIndex> {
        let (grid, Self { path, dead_ends, search, dead_end_in }) = (world.grid(), self);
        let goal = query.goal_point.column();
        let mut old = walk.cursor(is_best);
        let (mut cell, mut left) = (query.from, length);
        // From the cell to the goal's column.
        let (mut east, mut north) = (goal.x - query.start.x, goal.y - query.start.y);
        // The ways that are not to be tried from the cell, as bits.
        let mut closed = 0;
        loop {
            if old.cell_at(left as usize, walk, grid) == Some(cell) || left == 0 && query.accepts(grid, cell)
            {
                return Some(cell);
            }
            let may_stray =
                query.fewest_moves_for(east, north) + 2 <= left || east == 0 && north == 0 && left > 0;
            let towards = [north > 0, east > 0, north < 0, east < 0];
            let has_dead_ends = *dead_end_in == *search;
            let is_open = |next: CellIndex, left: u32| {
                lower_bound(next) < left
                    && !(has_dead_ends && dead_ends[slot(next)].rules_out(next, left - 1, *search))
            };
            let leads_on = |step: Move, next: CellIndex| {
                let way = step.direction() as usize;
                (may_stray || towards[way] && left > 0) && closed >> way & 1 == 0 && is_open(next, left)
            };
            let (way, count) = if let Some((step, next)) = world.first_move(cell, leads_on) {
                // With no detour to spare, the same move is the first to try for as long as the cells look the same.
                let (way, moves) = (step.direction() as usize, world.tables.moves.get(cell));
                let earlier = (0..way).filter(|&way| towards[way]).fold(0, |mask, way| mask | 3 << (2 * way));
                let ahead = if may_stray || moves & earlier != 0 {
                    1
                } else {
                    left.min([north, east][way % 2].unsigned_abs())
                };
                let (mask, offset, left_before) = (earlier | 3 << (2 * way), grid.offset(step), left);
                (cell, left, closed) = (next, left - 1, way_back(step));
                while left_before - left < ahead
                    && (world.tables.moves.get(cell) ^ moves) & mask == 0
                    && old.cell_at(left as usize, walk, grid) != Some(cell)
                    && is_open(cell.offset(offset), left)
                {
                    (cell, left) = (cell.offset(offset), left - 1);
                }
                path.extend(std::iter::repeat_n(step, (left_before - left) as usize));
                (step.direction(), (left_before - left) as i32)
            } else {
                *patience = patience.checked_sub(1)?;
                dead_ends[slot(cell)] = DeadEnd { search: *search, cell, left };
                *dead_end_in = *search;
                let step = path.pop()?;
                (cell, left) = (grid.before(cell, step), left + 1);
                closed = path.last().map_or(0, |&step| way_back(step)) | ((2 << step.direction() as u8) - 1);
                (step.direction(), -1)
            };
            east -= count * [0, 1, 0, -1][way as usize];
            north -= count * [1, 0, -1, 0][way as usize];
        }
    }
}

impl DeadEnd {
    #[inline(always)]
    fn rules_out(&self, cell: CellIndex, left: u32, search: u64) -> bool {
        self.search == search && self.cell == cell && self.left >= left
    }
}

/// No shortest walk undoes a move.
#[inline(always)]
fn way_back(step: Move) -> u8 {
    1 << step.direction().turned(2) as u8
}

#[inline(always)]
fn slot(cell: CellIndex) -> usize {
    (cell.0.wrapping_mul(0x9E37_79B1) >> (u32::BITS - TABLE_BITS)) as usize
}
