//! A distance map: the distances to one goal, stored only where the shortest walks enter a cluster.
//!
//! Such a cell is an entry node. The mapped distance of a cell is the least, over the entry nodes of its
//! cluster, of the node's distance plus the intra-cluster distance from there. That is the length of a real
//! walk, so it is never too short.
//!
//! Entry nodes are found by A* search from the goal towards the robot, the map's origin. A cell's estimate
//! (its f-value) is its true distance plus its distance in columns from the origin. That heuristic is
//! consistent, so once the search has passed a bound, every cell with an estimate within the bound is mapped
//! exactly. If the robot's own cell is, so is every cell of every shortest walk, and taking the first
//! direction in which the distance falls gives the best walk.

use crate::navigation::hierarchy::cluster::{ClusterCell, ClusterId};
use crate::navigation::hierarchy::clusters::Clusters;
use crate::navigation::hierarchy::graph::{ENTRANCE, LocalIndex};
use crate::navigation::{GaveUp, Route, SearchCounts};
use crate::world::{CellIndex, ColumnPosition, Move, World};

/// The work of taking one entry through the queue.
const QUEUE_COST: u64 = 3;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct EntryNode {
    cluster: ClusterId,
    distance: u32,
    /// Where its distances to the cells of the cluster begin.
    within: u32,
    /// The cluster's previous entry node.
    previous: u32,
}

impl EntryNode {
    #[inline]
    fn distance_to(&self, local: LocalIndex, clusters: &Clusters) -> u32 {
        self.distance + u32::from(clusters.graphs.distances[self.within as usize + usize::from(local)])
    }
}

#[derive(Clone, Default)]
pub(super) struct DistanceMap {
    /// The acceptable cells.
    pub ends: Vec<CellIndex>,
    origin: ColumnPosition,
    /// Cells with an estimate up to this are mapped exactly. `NONE` if all are.
    bound: u32,
    /// How far the bound was pushed beyond the origin's distance.
    pub margin: u32,
    /// The number of cells in its clusters.
    pub area: u64,
    nodes: Vec<EntryNode>,
    /// The walk that it last gave, and the cells of that walk by their distance.
    walk: Vec<Move>,
    trail: Vec<CellIndex>,
}

impl DistanceMap {
    /// The clusters that it depends on, some of them more than once.
    pub fn clusters(&self) -> impl Iterator<Item = ClusterId> {
        self.nodes.iter().map(|node| node.cluster)
    }

    pub fn is_complete(&self) -> bool {
        self.bound == NONE
    }

    /// Whether a distance that it gives for a cell in this column is exact. `None` stands for no walk.
    pub fn is_exact(&self, distance: Option<u32>, column: ColumnPosition) -> bool {
        self.is_complete() || distance.is_some_and(|it| it + column.distance(self.origin) <= self.bound)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.ends[..])
            + size_of_val(&self.walk[..])
            + size_of_val(&self.trail[..])
    }
}

/// What a map is to be computed for.
pub(super) struct MapRequest<'a> {
    pub ends: &'a [CellIndex],
    /// The robot's cell. Without one, the map covers all that can be reached.
    pub origin: Option<CellIndex>,
    pub margin: u32,
    /// The search gives up when the work passes this.
    pub work_limit: u64,
    /// The same for the memory of the clusters.
    pub byte_limit: usize,
}

/// The working memory for computing a map, and for reading the one that was last computed or selected.
#[derive(Default)]
pub(super) struct AbstractSearch {
    /// For each cluster its newest entry node. An index left by another map is recognised because it
    /// points to a node of another cluster, or past the end.
    newest: Vec<u32>,
    /// The cells that wait to be entered, with their distances, by estimate. All estimates are even, or
    /// all odd, so a bucket is two apart from the next.
    buckets: Vec<Vec<(CellIndex, u32)>>,
    /// The entry nodes that the walk under way may lead to.
    leading: Vec<EntryNode>,
}

impl AbstractSearch {
    pub fn compute(
        &mut self,
        map: &mut DistanceMap,
        request: &MapRequest,
        (world, clusters): (&World, &mut Clusters),
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> Result<(), GaveUp> {
        let &MapRequest { ends, margin, work_limit, byte_limit, .. } = request;
        let grid = world.grid();
        let origin = grid.column(request.origin.unwrap_or(ends[0]));
        let robot = request.origin.map(|cell| clusters.locate(world, cell, work, counts));
        map.nodes.clear();
        ends.clone_into(&mut map.ends);
        map.origin = origin;
        map.bound = NONE;
        map.margin = margin;
        map.area = 0;

        let estimate_of = |end| grid.column(end).distance(origin);
        let min_estimate = ends.iter().copied().map(estimate_of).min().unwrap_or_default();
        let mut queue =
            BucketQueue { buckets: &mut self.buckets, min_estimate, used: 0, current: 0, taken: 0 };
        for &end in ends {
            queue.push(end, 0, estimate_of(end));
        }
        while let Some((cell, distance)) = queue.pop(map.bound) {
            *work += QUEUE_COST;
            let position = clusters.locate(world, cell, work, counts);
            let previous = newest_of(&self.newest, map, position.cluster);
            if nodes_from(map, previous).any(|node| node.distance_to(position.local, clusters) <= distance) {
                continue;
            } else if *work > work_limit || clusters.bytes() > byte_limit {
                return Err(GaveUp);
            }
            let (cluster, graphs) = clusters.cluster_and_graphs(position.cluster);
            let intra = graphs.intra_distances(&cluster.interned, position.local, work);
            for exit in &graphs.exits[intra.exits.start as usize..intra.exits.end as usize] {
                let (next, column) = cluster.beyond[usize::from(exit.entrance)];
                let distance = distance + u32::from(exit.moves);
                queue.push(next, distance, distance + column.distance(origin));
            }
            if previous == NONE {
                map.area += cluster.cells.len() as u64;
            }
            let node = EntryNode { cluster: position.cluster, distance, within: intra.distances, previous };
            if let Some(robot) = robot.filter(|robot| robot.cluster == position.cluster) {
                map.bound = map.bound.min(node.distance_to(robot.local, clusters) + margin);
            }
            if self.newest.len() < clusters.len() {
                self.newest.resize(clusters.len(), NONE);
            }
            self.newest[position.cluster as usize] = map.nodes.len() as u32;
            map.nodes.push(node);
        }
        if queue.is_empty() {
            map.bound = NONE;
        }
        Ok(())
    }

    /// Gets ready to read a map that was computed earlier.
    pub fn select(&mut self, map: &DistanceMap, work: &mut u64) {
        for (index, cluster) in (0..).zip(map.clusters()) {
            self.newest[cluster as usize] = index;
        }
        *work += map.nodes.len() as u64 / 2;
    }

    /// The mapped distance of a cell.
    #[inline(never)]
    pub fn distance(&self, map: &DistanceMap, clusters: &Clusters, cell: CellIndex) -> Option<u32> {
        let position = clusters.position(cell)?;
        self.nodes_of(map, position.cluster).map(|node| node.distance_to(position.local, clusters)).min()
    }

    /// Makes `route` the best walk from a cell that is mapped exactly, `length` moves from the goal.
    /// Gives its end.
    pub fn walk(
        &mut self,
        map: &mut DistanceMap,
        (world, clusters): (&World, &Clusters),
        from: CellIndex,
        length: u32,
        route: &mut Route,
    ) -> CellIndex {
        let mut walk = std::mem::take(&mut map.walk);
        let mut trail = std::mem::take(&mut map.trail);
        walk.resize(length as usize, Move::BLOCKED);
        trail.resize(length as usize + 1, CellIndex(NONE));
        let mut cell = from;
        let mut left = length;
        // The rest of a best walk is a best walk, so one that meets the last one goes on as that did.
        while left > 0 && trail[left as usize] != cell {
            let ClusterCell { cluster, mut local } =
                clusters.position(cell).expect("a mapped cell is in a cluster");
            // An entry node that gives too long a way for the first cell in the cluster does so for the
            // later ones.
            let nodes = nodes_from(map, newest_of(&self.newest, map, cluster));
            self.leading.clear();
            self.leading.extend(nodes.filter(|node| node.distance_to(local, clusters) == left));
            let links = clusters.cluster(cluster).interned.graph.links();
            let (first, others) = (self.leading[0], &self.leading[1..]);
            while left > 0 && local & ENTRANCE == 0 {
                trail[left as usize] = cell;
                left -= 1;
                let links = &links[usize::from(local)];
                let leads = |node: &EntryNode, link| node.distance_to(link, clusters) == left;
                let is_closer = |step: Move, next| match links[step.direction() as usize] {
                    link if link & ENTRANCE != 0 => self.distance(map, clusters, next) == Some(left),
                    link => leads(&first, link) || others.iter().any(|other| leads(other, link)),
                };
                let (step, next) = world.first_move(cell, is_closer).expect("a shortest walk is mapped");
                walk[left as usize] = step;
                cell = next;
                local = links[step.direction() as usize];
            }
        }
        trail[left as usize] = cell;
        route.clear();
        route.extend_from_slice(&walk);
        map.walk = walk;
        map.trail = trail;
        map.trail[0]
    }

    #[inline]
    fn nodes_of<'a>(&self, map: &'a DistanceMap, cluster: ClusterId) -> impl Iterator<Item = &'a EntryNode> {
        nodes_from(map, newest_of(&self.newest, map, cluster))
    }
}

#[inline]
fn newest_of(newest: &[u32], map: &DistanceMap, cluster: ClusterId) -> u32 {
    let index = newest.get(cluster as usize).copied().unwrap_or(NONE);
    if map.nodes.get(index as usize).is_some_and(|node| node.cluster == cluster) { index } else { NONE }
}

/// An entry node, and the earlier ones of its cluster.
#[inline]
fn nodes_from(map: &DistanceMap, mut index: u32) -> impl Iterator<Item = &EntryNode> {
    std::iter::from_fn(move || map.nodes.get(index as usize).inspect(|node| index = node.previous))
}

/// Gives entries by rising estimate, and those of one estimate in the order in which they came.
struct BucketQueue<'a> {
    buckets: &'a mut Vec<Vec<(CellIndex, u32)>>,
    /// The estimate of the first bucket.
    min_estimate: u32,
    used: usize,
    current: usize,
    /// How many entries of the current bucket have been given.
    taken: usize,
}

impl BucketQueue<'_> {
    #[inline]
    fn push(&mut self, cell: CellIndex, distance: u32, estimate: u32) {
        let bucket = (estimate - self.min_estimate) as usize / 2;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.used = self.used.max(bucket + 1);
        self.buckets[bucket].push((cell, distance));
    }

    /// The next entry, unless its estimate is over `bound`.
    #[inline]
    fn pop(&mut self, bound: u32) -> Option<(CellIndex, u32)> {
        while !self.is_empty() && self.min_estimate + 2 * self.current as u32 <= bound {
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
