//! Choosing a method for each search, cheapest first. Plain search answers when all others give up.

use std::sync::MutexGuard;

use crate::navigation::atlas::Atlas;
use crate::navigation::beeline::Beeline;
use crate::navigation::detour::Detours;
use crate::navigation::field::{self, PerField};
use crate::navigation::goal::Trip;
use crate::navigation::odds::Odds;
use crate::navigation::plain::{self, BreadthFirst};
use crate::navigation::{Goal, Navigator, Route, SearchCounts, SearchEvent, Tuning};
use crate::value::Marker;
use crate::world::{CellIndex, TargetKinds, World};

/// Only a goal within this many columns is worth a search for detours.
const NEAR_COLUMNS: u32 = 24;

/// What one thread keeps from one search to the next.
pub(super) struct Scratch {
    plain: BreadthFirst,
    beeline: Beeline,
    beeline_odds: Odds,
    detours: Detours,
    detour_odds: Odds,
    /// The acceptable cells of the trip under way.
    ends: Vec<CellIndex>,
    pub atlas: Atlas,
    /// The total size of what each field has answered since the world last changed.
    pub field_sizes: PerField<u64>,
    pub counts: SearchCounts,
}

impl Scratch {
    pub fn new(tuning: Tuning, threads: usize) -> Self {
        Self {
            plain: BreadthFirst::default(),
            beeline: Beeline::default(),
            beeline_odds: Odds::default(),
            detours: Detours::default(),
            detour_odds: Odds::default(),
            ends: Vec::new(),
            atlas: Atlas::new(tuning, threads),
            field_sizes: PerField::default(),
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
    pub fn best_walk(&mut self, from: CellIndex, goal: Goal, route: &mut Route) -> Option<CellIndex> {
        match goal {
            _ if self.navigator.tuning == Tuning::Never => self.search_plainly(from, goal, route),
            Goal::Facing(wanted) => self.walk_to_nearest(from, wanted, route),
            Goal::At(cell) | Goal::Beside(cell) => {
                self.travel(Trip::new(self.world, from, goal, cell), route)
            }
        }
    }

    pub fn nearest_marker(&mut self, from: CellIndex, kind: Option<Marker>) -> Option<CellIndex> {
        let Navigator { markers, tuning, .. } = self.navigator;
        if let Some(index) = markers.index(self.world, kind, *tuning) {
            self.scratch.counts.note(SearchEvent::MarkerLookup);
            self.visited += index.cost();
            return index.nearest(self.world.grid().point(from));
        }
        self.scratch.counts.note(SearchEvent::MarkerScan);
        self.visited += self.world.marker_count() as u64;
        plain::nearest_marker(self.world, from, kind)
    }

    #[inline]
    fn walk_to_nearest(
        &mut self,
        from: CellIndex,
        wanted: TargetKinds,
        route: &mut Route,
    ) -> Option<CellIndex> {
        let field = self.navigator.fields.of(wanted);
        if let Some(distances) = field.distances(self.world, &mut self.scratch.counts)
            && let Ok(end) = distances.best_walk(self.world, from, route)
        {
            self.scratch.counts.note(SearchEvent::FieldWalk);
            let size = field::size(end, route);
            self.scratch.field_sizes[field::index(wanted)] += size;
            self.visited += end.map_or(0, |_| size);
            return end;
        }
        if !self.world.has_any(wanted) {
            return None;
        }
        let end = self.search_plainly(from, Goal::Facing(wanted), route);
        field.note_plain_search(self.scratch.plain.reached(), field::size(end, route));
        end
    }

    fn travel(&mut self, trip: Trip, route: &mut Route) -> Option<CellIndex> {
        if self.borrow_field(&trip, route) {
            return Some(trip.cell);
        }
        let is_charted = self.scratch.atlas.has_chart_for(trip.goal);
        let Scratch { beeline, beeline_odds, counts, .. } = &mut *self.scratch;
        if beeline_odds.are_good() && !is_charted {
            let mut work = 0;
            let end = beeline.best_walk(self.world, &trip, route, &mut work);
            beeline_odds.note_attempt(end.is_some(), work);
            self.visited += work;
            if end.is_some() {
                counts.note(SearchEvent::Beeline);
                return end;
            }
        }
        let visited = self.visited;
        let end = self.travel_round_obstacles(&trip, is_charted, route);
        self.scratch.beeline_odds.note_other_method(self.visited - visited);
        end
    }

    /// The cell that `find` chose is mostly still the nearest after a sidestep, so its field leads there.
    fn borrow_field(&mut self, trip: &Trip, route: &mut Route) -> bool {
        let Goal::At(cell) = trip.goal else { return false };
        let mut fields = self.navigator.fields.current_for(self.world.views.links(cell).goals);
        let leads_there = fields.any(|distances| distances.walk_to(self.world, trip.from, cell, route));
        if leads_there {
            self.scratch.counts.note(SearchEvent::FieldWalk);
            self.visited += route.len() as u64;
        }
        leads_there
    }

    fn travel_round_obstacles(
        &mut self,
        trip: &Trip,
        is_charted: bool,
        route: &mut Route,
    ) -> Option<CellIndex> {
        let Scratch { detours, detour_odds, ends, atlas, counts, .. } = &mut *self.scratch;
        trip.list_ends(self.world, ends);
        if atlas.refuses(trip.from, ends) {
            counts.note(SearchEvent::IslandRefusal);
            return None;
        }
        // The small worlds of tests would never get to the atlas otherwise.
        let near = if self.navigator.tuning == Tuning::Always { NEAR_COLUMNS / 6 } else { NEAR_COLUMNS };
        if trip.start.distance(trip.aim) <= near && detour_odds.are_good() && !is_charted {
            let mut work = 0;
            let attempt = detours.best_walk(self.world, trip, ends, route, &mut work);
            detour_odds.note_attempt(attempt.is_ok(), work);
            self.visited += work;
            if let Ok(end) = attempt {
                counts.note(SearchEvent::Detour);
                return end;
            }
        }
        let visited = self.visited;
        let end = self.travel_far(trip, route);
        self.scratch.detour_odds.note_other_method(self.visited - visited);
        end
    }

    fn travel_far(&mut self, trip: &Trip, route: &mut Route) -> Option<CellIndex> {
        let Scratch { atlas, ends, counts, .. } = &mut *self.scratch;
        if let Ok(end) = atlas.best_walk(self.world, (trip, ends), route, &mut self.visited, counts) {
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

    fn search_plainly(&mut self, from: CellIndex, goal: Goal, route: &mut Route) -> Option<CellIndex> {
        let end = self.scratch.plain.best_walk(self.world, from, goal, route);
        self.scratch.counts.note(SearchEvent::PlainSearch);
        self.visited += self.scratch.plain.reached() as u64;
        end
    }
}
