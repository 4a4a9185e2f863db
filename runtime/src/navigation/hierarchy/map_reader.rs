//! Reading the distances of a map along a walk, which stays in each cluster for many moves.

use crate::navigation::hierarchy::cell_set::{COLUMNS, LOCAL_OFFSETS, LocalIndex};
use crate::navigation::hierarchy::cluster::Cluster;
use crate::navigation::hierarchy::clusters::Clusters;
use crate::navigation::hierarchy::distance_map::DistanceMap;
use crate::navigation::{SearchCounts, Walk};
use crate::value::Direction;
use crate::world::{CellIndex, Move, Point, World};

/// Longer than any walk, and safe to add to.
const UNMAPPED: u32 = u32::MAX / 2;

pub(super) struct MapReader<'a> {
    map: &'a DistanceMap,
    clusters: &'a Clusters,
    /// Nodes from this distance on may be of clusters that are gone.
    stale_from: u32,
    /// The cluster that the walk is in, and the last other one that it has looked into.
    views: [ClusterView<'a>; 2],
    current: usize,
    counts: &'a mut SearchCounts,
}

/// The mapped distances of a cluster's cells.
struct ClusterView<'a> {
    cluster: Option<&'a Cluster>,
    /// That of its nearest entry node, and how much greater each cell's is.
    nearest: u32,
    beyond_nearest: [u8; COLUMNS],
}

impl ClusterView<'_> {
    const EMPTY: Self = Self { cluster: None, nearest: UNMAPPED, beyond_nearest: [0; _] };

    #[inline(always)]
    fn distance(&self, local: LocalIndex) -> u32 {
        self.nearest + u32::from(self.beyond_nearest[usize::from(local)])
    }

    /// The nearest node gives every cell under 255 more, so a sum that saturates is never the least.
    #[inline]
    fn add_node(&mut self, distance: u32, within: &[u8; COLUMNS]) {
        let nearest = self.nearest.min(distance);
        let [old, new] = [self.nearest, distance].map(|it| (it - nearest).min(u8::MAX.into()) as u8);
        for (least, &more) in self.beyond_nearest.iter_mut().zip(within) {
            *least = least.saturating_add(old).min(more.saturating_add(new));
        }
        self.nearest = nearest;
    }
}

impl<'a> MapReader<'a> {
    #[inline]
    pub fn new(map: &'a DistanceMap, clusters: &'a Clusters, counts: &'a mut SearchCounts) -> Self {
        Self {
            map,
            clusters,
            stale_from: map.stale_from(clusters),
            views: [ClusterView::EMPTY; 2],
            current: 0,
            counts,
        }
    }

    /// Makes `walk` the best walk from a cell, as [`Walk::descend`] does, if the map knows its true distance.
    #[inline]
    pub fn best_walk(
        &mut self,
        world: &World,
        (from, point): (CellIndex, Point),
        (walk, is_best): (&mut Walk, bool),
    ) -> Option<usize> {
        let (mut cluster, mut local, length) = self.look_at(point)?;
        if length >= self.stale_from.min(UNMAPPED) || !self.map.is_exact(length, point) {
            return None;
        }
        self.current ^= 1;
        let (grid, known_from) = (world.grid(), self.map.known_from);
        walk.descend(grid, (from, length as usize), is_best, |cell, left| {
            let left = Some(left as u32).filter(|&left| left >= known_from)?;
            let (ways, moves) =
                (cluster.shape.ways[usize::from(local)], cluster.shape.outline.moves[usize::from(local)]);
            for way in [Direction::North, Direction::East, Direction::South, Direction::West] {
                let (step, next) =
                    (Move::in_entry(moves, way), local.wrapping_add(LOCAL_OFFSETS[way as usize]));
                if ways.is_inner(way) {
                    if self.views[self.current % 2].distance(next) == left {
                        local = next;
                        return Some((step, grid.after(cell, step)));
                    }
                } else if !step.is_blocked()
                    && let Some((other, next, distance)) = self.look_at(step.apply(cluster.point(local)))
                    && distance == left
                {
                    (cluster, local, self.current) = (other, next, self.current ^ 1);
                    return Some((step, grid.after(cell, step)));
                }
            }
            None
        })
    }

    /// The cluster, local index and mapped distance of a cell, by the view that is not the current one.
    #[inline(never)]
    fn look_at(&mut self, point: Point) -> Option<(&'a Cluster, LocalIndex, u32)> {
        let Self { map, clusters, .. } = *self;
        let view = &mut self.views[(self.current ^ 1) % 2];
        let cluster = match view.cluster {
            Some(cluster) if clusters.share_cube(cluster.corner, point) && cluster.contains(point) => cluster,
            _ => {
                let cluster = clusters.find(point)?;
                (view.cluster, view.nearest) = (Some(cluster), UNMAPPED);
                for node in map.nodes_around(point, clusters) {
                    if node.distance < self.stale_from && cluster.contains(node.point) {
                        let table = clusters.shapes.table(
                            &cluster.shape,
                            cluster.local_index(node.point),
                            self.counts,
                        );
                        view.add_node(node.distance, &table.distances);
                    }
                }
                cluster
            }
        };
        let local = cluster.local_index(point);
        Some((cluster, local, view.distance(local)))
    }
}
