//! A* from cluster to cluster, from the goal towards the robot. It finds the entry nodes of a distance map.
//!
//! A cell's estimate (its f-value) is its true distance plus its distance in columns from the robot, the
//! search's origin. That heuristic is consistent, so once the search has passed a bound, every cell with an
//! estimate within the bound is mapped exactly. If the robot's own cell is, so is every cell of every shortest
//! walk from there.

use prefetch_index::prefetch_index;

use crate::navigation::hierarchy::cluster::Cluster;
use crate::navigation::hierarchy::clusters::Clusters;
use crate::navigation::hierarchy::shapes::Table;
use crate::navigation::tuning::RecentMaps;
use crate::navigation::{GaveUp, SearchCounts};
use crate::world::{Point, World};

/// The bound of a search that has entered every cluster that it can.
pub(super) const UNBOUNDED: u32 = u32::MAX;
const NONE: u32 = u32::MAX;

/// A cell at which a shortest walk from the goal enters a cluster.
pub(super) struct EntryNode<'a> {
    pub point: Point,
    pub distance: u32,
    pub cluster: &'a Cluster,
    pub table: Table<'a>,
    /// The previous entry node of its cube.
    previous: u32,
}

impl EntryNode<'_> {
    #[inline]
    fn distance_to(&self, point: Point) -> u32 {
        self.distance + u32::from(self.table.distances[usize::from(self.cluster.local_index(point))])
    }
}

/// What a search is to do.
pub(super) struct SearchRequest<'a> {
    /// The acceptable cells.
    pub ends: &'a [Point],
    /// The robot's cell. Without one, the search covers all that can be reached.
    pub origin: Option<Point>,
    /// How far the bound is pushed beyond the origin's distance.
    pub margin: u32,
    pub max_nodes: usize,
}

/// What a search has found.
pub(super) struct SearchResult<'a> {
    pub nodes: Vec<EntryNode<'a>>,
    /// The origin's distance, if a walk leads there.
    pub distance: Option<u32>,
    pub bound: u32,
}

/// One thread's working memory.
#[derive(Default)]
pub(in crate::navigation) struct ClusterSearch {
    /// For each cube its newest entry node. An index left by another search is recognised because it points to
    /// a node of another cube, or past the end.
    newest: Vec<u32>,
    /// The cells that wait to be entered, with their distances, by estimate. All estimates are even, or all
    /// odd, so a bucket is two apart from the next.
    buckets: Vec<Vec<(Point, u32)>>,
    pub recent: RecentMaps,
}

impl ClusterSearch {
    pub(super) fn run<'a>(
        &mut self,
        request: &SearchRequest,
        (world, clusters): (&World, &'a Clusters),
        counts: &mut SearchCounts,
    ) -> Result<SearchResult<'a>, GaveUp> {
        if self.newest.is_empty() {
            self.newest = vec![0; clusters.cube_count()];
        }
        let origin = request.origin.unwrap_or(request.ends[0]);
        let robots_cluster = request.origin.map(|point| clusters.find_or_build(world, point, counts));
        let to_origin = |point: Point| point.column().distance(origin.column());
        let lowest = request.ends.iter().copied().map(to_origin).min().unwrap_or_default();
        let mut queue = BucketQueue { buckets: &mut self.buckets, lowest, used: 0, current: 0, taken: 0 };
        for &end in request.ends {
            queue.push(end, 0, to_origin(end));
        }
        let mut nodes = Vec::<EntryNode>::with_capacity(self.recent.last_nodes * 3 / 2);
        let mut origins_distance = NONE;
        while let Some((point, distance)) = queue.pop(origins_distance.saturating_add(request.margin)) {
            let newest = &mut self.newest[clusters.cube_of(point) as usize];
            let is_of_cube =
                nodes.get(*newest as usize).is_some_and(|node| clusters.share_cube(node.point, point));
            let previous = if is_of_cube { *newest } else { NONE };
            let mut earlier =
                std::iter::successors(nodes.get(previous as usize), |node| nodes.get(node.previous as usize));
            if earlier.any(|node| node.distance_to(point) <= distance && node.cluster.contains(point)) {
                continue;
            } else if nodes.len() == request.max_nodes {
                return Err(GaveUp);
            }
            let cluster = clusters.find_or_build(world, point, counts);
            let table = clusters.shapes.table(&cluster.shape, cluster.local_index(point), counts);
            // Other ways into this cluster will be compared with them.
            (0..table.distances.len())
                .step_by(64)
                .for_each(|line| prefetch_index(&table.distances[..], line));
            for exit in table.exits(distance > 0) {
                let ([x, y, z], corner) = (exit.beyond.map(i32::from), cluster.corner);
                let (beyond, distance) =
                    (Point::new(corner.x + x, corner.y + y, corner.z + z), distance + u32::from(exit.moves));
                queue.push(beyond, distance, distance + to_origin(beyond));
            }
            let node = EntryNode { point, distance, cluster, table, previous };
            if robots_cluster.is_some_and(|it| std::ptr::eq(it, cluster)) {
                origins_distance = origins_distance.min(node.distance_to(origin));
            }
            *newest = nodes.len() as u32;
            nodes.push(node);
        }
        self.recent.note(nodes.len(), origins_distance == lowest);
        let bound = if queue.is_empty() { UNBOUNDED } else { origins_distance + request.margin };
        Ok(SearchResult { nodes, distance: (origins_distance != NONE).then_some(origins_distance), bound })
    }
}

/// Gives entries by rising estimate, and those of one estimate in the order in which they came.
struct BucketQueue<'a> {
    buckets: &'a mut Vec<Vec<(Point, u32)>>,
    /// The estimate of the first bucket.
    lowest: u32,
    used: usize,
    current: usize,
    /// How many entries of the current bucket have been given.
    taken: usize,
}

impl BucketQueue<'_> {
    #[inline]
    fn push(&mut self, point: Point, distance: u32, estimate: u32) {
        let bucket = (estimate - self.lowest) as usize / 2;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.used = self.used.max(bucket + 1);
        self.buckets[bucket].push((point, distance));
    }

    /// The next entry, unless its estimate is over `bound`.
    #[inline]
    fn pop(&mut self, bound: u32) -> Option<(Point, u32)> {
        while !self.is_empty() && self.lowest + 2 * self.current as u32 <= bound {
            if let Some(&entry) = self.buckets[self.current].get(self.taken) {
                self.taken += 1;
                return Some(entry);
            }
            self.current += 1;
            self.taken = 0;
        }
        None
    }

    fn is_empty(&self) -> bool {
        self.current == self.used
    }
}

impl Drop for BucketQueue<'_> {
    fn drop(&mut self) {
        self.buckets[..self.used].iter_mut().for_each(Vec::clear);
    }
}
