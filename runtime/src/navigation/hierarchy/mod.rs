//! Long walks to one place, on any ground: a hierarchical search that crosses a cluster of some hundred cells
//! in one step. It is like HPA*, but exact. All threads share it.
//!
//! [`clusters`] cuts the world up, [`shape`] knows the distances within a cluster, [`search`] finds a
//! [`distance_map`], and [`components`] refuses hopeless searches. A robot keeps the map of its walk, which
//! also serves it after a few sidesteps. This file shares maps among robots, and limits their memory.

mod cell_set;
mod cluster;
mod clusters;
mod components;
mod distance_map;
mod map_reader;
mod search;
mod shape;
mod shapes;
mod survey;

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cluster::Cluster;
use clusters::Clusters;
use components::Components;
pub(super) use distance_map::DistanceMap;
use distance_map::NODE_BYTES;
use map_reader::MapReader;
use rustc_hash::{FxBuildHasher, FxHashSet};
pub(super) use search::ClusterSearch;
use search::{SearchRequest, SearchResult};

use crate::locks::lock;
use crate::navigation::goal::{GoalKey, PointQuery};
use crate::navigation::{Effort, SearchCounts, SearchEvent, Tuning, Walk};
use crate::world::{CellIndex, Grid, Point, World};

/// The work of finding one entry node.
const NODE_COST: u64 = 20;
/// An enclosure with up to this many entry nodes is found from within, without a search from the goal.
const SMALL_ENCLOSURE: usize = 16;

/// The margin of the maps for a goal doubles whenever this many in a row have not served the next robot.
const MAPS_PER_WIDENING: u32 = 4;

/// Where a change has outdated the last map for a goal, the next will probably not outlast many sidesteps either.
const SHORT_LIVED_MARGIN: u32 = 2;

pub(super) struct Hierarchy {
    clusters: Clusters,
    components: Components,
    /// The latest map for each goal, by its hash. One goal may push another out.
    latest_maps: Vec<Mutex<Option<Arc<DistanceMap>>>>,
    map_bytes: Arc<AtomicUsize>,
    /// While maps take more memory than this, a new one gets one robot's share of it.
    map_limit: usize,
    robots: usize,
    tuning: Tuning,
}

impl Hierarchy {
    pub fn new(grid: &Grid, tuning: Tuning, robots: usize) -> Self {
        let mut hierarchy = Self {
            clusters: Clusters::new(grid, tuning.cube_bits()),
            components: Components::default(),
            latest_maps: (0..tuning.shared_maps()).map(|_| Mutex::default()).collect(),
            map_bytes: Arc::default(),
            map_limit: 0,
            robots,
            tuning,
        };
        hierarchy.limit_memory(robots, &mut SearchCounts::default());
        hierarchy
    }

    /// Makes `walk` the best walk, if the map that it holds can tell.
    #[inline]
    pub fn walk_by_own_map(
        &self,
        world: &World,
        query: &PointQuery,
        walk: &mut Walk,
        effort: &mut Effort,
    ) -> bool {
        let Some(map) = walk.map.take_if(|map| map.goal == query.goal) else { return false };
        // What the map vouches for has not changed since it was made, and so neither has that part of the walk.
        let is_best = walk.goal == Some(query.goal);
        let has_walk = self.walk_by_map(&map, world, query, (walk, is_best), effort);
        if has_walk {
            effort.counts.note(SearchEvent::MapReused);
            walk.map = Some(map);
        }
        has_walk
    }

    /// Makes `walk` the best walk, and tells whether there is one. A failure leaves its moves alone.
    pub fn best_walk(
        &self,
        world: &World,
        query: &PointQuery,
        (walk, is_best): (&mut Walk, bool),
        (search, effort): (&mut ClusterSearch, &mut Effort),
    ) -> bool {
        if walk.goal.is_none() {
            // Its last search may have failed, and one from the goal would take long to find that it is shut in.
            self.find_component(world, query.start, SMALL_ENCLOSURE, (search, effort));
        }
        let ends = query.ends(world);
        if ends.is_empty() || self.refuses(world, query, effort) {
            return false;
        }
        let (mut forerunners, mut margin) =
            (0, self.tuning.first_margin(query.fewest_moves(query.start.column())));
        let latest = lock(self.latest_map(query.goal)).clone();
        if let Some(map) = latest.filter(|map| map.goal == query.goal) {
            if self.walk_by_map(&map, world, query, (walk, is_best), effort) {
                effort.counts.note(SearchEvent::MapShared);
                search.recent.note(0, false);
                walk.map = Some(map);
                return true;
            } else if map.stale_from(&self.clusters) == u32::MAX {
                // A goal that robots head for from many places gets ever wider maps, until one serves them all.
                forerunners = map.forerunners + 1;
                margin <<= (forerunners / MAPS_PER_WIDENING).min(24);
            } else {
                margin = SHORT_LIVED_MARGIN;
            }
        }
        let request = SearchRequest { ends: &ends, origin: Some(query.start), margin, max_nodes: usize::MAX };
        let Some(found) = self.search(&request, world, (search, effort)) else { return false };
        let Some(length) = found.distance else {
            // Once the robot's own component is known too, changes near the goal no longer matter.
            self.find_component(world, query.start, found.nodes.len().max(SMALL_ENCLOSURE), (search, effort));
            return false;
        };
        effort.counts.note(SearchEvent::MapComputed);
        let new_map = |keeps: &dyn Fn(&Cluster) -> bool| {
            Arc::new(DistanceMap::new(
                (query.goal, query.start),
                (&found, forerunners),
                keeps,
                &self.clusters,
                &self.map_bytes,
            ))
        };
        let map = new_map(&|_| true);
        let has_walk = self.walk_by_map(&map, world, query, (walk, is_best), effort);
        assert!(has_walk && walk.len() == length as usize, "a new map leads from its origin to its goal");
        if let Some(kept) = self.clusters_to_keep(&found, length) {
            effort.counts.note(SearchEvent::MapCut);
            walk.map = Some(new_map(&|cluster| kept.contains(&std::ptr::from_ref(cluster))));
        } else {
            walk.map = Some(Arc::clone(&map));
            // The map that this pushes out is freed after the lock is.
            let _older = lock(self.latest_map(query.goal)).replace(map);
        }
        true
    }

    /// Whether it is known that no walk leads to the goal.
    #[inline]
    pub fn refuses(&self, world: &World, query: &PointQuery, effort: &mut Effort) -> bool {
        if self.components.is_empty() {
            return false;
        }
        let ends = query.ends(world);
        let is_hopeless = self
            .components
            .are_apart(self.clusters.find(query.start), ends.iter().map(|&end| self.clusters.find(end)));
        if is_hopeless {
            effort.note(SearchEvent::ComponentRefusal, NODE_COST);
        }
        is_hopeless
    }

    /// The cells of known clusters that a change to the moves of a cell outdates: its own, and its neighbours,
    /// whose entrances lead there.
    pub fn outdated_by(&self, world: &World, cell: CellIndex) -> impl Iterator<Item = Point> {
        let point = world.grid().point(cell);
        let neighbours = world.moves_from(cell).into_iter().filter(|(step, _)| !step.is_blocked());
        let beyond = neighbours
            .map(move |(step, _)| step.apply(point))
            .filter(move |&next| !self.clusters.share_cube(point, next));
        beyond.chain([point]).filter(|&point| self.clusters.find(point).is_some())
    }

    pub fn drop_cluster_of(&mut self, point: Point, counts: &mut SearchCounts) {
        if let Some(cluster) = self.clusters.remove(point) {
            counts.note(SearchEvent::ClusterDrop);
            self.components.end_that_of(&cluster);
        }
    }

    /// Keeps to the limits for a swarm of this size.
    #[inline]
    pub fn limit_memory(&mut self, robots: usize, counts: &mut SearchCounts) {
        self.robots = robots.max(1);
        self.map_limit = self.tuning.cache_limit(robots);
        self.clusters.shapes.table_limit = self.map_limit;
        if self.clusters.shapes.needs_sweep() {
            self.clusters.sweep_shapes(counts);
        }
    }

    #[inline]
    fn walk_by_map(
        &self,
        map: &DistanceMap,
        world: &World,
        query: &PointQuery,
        walk: (&mut Walk, bool),
        effort: &mut Effort,
    ) -> bool {
        let mut reader = MapReader::new(map, &self.clusters, &mut effort.counts);
        let written = reader.best_walk(world, (query.from, query.start), walk);
        effort.work += NODE_COST + 2 * written.unwrap_or(0) as u64;
        written.is_some()
    }

    /// A search that reaches no robot has found a component.
    fn search(
        &self,
        request: &SearchRequest,
        world: &World,
        (search, effort): (&mut ClusterSearch, &mut Effort),
    ) -> Option<SearchResult<'_>> {
        let found = search.run(request, (world, &self.clusters), &mut effort.counts).ok()?;
        effort.work += NODE_COST * found.nodes.len() as u64;
        if found.distance.is_none() {
            self.components.add(found.nodes.iter().map(|node| node.cluster));
        }
        Some(found)
    }

    fn find_component(
        &self,
        world: &World,
        point: Point,
        max_nodes: usize,
        means: (&mut ClusterSearch, &mut Effort),
    ) {
        self.search(&SearchRequest { ends: &[point], origin: None, margin: 0, max_nodes }, world, means);
    }

    /// If a map is too large to keep whole, the clusters that its robot will need first: those that are at most
    /// a little nearer to the goal than it is.
    fn clusters_to_keep(&self, found: &SearchResult, length: u32) -> Option<FxHashSet<*const Cluster>> {
        let share = (self.map_limit / self.robots / NODE_BYTES).max(1);
        if self.map_bytes.load(Relaxed) <= self.map_limit || found.nodes.len() <= share {
            return None;
        }
        let mut nodes: Vec<_> = found.nodes.iter().collect();
        nodes.select_nth_unstable_by_key(share, |node| Reverse(node.distance));
        let nearest = nodes[share].distance.min(length);
        Some(
            nodes
                .iter()
                .filter(|node| node.distance >= nearest)
                .map(|node| std::ptr::from_ref(node.cluster))
                .collect(),
        )
    }

    fn latest_map(&self, goal: GoalKey) -> &Mutex<Option<Arc<DistanceMap>>> {
        &self.latest_maps[FxBuildHasher.hash_one(goal) as usize % self.latest_maps.len()]
    }
}
