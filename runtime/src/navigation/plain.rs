//! The reference searches: one breadth-first search, or one scan, for each query.

use crate::navigation::{Goal, Walk};
use crate::value::{Direction, Marker};
use crate::world::{CellIndex, Move, World};

const UNSEEN: u8 = 0;
const START: u8 = u8::MAX;

/// The working memory of breadth-first search.
#[derive(Default)]
pub(super) struct BreadthFirstSearch {
    /// For each cell, the move that reached it. All are `UNSEEN` between searches.
    arrivals: Vec<u8>,
    queue: Vec<CellIndex>,
    path: Vec<Move>,
}

impl BreadthFirstSearch {
    /// Makes `walk` the best walk to `goal`, and gives its end. A failure leaves it alone.
    pub fn best_walk(
        &mut self,
        world: &World,
        from: CellIndex,
        goal: Goal,
        walk: &mut Walk,
    ) -> Option<CellIndex> {
        if self.arrivals.is_empty() {
            self.arrivals = vec![UNSEEN; world.grid().cell_count()];
        }
        let end = self.flood(world, from, goal);
        if let Some(end) = end {
            self.path.clear();
            let mut cell = end;
            while cell != from {
                let step = Move(self.arrivals[cell.index()]);
                self.path.push(step);
                cell = world.grid().before(cell, step);
            }
            self.path.reverse();
            walk.splice(from, &self.path, end, 0);
        }
        for cell in &self.queue {
            self.arrivals[cell.index()] = UNSEEN;
        }
        end
    }

    /// The number of cells that the last search reached.
    pub fn reached(&self) -> usize {
        self.queue.len()
    }

    fn flood(&mut self, world: &World, from: CellIndex, goal: Goal) -> Option<CellIndex> {
        self.queue.clear();
        self.queue.push(from);
        self.arrivals[from.index()] = START;
        let mut head = 0;
        while let Some(&cell) = self.queue.get(head) {
            if goal.accepts(world, cell) {
                return Some(cell);
            }
            for &direction in Direction::ALL {
                // A blocked move leads back to `cell`, which is seen.
                let step = world.tables.move_from(cell, direction);
                let next = world.grid().after(cell, step);
                if self.arrivals[next.index()] == UNSEEN {
                    self.arrivals[next.index()] = step.0;
                    self.queue.push(next);
                }
            }
            head += 1;
        }
        None
    }
}

/// The marker of a kind, or of any, at the least Manhattan distance. Ties go to the lowest index.
pub(super) fn nearest_marker(world: &World, from: CellIndex, kind: Option<Marker>) -> Option<CellIndex> {
    let origin = world.grid().point(from);
    world.markers_of(kind).min_by_key(|&cell| world.grid().point(cell).distance(origin))
}
