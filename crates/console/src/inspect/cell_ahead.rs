//! What a robot faces, which explains many of its failures.

use rbsc_runtime::view::Body;
use rbsc_runtime::{Cell, Point, World};

/// What is in the cell in front of a robot, and where that is.
#[derive(Clone, Copy)]
pub(crate) enum CellAhead {
    Edge,
    /// It is empty, above something that bears robots.
    Empty(Point),
    /// It is empty, above nothing that does.
    Drop(Point),
    Filled(Cell, Point),
}

impl CellAhead {
    pub fn of(world: &World, body: &Body) -> Self {
        let index = world.grid().beside(body.cell_index, body.direction);
        let point = world.grid().point(index);
        let is_firm = world.terrain().at(world.grid().above(index, -1)).bears_robots();
        match world.terrain().get(point) {
            None => Self::Edge,
            Some(Cell::Empty) if is_firm => Self::Empty(point),
            Some(Cell::Empty) => Self::Drop(point),
            Some(cell) => Self::Filled(cell, point),
        }
    }
}
