//! A robot's latest best walk, kept so that its next search need not start from nothing.
//!
//! A robot that is stopped asks for the same goal again, from the same cell or from a few sidesteps away.
//! The rest of a best walk is a best walk, so a new one that meets the kept one goes on as that did.

use std::sync::Arc;

use prefetch_index::prefetch_index;

use crate::navigation::goal::GoalKey;
use crate::navigation::hierarchy::DistanceMap;
use crate::world::{CellIndex, Grid, Move, World};

/// Most walks fit in this many bytes, and an allocator gives out no fewer.
const MIN_CAPACITY: usize = 24;

/// On the border, and so in no walk.
const NO_CELL: CellIndex = CellIndex(0);

#[derive(Debug)]
pub(crate) struct Walk {
    /// The last one first, so that a robot pops them.
    moves: Vec<Move>,
    start: CellIndex,
    end: CellIndex,
    /// What it was the best walk to, and the navigator's version when that was last known to hold.
    pub(super) goal: Option<GoalKey>,
    pub(super) checked_at: u64,
    /// The map of the robot's latest hierarchical search. It is no newer than the walk.
    pub(super) map: Option<Arc<DistanceMap>>,
}

impl Default for Walk {
    fn default() -> Self {
        Self { moves: Vec::new(), start: NO_CELL, end: NO_CELL, goal: None, checked_at: u64::MAX, map: None }
    }
}

impl Clone for Walk {
    /// The copy belongs with another navigator, for which nothing has been checked.
    fn clone(&self) -> Self {
        Self { moves: self.moves.clone(), start: self.start, end: self.end, ..Self::default() }
    }
}

impl Walk {
    #[inline]
    pub fn start(&self) -> CellIndex {
        self.start
    }

    #[inline]
    pub fn end(&self) -> CellIndex {
        self.end
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The moves, first one first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().rev().copied()
    }

    /// Whether each of its moves can still be made.
    pub(super) fn is_passable(&self, world: &World) -> bool {
        let follow = |cell, step: Move| {
            (world.tables.move_from(cell, step.direction()) == step).then(|| world.grid().after(cell, step))
        };
        self.moves().try_fold(self.start, follow).is_some()
    }

    /// That of an empty walk is blocked.
    #[inline(always)]
    pub fn first_move(&self) -> Move {
        self.moves.last().copied().unwrap_or(Move::BLOCKED)
    }

    #[inline(always)]
    pub fn prefetch_first_move(&self) {
        prefetch_index(&self.moves, self.len().wrapping_sub(1));
    }

    /// Drops the first move, if it is what has led to `cell`. It takes no branch.
    #[inline(always)]
    pub fn advance_if(&mut self, has_followed: bool, cell: CellIndex) {
        self.moves.truncate(self.len() - usize::from(has_followed));
        self.start = std::hint::select_unpredictable(has_followed, cell, self.start);
    }

    /// Follows the walk, for a search that may join it. Nothing joins one that is no longer the best.
    #[inline]
    pub(super) fn cursor(&self, is_best: bool) -> WalkCursor {
        if is_best {
            WalkCursor { cell: self.start, left: self.len(), length: self.len() }
        } else {
            WalkCursor { cell: NO_CELL, left: 0, length: 0 }
        }
    }

    /// Replaces all but the last `kept` moves by `first_moves`, which lead from `start` to `reached`.
    pub(super) fn splice(&mut self, start: CellIndex, first_moves: &[Move], reached: CellIndex, kept: usize) {
        self.resize(kept + first_moves.len());
        self.moves[kept..].copy_from_slice(first_moves);
        self.moves[kept..].reverse();
        self.set_ends(start, reached, kept);
    }

    /// Becomes the walk of `length` moves from `start` that always takes `closer`: the first move from a cell
    /// that leaves a given number of moves to go. With true distances behind that, it is the best walk.
    ///
    /// Gives the number of moves that it has written before it has joined the old walk, if that `is_best`.
    /// Where `closer` has no answer it gives up, and is then no walk at all.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        grid: &Grid,
        (start, length): (CellIndex, usize),
        is_best: bool,
        mut closer: impl FnMut(CellIndex, usize) -> Option<(Move, CellIndex)>,
    ) -> Option<usize> {
        let mut old = self.cursor(is_best);
        old.cell_at(length, self, grid);
        self.resize(length);
        let (mut cell, mut left) = (start, length);
        while left > 0 && (cell, left) != (old.cell, old.left) {
            left -= 1;
            if old.left > left {
                old.left = left;
                old.cell = grid.after(old.cell, self.moves[left]);
            }
            let Some(next) = closer(cell, left) else {
                *self = Self::default();
                return None;
            };
            (self.moves[left], cell) = next;
        }
        self.set_ends(start, cell, left);
        Some(length - left)
    }

    #[inline]
    fn resize(&mut self, length: usize) {
        if length > self.moves.capacity() {
            self.moves.reserve(length.max(MIN_CAPACITY) - self.len());
        }
        self.moves.resize(length, Move::BLOCKED);
    }

    #[inline]
    fn set_ends(&mut self, start: CellIndex, reached: CellIndex, kept: usize) {
        self.start = start;
        if kept == 0 {
            self.end = reached;
        }
    }
}

/// A place on a kept walk.
pub(super) struct WalkCursor {
    cell: CellIndex,
    /// The moves from there to the end.
    left: usize,
    length: usize,
}

impl WalkCursor {
    /// The cell of the walk that is `left` moves from its end.
    #[inline(always)]
    pub fn cell_at(&mut self, left: usize, walk: &Walk, grid: &Grid) -> Option<CellIndex> {
        while self.left > left {
            self.left -= 1;
            self.cell = grid.after(self.cell, walk.moves[self.left]);
        }
        while self.left < left.min(self.length) {
            self.cell = grid.before(self.cell, walk.moves[self.left]);
            self.left += 1;
        }
        (self.left == left).then_some(self.cell)
    }
}
