//! Where a robot must stand to work on a cell.

use std::ops::RangeInclusive;

use rbsc_runtime::value::Direction;
use rbsc_runtime::view::{CellIndex, Grid};

/// The cells from which a robot would reach this one, if it could stand there.
pub(super) fn work_places(
    grid: &Grid,
    cell_index: CellIndex,
    reach: RangeInclusive<i32>,
) -> impl Iterator<Item = CellIndex> {
    let sides = Direction::ALL.iter().map(move |&direction| grid.beside(cell_index, direction));
    sides.flat_map(move |side| reach.clone().map(move |rise| grid.above(side, -rise)))
}
