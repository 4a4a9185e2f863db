//! Short walks round an obstacle, by Hadlock's method: A* from the goal towards the robot.
//!
//! Call a move that leads away from the robot's column a detour. The length of a walk from the goal to a
//! cell follows from the number of its detours, so reaching all cells with none, then all with one, and so
//! on, gives each its true distance. No cell on a shortest walk to the robot takes more detours than the
//! robot's own. Once that round is over, taking the first direction in which the distance falls therefore
//! gives the best walk.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::navigation::goal::PointQuery;
use crate::navigation::{Attempt, GaveUp, Route, descend};
use crate::world::{CellIndex, ColumnPosition, World};

/// The search gives up after this many cells: about what a hierarchical search costs.
const MAX_CELLS: usize = 400;
/// The work of reaching one cell.
const CELL_COST: u64 = 2;

#[derive(Default)]
pub(super) struct DetourSearch {
    /// The distances of the cells entered. A table as large as the world would miss the cache each time.
    distances: FxHashMap<CellIndex, u16>,
    /// Cells to enter in this round and in the next, with their distances.
    round: Vec<(CellIndex, ColumnPosition, u16)>,
    next_round: Vec<(CellIndex, ColumnPosition, u16)>,
}

impl DetourSearch {
    /// Gives the end of the best walk to one of `ends`, and makes `route` that walk.
    pub fn best_walk(
        &mut self,
        world: &World,
        query: &PointQuery,
        ends: &[CellIndex],
        route: &mut Route,
        work: &mut u64,
    ) -> Attempt {
        let attempt = self.measure(world, query, ends).map(|()| self.walk(world, query.from, route));
        *work += CELL_COST * self.distances.len() as u64;
        self.distances.clear();
        self.round.clear();
        self.next_round.clear();
        attempt
    }

    fn measure(&mut self, world: &World, query: &PointQuery, ends: &[CellIndex]) -> Result<(), GaveUp> {
        // The ends are all as many moves from the goal's column, so each is one detour behind the nearest
        // at most.
        let nearest = query.start.distance(query.goal_column).abs_diff(query.goal_offset());
        for &end in ends {
            let column = world.grid().column(end);
            let is_nearest = column.distance(query.start) == nearest;
            let round = if is_nearest { &mut self.round } else { &mut self.next_round };
            round.push((end, column, 0));
        }
        loop {
            while let Some((cell, column, distance)) = self.round.pop() {
                let Entry::Vacant(entry) = self.distances.entry(cell) else { continue };
                entry.insert(distance);
                if self.distances.len() > MAX_CELLS {
                    return Err(GaveUp);
                }
                let moves = world.moves_from(cell);
                let around = column.around();
                let ahead = column.ways_towards(query.start);
                for way in (0..4).filter(|&way| moves[way].1 != cell) {
                    let round = if ahead[way] > 0 { &mut self.round } else { &mut self.next_round };
                    round.push((moves[way].1, around[way], distance + 1));
                }
            }
            if self.distances.contains_key(&query.from) || self.next_round.is_empty() {
                return Ok(());
            }
            std::mem::swap(&mut self.round, &mut self.next_round);
        }
    }

    fn walk(&self, world: &World, from: CellIndex, route: &mut Route) -> Option<CellIndex> {
        let &length = self.distances.get(&from)?;
        Some(descend(world, from, length, route, |next, left| self.distances.get(&next) == Some(&left)))
    }
}
