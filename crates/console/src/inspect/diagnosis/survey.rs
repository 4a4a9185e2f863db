//! A survey of the world: where robots can walk, and which orders and stacks the builders can reach.
//!
//! The builders are the awake robots that have a `put`. Once all of those sleep, they still count.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::inspect::diagnosis::barriers::{Barriers, Entrance};
use rbsc_runtime::Cell;
use rbsc_runtime::Point;
use rbsc_runtime::RobotId;
use rbsc_runtime::Simulation;
use rbsc_runtime::World;
use rbsc_runtime::value::{Direction, Material, Part};
use rbsc_runtime::view::CellIndex;
use rbsc_runtime::view::Grid;
use rbsc_runtime::view::PART_REACH;
use rbsc_runtime::view::STACK_REACH;
use rbsc_runtime::view::TargetKinds;

/// How many places or robots are kept as examples.
const EXAMPLES: usize = 3;

/// Whether builders can work on an order, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    /// It is beyond reach from the ground, and there is nothing higher to stand on.
    TooHigh,
    /// Its neighbours leave no place to work from.
    ClosedIn,
    /// There are places to work from, and no robot can walk to one.
    CutOff,
    /// Stacks block each walk to such a place.
    Barred,
    /// Only robots that are no builders can walk to one.
    Unattended,
    /// Floors or stairs that are still to be built may lead to one.
    Later,
    Open,
}

/// Cells that robots can walk between. Every move can be made backwards too.
#[derive(Default)]
pub(super) struct Region {
    pub cells: u64,
    /// What `find` finds from here.
    pub findable: TargetKinds,
    /// That, and what is within reach but shares its column with something that comes first.
    pub within_reach: TargetKinds,
    has_builder: bool,
    /// The units that its builders carry or can fetch.
    pub supply: u64,
    /// The units needed by the orders that no other region's builders reach, and the first of those.
    pub need: u64,
    pub first_order: Option<Point>,
}

/// Some things, and the first few of them.
pub(super) struct Sample<T> {
    pub count: u64,
    pub examples: Vec<T>,
}

/// Units in the hands of robots that will never put them.
#[derive(Default)]
pub(super) struct Withheld {
    pub units: u64,
    pub robots: Sample<RobotId>,
}

/// Units of one material.
#[derive(Clone, Copy, Default)]
pub(super) struct Stock {
    /// Now, or once the stacks before it are taken.
    pub reachable: u64,
    pub unreachable: u64,
    /// By awake builders.
    pub carried: u64,
}

#[derive(Default)]
pub(super) struct Survey {
    /// For each cell, 1 more than the index of its region, or 0 if no robot can get there.
    region_of: Vec<u32>,
    pub regions: Vec<Region>,
    pub builders: Vec<RobotId>,
    pub orders: BTreeMap<(Access, Part), Sample<Point>>,
    /// The stacks that bar the way to the first such order of each kind, the nearest as examples.
    pub barriers: BTreeMap<Part, Sample<Point>>,
    /// The units that the orders still need.
    pub need: u64,
    /// Only the materials of which there is some.
    pub stock: BTreeMap<Material, Stock>,
    pub with_sleepers: Withheld,
    /// With awake robots that have no `put`.
    pub with_others: Withheld,
}

impl Survey {
    pub fn of(simulation: &Simulation) -> Self {
        let world = simulation.world();
        let mut survey = Self { region_of: vec![0; world.grid().cell_count()], ..Self::default() };
        survey.add_robots(simulation);
        let (mut stacks, mut orders) = (Vec::new(), Vec::new());
        for (spot, cell) in world.terrain().filled() {
            let (part, units) = match cell {
                Cell::Order(part) => (part, 0),
                Cell::Construction(part, _, units) => (part, units),
                Cell::Stack(material, units) => {
                    if !survey.add_stack(world, spot, material, units.into()) {
                        stacks.push((spot, material, units.into()));
                    }
                    continue;
                }
                _ => continue,
            };
            if !survey.add_order(world, spot, part, (part.units() - units).into()) {
                orders.push((spot, part));
            }
        }
        let can_take = survey.stock.values().any(|stock| stock.reachable > 0);
        let may_be_barred = can_take && survey.need > 0 && !(stacks.is_empty() && orders.is_empty());
        let mut barriers = may_be_barred.then(|| Barriers::new(world)).flatten();
        survey.add_unreached_stacks(&stacks, barriers.as_mut());
        survey.add_unreached_orders(world, &orders, barriers.as_mut());
        survey
    }

    /// The region of a cell that a robot can get to.
    pub fn region(&self, spot: CellIndex) -> Option<&Region> {
        self.regions.get(self.region_index(spot)?)
    }

    /// The units that builders carry or can fetch.
    pub fn supply(&self) -> u64 {
        self.stock.values().map(|stock| stock.reachable + stock.carried).sum()
    }

    fn region_index(&self, spot: CellIndex) -> Option<usize> {
        (*self.region_of.get(spot.index())? as usize).checked_sub(1)
    }

    fn is_builders_ground(&self, spot: CellIndex) -> bool {
        self.region(spot).is_some_and(|region| region.has_builder)
    }

    fn add_robots(&mut self, simulation: &Simulation) {
        let is_awake = |robot: RobotId| simulation.robot_view(robot).runs_script;
        let can_put = |robot: RobotId| simulation.script(robot).can_build();
        let robots = 0..simulation.robot_count();
        let is_any_awake = robots.clone().any(|robot| can_put(robot) && is_awake(robot));
        for (robot, body) in robots.zip(simulation.bodies()) {
            let region = self.flood(simulation.world(), body.cell_index);
            if can_put(robot) && (is_awake(robot) || !is_any_awake) {
                self.builders.push(robot);
                self.regions[region].has_builder = true;
            }
            let Some(load) = body.load() else { continue };
            let units = u64::from(load.units);
            if can_put(robot) && is_awake(robot) {
                self.stock.entry(load.material).or_default().carried += units;
                self.regions[region].supply += units;
            } else {
                let withheld = if is_awake(robot) { &mut self.with_others } else { &mut self.with_sleepers };
                withheld.units += units;
                withheld.robots.add(robot);
            }
        }
    }

    /// Gives the index of a cell's region, which it makes if it is new.
    fn flood(&mut self, world: &World, start: CellIndex) -> usize {
        if let Some(index) = self.region_index(start) {
            return index;
        }
        let (label, mut region, mut pending) =
            (self.regions.len() as u32 + 1, Region::default(), vec![start]);
        self.region_of[start.index()] = label;
        while let Some(spot) = pending.pop() {
            region.cells += 1;
            region.findable = region.findable.union(world.findable_at(spot));
            for next in world.neighbours(spot) {
                if std::mem::replace(&mut self.region_of[next.index()], label) == 0 {
                    pending.push(next);
                }
            }
        }
        self.regions.push(region);
        self.regions.len() - 1
    }

    /// Tells whether builders reach the stack. If not, it is left out.
    fn add_stack(&mut self, world: &World, spot: CellIndex, material: Material, units: u64) -> bool {
        let regions = self.note_within_reach(world, spot, TargetKinds::material(material), STACK_REACH);
        for &index in &regions {
            self.regions[index].supply += units;
        }
        if !regions.is_empty() {
            self.stock.entry(material).or_default().reachable += units;
        }
        !regions.is_empty()
    }

    /// Tells whether builders reach the order.
    fn add_order(&mut self, world: &World, spot: CellIndex, part: Part, need: u64) -> bool {
        let regions = self.note_within_reach(world, spot, TargetKinds::part(part), PART_REACH);
        let point = world.grid().point(spot);
        self.need += need;
        if let [only] = regions[..] {
            self.regions[only].need += need;
            self.regions[only].first_order.get_or_insert(point);
        }
        if !regions.is_empty() {
            self.orders.entry((Access::Open, part)).or_default().add(point);
        }
        !regions.is_empty()
    }

    /// Tells the regions around a stack or an order about it, and gives those that have a builder.
    fn note_within_reach(
        &mut self,
        world: &World,
        spot: CellIndex,
        kind: TargetKinds,
        reach: RangeInclusive<i32>,
    ) -> SmallVec<[usize; 4]> {
        let mut with_builders = SmallVec::new();
        for place in work_places(world.grid(), spot, reach) {
            let Some(index) = self.region_index(place) else { continue };
            self.regions[index].within_reach = self.regions[index].within_reach.union(kind);
            if self.regions[index].has_builder && !with_builders.contains(&index) {
                with_builders.push(index);
            }
        }
        with_builders
    }

    fn add_unreached_stacks(
        &mut self,
        stacks: &[(CellIndex, Material, u64)],
        mut barriers: Option<&mut Barriers>,
    ) {
        for &(spot, material, units) in stacks {
            let entrance = self.entrances(barriers.as_deref_mut(), spot, STACK_REACH).first();
            let region = entrance.and_then(|entrance| self.region_index(entrance.ground));
            let stock = self.stock.entry(material).or_default();
            match region {
                Some(index) => {
                    stock.reachable += units;
                    self.regions[index].supply += units;
                }
                None => stock.unreachable += units,
            }
        }
    }

    fn add_unreached_orders(
        &mut self,
        world: &World,
        orders: &[(CellIndex, Part)],
        mut barriers: Option<&mut Barriers>,
    ) {
        let (grid, reach_of_orders) = (world.grid(), self.reach_from_ordered_floors(world));
        for &(spot, part) in orders {
            let point = grid.point(spot);
            let access = match self.entrances(barriers.as_deref_mut(), spot, PART_REACH) {
                [] => self.obstacle(world, spot, reach_of_orders.is_some_and(|top| point.z <= top)),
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
        spot: CellIndex,
        reach: RangeInclusive<i32>,
    ) -> &'a [Entrance] {
        barriers.map_or(&[], |barriers| barriers.entrances(spot, reach, |at| self.is_builders_ground(at)))
    }

    /// The highest `z` that the ordered floors and stairs could bring in reach, if builders can begin on them.
    fn reach_from_ordered_floors(&self, world: &World) -> Option<i32> {
        const WALKABLE: [Part; 2] = [Part::Floor, Part::Stair];
        WALKABLE.iter().find(|&&part| self.orders.contains_key(&(Access::Open, part)))?;
        let is_walkable = |cell: Cell| cell.unfinished().is_some_and(|part| WALKABLE.contains(&part));
        let floors = world.terrain().filled_by_columns().filter(|&(_, cell)| is_walkable(cell));
        floors.map(|(spot, _)| world.grid().point(spot).z + 1 + PART_REACH.end()).max()
    }

    /// Why builders cannot reach an order, stacks aside.
    fn obstacle(&self, world: &World, order: CellIndex, may_floors_help: bool) -> Access {
        let (grid, terrain) = (world.grid(), world.terrain());
        let places = || work_places(grid, order, PART_REACH);
        let sides = |spot| Direction::ALL.iter().map(move |&direction| grid.beside(spot, direction));
        // A builder could step into such a place, if a part did not fill it.
        let is_filled_place = |place: CellIndex| {
            let is_part = |cell: Cell| cell.unfinished().is_some() || matches!(cell, Cell::Built(..));
            is_part(terrain.at(place))
                && terrain.at(grid.above(place, -1)).bears_robots()
                && sides(place).any(|side| self.is_builders_ground(side))
        };
        let is_walled = sides(order).all(|side| matches!(terrain.at(side), Cell::Ground | Cell::Built(..)));
        let is_low = grid.point(order).z <= *PART_REACH.end();
        if places().any(|place| self.region(place).is_some()) {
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

/// The cells from which a robot would reach this one, if it could stand there.
pub(super) fn work_places(
    grid: &Grid,
    spot: CellIndex,
    reach: RangeInclusive<i32>,
) -> impl Iterator<Item = CellIndex> {
    let sides = Direction::ALL.iter().map(move |&direction| grid.beside(spot, direction));
    sides.flat_map(move |side| reach.clone().map(move |rise| grid.above(side, -rise)))
}

impl<T> Sample<T> {
    pub fn add(&mut self, item: T) {
        self.count += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(item);
        }
    }
}

impl<T> Default for Sample<T> {
    fn default() -> Self {
        Self { count: 0, examples: Vec::new() }
    }
}
