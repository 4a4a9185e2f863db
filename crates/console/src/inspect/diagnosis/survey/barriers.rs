//! Stacks that stand between the builders and an order, or another stack.

use std::ops::RangeInclusive;

use rbsc_runtime::view::CellIndex;
use rbsc_runtime::{Cell, World};
use rustc_hash::FxHashMap;

use super::work_places::work_places;

/// The world without its stacks, explored from what builders cannot reach towards the ground they walk on.
pub(super) struct Barriers<'a> {
    world: &'a World,
    cleared: World,
    /// The index of each explored cell's area.
    area_of: FxHashMap<CellIndex, usize>,
    /// For each area beyond the builders' ground, where walks would enter it.
    entrances: Vec<Vec<Entrance>>,
}

/// A stack, and the cell of the builders' ground from which a walk would lead past it.
#[derive(Clone, Copy)]
pub(super) struct Entrance {
    pub stack: CellIndex,
    pub ground: CellIndex,
}

impl<'a> Barriers<'a> {
    /// Gives nothing if there is no memory for a second world.
    pub fn new(world: &'a World) -> Option<Self> {
        let mut terrain = world.terrain().clone();
        for (cell_index, _) in world.terrain().filled_by_columns().filter(|(_, cell)| cell.stack().is_some())
        {
            terrain.set(world.grid().point(cell_index), Cell::Empty).ok()?;
        }
        let cleared = World::new(terrain).ok()?;
        Some(Self { world, cleared, area_of: FxHashMap::default(), entrances: Vec::new() })
    }

    /// The ways that would lead to a cell out of the builders' reach, if the stacks were gone.
    pub fn entrances(
        &mut self,
        cell_index: CellIndex,
        reach: RangeInclusive<i32>,
        is_builders_ground: impl Fn(CellIndex) -> bool,
    ) -> &[Entrance] {
        for place in work_places(self.world.grid(), cell_index, reach) {
            if self.cleared.terrain().is_standing(place) {
                let known = self.area_of.get(&place).copied();
                let area = known.unwrap_or_else(|| self.explore(place, &is_builders_ground));
                if !self.entrances[area].is_empty() {
                    return &self.entrances[area];
                }
            }
        }
        &[]
    }

    fn explore(&mut self, start: CellIndex, is_builders_ground: impl Fn(CellIndex) -> bool) -> usize {
        let (grid, terrain) = (self.world.grid(), self.world.terrain());
        let (area, mut pending, mut entrances) = (self.entrances.len(), vec![start], Vec::new());
        self.area_of.insert(start, area);
        while let Some(cell_index) = pending.pop() {
            for next in self.cleared.neighbours(cell_index) {
                if is_builders_ground(next) {
                    // A stack may also take the headroom of a step up or down.
                    let in_the_way = [cell_index, grid.above(cell_index, 1), grid.above(next, 1)];
                    let stack = in_the_way.into_iter().find(|&cell| terrain.at(cell).stack().is_some());
                    entrances.extend(stack.map(|stack| Entrance { stack, ground: next }));
                } else if self.area_of.insert(next, area).is_none() {
                    pending.push(next);
                }
            }
        }
        self.entrances.push(entrances);
        area
    }
}
