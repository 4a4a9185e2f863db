//! Searches for the best walk: the shortest, and among those the first in the order north, east,
//! south, west. Searches ignore robots.
//!
//! [`plain`] defines the results. Every other method gives the same ones sooner, or gives up. Work is
//! counted in cells: one unit takes about as long as plain search takes for one cell.

mod atlas;
mod beeline;
mod counts;
mod detour;
mod field;
mod goal;
mod markers;
mod odds;
mod plain;
mod searcher;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

pub use counts::{SearchCounts, SearchEvent};
pub(crate) use goal::Goal;
pub(crate) use searcher::Searcher;

use crate::settings::Engine;
use crate::settings::Settings;
use crate::world::{CellIndex, Change, Move, World};
use field::Fields;
use markers::Markers;
use searcher::Scratch;

/// The moves of a walk, the last one first, so that a robot pops them. Most fit in the robot itself.
pub(crate) type Route = SmallVec<[Move; 24]>;

/// The end of the best walk if there is one, or no verdict.
type Attempt = Result<Option<CellIndex>, GaveUp>;

/// A method cannot answer, or not within the work that it may do.
#[derive(Clone, Copy, Debug)]
struct GaveUp;

/// When the tuned methods are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tuning {
    Never,
    WhenItPays,
    Always,
}

/// Answers searches. All that it holds is a cache or working memory, never part of the state.
pub(crate) struct Navigator {
    tuning: Tuning,
    fields: Fields,
    markers: Markers,
    /// One for each thread.
    scratches: Vec<Mutex<Scratch>>,
}

impl Navigator {
    pub fn new(settings: Settings) -> Self {
        let tuning = match settings.engine {
            Engine::Interp => Tuning::Never,
            Engine::Jit if settings.eager => Tuning::Always,
            Engine::Jit => Tuning::WhenItPays,
        };
        let threads = settings.threads.get();
        Self {
            tuning,
            fields: Fields::new(tuning),
            markers: Markers::default(),
            scratches: (0..threads).map(|_| Mutex::new(Scratch::new(tuning, threads))).collect(),
        }
    }

    /// Takes note of how the world has changed. Runs before robots think.
    #[inline]
    pub fn update(&mut self, world: &World, changes: &[Change]) {
        if !changes.is_empty() && self.tuning != Tuning::Never {
            self.follow(world, changes);
        }
    }

    /// The means for one thread to search while the world stands still.
    pub fn searcher<'a>(&'a self, world: &'a World, thread: usize) -> Searcher<'a> {
        Searcher::new(world, self, lock(&self.scratches[thread]))
    }

    pub fn counts(&self) -> SearchCounts {
        let mut counts = SearchCounts::default();
        for scratch in &self.scratches {
            counts += lock(scratch).counts;
        }
        counts
    }

    fn follow(&mut self, world: &World, changes: &[Change]) {
        if changes.contains(&Change::Marker) {
            self.markers = Markers::default();
        }
        for scratch in &mut self.scratches {
            let Scratch { atlas, field_sizes, counts, .. } = own(scratch);
            self.fields.credit(std::mem::take(field_sizes));
            atlas.follow(world, changes, counts);
        }
        self.fields.follow(world, changes, &mut own(&mut self.scratches[0]).counts);
    }
}

/// Makes `route` the walk of `length` moves that always takes the first move to a cell with one move less
/// to go, and gives its end. With true distances behind `has_moves_to_go`, that is the best walk.
#[inline]
fn descend(
    world: &World,
    from: CellIndex,
    length: u16,
    route: &mut Route,
    has_moves_to_go: impl Fn(CellIndex, u16) -> bool,
) -> CellIndex {
    make_room(route, length.into());
    let mut spot = from;
    for (left, step) in route.iter_mut().enumerate().rev() {
        let closer = world.first_move(spot, |_, next| has_moves_to_go(next, left as u16));
        (*step, spot) = closer.expect("a cell with moves to go has a neighbour with fewer");
    }
    spot
}

/// Gives a route that many places, to be written next.
#[inline]
fn make_room(route: &mut Route, length: usize) {
    if length <= route.inline_size() {
        *route = Route::from_buf_and_len([Move::BLOCKED; _], length);
    } else {
        route.resize(length, Move::BLOCKED);
    }
}

/// A panic ends the run, so nobody meets what it left behind a lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn own<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}
