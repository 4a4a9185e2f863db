//! Choosing a method for each search, cheapest first. Plain search answers when all others give up.

use std::sync::MutexGuard;

use crate::navigation::detour::DetourSearch;
use crate::navigation::field::{self, FieldCaches, PerField};
use crate::navigation::goal::PointQuery;
use crate::navigation::hierarchy::Hierarchy;
use crate::navigation::markers::MarkerIndex;
use crate::navigation::monotone::MonotoneSearch;
use crate::navigation::payoff::Payoff;
use crate::navigation::plain::{self, BreadthFirstSearch};
use crate::navigation::{Goal, Route, SearchCounts, SearchEvent, Tuning};
use crate::value::Marker;
use crate::world::{CellIndex, TargetKinds, World};

/// Only a goal within this many columns is worth a search for detours.
const NEAR_COLUMNS: u32 = 24;

/// What all threads search with.
pub(super) struct SharedCaches {
    pub tuning: Tuning,
    pub fields: FieldCaches,
    pub markers: MarkerIndex,
}

/// What one thread keeps from one search to the next.
pub(super) struct Scratch {
    plain: BreadthFirstSearch,
    monotone: MonotoneSearch,
    monotone_payoff: Payoff,
    detours: DetourSearch,
    detour_payoff: Payoff,
    /// The acceptable cells of the query under way.
    ends: Vec<CellIndex>,
    pub hierarchy: Hierarchy,
    /// The total size of what each field has answered since the world last changed.
    pub field_sizes: PerField<u64>,
    pub counts: SearchCounts,
}

impl Scratch {
    pub fn new(tuning: Tuning, threads: usize) -> Self {
        Self {
            plain: BreadthFirstSearch::default(),
            monotone: MonotoneSearch::default(),
            monotone_payoff: Payoff::default(),
            detours: DetourSearch::default(),
            detour_payoff: Payoff::default(),
            ends: Vec::new(),
            hierarchy: Hierarchy::new(tuning, threads),
            field_sizes: PerField::default(),
            counts: SearchCounts::default(),
        }
    }
}

/// One thread's means to search while the world stands still.
pub(crate) struct Searcher<'a> {
    pub world: &'a World,
    shared: &'a SharedCaches,
    scratch: MutexGuard<'a, Scratch>,
    /// The work that the searches have done, in cells.
    pub visited: u64,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(world: &'a World, shared: &'a SharedCaches, scratch: MutexGuard<'a, Scratch>) -> Self {
        Self { world, shared, scratch, visited: 0 }
    }

    /// Gives the end of the best walk to `goal`, and makes `route` that walk. A failure leaves it alone.
    #[inline]
    pub fn best_walk(&mut self, from: CellIndex, goal: Goal, route: &mut Route) -> Option<CellIndex> {
        match goal {
            _ if self.shared.tuning == Tuning::Never => self.search_plainly(from, goal, route),
            Goal::Facing(wanted) => self.walk_to_nearest(from, wanted, route),
            Goal::At(cell) | Goal::Beside(cell) => {
                self.walk_to_point(PointQuery::new(self.world, from, goal, cell), route)
            }
        }
    }

    pub fn nearest_marker(&mut self, from: CellIndex, kind: Option<Marker>) -> Option<CellIndex> {
        let SharedCaches { markers, tuning, .. } = self.shared;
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
        let field = self.shared.fields.of(wanted);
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

    fn walk_to_point(&mut self, query: PointQuery, route: &mut Route) -> Option<CellIndex> {
        if self.try_field(&query, route) {
            return Some(query.cell);
        }
        let has_map = self.scratch.hierarchy.has_map_for(query.goal);
        let Scratch { monotone, monotone_payoff, counts, .. } = &mut *self.scratch;
        if monotone_payoff.is_worth_trying() && !has_map {
            let mut work = 0;
            let end = monotone.best_walk(self.world, &query, route, &mut work);
            monotone_payoff.note_attempt(end.is_some(), work);
            self.visited += work;
            if end.is_some() {
                counts.note(SearchEvent::MonotoneWalk);
                return end;
            }
        }
        let visited = self.visited;
        let end = self.walk_round_obstacles(&query, has_map, route);
        self.scratch.monotone_payoff.note_other_method(self.visited - visited);
        end
    }

    /// The cell that `find` chose is mostly still the nearest after a sidestep, so its field leads there.
    fn try_field(&mut self, query: &PointQuery, route: &mut Route) -> bool {
        let Goal::At(cell) = query.goal else { return false };
        let mut fields = self.shared.fields.current_for(self.world.tables.links(cell).goals);
        let leads_there = fields.any(|distances| distances.walk_to(self.world, query.from, cell, route));
        if leads_there {
            self.scratch.counts.note(SearchEvent::FieldWalk);
            self.visited += route.len() as u64;
        }
        leads_there
    }

    fn walk_round_obstacles(
        &mut self,
        query: &PointQuery,
        has_map: bool,
        route: &mut Route,
    ) -> Option<CellIndex> {
        let Scratch { detours, detour_payoff, ends, hierarchy, counts, .. } = &mut *self.scratch;
        query.list_ends(self.world, ends);
        if hierarchy.proves_unreachable(query.from, ends) {
            counts.note(SearchEvent::ComponentRefusal);
            return None;
        }
        // The small worlds of tests would never get to hierarchical search otherwise.
        let near = if self.shared.tuning == Tuning::Always { NEAR_COLUMNS / 6 } else { NEAR_COLUMNS };
        if query.start.distance(query.goal_column) <= near && detour_payoff.is_worth_trying() && !has_map {
            let mut work = 0;
            let attempt = detours.best_walk(self.world, query, ends, route, &mut work);
            detour_payoff.note_attempt(attempt.is_ok(), work);
            self.visited += work;
            if let Ok(end) = attempt {
                counts.note(SearchEvent::Detour);
                return end;
            }
        }
        let visited = self.visited;
        let end = self.walk_far(query, route);
        self.scratch.detour_payoff.note_other_method(self.visited - visited);
        end
    }

    fn walk_far(&mut self, query: &PointQuery, route: &mut Route) -> Option<CellIndex> {
        let Scratch { hierarchy, ends, counts, .. } = &mut *self.scratch;
        if let Ok(end) = hierarchy.best_walk(self.world, (query, ends), route, &mut self.visited, counts) {
            return end;
        }
        let end = self.search_plainly(query.from, query.goal, route);
        let Scratch { hierarchy, plain, counts, .. } = &mut *self.scratch;
        hierarchy.note_plain_search(plain.reached());
        if end.is_none() {
            hierarchy.note_enclosure(self.world, query.from, plain.reached(), counts);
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
