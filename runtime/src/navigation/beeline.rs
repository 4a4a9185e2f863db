//! Walks that never turn away from their goal.
//!
//! A move changes the distance in columns to the goal by exactly one. So if some walk gets closer with
//! every move, the shortest walks are just those that do. Depth-first search through them, in the order
//! north, east, south, west, meets the best one first. It needs no cache, and on open ground it looks
//! at no cell beside the walk.

use rustc_hash::FxHashSet;

use crate::navigation::goal::Trip;
use crate::navigation::{Route, make_room};
use crate::world::{CellIndex, Move, World};

/// The search gives up after this many dead ends for each column between the robot and its goal.
const DEAD_ENDS_PER_COLUMN: usize = 3;

#[derive(Default)]
pub(super) struct Beeline {
    /// The moves so far, the first one first.
    path: Vec<Move>,
    /// The cells from which no beeline goes on.
    dead_ends: FxHashSet<CellIndex>,
}

impl Beeline {
    /// Gives the end of the best walk and makes `route` that walk, if it is a beeline that is easy to find.
    pub fn best_walk(
        &mut self,
        world: &World,
        trip: &Trip,
        route: &mut Route,
        work: &mut u64,
    ) -> Option<CellIndex> {
        let end = self.explore(world, trip);
        *work += (self.path.len() + 2 * self.dead_ends.len()) as u64;
        if end.is_some() {
            make_room(route, self.path.len());
            route.copy_from_slice(&self.path);
            route.reverse();
        }
        self.path.clear();
        self.dead_ends.clear();
        end
    }

    fn explore(&mut self, world: &World, trip: &Trip) -> Option<CellIndex> {
        let (start, aim, grid) = (trip.start, trip.aim, world.grid());
        let length = start.distance(aim).checked_sub(trip.stand_off())? as usize;
        // The moves still to make in each direction.
        let mut left = start.ways_towards(aim);
        let mut spot = trip.from;
        loop {
            while self.path.len() < length
                && let Some((step, next)) = self.first_way_on(world, spot, &left)
            {
                left[step.direction() as usize] -= 1;
                self.path.push(step);
                spot = next;
            }
            if self.path.len() == length && trip.goal.accepts(world, spot) {
                return Some(spot);
            } else if self.dead_ends.len() > DEAD_ENDS_PER_COLUMN * length {
                return None;
            }
            self.dead_ends.insert(spot);
            let step = self.path.pop()?;
            left[step.direction() as usize] += 1;
            spot = spot.offset(-grid.offset(step));
        }
    }

    #[inline]
    fn first_way_on(&self, world: &World, spot: CellIndex, left: &[i32; 4]) -> Option<(Move, CellIndex)> {
        world.first_move(spot, |step, next| {
            left[step.direction() as usize] > 0 && !self.dead_ends.contains(&next)
        })
    }
}
