//! Choosing a method for each search, cheapest first.

use std::sync::{MutexGuard, OnceLock};

use crate::navigation::change_stamps::ChangeStamps;
use crate::navigation::deepening::DeepeningSearch;
use crate::navigation::field::{self, DistanceField, FieldCaches, PerField};
use crate::navigation::goal::{GoalKey, PointQuery};
use crate::navigation::hierarchy::{ClusterSearch, Hierarchy};
use crate::navigation::markers::MarkerIndex;
use crate::navigation::plain::{self, BreadthFirstSearch};
use crate::navigation::{Effort, Goal, SearchEvent, Tuning, Walk};
use crate::value::Marker;
use crate::world::{CellIndex, TargetKinds, World};

/// The work of a search that does no more than look something up.
const LOOKUP_COST: u64 = 4;

/// The dead ends that the way back over a few sidesteps may take.
const WAY_BACK_PATIENCE: u32 = 16;

/// What all threads search with.
pub(super) struct SharedCaches {
    pub tuning: Tuning,
    /// Grows whenever a move has come or gone, or a cell has come to face something new. While it is unchanged, a
    /// best walk stays one as long as its end is acceptable.
    pub version: u64,
    /// The size of the swarm, which the limits on memory grow with.
    pub robots: usize,
    /// Kept from the first change on.
    pub stamps: Option<ChangeStamps>,
    pub fields: FieldCaches,
    pub hierarchy: OnceLock<Hierarchy>,
    pub markers: MarkerIndex,
}

/// What one thread keeps from one search to the next.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Scratch {
    plain: BreadthFirstSearch,
    deepening: DeepeningSearch,
    clusters: ClusterSearch,
    way_back: Walk,
    /// The total size of what each field has answered since the world last changed.
    pub field_sizes: PerField<u64>,
    pub effort: Effort,
}

/// One thread's means to search while the world stands still.
pub(crate) struct Searcher<'a> {
    pub world: &'a World,
    shared: &'a SharedCaches,
    scratch: MutexGuard<'a, Scratch>,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(
        world: &'a World,
        shared: &'a SharedCaches,
        mut scratch: MutexGuard<'a, Scratch>,
    ) -> Self {
        scratch.effort.work = 0;
        Self { world, shared, scratch }
    }

    /// The work that the searches have done, in cells.
    pub fn work(&self) -> u64 {
        self.scratch.effort.work
    }

    /// Makes `walk` the best walk to `goal`, and gives its end. If a `find` fails, the walk keeps its moves.
    #[inline(always)]
    pub fn best_walk(&mut self, from: CellIndex, goal: Goal, walk: &mut Walk) -> Option<CellIndex> {
        let has_walk = match goal {
            Goal::At(cell) if walk.start() == from && self.is_walk_to(cell, walk) => true,
            _ if self.shared.tuning == Tuning::Never => self.search_plainly(from, goal, walk),
            Goal::Facing(wanted) => self.walk_to_nearest(from, wanted, walk),
            Goal::At(cell) => self.walk_back_to(from, cell, walk),
            Goal::Beside(cell) => {
                let goal = GoalKey::beside(self.world, cell);
                self.walk_to_point(&PointQuery::new(self.world.grid(), from, goal, cell), None, walk)
            }
        };
        has_walk.then(|| {
            walk.checked_at = self.shared.version;
            walk.end()
        })
    }

    /// Whether a walk leads from a robot's cell to another. Its own `walk` may become the best one. If the robot
    /// `will_give_way`, that would be out of date before it was used, so any proof will do.
    #[inline]
    pub fn can_reach(
        &mut self,
        from: CellIndex,
        cell: CellIndex,
        walk: &mut Walk,
        will_give_way: bool,
    ) -> bool {
        // Wherever the robot has gone since it had that walk, it can go back.
        let has_proof = self.shared.tuning != Tuning::Never
            && (self.is_walk_to(cell, walk)
                || will_give_way && walk.end() == cell && self.can_still_take(from, walk));
        has_proof || self.best_walk(from, Goal::At(cell), walk).is_some()
    }

    /// Whether a robot can go back to the start of a walk and follow it, though it may no longer be the best.
    #[inline(never)]
    fn can_still_take(&mut self, from: CellIndex, walk: &Walk) -> bool {
        let (world, Scratch { deepening, way_back, effort, .. }) = (self.world, &mut *self.scratch);
        if from != walk.start() {
            let query = PointQuery::new(world.grid(), from, GoalKey::At(walk.start()), walk.start());
            if deepening
                .best_walk(world, &query, |_| 0, (way_back, false), WAY_BACK_PATIENCE, effort)
                .is_err()
            {
                return false;
            }
        }
        let is_passable = walk.is_passable(world);
        if is_passable {
            effort.note(SearchEvent::WalkPassable, walk.len() as u64);
        }
        is_passable
    }

    /// Whether a walk is the best from its start to a cell, and the world has not changed since it was found.
    #[inline]
    pub fn is_walk_to(&self, cell: CellIndex, walk: &Walk) -> bool {
        walk.checked_at == self.shared.version && walk.end() == cell
    }

    pub fn nearest_marker(&mut self, from: CellIndex, kind: Option<Marker>) -> Option<CellIndex> {
        let SharedCaches { markers, tuning, .. } = self.shared;
        if let Some(index) = markers.index(self.world, kind, *tuning) {
            self.scratch.effort.note(SearchEvent::MarkerLookup, index.cost());
            return index.nearest(self.world.grid().point(from));
        }
        self.scratch.effort.note(SearchEvent::MarkerScan, self.world.marker_count() as u64);
        plain::nearest_marker(self.world, from, kind)
    }

    #[inline(always)]
    fn walk_to_nearest(&mut self, from: CellIndex, wanted: TargetKinds, walk: &mut Walk) -> bool {
        let is_best = self.is_best_to_nearest(wanted, walk);
        if is_best && walk.start() == from {
            self.scratch.effort.note(SearchEvent::WalkKept, LOOKUP_COST);
            return true;
        }
        self.search_for_nearest(from, wanted, (walk, is_best))
    }

    #[inline(never)]
    fn search_for_nearest(
        &mut self,
        from: CellIndex,
        wanted: TargetKinds,
        (walk, is_best): (&mut Walk, bool),
    ) -> bool {
        let field = self.shared.fields.of(wanted);
        let has_walk = if let Some(distances) = field.distances(self.world, &mut self.scratch.effort.counts)
            && let Ok(written) = distances.best_walk(self.world, from, (walk, is_best))
        {
            self.scratch.effort.note(SearchEvent::FieldWalk, LOOKUP_COST + written.unwrap_or(0) as u64);
            self.scratch.field_sizes[field::index(wanted)] += field::size(written.is_some(), walk);
            written.is_some()
        } else if self.world.has_any(wanted) {
            let has_walk = self.search_plainly(from, Goal::Facing(wanted), walk);
            field.note_plain_search(self.scratch.plain.reached(), field::size(has_walk, walk));
            has_walk
        } else {
            false
        };
        if has_walk {
            walk.goal = Some(GoalKey::Facing(wanted));
        }
        has_walk
    }

    /// Whether a walk is still the best from its start to anything that faces a wanted kind.
    #[inline(always)]
    fn is_best_to_nearest(&self, wanted: TargetKinds, walk: &Walk) -> bool {
        walk.goal == Some(GoalKey::Facing(wanted))
            && self.world.findable_at(walk.end()).overlaps(wanted)
            && (walk.checked_at == self.shared.version || self.is_unchanged_around(walk))
    }

    #[inline(never)]
    fn is_unchanged_around(&self, walk: &Walk) -> bool {
        let start = self.world.grid().column(walk.start());
        self.shared
            .stamps
            .as_ref()
            .is_some_and(|stamps| stamps.is_unchanged([start, start], walk.len() as u32, walk.checked_at))
    }

    /// The same for the goal of a point-to-point query.
    #[inline]
    fn is_best_to_point(&self, query: &PointQuery, walk: &Walk) -> bool {
        let has_goal =
            walk.goal == Some(query.goal) || walk.goal.is_some() && query.goal == GoalKey::At(walk.end());
        let is_unchanged = |stamps: &ChangeStamps| {
            let start = self.world.grid().column(walk.start());
            stamps.is_unchanged(
                [start, query.goal_point.column()],
                query.widest_detour(start, walk.len()),
                walk.checked_at,
            )
        };
        has_goal
            && (walk.checked_at == self.shared.version
                || self.shared.stamps.as_ref().is_some_and(is_unchanged))
    }

    /// The cell that `find` or `target_at` chose is mostly still the nearest acceptable one after a sidestep. So
    /// their goal is tried first, for which there is a field, or often a distance map.
    #[inline(never)]
    fn walk_back_to(&mut self, from: CellIndex, cell: CellIndex, walk: &mut Walk) -> bool {
        let world = self.world;
        // Either goal accepts the cell, so where no walk leads to the goal, none leads to the cell.
        let (has_walk, guide) = match walk.goal.filter(|_| walk.end() == cell) {
            Some(GoalKey::Facing(wanted))
                if world.findable_at(cell).overlaps(wanted)
                    && let Some(field) = self.shared.fields.of(wanted).built() =>
            {
                (self.walk_to_nearest(from, wanted, walk), Some(field))
            }
            Some(goal @ GoalKey::Beside(target, _)) if goal == GoalKey::beside(world, target) => {
                (self.walk_to_point(&PointQuery::new(world.grid(), from, goal, target), None, walk), None)
            }
            _ => return self.walk_to_cell(from, cell, None, walk),
        };
        if has_walk {
            walk.checked_at = self.shared.version;
        }
        has_walk && (walk.end() == cell || self.walk_to_cell(from, cell, guide, walk))
    }

    #[inline]
    fn walk_to_cell(
        &mut self,
        from: CellIndex,
        cell: CellIndex,
        guide: Option<&DistanceField>,
        walk: &mut Walk,
    ) -> bool {
        self.walk_to_point(&PointQuery::new(self.world.grid(), from, GoalKey::At(cell), cell), guide, walk)
    }

    /// A `guide` is a field that counts the goal as acceptable.
    #[inline(never)]
    fn walk_to_point(&mut self, query: &PointQuery, guide: Option<&DistanceField>, walk: &mut Walk) -> bool {
        let has_walk = self.try_point_methods(query, guide, walk);
        walk.goal = has_walk.then_some(query.goal);
        has_walk
    }

    #[inline]
    fn try_point_methods(
        &mut self,
        query: &PointQuery,
        guide: Option<&DistanceField>,
        walk: &mut Walk,
    ) -> bool {
        let (world, SharedCaches { hierarchy, tuning, robots, .. }) = (self.world, self.shared);
        let mut is_best = self.is_best_to_point(query, walk);
        let Scratch { deepening, clusters, effort, .. } = &mut *self.scratch;
        if is_best && walk.start() == query.from {
            effort.note(SearchEvent::WalkKept, LOOKUP_COST);
            return true;
        }
        let is_same_goal = walk.goal == Some(query.goal);
        let detours =
            if is_same_goal { query.widest_detour(world.grid().column(walk.start()), walk.len()) } else { 0 };
        let patience = tuning.patience(query.fewest_moves(query.start.column()), detours, clusters.recent);
        if let Some(hierarchy) = hierarchy.get() {
            if hierarchy.walk_by_own_map(world, query, walk, effort) {
                return true;
            }
            is_best &= walk.goal.is_some();
            if !is_best && hierarchy.refuses(world, query, effort) {
                return false;
            }
        }
        let attempt = match guide {
            Some(field) => deepening.best_walk(
                world,
                query,
                |cell| field.distance(cell),
                (walk, is_best),
                patience,
                effort,
            ),
            None => deepening.best_walk(world, query, |_| 0, (walk, is_best), patience, effort),
        };
        if attempt.is_ok() {
            return true;
        }
        let hierarchy = hierarchy.get_or_init(|| Hierarchy::new(world.grid(), *tuning, *robots));
        hierarchy.best_walk(world, query, (walk, is_best), (clusters, effort))
    }

    #[inline(never)]
    fn search_plainly(&mut self, from: CellIndex, goal: Goal, walk: &mut Walk) -> bool {
        let Scratch { plain, effort, .. } = &mut *self.scratch;
        let end = plain.best_walk(self.world, from, goal, walk);
        effort.note(SearchEvent::PlainSearch, plain.reached() as u64);
        end.is_some()
    }
}
