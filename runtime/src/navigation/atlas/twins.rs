//! Copying rooms, which is far quicker than surveying them.
//!
//! A room with no slope, doors included, depends only on the moves in its layer of the cube and on a rim
//! one cell wide. Wherever those are the same again, so is the room.

use rustc_hash::FxHashMap;

use crate::navigation::atlas::rooms::{MOST_SIDE, Room};
use crate::world::{CellIndex, Column, Point, World};

/// The south-western cell of a slab.
#[derive(Clone, Copy)]
struct Corner {
    spot: CellIndex,
    column: Column,
}

/// One layer of a cube.
pub(super) struct Slab {
    corner: Corner,
    moves: Vec<u8>,
}

impl Slab {
    pub fn around(world: &World, spot: CellIndex, side: usize) -> Self {
        let (grid, Point { x, y, .. }) = (world.grid(), world.grid().point(spot));
        let (row, inset_x, inset_y) = (grid.row as usize, x as usize % side, y as usize % side);
        let corner = spot.index() - inset_y * row - inset_x;
        let column = Column { x: x - inset_x as i32, y: y - inset_y as i32 };
        // At the world's edge the rim is the border, and what lies beyond it stays zero.
        let width = side.min((grid.size[0] - column.x as u32) as usize) + 2;
        let depth = side.min((grid.size[1] - column.y as u32) as usize) + 2;
        let mut moves = vec![0; (MOST_SIDE + 2) * depth];
        for (line, first) in moves.chunks_mut(MOST_SIDE + 2).zip((corner - row - 1..).step_by(row)) {
            line[..width].copy_from_slice(&world.views.moves[first..][..width]);
        }
        Self { corner: Corner { spot: CellIndex(corner as u32), column }, moves }
    }
}

#[derive(Default)]
pub(super) struct Twins {
    /// The level rooms that have been surveyed in slabs with these moves, each with that slab's corner.
    originals: FxHashMap<Vec<u8>, Vec<(Corner, Room)>>,
    bytes: usize,
}

impl Twins {
    /// The room of `spot`, if one like it has been surveyed.
    pub fn copy(&self, slab: &Slab, spot: CellIndex) -> Option<Room> {
        self.originals.get(&slab.moves)?.iter().find_map(|(corner, original)| {
            let shift = slab.corner.spot.0 as i32 - corner.spot.0 as i32;
            original.cells.binary_search(&spot.offset(-shift)).ok()?;
            let (east, north) =
                (slab.corner.column.x - corner.column.x, slab.corner.column.y - corner.column.y);
            let mut room = original.clone();
            room.cells.iter_mut().for_each(|cell| *cell = cell.offset(shift));
            for (cell, Column { x, y }) in &mut room.beyond {
                (*cell, *x, *y) = (cell.offset(shift), *x + east, *y + north);
            }
            Some(room)
        })
    }

    /// Keeps a room that has been surveyed from a cell of `slab`, if it is level.
    pub fn keep(&mut self, world: &World, slab: Slab, room: &Room) {
        if room.cells.iter().all(|&cell| world.views.links(cell).is_level()) {
            self.bytes += slab.moves.len() + room.bytes();
            self.originals.entry(slab.moves).or_default().push((slab.corner, room.clone()));
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
