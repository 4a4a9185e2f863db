//! Copying clusters from templates, which is far quicker than building them.
//!
//! A cluster with no slope, entrances included, depends only on the moves in its layer of the cube and on a
//! rim one cell wide. Wherever those are the same again, so is the cluster.

use rustc_hash::FxHashMap;

use crate::navigation::hierarchy::cluster::{Cluster, MAX_SIDE};
use crate::world::{CellIndex, ColumnPosition, Point, World};

/// The south-western cell of a layer.
#[derive(Clone, Copy)]
struct LayerCorner {
    cell: CellIndex,
    column: ColumnPosition,
}

/// One layer of a cube.
pub(super) struct CubeLayer {
    corner: LayerCorner,
    moves: Vec<u8>,
}

impl CubeLayer {
    pub fn around(world: &World, cell_index: CellIndex, side: usize) -> Self {
        let grid = world.grid();
        let Point { x, y, .. } = grid.point(cell_index);
        let row = grid.row as usize;
        let (inset_x, inset_y) = (x as usize % side, y as usize % side);
        let corner = cell_index.index() - inset_y * row - inset_x;
        let column = ColumnPosition { x: x - inset_x as i32, y: y - inset_y as i32 };
        // At the world's edge the rim is the border, and what lies beyond it stays zero.
        let width = side.min((grid.size[0] - column.x as u32) as usize) + 2;
        let depth = side.min((grid.size[1] - column.y as u32) as usize) + 2;
        let mut moves = vec![0; (MAX_SIDE + 2) * depth];
        for (line, first) in moves.chunks_mut(MAX_SIDE + 2).zip((corner - row - 1..).step_by(row)) {
            line[..width].copy_from_slice(&world.tables.moves[first..][..width]);
        }
        Self { corner: LayerCorner { cell: CellIndex(corner as u32), column }, moves }
    }
}

#[derive(Default)]
pub(super) struct ClusterTemplates {
    /// The level clusters that have been built in layers with these moves, each with that layer's corner.
    originals: FxHashMap<Vec<u8>, Vec<(LayerCorner, Cluster)>>,
    bytes: usize,
}

impl ClusterTemplates {
    /// The cluster of `cell_index`, if one like it has been built.
    pub fn copy(&self, layer: &CubeLayer, cell_index: CellIndex) -> Option<Cluster> {
        self.originals.get(&layer.moves)?.iter().find_map(|(corner, original)| {
            let shift = layer.corner.cell.0 as i32 - corner.cell.0 as i32;
            original.cells.binary_search(&cell_index.offset(-shift)).ok()?;
            let (east, north) =
                (layer.corner.column.x - corner.column.x, layer.corner.column.y - corner.column.y);
            let mut cluster = original.clone();
            cluster.cells.iter_mut().for_each(|cell| *cell = cell.offset(shift));
            for (cell, ColumnPosition { x, y }) in &mut cluster.beyond {
                *cell = cell.offset(shift);
                *x += east;
                *y += north;
            }
            Some(cluster)
        })
    }

    /// Keeps a cluster that has been built from a cell of `layer`, if it is level.
    pub fn keep(&mut self, world: &World, layer: CubeLayer, cluster: &Cluster) {
        if cluster.cells.iter().all(|&cell| world.tables.links(cell).is_level()) {
            self.bytes += layer.moves.len() + cluster.bytes();
            self.originals.entry(layer.moves).or_default().push((layer.corner, cluster.clone()));
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
