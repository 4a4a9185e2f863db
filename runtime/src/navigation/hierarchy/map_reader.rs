//! Reading the distances of a map along a walk, which stays in each cluster for many moves.

use smallvec::SmallVec;

use crate::navigation::hierarchy::cluster::Cluster;
use crate::navigation::hierarchy::clusters::Clusters;
use crate::navigation::hierarchy::distance_map::DistanceMap;
use crate::navigation::hierarchy::shapes::Table;
use crate::navigation::{SearchCounts, Walk};
use crate::world::{CellIndex, Point, World};

/// Longer than any walk, and safe to add to.
const UNMAPPED: u32 = u32::MAX / 2;

pub(super) struct MapReader<'a> {
    map: &'a DistanceMap,
    clusters: &'a Clusters,
    /// Nodes from this distance on may be of clusters that are gone.
    stale_from: u32,
    /// The cluster that the walk is in, and the last other one that it has looked into.
    views: [ClusterView<'a>; 2],
    counts: &'a mut SearchCounts,
}

/// A cluster with its entry nodes.
#[derive(Default)]
struct ClusterView<'a> {
    cluster: Option<&'a Cluster>,
    nodes: SmallVec<[(u32, Table<'a>); 4]>,
}

impl ClusterView<'_> {
    /// The mapped distance of a cell, if it is in this cluster.
    #[inline(always)]
    fn distance(&self, point: Point, clusters: &Clusters) -> Option<u32> {
        let cluster =
            self.cluster.filter(|it| clusters.share_cube(it.corner, point) && it.contains(point))?;
        let local = usize::from(cluster.local_index(point));
        let through = |(distance, table): &(u32, Table)| distance + u32::from(table.distances[local]);
        Some(self.nodes.iter().map(through).fold(UNMAPPED, u32::min))
    }
}

impl<'a> MapReader<'a> {
    #[inline]
    pub fn new(map: &'a DistanceMap, clusters: &'a Clusters, counts: &'a mut SearchCounts) -> Self {
        Self { map, clusters, stale_from: map.stale_from(clusters), views: Default::default(), counts }
    }

    /// The true distance of a cell, if the map knows it.
    #[inline]
    pub fn exact_distance(&mut self, point: Point) -> Option<u32> {
        let distance = self.distance_elsewhere(point);
        self.views.swap(0, 1);
        (distance < self.stale_from.min(UNMAPPED) && self.map.is_exact(distance, point)).then_some(distance)
    }

    /// Makes `walk` the best walk from a cell whose [exact distance](Self::exact_distance) is `length`, as
    /// [`Walk::descend`] does.
    pub fn descend(
        &mut self,
        world: &World,
        (from, mut point): (CellIndex, Point),
        length: u32,
        (walk, is_best): (&mut Walk, bool),
    ) -> Option<usize> {
        walk.descend(world.grid(), (from, length as usize), is_best, |cell, left| {
            let left = Some(left as u32).filter(|&left| left >= self.map.known_from)?;
            let (step, next) =
                world.first_move(cell, |step, _| self.has_distance(step.apply(point), left))?;
            point = step.apply(point);
            Some((step, next))
        })
    }

    /// If it has, the walk goes there.
    #[inline(always)]
    fn has_distance(&mut self, point: Point, distance: u32) -> bool {
        if let Some(mapped) = self.views[0].distance(point, self.clusters) {
            return mapped == distance;
        }
        let has_distance = self.distance_elsewhere(point) == distance;
        if has_distance {
            self.views.swap(0, 1);
        }
        has_distance
    }

    /// The mapped distance of a cell, by the second view.
    #[inline(never)]
    fn distance_elsewhere(&mut self, point: Point) -> u32 {
        let Self { map, clusters, views: [_, view], .. } = self;
        if let Some(distance) = view.distance(point, clusters) {
            return distance;
        }
        view.cluster = clusters.find(point);
        view.nodes.clear();
        if let Some(cluster) = view.cluster {
            for node in map.nodes_around(point, clusters) {
                if node.distance < self.stale_from && cluster.contains(node.point) {
                    let table =
                        clusters.shapes.table(&cluster.shape, cluster.local_index(node.point), self.counts);
                    view.nodes.push((node.distance, table));
                }
            }
        }
        view.distance(point, clusters).unwrap_or(UNMAPPED)
    }
}
