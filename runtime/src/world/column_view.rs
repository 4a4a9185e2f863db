//! The rules that read cells: standing, moving and reaching. Each looks up and down a column.

use std::ops::RangeInclusive;

use crate::world::{Cell, Slope};

/// The heights, relative to a robot's, at which it reaches stacks.
pub const STACK_REACH: RangeInclusive<i32> = 0..=3;
/// The same for unfinished parts. One lower, so that a robot can extend the floor it stands on.
pub const PART_REACH: RangeInclusive<i32> = -1..=3;

/// The cells of a column, as seen from one of them. Heights are relative to that one.
#[derive(Clone, Copy)]
pub(super) struct ColumnView<'a> {
    pub cells: &'a [Cell],
    pub z: i32,
}

impl ColumnView<'_> {
    /// Everything outside the box counts as ground: not passable, and firm under the lowest layer.
    #[inline(always)]
    pub fn at(self, rise: i32) -> Cell {
        self.cells.get(self.z.wrapping_add(rise) as usize).copied().unwrap_or(Cell::Ground)
    }

    #[inline]
    pub fn above(self, rise: i32) -> Self {
        Self { z: self.z + rise, ..self }
    }

    #[inline(always)]
    pub fn is_standing(self) -> bool {
        self.at(0).is_passable() && self.at(-1).bears_robots()
    }

    /// The move from a standing cell into a neighbouring column.
    #[inline]
    pub fn slope_to(self, next: Self) -> Slope {
        if next.is_standing() {
            Slope::Level
        } else if next.above(1).is_standing() && self.at(1).is_passable() {
            Slope::Up
        } else if next.above(-1).is_standing() && next.at(0).is_passable() {
            Slope::Down
        } else {
            Slope::Blocked
        }
    }

    /// The highest stack in reach of a robot that looks into the cell.
    #[inline]
    pub fn facing_stack(self) -> Option<i32> {
        self.heights(STACK_REACH, Cell::stack).checked_ilog2().map(|bit| bit as i32 + STACK_REACH.start())
    }

    /// The lowest unfinished part in its reach.
    #[inline]
    pub fn facing_part(self) -> Option<i32> {
        self.lowest(PART_REACH, Cell::unfinished)
    }

    /// The cell that `check` names, robots aside: the lowest stack or part in reach, else this one.
    #[inline]
    pub fn checked(self) -> i32 {
        self.lowest(STACK_REACH, Cell::stack).into_iter().chain(self.facing_part()).min().unwrap_or(0)
    }

    #[inline(always)]
    fn lowest<T>(self, reach: RangeInclusive<i32>, content: impl Fn(Cell) -> Option<T>) -> Option<i32> {
        let (start, heights) = (*reach.start(), self.heights(reach, content));
        (heights != 0).then(|| heights.trailing_zeros() as i32 + start)
    }

    /// A bit for each height in reach that has such content. Gathering them takes no branch.
    #[inline(always)]
    fn heights<T>(self, reach: RangeInclusive<i32>, content: impl Fn(Cell) -> Option<T>) -> u32 {
        let rises = (*reach.start()..reach.end() + 1).enumerate();
        rises.fold(0, |bits, (bit, rise)| bits | u32::from(content(self.at(rise)).is_some()) << bit)
    }
}
