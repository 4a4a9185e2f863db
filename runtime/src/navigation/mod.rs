//! Searches for the best walk: the shortest, and among those the first in the order north, east,
//! south, west. Searches ignore robots.

mod plain;

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::simulation::Settings;
use crate::value::{Direction, Marker};
use crate::world::{Change, Move, Spot, Wanted, World};

/// The moves of a walk, the last one first, so that a robot pops them.
pub(crate) type Route = Vec<Move>;

/// Which cells a walk may end in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Those with a facing stack or part of a wanted kind.
    Facing(Wanted),
    /// Those that have this cell as a facing stack or part.
    Beside(Spot),
    /// This cell.
    At(Spot),
}

impl Goal {
    #[inline]
    fn accepts(self, world: &World, spot: Spot) -> bool {
        match self {
            Self::Facing(wanted) => world.views.links(spot).goals.overlaps(wanted),
            Self::Beside(_) => {
                world.views.links(spot).goals.0 != 0 && self.target_from(world, spot).is_some()
            }
            Self::At(cell) => spot == cell,
        }
    }

    /// The target of a walk that ends in `end`.
    pub fn target_from(self, world: &World, end: Spot) -> Option<Spot> {
        let terrain = &world.terrain;
        let mut neighbours = Direction::ALL.iter().map(|&direction| world.grid().beside(end, direction));
        match self {
            Self::Facing(wanted) => {
                let ahead = neighbours.find(|&ahead| world.views.facing(ahead).overlaps(wanted))?;
                if wanted.overlaps(Wanted::ANY_PART) {
                    terrain.facing_part(ahead)
                } else {
                    terrain.facing_stack(ahead)
                }
            }
            Self::Beside(cell) => neighbours
                .any(|ahead| [terrain.facing_stack(ahead), terrain.facing_part(ahead)].contains(&Some(cell)))
                .then_some(cell),
            Self::At(cell) => Some(cell),
        }
    }
}

/// Answers searches. All that it holds is a cache or working memory, never part of the state.
pub(crate) struct Navigator {
    /// One for each thread.
    scratches: Vec<Mutex<plain::BreadthFirst>>,
}

impl Navigator {
    pub fn new(settings: Settings) -> Self {
        Self { scratches: (0..settings.threads.get()).map(|_| Mutex::default()).collect() }
    }

    /// Takes note of how the world has changed. Runs before robots think.
    pub fn update(&mut self, _world: &World, _changes: &[Change]) {}

    /// The means for one thread to search while the world stands still.
    pub fn searcher<'a>(&'a self, world: &'a World, thread: usize) -> Searcher<'a> {
        let scratch = self.scratches[thread].lock().unwrap_or_else(PoisonError::into_inner);
        Searcher { world, scratch, visited: 0 }
    }
}

pub(crate) struct Searcher<'a> {
    pub world: &'a World,
    scratch: MutexGuard<'a, plain::BreadthFirst>,
    /// Roughly how many cells the searches have looked at: a measure of work.
    pub visited: u64,
}

impl Searcher<'_> {
    /// Gives the end of the best walk to `goal`, and makes `route` that walk. A failure leaves it alone.
    pub fn best_walk(&mut self, from: Spot, goal: Goal, route: &mut Route) -> Option<Spot> {
        let end = self.scratch.best_walk(self.world, from, goal, route);
        self.visited += self.scratch.reached() as u64;
        end
    }

    pub fn nearest_marker(&mut self, from: Spot, kind: Option<Marker>) -> Option<Spot> {
        self.visited += self.world.markers.len() as u64;
        plain::nearest_marker(self.world, from, kind)
    }
}
