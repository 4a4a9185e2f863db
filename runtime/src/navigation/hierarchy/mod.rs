//! Long walks to one place, on any ground: a hierarchical search that crosses a cluster of some hundred cells
//! in one step. It is like HPA*, but exact.
//!
//! [`clusters`] cuts the world up, [`graph`] knows the distances within a cluster, [`distance_map`] searches
//! and says why that gives the best walk, and [`components`] refuses hopeless searches. This file caches
//! distance maps for later searches, and amortises the work: the hierarchy may spend what it has saved, and a
//! small share of what plain searches have cost. Each thread has its own, so none waits for another.

mod cluster;
mod clusters;
mod components;
mod distance_map;
mod graph;
mod templates;

use clusters::{BUILD_COST, Clusters};
use components::Components;
use distance_map::{AbstractSearch, DistanceMap, MapRequest};
use rustc_hash::FxHashMap;

use crate::navigation::goal::PointQuery;
use crate::navigation::{Attempt, GaveUp, Goal, Route, SearchCounts, SearchEvent, Tuning};
use crate::world::{CellIndex, Change, World};

/// The hierarchy may spend one part in this many of the work of plain searches.
const PLAIN_WORK_PER_CREDIT: i64 = 12;
/// So that it gets going, this much of the first work of plain searches, a few milliseconds, is credited in
/// full.
const STARTING_CREDIT: i64 = 500_000;
/// The credit that a search needs to start: enough to build a few clusters.
const MIN_CREDIT: i64 = 8_192;
/// An enclosure of up to this many cells is recorded as a component even without credit.
const SMALL_ENCLOSURE: usize = 2_048;
/// A first map goes this far beyond what is needed, so that it still serves after a few sidesteps.
const FIRST_MARGIN: u32 = 4;
/// The memory for the clusters of all threads, and for one thread's. A hierarchy that is full starts again.
/// The limit also keeps the numbers of clusters within their bits.
const TOTAL_BYTES: usize = 512 << 20;
const MAX_BYTES: usize = 96 << 20;
/// The memory for one thread's maps.
const MAP_BYTES: usize = 8 << 20;

pub(super) struct Hierarchy {
    clusters: Clusters,
    components: Components,
    search: AbstractSearch,
    /// The latest map for each goal, and the number of clusters dropped when it was last found valid.
    maps: FxHashMap<Goal, (DistanceMap, u64)>,
    map_bytes: usize,
    clusters_dropped: u64,
    /// The map under way, and the acceptable cells of the search under way.
    draft: DistanceMap,
    ends: Vec<CellIndex>,
    credit: i64,
    /// What is left of [`STARTING_CREDIT`].
    starting_credit: i64,
    byte_limit: usize,
}

impl Hierarchy {
    pub fn new(tuning: Tuning, threads: usize) -> Self {
        // Small cubes give the small worlds of tests many clusters.
        let (side_bits, credit) = if tuning == Tuning::Always { (2, i64::MAX / 2) } else { (4, 0) };
        Self {
            clusters: Clusters::new(side_bits),
            components: Components::default(),
            search: AbstractSearch::default(),
            maps: FxHashMap::default(),
            map_bytes: 0,
            clusters_dropped: 0,
            draft: DistanceMap::default(),
            ends: Vec::new(),
            credit,
            starting_credit: STARTING_CREDIT,
            byte_limit: (TOTAL_BYTES / threads).min(MAX_BYTES),
        }
    }

    /// Whether it has a map for a goal that will probably answer, sooner than any other method could.
    pub fn has_map_for(&self, goal: Goal) -> bool {
        self.credit >= MIN_CREDIT
            && self.maps.get(&goal).is_some_and(|&(_, checked_at)| checked_at == self.clusters_dropped)
    }

    /// Whether it is known that no walk leads from a cell to any of `ends`.
    pub fn proves_unreachable(&mut self, from: CellIndex, ends: &[CellIndex]) -> bool {
        let is_hopeless = ends.iter().all(|&end| self.components.are_apart(&self.clusters, from, end));
        if is_hopeless {
            self.earn(self.components.area_around(&self.clusters, from).unwrap_or(0));
        }
        is_hopeless
    }

    /// Gives the end of the best walk to one of `ends`, and makes `route` that walk.
    pub fn best_walk(
        &mut self,
        world: &World,
        (query, ends): (&PointQuery, &[CellIndex]),
        route: &mut Route,
        total_work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Attempt {
        ends.clone_into(&mut self.ends);
        let mut work = 0;
        let attempt = self.walk_by_map(world, query, route, &mut work, counts);
        self.credit -= work as i64;
        *total_work += work;
        attempt
    }

    pub fn note_plain_search(&mut self, work: usize) {
        let granted = self.starting_credit.min(work as i64);
        self.starting_credit -= granted;
        self.credit += granted + (work as i64 - granted) / PLAIN_WORK_PER_CREDIT;
    }

    /// Learns that a robot cannot leave some cells. A search from its goal might take long to find out.
    pub fn note_enclosure(
        &mut self,
        world: &World,
        from: CellIndex,
        cells: usize,
        counts: &mut SearchCounts,
    ) {
        if cells <= SMALL_ENCLOSURE && self.credit >= 0 {
            let mut work = 0;
            self.find_component(
                world,
                from,
                2 * BUILD_COST * cells as u64 + MIN_CREDIT as u64,
                &mut work,
                counts,
            );
            self.credit -= work as i64;
        }
    }

    /// Drops the clusters whose moves have changed, and their neighbours, whose entrances may have.
    pub fn follow(&mut self, world: &World, changes: &[Change], counts: &mut SearchCounts) {
        if self.clusters.len() == 0 {
            return;
        }
        for &change in changes {
            let Change::Moves(cell) = change else { continue };
            for near in world.moves_from(cell).map(|(_, next)| next).into_iter().chain([cell]) {
                if let Some(cluster) = self.clusters.drop_cluster_of(near) {
                    counts.note(SearchEvent::ClusterDrop);
                    self.components.invalidate_that_of(&cluster);
                    self.clusters_dropped += 1;
                }
            }
        }
    }

    fn walk_by_map(
        &mut self,
        world: &World,
        query: &PointQuery,
        route: &mut Route,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Attempt {
        let (distance, area) = match self.look_up_cached_map(query, work) {
            Ok(known) => {
                counts.note(SearchEvent::MapReused);
                known
            }
            Err(margin) => self.compute_map(world, query, margin, work, counts)?,
        };
        let Some(length) = distance else {
            // Once the robot's own component is known too, changes near the goal no longer matter.
            self.find_component(world, query.from, 2 * *work, work, counts);
            return Ok(None);
        };
        // On open ground plain search covers twice the square of the length, and the map's clusters too.
        self.earn(area.min(u64::from(length).pow(2)));
        *work += u64::from(length);
        let (map, _) = self.maps.get_mut(&query.goal).ok_or(GaveUp)?;
        self.map_bytes -= map.bytes();
        let end = self.search.walk(map, (world, &self.clusters), query.from, length, route);
        self.map_bytes += map.bytes();
        Ok(Some(end))
    }

    /// If a cached map serves the query, `Ok` holds the robot's distance to the goal (none if there is no
    /// walk) and the map's area. Otherwise `Err` holds the margin to draw a new map with. A goal that robots
    /// head for from many places gets ever wider maps, until one serves them all.
    fn look_up_cached_map(&mut self, query: &PointQuery, work: &mut u64) -> Result<(Option<u32>, u64), u32> {
        let (map, checked_at) = self.maps.get_mut(&query.goal).ok_or(FIRST_MARGIN)?;
        let is_intact = *checked_at == self.clusters_dropped
            || map.clusters().all(|cluster| !self.clusters.cluster(cluster).cells.is_empty());
        if !is_intact || map.ends != self.ends {
            return Err(FIRST_MARGIN);
        }
        *checked_at = self.clusters_dropped;
        self.search.select(map, work);
        let distance = self.search.distance(map, &self.clusters, query.from);
        if map.is_exact(distance, query.start) { Ok((distance, map.area)) } else { Err(2 * map.margin) }
    }

    fn compute_map(
        &mut self,
        world: &World,
        query: &PointQuery,
        margin: u32,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Result<(Option<u32>, u64), GaveUp> {
        if self.credit < MIN_CREDIT {
            return Err(GaveUp);
        } else if self.clusters.bytes() + self.components.bytes() > self.byte_limit {
            self.reset();
        }
        let work_limit = self.credit as u64;
        let byte_limit = self.byte_limit;
        let request =
            MapRequest { ends: &self.ends, origin: Some(query.from), margin, work_limit, byte_limit };
        self.search.compute(&mut self.draft, &request, (world, &mut self.clusters), work, counts)?;
        counts.note(SearchEvent::MapComputed);
        let distance = self.search.distance(&self.draft, &self.clusters, query.from);
        if distance.is_none() {
            self.components.add(&self.draft, &mut self.clusters);
        }
        if self.map_bytes > MAP_BYTES {
            self.maps.clear();
            self.map_bytes = 0;
        }
        self.map_bytes += self.draft.bytes();
        let replaced = self.maps.insert(query.goal, (self.draft.clone(), self.clusters_dropped));
        self.map_bytes -= replaced.map_or(0, |(map, _)| map.bytes());
        Ok((distance, self.draft.area))
    }

    /// Finds the component of a cell, if that takes no more than `allowance`.
    fn find_component(
        &mut self,
        world: &World,
        cell: CellIndex,
        allowance: u64,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) {
        if self.components.area_around(&self.clusters, cell).is_some()
            || self.clusters.bytes() > self.byte_limit
        {
            return;
        }
        let work_limit = *work + allowance;
        let byte_limit = self.byte_limit;
        let request = MapRequest { ends: &[cell], origin: None, margin: 0, work_limit, byte_limit };
        if self.search.compute(&mut self.draft, &request, (world, &mut self.clusters), work, counts).is_ok() {
            self.components.add(&self.draft, &mut self.clusters);
        }
    }

    fn earn(&mut self, saving: u64) {
        self.credit = self.credit.saturating_add_unsigned(saving).min(i64::MAX / 2);
    }

    fn reset(&mut self) {
        self.clusters.clear();
        self.maps.clear();
        self.components = Components::default();
        self.map_bytes = 0;
    }
}
