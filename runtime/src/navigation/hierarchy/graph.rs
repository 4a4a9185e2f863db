//! The graphs of moves within clusters, and the intra-cluster distances. Clusters with equal graphs share
//! them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

/// The index of a cell within its cluster.
pub(super) type LocalIndex = u16;

/// Set in a link whose move leaves the cluster.
pub(super) const ENTRANCE: u16 = 1 << 15;

/// The moves of a cluster, whatever its position and the heights of its cells.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct ClusterGraph {
    /// For each cell and direction, where the move leads. Blocked moves and entrances name the cell itself.
    pub links: Vec<LocalIndex>,
    /// For each entrance, its cell and those of the entrances on its left and right, if they lead to cells
    /// beside the one that it leads to. Its own cell stands for a missing one.
    pub entrances: Vec<LocalIndex>,
}

impl ClusterGraph {
    #[inline]
    pub fn links(&self) -> &[[LocalIndex; 4]] {
        self.links.as_chunks().0
    }
}

/// What can be reached from one cell of a graph.
#[derive(Clone)]
pub(super) struct IntraDistances {
    /// Where the distances to all cells begin in [`ClusterGraphs::distances`].
    pub distances: u32,
    /// Its part of [`ClusterGraphs::exits`].
    pub exits: Range<u32>,
}

/// An entrance that is worth taking, with the number of moves to the cell beyond it.
#[derive(Clone, Copy)]
pub(super) struct ExitEdge {
    pub entrance: u16,
    pub moves: u16,
}

/// A graph that [`ClusterGraphs`] has interned.
#[derive(Clone, Default)]
pub(super) struct InternedGraph {
    pub graph: Arc<ClusterGraph>,
    /// Where its cells begin in [`ClusterGraphs::by_source`].
    first_source: u32,
}

#[derive(Default)]
pub(super) struct ClusterGraphs {
    first_sources: FxHashMap<Arc<ClusterGraph>, u32>,
    /// One for each cell of each graph, measured when it is first asked for.
    by_source: Vec<Option<IntraDistances>>,
    pub distances: Vec<u16>,
    pub exits: Vec<ExitEdge>,
}

impl ClusterGraphs {
    pub fn intern(&mut self, graph: ClusterGraph) -> InternedGraph {
        let entry = self.first_sources.entry(Arc::new(graph));
        let graph = Arc::clone(entry.key());
        let first_source = *entry.or_insert_with(|| {
            let first = self.by_source.len();
            self.by_source.resize(first + graph.links().len(), None);
            first as u32
        });
        InternedGraph { graph, first_source }
    }

    pub fn bytes(&self) -> usize {
        let per_cell = size_of::<Option<IntraDistances>>() + size_of::<[LocalIndex; 4]>();
        self.by_source.len() * per_cell + size_of_val(&self.distances[..]) + size_of_val(&self.exits[..])
    }

    #[inline]
    pub fn intra_distances(
        &mut self,
        interned: &InternedGraph,
        from: LocalIndex,
        work: &mut u64,
    ) -> IntraDistances {
        let index = interned.first_source as usize + usize::from(from);
        if let Some(intra) = &self.by_source[index] {
            return intra.clone();
        }
        *work += interned.graph.links().len() as u64;
        let intra = self.measure(&interned.graph, from);
        self.by_source[index].insert(intra).clone()
    }

    fn measure(&mut self, graph: &ClusterGraph, from: LocalIndex) -> IntraDistances {
        let (first_distance, first_exit) = (self.distances.len(), self.exits.len());
        self.distances.resize(first_distance + graph.links().len(), u16::MAX);
        let distances = &mut self.distances[first_distance..];
        breadth_first(graph.links(), from, distances);
        for (entrance, locals) in (0..).zip(graph.entrances.as_chunks().0) {
            let [own, left, right] = locals.map(|local| distances[usize::from(local)]);
            // Through a nearer entrance and one move sideways is just as short.
            if own <= left.min(right) {
                self.exits.push(ExitEdge { entrance, moves: own + 1 });
            }
        }
        IntraDistances { distances: first_distance as u32, exits: first_exit as u32..self.exits.len() as u32 }
    }
}

fn breadth_first(links: &[[LocalIndex; 4]], from: LocalIndex, distances: &mut [u16]) {
    let mut queue = Vec::with_capacity(links.len());
    queue.push(from);
    distances[usize::from(from)] = 0;
    for head in 0..links.len() {
        let local = usize::from(queue[head]);
        for next in links[local].map(|link| link & !ENTRANCE) {
            if distances[usize::from(next)] == u16::MAX {
                distances[usize::from(next)] = distances[local] + 1;
                queue.push(next);
            }
        }
    }
}
