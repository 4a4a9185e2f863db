//! Choosing a method for each search, cheapest first. Plain search answers when all others give up.

use std::sync::MutexGuard;

use crate::navigation::atlas::Atlas;
use crate::navigation::beeline::Beeline;
use crate::navigation::field::{self, PerField};
use crate::navigation::goal::Trip;
use crate::navigation::plain::{self, BreadthFirst};
use crate::navigation::{Attempt, GaveUp, Goal, Navigator, Route, SearchCounts, SearchEvent, Tuning};
use crate::value::Marker;
use crate::world::{Spot, Wanted, World};

/// A goal within this many columns is probably reached before the atlas could survey one room.
const NEAR_COLUMNS: u32 = 8;
/// Plain search may look at this many cells for such a goal, before the atlas gets its turn.
const NEAR_CELLS: usize = 200;

/// What one thread keeps from one search to the next.
pub(super) struct Scratch {
    plain: BreadthFirst,
    beeline: Beeline,
    pub atlas: Atlas,
    /// How many searches each field has answered since the world last changed.
    pub field_walks: PerField<u64>,
    pub counts: SearchCounts,
}

impl Scratch {
    pub fn new(tuning: Tuning, threads: usize) -> Self {
        Self {
            plain: BreadthFirst::default(),
            beeline: Beeline::default(),
            atlas: Atlas::new(tuning, threads),
            field_walks: PerField::default(),
            counts: SearchCounts::default(),
        }
    }
}

/// One thread's means to search while the world stands still.
pub(crate) struct Searcher<'a> {
    pub world: &'a World,
    navigator: &'a Navigator,
    scratch: MutexGuard<'a, Scratch>,
    /// The work that the searches have done, in cells.
    pub visited: u64,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(world: &'a World, navigator: &'a Navigator, scratch: MutexGuard<'a, Scratch>) -> Self {
        Self { world, navigator, scratch, visited: 0 }
    }

    /// Gives the end of the best walk to `goal`, and makes `route` that walk. A failure leaves it alone.
    #[inline]
    pub fn best_walk(&mut self, from: Spot, goal: Goal, route: &mut Route) -> Option<Spot> {
        match goal {
            _ if self.navigator.tuning == Tuning::Never => self.search_plainly(from, goal, route),
            Goal::Facing(wanted) => self.walk_to_nearest(from, wanted, route),
            Goal::At(cell) | Goal::Beside(cell) => {
                self.travel(Trip::new(self.world, from, goal, cell), route)
            }
        }
    }

    pub fn nearest_marker(&mut self, from: Spot, kind: Option<Marker>) -> Option<Spot> {
        let Navigator { markers, tuning, .. } = self.navigator;
        if let Some(index) = markers.index(self.world, kind, *tuning) {
            self.scratch.counts.note(SearchEvent::MarkerLookup);
            self.visited += index.cost();
            return index.nearest(self.world.grid().point(from));
        }
        self.scratch.counts.note(SearchEvent::MarkerScan);
        self.visited += self.world.markers.len() as u64;
        plain::nearest_marker(self.world, from, kind)
    }

    #[inline]
    fn walk_to_nearest(&mut self, from: Spot, wanted: Wanted, route: &mut Route) -> Option<Spot> {
        let field = self.navigator.fields.of(wanted);
        if let Some(distances) = field.distances(self.world, &mut self.scratch.counts)
            && let Ok(end) = distances.best_walk(self.world, from, route)
        {
            self.scratch.counts.note(SearchEvent::FieldWalk);
            self.scratch.field_walks[field::index(wanted)] += 1;
            self.visited += end.map_or(0, |_| route.len() as u64);
            return end;
        }
        let end = self.search_plainly(from, Goal::Facing(wanted), route);
        field.note_plain_search(self.scratch.plain.reached());
        end
    }

    fn travel(&mut self, trip: Trip, route: &mut Route) -> Option<Spot> {
        if let Ok(end) = self.take_shortcuts(&trip, route) {
            return end;
        }
        let end = self.search_plainly(trip.from, trip.goal, route);
        let Scratch { atlas, plain, counts, .. } = &mut *self.scratch;
        atlas.note_plain_search(plain.reached());
        if end.is_none() {
            atlas.note_pen(self.world, trip.from, plain.reached(), counts);
        }
        end
    }

    fn take_shortcuts(&mut self, trip: &Trip, route: &mut Route) -> Attempt {
        let (world, visited) = (self.world, &mut self.visited);
        let Scratch { plain, beeline, atlas, counts, .. } = &mut *self.scratch;
        let is_near =
            self.navigator.tuning == Tuning::WhenItPays && trip.start.distance(trip.aim) <= NEAR_COLUMNS;
        if (is_near || beeline.is_promising())
            && let Some(end) = beeline.best_walk(world, trip, route, visited)
        {
            counts.note(SearchEvent::Beeline);
            return Ok(Some(end));
        }
        if is_near {
            let attempt = plain.best_walk(world, trip.from, trip.goal, NEAR_CELLS, route);
            *visited += plain.reached() as u64;
            if attempt.is_ok() {
                counts.note(SearchEvent::PlainSearch);
                return attempt;
            }
        }
        atlas.best_walk(world, trip, route, visited, counts)
    }

    fn search_plainly(&mut self, from: Spot, goal: Goal, route: &mut Route) -> Option<Spot> {
        let attempt = self.scratch.plain.best_walk(self.world, from, goal, usize::MAX, route);
        self.scratch.counts.note(SearchEvent::PlainSearch);
        self.visited += self.scratch.plain.reached() as u64;
        attempt.unwrap_or_else(|GaveUp| unreachable!("no world has that many cells"))
    }
}
