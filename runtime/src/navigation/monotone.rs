//! Monotone walks: those that never turn away from their goal.
//!
//! A move changes the distance in columns to the goal by exactly one. So if some walk gets closer with
//! every move, the shortest walks are just those that do. Depth-first search through them, in the order
//! north, east, south, west, meets the best one first. It needs no cache, and on open ground it looks
//! at no cell beside the walk.

use rustc_hash::FxHashSet;

use crate::navigation::goal::PointQuery;
use crate::navigation::{Route, set_length};
use crate::world::{CellIndex, Move, World};

/// The search gives up after this many dead ends for each column between the robot and its goal.
const DEAD_ENDS_PER_COLUMN: usize = 3;

#[derive(Default)]
pub(super) struct MonotoneSearch {
    /// The moves so far, the first one first.
    path: Vec<Move>,
    /// The cells from which no monotone walk goes on.
    dead_ends: FxHashSet<CellIndex>,
}

impl MonotoneSearch {
    /// Gives the end of the best walk and makes `route` that walk, if it is monotone and easy to find.
    pub fn best_walk(
        &mut self,
        world: &World,
        query: &PointQuery,
        route: &mut Route,
        work: &mut u64,
    ) -> Option<CellIndex> {
        let end = self.depth_first(world, query);
        *work += (self.path.len() + 2 * self.dead_ends.len()) as u64;
        if end.is_some() {
            set_length(route, self.path.len());
            route.copy_from_slice(&self.path);
            route.reverse();
        }
        self.path.clear();
        self.dead_ends.clear();
        end
    }

    fn depth_first(&mut self, world: &World, query: &PointQuery) -> Option<CellIndex> {
        let PointQuery { start, goal_column, .. } = *query;
        let grid = world.grid();
        let length = start.distance(goal_column).checked_sub(query.goal_offset())? as usize;
        // The moves still to make in each direction.
        let mut left = start.ways_towards(goal_column);
        let mut cell = query.from;
        loop {
            while self.path.len() < length
                && let Some((step, next)) = self.first_way_on(world, cell, &left)
            {
                left[step.direction() as usize] -= 1;
                self.path.push(step);
                cell = next;
            }
            if self.path.len() == length && query.goal.accepts(world, cell) {
                return Some(cell);
            } else if self.dead_ends.len() > DEAD_ENDS_PER_COLUMN * length {
                return None;
            }
            self.dead_ends.insert(cell);
            let step = self.path.pop()?;
            left[step.direction() as usize] += 1;
            cell = cell.offset(-grid.offset(step));
        }
    }

    #[inline]
    fn first_way_on(&self, world: &World, cell: CellIndex, left: &[i32; 4]) -> Option<(Move, CellIndex)> {
        world.first_move(cell, |step, next| {
            left[step.direction() as usize] > 0 && !self.dead_ends.contains(&next)
        })
    }
}
