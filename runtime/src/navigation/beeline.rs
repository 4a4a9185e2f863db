//! Walks that never turn away from their goal.
//!
//! A move changes the distance in columns to the goal by exactly one. So if some walk gets closer with
//! every move, the shortest walks are just those that do. Depth-first search through them, in the order
//! north, east, south, west, meets the best one first. It needs no cache, and on open ground it looks
//! at no cell beside the walk.

use crate::navigation::Route;
use crate::navigation::goal::Trip;
use crate::world::{Move, Spot, World};

/// The search gives up after this many dead ends for each column between the robot and its goal.
const DEAD_ENDS_PER_COLUMN: usize = 3;
/// After many failures in a row, one search in this many still tries a beeline.
const LONGEST_REST: u32 = 64;

#[derive(Default)]
pub(super) struct Beeline {
    /// The moves so far, the first one first.
    path: Vec<Move>,
    /// Marks the cells in `dead_ends`, from which no beeline goes on. All are false between searches.
    is_dead_end: Vec<bool>,
    dead_ends: Vec<Spot>,
    /// Doubles with each failure and halves with each success.
    doubt: u32,
    searches_to_skip: u32,
}

impl Beeline {
    /// Whether to try one now. Among walls nearly all fail, and trying would be wasted.
    pub fn is_promising(&mut self) -> bool {
        let is_resting = self.searches_to_skip > 0;
        self.searches_to_skip -= u32::from(is_resting);
        !is_resting
    }

    /// Gives the end of the best walk and makes `route` that walk, if it is a beeline that is easy to find.
    pub fn best_walk(
        &mut self,
        world: &World,
        trip: &Trip,
        route: &mut Route,
        work: &mut u64,
    ) -> Option<Spot> {
        if self.is_dead_end.is_empty() {
            self.is_dead_end = vec![false; world.grid().spot_count()];
        }
        let end = self.explore(world, trip);
        *work += (self.path.len() + 2 * self.dead_ends.len()) as u64;
        if end.is_some() {
            route.clear();
            route.extend(self.path.iter().rev());
            self.doubt /= 2;
        } else {
            self.searches_to_skip = self.doubt / 2;
            self.doubt = (2 * self.doubt + 1).min(2 * LONGEST_REST);
        }
        self.path.clear();
        for spot in self.dead_ends.drain(..) {
            self.is_dead_end[spot.index()] = false;
        }
        end
    }

    fn explore(&mut self, world: &World, trip: &Trip) -> Option<Spot> {
        let (start, aim, grid) = (trip.start, trip.aim, world.grid());
        let length = start.distance(aim).checked_sub(trip.stand_off())? as usize;
        // The moves still to make in each direction.
        let mut left = [aim.y - start.y, aim.x - start.x, start.y - aim.y, start.x - aim.x];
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
            self.is_dead_end[spot.index()] = true;
            self.dead_ends.push(spot);
            let step = self.path.pop()?;
            left[step.direction() as usize] += 1;
            spot = spot.offset(-grid.offset(step));
        }
    }

    #[inline]
    fn first_way_on(&self, world: &World, spot: Spot, left: &[i32; 4]) -> Option<(Move, Spot)> {
        world.first_move(spot, |step, next| {
            left[step.direction() as usize] > 0 && !self.is_dead_end[next.index()]
        })
    }
}
