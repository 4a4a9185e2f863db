//! Maps of cells, kept cell by cell: as fills, a varied map would take ten times the memory.

use serde::{Deserialize, Serialize};

use crate::scene::{Fill, Region};
use crate::world::{Cell, Point};

/// A rectangle of cells, repeated on some layers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    /// Its lowest corner, in the south-west.
    pub corner: Point,
    /// The number of its layers.
    pub layers: i32,
    /// The number of cells in a row.
    pub width: usize,
    /// Its rows from north to south, each from west to east. `None` leaves a cell as it is.
    pub cells: Vec<Option<Cell>>,
}

impl Drawing {
    /// A fill for each run of equal cells in a row.
    pub fn fills(&self) -> impl Iterator<Item = Fill> {
        let Point { x: west, y: south, z: bottom } = self.corner;
        let top = bottom + self.layers - 1;
        let rows = self.cells.chunks(self.width.max(1));
        let ys = (south..south + rows.len() as i32).rev();
        rows.zip(ys).flat_map(move |(row, y)| {
            let mut next_x = west;
            row.chunk_by(|a, b| a == b).filter_map(move |run| {
                let first = Point::new(next_x, y, bottom);
                next_x += run.len() as i32;
                let last = Point::new(next_x - 1, y, top);
                Some(Fill { region: Region::between(first, last), cell: run[0]? })
            })
        })
    }
}
