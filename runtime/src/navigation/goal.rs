//! What a search looks for.

use crate::value::Direction;
use crate::world::{CellIndex, ColumnPosition, PART_REACH, TargetKinds, World};

/// Which cells a walk may end in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// Those with a facing stack or part of a wanted kind.
    Facing(TargetKinds),
    /// Those that have this cell as a facing stack or part.
    Beside(CellIndex),
    /// This cell.
    At(CellIndex),
}

impl Goal {
    #[inline]
    pub(super) fn accepts(self, world: &World, cell_index: CellIndex) -> bool {
        match self {
            Self::Facing(wanted) => world.tables.links(cell_index).goals.overlaps(wanted),
            Self::Beside(_) => {
                world.tables.links(cell_index).goals.0 != 0 && self.target_from(world, cell_index).is_some()
            }
            Self::At(cell) => cell_index == cell,
        }
    }

    /// The target of a walk that ends in `end`.
    #[inline]
    pub fn target_from(self, world: &World, end: CellIndex) -> Option<CellIndex> {
        let terrain = &world.terrain;
        let mut neighbours = Direction::ALL.iter().map(|&direction| world.grid().beside(end, direction));
        match self {
            Self::Facing(wanted) => {
                let ahead = neighbours.find(|&ahead| world.tables.facing(ahead).overlaps(wanted))?;
                if wanted.overlaps(TargetKinds::ANY_PART) {
                    terrain.facing_part(ahead)
                } else {
                    terrain.facing_stack(ahead)
                }
            }
            Self::Beside(cell) => neighbours
                .any(|ahead| [terrain.facing_stack(ahead), terrain.facing_part(ahead)].contains(&Some(cell)))
                .then_some(cell),
            Self::At(cell) => Some(cell),
        }
    }
}

/// A point-to-point query: a search for a goal that lies at one cell, [`Goal::At`] or [`Goal::Beside`].
#[derive(Clone, Copy, Debug)]
pub(super) struct PointQuery {
    pub from: CellIndex,
    pub goal: Goal,
    pub cell: CellIndex,
    /// The columns of `from` and of `cell`.
    pub start: ColumnPosition,
    pub goal_column: ColumnPosition,
}

impl PointQuery {
    pub fn new(world: &World, from: CellIndex, goal: Goal, cell: CellIndex) -> Self {
        Self { from, goal, cell, start: world.grid().column(from), goal_column: world.grid().column(cell) }
    }

    /// How many columns short of `cell` every acceptable cell is.
    pub fn goal_offset(&self) -> u32 {
        u32::from(self.goal != Goal::At(self.cell))
    }

    /// Lists the acceptable cells.
    pub fn list_ends(&self, world: &World, ends: &mut Vec<CellIndex>) {
        ends.clear();
        if let Goal::At(cell) = self.goal {
            if world.terrain.is_standing(cell) {
                ends.push(cell);
            }
            return;
        }
        let grid = world.grid();
        let level_with_robot = PART_REACH.map(|rise| grid.above(self.cell, -rise));
        for ahead in level_with_robot.filter(|ahead| ahead.index() < grid.cell_count()) {
            let around = Direction::ALL.iter().map(|&direction| grid.beside(ahead, direction));
            ends.extend(around.filter(|&cell_index| self.goal.accepts(world, cell_index)));
        }
    }
}
