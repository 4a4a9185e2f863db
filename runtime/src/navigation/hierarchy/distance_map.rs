//! A distance map: the distances to one goal, stored only at the entry nodes that one search has found.
//!
//! The mapped distance of a cell is the least, over the entry nodes of its cluster, of the node's distance
//! plus the distance from there within the cluster. That is the length of a real walk, so it is never too
//! short. Where it is exact, taking the first direction in which it falls gives the best walk.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use crate::navigation::goal::GoalKey;
use crate::navigation::hierarchy::cluster::Cluster;
use crate::navigation::hierarchy::clusters::{Clusters, CubeIndex};
use crate::navigation::hierarchy::search::{EntryNode, SearchResult, UNBOUNDED};
use crate::world::{ColumnPosition, Point};

#[derive(Debug)]
pub(in crate::navigation) struct DistanceMap {
    pub goal: GoalKey,
    origin: ColumnPosition,
    /// Cells with an estimate up to this are mapped exactly.
    bound: u32,
    /// How many maps for its goal came just before it, and were too narrow for the next robot.
    pub forerunners: u32,
    /// Shorter distances are unknown, since their nodes were left out to save memory.
    pub known_from: u32,
    /// Distances from this one on are unknown, since a cluster that they may rest on has been dropped.
    stale_from: AtomicU32,
    /// The hierarchy's epoch when it was made, and when `stale_from` was last worked out.
    made_at: u64,
    checked_at: AtomicU64,
    /// A hash table by cube, with linear probing.
    slots: Box<[NodeSlot]>,
    /// The memory of all maps.
    total_bytes: Arc<AtomicUsize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct NodeSlot {
    pub point: Point,
    pub distance: u32,
}

impl NodeSlot {
    const EMPTY: Self = Self { point: Point::new(-1, -1, -1), distance: u32::MAX };

    #[inline]
    fn is_empty(&self) -> bool {
        self.distance == Self::EMPTY.distance
    }
}

/// The memory of a map for each of its nodes.
pub(super) const NODE_BYTES: usize = size_of::<NodeSlot>() * 4 / 3;

impl DistanceMap {
    /// The map of a search from `origin`, with the nodes of the clusters that are to be kept.
    pub(super) fn new(
        (goal, origin): (GoalKey, Point),
        (found, forerunners): (&SearchResult, u32),
        keeps: impl Fn(&Cluster) -> bool,
        clusters: &Clusters,
        total_bytes: &Arc<AtomicUsize>,
    ) -> Self {
        let is_kept = |node: &&EntryNode| keeps(node.cluster);
        let left_out = found.nodes.iter().filter(|node| !is_kept(node));
        let count = found.nodes.iter().filter(is_kept).count();
        let mut map = Self {
            goal,
            origin: origin.column(),
            bound: found.bound,
            forerunners,
            known_from: left_out
                .map(|node| node.distance + u32::from(node.table.radius) + 1)
                .max()
                .unwrap_or(0),
            stale_from: AtomicU32::new(u32::MAX),
            made_at: clusters.epoch,
            checked_at: AtomicU64::new(clusters.epoch),
            slots: vec![NodeSlot::EMPTY; count + count / 3 + 1].into(),
            total_bytes: Arc::clone(total_bytes),
        };
        for &EntryNode { point, distance, .. } in found.nodes.iter().filter(is_kept) {
            let mut index = map.first_slot(clusters.cube_of(point));
            while !map.slots[index].is_empty() {
                index = map.slot_after(index);
            }
            map.slots[index] = NodeSlot { point, distance };
        }
        total_bytes.fetch_add(map.bytes(), Relaxed);
        map
    }

    /// Whether a mapped distance is the true one, in the world as it was when the map was made.
    #[inline]
    pub(super) fn is_exact(&self, distance: u32, point: Point) -> bool {
        let is_within_bound =
            self.bound == UNBOUNDED || distance + point.column().distance(self.origin) <= self.bound;
        is_within_bound && distance >= self.known_from
    }

    /// The least distance that may have changed since the map was made.
    ///
    /// Every cell with a shorter one is covered by a node with a shorter one. The clusters of those nodes still
    /// stand, so no move from such a cell has come or gone.
    #[inline]
    pub(super) fn stale_from(&self, clusters: &Clusters) -> u32 {
        if self.checked_at.load(Acquire) != clusters.epoch {
            self.check(clusters);
        }
        self.stale_from.load(Relaxed)
    }

    /// The nodes in the cube of a point.
    #[inline]
    pub(super) fn nodes_around(&self, point: Point, clusters: &Clusters) -> impl Iterator<Item = &NodeSlot> {
        let indices = std::iter::successors(Some(self.first_slot(clusters.cube_of(point))), |&index| {
            Some(self.slot_after(index))
        });
        let slots = indices.map(|index| &self.slots[index]).take_while(|slot| !slot.is_empty());
        slots.filter(move |slot| clusters.share_cube(slot.point, point))
    }

    /// Threads that do this side by side get the same result.
    #[cold]
    fn check(&self, clusters: &Clusters) {
        let is_stale =
            |slot: &NodeSlot| clusters.find(slot.point).is_none_or(|cluster| cluster.built_at > self.made_at);
        // Nothing is known of the clusters of nodes that were left out.
        let mut stale_from = if self.known_from > 0 { 0 } else { self.stale_from.load(Relaxed) };
        for slot in &self.slots {
            if slot.distance < stale_from && is_stale(slot) {
                stale_from = slot.distance;
            }
        }
        self.stale_from.store(stale_from, Relaxed);
        self.checked_at.store(clusters.epoch, Release);
    }

    #[inline]
    fn first_slot(&self, cube: CubeIndex) -> usize {
        let hash = cube.wrapping_mul(0x9E37_79B1);
        ((u64::from(hash) * self.slots.len() as u64) >> u32::BITS) as usize
    }

    #[inline]
    fn slot_after(&self, index: usize) -> usize {
        if index + 1 == self.slots.len() { 0 } else { index + 1 }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.slots)
    }
}

impl Drop for DistanceMap {
    fn drop(&mut self) {
        self.total_bytes.fetch_sub(self.bytes(), Relaxed);
    }
}
