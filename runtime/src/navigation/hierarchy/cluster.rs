//! The world is cut into cubes, and a cluster is a set of cells that are connected within one cube.

use crate::navigation::hierarchy::graph::{InternedGraph, LocalIndex};
use crate::world::{CellIndex, ColumnPosition};

/// The longest side that a cube may have.
pub(super) const MAX_SIDE: usize = 16;

/// The index of a cluster. A dropped cluster keeps its own, and 0 is no cluster's.
pub(super) type ClusterId = u32;

/// A cell, as its cluster and its local index there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ClusterCell {
    pub cluster: ClusterId,
    pub local: LocalIndex,
}

#[derive(Clone, Default)]
pub(super) struct Cluster {
    pub interned: InternedGraph,
    /// Its cells, by local index. A dropped cluster has none.
    pub cells: Box<[CellIndex]>,
    /// The cell beyond each entrance.
    pub beyond: Box<[(CellIndex, ColumnPosition)]>,
    /// The component that it was last found to be in, or 0.
    pub component: u32,
}

impl Cluster {
    /// Its memory, with its share of the table that gives each cell's cluster.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * size_of_val(&*self.cells) + size_of_val(&*self.beyond)
    }
}
