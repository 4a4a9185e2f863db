//! The stacks and orders that builders cannot reach as things stand, and why.

use std::ops::RangeInclusive;

use rbsc_runtime::value::{Direction, Material, Part};
use rbsc_runtime::view::{CellIndex, Grid, PART_REACH, STACK_REACH};
use rbsc_runtime::{Cell, Point, World};

use super::barriers::{Barriers, Entrance};
use super::work_places::work_places;
use super::{Access, Sample, Survey};

impl Survey {
    pub(super) fn add_unreached_stacks(
        &mut self,
        stacks: &[(CellIndex, Material, u64)],
        mut barriers: Option<&mut Barriers>,
    ) {
        for &(cell_index, material, units) in stacks {
            let entrance = self.entrances(barriers.as_deref_mut(), cell_index, STACK_REACH).first();
            let component = entrance.and_then(|entrance| self.component_index(entrance.ground));
            let stock = self.stock.entry(material).or_default();
            match component {
                Some(index) => {
                    stock.reachable += units;
                    self.components[index].supply += units;
                }
                None => stock.unreachable += units,
            }
        }
    }

    pub(super) fn add_unreached_orders(
        &mut self,
        world: &World,
        orders: &[(CellIndex, Part)],
        mut barriers: Option<&mut Barriers>,
    ) {
        let (grid, reach_of_orders) = (world.grid(), self.reach_from_ordered_floors(world));
        for &(cell_index, part) in orders {
            let point = grid.point(cell_index);
            let access = match self.entrances(barriers.as_deref_mut(), cell_index, PART_REACH) {
                [] => self.obstacle(world, cell_index, reach_of_orders.is_some_and(|top| point.z <= top)),
                entrances => {
                    self.barriers.entry(part).or_insert_with(|| nearest_stacks(grid, entrances, point));
                    Access::Barred
                }
            };
            self.orders.entry((access, part)).or_default().add(point);
        }
    }

    fn entrances<'a>(
        &self,
        barriers: Option<&'a mut Barriers>,
        cell_index: CellIndex,
        reach: RangeInclusive<i32>,
    ) -> &'a [Entrance] {
        barriers
            .map_or(&[], |barriers| barriers.entrances(cell_index, reach, |at| self.is_builders_ground(at)))
    }

    /// The highest `z` that the ordered floors and stairs could bring in reach, if builders can begin on them.
    fn reach_from_ordered_floors(&self, world: &World) -> Option<i32> {
        const WALKABLE: [Part; 2] = [Part::Floor, Part::Stair];
        WALKABLE.iter().find(|&&part| self.orders.contains_key(&(Access::Open, part)))?;
        let is_walkable = |cell: Cell| cell.unfinished().is_some_and(|part| WALKABLE.contains(&part));
        let floors = world.terrain().filled_by_columns().filter(|&(_, cell)| is_walkable(cell));
        floors.map(|(cell_index, _)| world.grid().point(cell_index).z + 1 + PART_REACH.end()).max()
    }

    /// Why builders cannot reach an order, stacks aside.
    fn obstacle(&self, world: &World, order: CellIndex, may_floors_help: bool) -> Access {
        let (grid, terrain) = (world.grid(), world.terrain());
        let places = || work_places(grid, order, PART_REACH);
        let sides =
            |cell_index| Direction::ALL.iter().map(move |&direction| grid.beside(cell_index, direction));
        // A builder could step into such a place, if a part did not fill it.
        let is_filled_place = |place: CellIndex| {
            let is_part = |cell: Cell| cell.unfinished().is_some() || matches!(cell, Cell::Built(..));
            is_part(terrain.at(place))
                && terrain.at(grid.above(place, -1)).bears_robots()
                && sides(place).any(|side| self.is_builders_ground(side))
        };
        let is_walled = sides(order).all(|side| matches!(terrain.at(side), Cell::Ground | Cell::Built(..)));
        let is_low = grid.point(order).z <= *PART_REACH.end();
        if places().any(|place| self.component(place).is_some()) {
            Access::Unattended
        } else if may_floors_help && !is_walled {
            Access::Later
        } else if places().any(|place| terrain.is_standing(place)) {
            Access::CutOff
        } else if is_low || is_walled || places().any(is_filled_place) {
            Access::ClosedIn
        } else {
            Access::TooHigh
        }
    }
}

fn nearest_stacks(grid: &Grid, entrances: &[Entrance], order: Point) -> Sample<Point> {
    let mut stacks: Vec<_> = entrances.iter().map(|entrance| entrance.stack).collect();
    stacks.sort_unstable_by_key(|&stack| (grid.point(stack).distance(order), stack));
    stacks.dedup();
    let mut sample = Sample::default();
    stacks.into_iter().for_each(|stack| sample.add(grid.point(stack)));
    sample
}
