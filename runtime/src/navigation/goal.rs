//! What a search looks for.

use std::hint::select_unpredictable;

use smallvec::{SmallVec, smallvec};

use crate::value::Direction;
use crate::world::{CellIndex, ColumnPosition, Grid, PART_REACH, Point, TargetKinds, World};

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
            Self::Facing(wanted) => world.findable_at(cell_index).overlaps(wanted),
            Self::Beside(cell) => {
                let is_faced = |&direction| is_faced(world, cell, world.grid().beside(cell_index, direction));
                world.findable_at(cell_index).0 != 0 && Direction::ALL.iter().any(is_faced)
            }
            Self::At(cell) => cell_index == cell,
        }
    }

    /// The target of a walk that ends in `end`.
    #[inline(always)]
    pub fn target_from(self, world: &World, end: CellIndex) -> Option<CellIndex> {
        let (grid, tables) = (world.grid(), &world.tables);
        match self {
            Self::Facing(wanted) => {
                // Testing all four takes no branch.
                let faces = |way| {
                    u8::from(tables.facing(grid.beside(end, Direction::from_quarters(way))).overlaps(wanted))
                        << way
                };
                let first = (faces(0) | faces(1) | faces(2) | faces(3)).trailing_zeros();
                let ahead = grid.beside(end, Direction::from_quarters(first as u8));
                let rise = select_unpredictable(
                    wanted.overlaps(TargetKinds::ANY_PART),
                    tables.part_rise(ahead),
                    tables.stack_rise(ahead),
                );
                rise.map(|rise| grid.above(ahead, rise))
            }
            Self::Beside(cell) | Self::At(cell) => Some(cell),
        }
    }
}

/// Whether a cell is the facing stack or part of a robot that looks into `ahead`.
#[inline]
fn is_faced(world: &World, cell: CellIndex, ahead: CellIndex) -> bool {
    let rises = [world.tables.stack_rise(ahead), world.tables.part_rise(ahead)];
    rises.into_iter().flatten().any(|rise| world.grid().above(ahead, rise) == cell)
}

/// A goal, with all that decides which cells it accepts, apart from the world's links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum GoalKey {
    Facing(TargetKinds),
    /// A cell, and a bit for each of its [`places_around`] that is acceptable.
    Beside(CellIndex, [u8; 3]),
    At(CellIndex),
}

impl GoalKey {
    pub fn beside(world: &World, cell: CellIndex) -> Self {
        let grid = world.grid();
        let mut places = 0_u32;
        for (height, rise) in (0..).zip(PART_REACH) {
            // The table is right wherever a robot can look from.
            let ahead = grid.above(cell, -rise);
            if ahead.index() >= grid.cell_count() || !is_faced(world, cell, ahead) {
                continue;
            }
            for &direction in Direction::ALL {
                // Only a standing cell faces anything.
                let is_standing = world.findable_at(grid.beside(ahead, direction)).0 != 0;
                places |= u32::from(is_standing) << (4 * height + direction as u32);
            }
        }
        let [low, middle, high, _] = places.to_le_bytes();
        Self::Beside(cell, [low, middle, high])
    }
}

/// The cells from which a robot could reach a point, by height and then by direction.
fn places_around(point: Point) -> impl Iterator<Item = Point> {
    PART_REACH.flat_map(move |rise| point.column().around().map(|it| Point::new(it.x, it.y, point.z - rise)))
}

/// A point-to-point query: a search for a goal that lies at one cell, [`Goal::At`] or [`Goal::Beside`].
#[derive(Clone, Copy, Debug)]
pub(super) struct PointQuery {
    pub from: CellIndex,
    pub goal: GoalKey,
    /// The points of `from` and of the goal's cell.
    pub start: Point,
    pub goal_point: Point,
    /// How many columns short of the goal's cell every acceptable cell is.
    offset: u32,
}

impl PointQuery {
    #[inline]
    pub fn new(grid: &Grid, from: CellIndex, goal: GoalKey, cell: CellIndex) -> Self {
        let offset = u32::from(goal != GoalKey::At(cell));
        Self { from, goal, start: grid.point(from), goal_point: grid.point(cell), offset }
    }

    /// No walk from a column to an acceptable cell has fewer moves.
    #[inline(always)]
    pub fn fewest_moves(&self, column: ColumnPosition) -> u32 {
        self.fewest_moves_for(self.goal_point.x - column.x, self.goal_point.y - column.y)
    }

    /// The same for a column from which the goal's lies that far east and north.
    #[inline(always)]
    pub fn fewest_moves_for(&self, east: i32, north: i32) -> u32 {
        (east.unsigned_abs() + north.unsigned_abs()).abs_diff(self.offset)
    }

    /// How far a walk of `length` moves from a column can stray from the box between it and the goal.
    #[inline]
    pub fn widest_detour(&self, column: ColumnPosition, length: usize) -> u32 {
        (length as u32 + self.offset - column.distance(self.goal_point.column())) / 2
    }

    /// Whether a standing cell, which is as near as an acceptable one, is acceptable.
    #[inline]
    pub fn accepts(&self, grid: &Grid, cell: CellIndex) -> bool {
        self.goal == GoalKey::At(cell)
            || self.offset > 0 && self.places().any(|place| place == grid.point(cell))
    }

    /// The acceptable cells.
    pub fn ends(&self, world: &World) -> SmallVec<[Point; 4]> {
        match self.goal {
            GoalKey::At(cell) if world.terrain.is_standing(cell) => smallvec![self.goal_point],
            _ => self.places().collect(),
        }
    }

    fn places(&self) -> impl Iterator<Item = Point> {
        let places = match self.goal {
            GoalKey::Beside(_, [low, middle, high]) => u32::from_le_bytes([low, middle, high, 0]),
            _ => 0,
        };
        (0..)
            .zip(places_around(self.goal_point))
            .filter(move |(bit, _)| places >> bit & 1 == 1)
            .map(|(_, place)| place)
    }
}
