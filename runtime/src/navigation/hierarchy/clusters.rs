//! All known clusters. Each is built when a search first enters it, and dropped when its moves change.

use crate::navigation::hierarchy::cluster::{Cluster, ClusterCell, ClusterId, MAX_SIDE};
use crate::navigation::hierarchy::graph::{ClusterGraph, ClusterGraphs, ENTRANCE, LocalIndex};
use crate::navigation::hierarchy::templates::{ClusterTemplates, CubeLayer};
use crate::navigation::{SearchCounts, SearchEvent};
use crate::world::{CellIndex, ColumnPosition, Move, Point, World};

/// At most half the cells of a cube are standing cells.
const LOCAL_BITS: u32 = (MAX_SIDE.pow(3) / 2).ilog2();
/// The work of building a cluster, for each of its cells.
pub(super) const BUILD_COST: u64 = 8;
/// The work of looking for a template.
const LAYER_COST: u64 = 100;

pub(super) struct Clusters {
    /// The side of a cube is 2 to this power.
    side_bits: u32,
    /// For each cell its packed [`ClusterCell`], or 0.
    positions: Vec<u32>,
    clusters: Vec<Cluster>,
    cluster_bytes: usize,
    pub graphs: ClusterGraphs,
    templates: ClusterTemplates,
}

impl Clusters {
    pub fn new(side_bits: u32) -> Self {
        Self {
            side_bits,
            positions: Vec::new(),
            clusters: Vec::new(),
            cluster_bytes: 0,
            graphs: ClusterGraphs::default(),
            templates: ClusterTemplates::default(),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.side_bits);
    }

    pub fn len(&self) -> usize {
        self.clusters.len()
    }

    pub fn bytes(&self) -> usize {
        self.cluster_bytes + self.graphs.bytes() + self.templates.bytes()
    }

    #[inline]
    pub fn cluster(&self, id: ClusterId) -> &Cluster {
        &self.clusters[id as usize]
    }

    pub fn cluster_mut(&mut self, id: ClusterId) -> &mut Cluster {
        &mut self.clusters[id as usize]
    }

    #[inline]
    pub fn cluster_and_graphs(&mut self, id: ClusterId) -> (&Cluster, &mut ClusterGraphs) {
        (&self.clusters[id as usize], &mut self.graphs)
    }

    /// The cluster and local index of a cell, if its cluster has been built.
    #[inline]
    pub fn position(&self, cell: CellIndex) -> Option<ClusterCell> {
        let packed = *self.positions.get(cell.index())?;
        if packed == 0 {
            return None;
        }
        Some(ClusterCell { cluster: packed >> LOCAL_BITS, local: (packed % (1 << LOCAL_BITS)) as LocalIndex })
    }

    /// The same for a standing cell, whose cluster is built if need be.
    #[inline]
    pub fn locate(
        &mut self,
        world: &World,
        cell: CellIndex,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> ClusterCell {
        self.position(cell).unwrap_or_else(|| self.add_cluster_of(world, cell, work, counts))
    }

    /// Drops the cluster of a cell, and gives it back.
    pub fn drop_cluster_of(&mut self, cell_index: CellIndex) -> Option<Cluster> {
        let cluster = std::mem::take(self.cluster_mut(self.position(cell_index)?.cluster));
        for cell in &cluster.cells {
            self.positions[cell.index()] = 0;
        }
        self.cluster_bytes -= cluster.bytes() - size_of::<Cluster>();
        Some(cluster)
    }

    #[cold]
    fn add_cluster_of(
        &mut self,
        world: &World,
        cell: CellIndex,
        work: &mut u64,
        counts: &mut SearchCounts,
    ) -> ClusterCell {
        if self.clusters.is_empty() {
            self.positions = vec![0; world.grid().cell_count()];
            self.clusters.push(Cluster::default());
        }
        let id = self.clusters.len() as ClusterId;
        let layer = CubeLayer::around(world, cell, 1 << self.side_bits);
        let cluster = if let Some(cluster) = self.templates.copy(&layer, cell) {
            counts.note(SearchEvent::ClusterCopy);
            *work += LAYER_COST + cluster.cells.len() as u64 / 2;
            self.number_cells(id, cluster.cells.iter().copied());
            cluster
        } else {
            counts.note(SearchEvent::ClusterBuild);
            let cluster = self.build(world, cell, id);
            *work += LAYER_COST + BUILD_COST * cluster.cells.len() as u64;
            self.templates.keep(world, layer, &cluster);
            cluster
        };
        self.cluster_bytes += cluster.bytes();
        self.clusters.push(cluster);
        ClusterCell { cluster: id, local: self.local_index(cell) }
    }

    fn build(&mut self, world: &World, cell_index: CellIndex, id: ClusterId) -> Cluster {
        let mut cells = self.flood_fill(world, cell_index, id);
        // Cells are numbered by columns, so that a hill has the same graph as a plain.
        cells.sort_unstable_by_key(|&(_, point)| {
            [point.y, point.x, point.z]
                .iter()
                .fold(0, |key, &along| key * MAX_SIDE + along as usize % MAX_SIDE)
        });
        self.number_cells(id, cells.iter().map(|&(cell, _)| cell));
        self.make_cluster(world, &cells)
    }

    fn number_cells(&mut self, id: ClusterId, cells: impl Iterator<Item = CellIndex>) {
        for (position, cell) in (id << LOCAL_BITS..).zip(cells) {
            self.positions[cell.index()] = position;
        }
    }

    /// Finds the cells that are connected to `cell_index` within its cube, and marks them as cluster `id`'s.
    fn flood_fill(&mut self, world: &World, cell_index: CellIndex, id: ClusterId) -> Vec<(CellIndex, Point)> {
        let mut cells = Vec::with_capacity(1 << (2 * self.side_bits));
        cells.push((cell_index, world.grid().point(cell_index)));
        self.positions[cell_index.index()] = id << LOCAL_BITS;
        let mut head = 0;
        while let Some(&(cell, point)) = cells.get(head) {
            for (step, next) in world.moves_from(cell) {
                if self.positions[next.index()] == 0 && self.share_cube(point, step.apply(point)) {
                    self.positions[next.index()] = id << LOCAL_BITS;
                    cells.push((next, step.apply(point)));
                }
            }
            head += 1;
        }
        cells
    }

    fn make_cluster(&mut self, world: &World, cells: &[(CellIndex, Point)]) -> Cluster {
        let mut graph = ClusterGraph { links: Vec::with_capacity(4 * cells.len()), entrances: Vec::new() };
        let mut beyond = Vec::new();
        for &(cell, point) in cells {
            for (step, next) in world.moves_from(cell) {
                if self.share_cluster(cell, next) {
                    graph.links.push(self.local_index(next));
                    continue;
                }
                let Point { x, y, .. } = step.apply(point);
                beyond.push((next, ColumnPosition { x, y }));
                let [left, right] = [3, 1].map(|turn| self.entrance_beside(world, (cell, point), step, turn));
                graph.entrances.extend(
                    [cell, left.unwrap_or(cell), right.unwrap_or(cell)].map(|it| self.local_index(it)),
                );
                graph.links.push(self.local_index(cell) | ENTRANCE);
            }
        }
        let cells = cells.iter().map(|&(cell, _)| cell).collect();
        Cluster { interned: self.graphs.intern(graph), cells, beyond: beyond.into(), component: 0 }
    }

    /// The cell to one side of an entrance, if the two have entrances into one cluster, and to neighbouring
    /// cells there.
    fn entrance_beside(
        &self,
        world: &World,
        (cell, point): (CellIndex, Point),
        out: Move,
        turn: u8,
    ) -> Option<CellIndex> {
        let (ahead, sideways) = (out.direction(), out.direction().turned(turn));
        let go = |cell_index, direction| {
            let step = world.tables.move_from(cell_index, direction);
            (!step.is_blocked()).then(|| (step, world.grid().after(cell_index, step)))
        };
        let (_, neighbour) = go(cell, sideways)?;
        let (along, corner) = go(world.grid().after(cell, out), sideways)?;
        let is_square = self.share_cluster(cell, neighbour) && go(neighbour, ahead)?.1 == corner;
        let beyond = out.apply(point);
        if is_square && self.share_cube(beyond, along.apply(beyond)) { Some(neighbour) } else { None }
    }

    #[inline]
    fn share_cube(&self, a: Point, b: Point) -> bool {
        (a.x ^ b.x | a.y ^ b.y | a.z ^ b.z) >> self.side_bits == 0
    }

    #[inline]
    fn share_cluster(&self, a: CellIndex, b: CellIndex) -> bool {
        (self.positions[a.index()] ^ self.positions[b.index()]) >> LOCAL_BITS == 0
    }

    #[inline]
    fn local_index(&self, cell: CellIndex) -> LocalIndex {
        (self.positions[cell.index()] % (1 << LOCAL_BITS)) as LocalIndex
    }
}
