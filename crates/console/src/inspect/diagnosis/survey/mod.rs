//! A survey of the world: where robots can walk, and which orders and stacks the builders can reach.
//!
//! The builders are the awake robots that have a `put`. Once all of those sleep, they still count.

mod barriers;
mod unreached;
mod work_places;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use barriers::Barriers;
use rbsc_runtime::value::{Material, Part};
use rbsc_runtime::view::{CellIndex, PART_REACH, STACK_REACH, TargetKinds};
use rbsc_runtime::{Cell, Point, RobotId, Simulation, World};
use smallvec::SmallVec;
use work_places::work_places;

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
pub(super) struct Component {
    pub cells: u64,
    /// What `find` finds from here.
    pub findable: TargetKinds,
    /// That, and what is within reach but shares its column with something that comes first.
    pub within_reach: TargetKinds,
    has_builder: bool,
    /// The units that its builders carry or can fetch.
    pub supply: u64,
    /// The units needed by the orders that no other component's builders reach, and the first of those.
    pub need: u64,
    pub first_order: Option<Point>,
}

/// Some things, and the first few of them.
#[derive(Clone)]
pub(crate) struct Sample<T> {
    pub count: u64,
    pub examples: Vec<T>,
}

/// Units in the hands of robots that will never put them.
#[derive(Clone, Default)]
pub(crate) struct Withheld {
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
    /// For each cell, 1 more than the index of its component, or 0 if no robot can get there.
    component_of: Vec<u32>,
    pub components: Vec<Component>,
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
        let mut survey = Self { component_of: vec![0; world.grid().cell_count()], ..Self::default() };
        survey.add_robots(simulation);
        let (mut stacks, mut orders) = (Vec::new(), Vec::new());
        for (cell_index, cell) in world.terrain().filled() {
            let (part, units) = match cell {
                Cell::Order(part) => (part, 0),
                Cell::Construction(part, _, units) => (part, units),
                Cell::Stack(material, units) => {
                    if !survey.add_stack(world, cell_index, material, units.into()) {
                        stacks.push((cell_index, material, units.into()));
                    }
                    continue;
                }
                _ => continue,
            };
            if !survey.add_order(world, cell_index, part, (part.units() - units).into()) {
                orders.push((cell_index, part));
            }
        }
        let can_take = survey.stock.values().any(|stock| stock.reachable > 0);
        let may_be_barred = can_take && survey.need > 0 && !(stacks.is_empty() && orders.is_empty());
        let mut barriers = may_be_barred.then(|| Barriers::new(world)).flatten();
        survey.add_unreached_stacks(&stacks, barriers.as_mut());
        survey.add_unreached_orders(world, &orders, barriers.as_mut());
        survey
    }

    /// The component of a cell that a robot can get to.
    pub fn component(&self, cell_index: CellIndex) -> Option<&Component> {
        self.components.get(self.component_index(cell_index)?)
    }

    /// The units that builders carry or can fetch.
    pub fn supply(&self) -> u64 {
        self.stock.values().map(|stock| stock.reachable + stock.carried).sum()
    }

    fn component_index(&self, cell_index: CellIndex) -> Option<usize> {
        (*self.component_of.get(cell_index.index())? as usize).checked_sub(1)
    }

    fn is_builders_ground(&self, cell_index: CellIndex) -> bool {
        self.component(cell_index).is_some_and(|component| component.has_builder)
    }

    fn add_robots(&mut self, simulation: &Simulation) {
        let is_awake = |robot: RobotId| simulation.robot_view(robot).runs_script;
        let can_put = |robot: RobotId| simulation.script(robot).can_build();
        let robots = 0..simulation.robot_count();
        let is_any_awake = robots.clone().any(|robot| can_put(robot) && is_awake(robot));
        for (robot, body) in robots.zip(simulation.bodies()) {
            let component = self.flood(simulation.world(), body.cell_index);
            if can_put(robot) && (is_awake(robot) || !is_any_awake) {
                self.builders.push(robot);
                self.components[component].has_builder = true;
            }
            let Some(load) = body.load() else { continue };
            let units = u64::from(load.units);
            if can_put(robot) && is_awake(robot) {
                self.stock.entry(load.material).or_default().carried += units;
                self.components[component].supply += units;
            } else {
                let withheld = if is_awake(robot) { &mut self.with_others } else { &mut self.with_sleepers };
                withheld.units += units;
                withheld.robots.add(robot);
            }
        }
    }

    /// Gives the index of a cell's component, which it makes if it is new.
    fn flood(&mut self, world: &World, start: CellIndex) -> usize {
        if let Some(index) = self.component_index(start) {
            return index;
        }
        let (label, mut component, mut pending) =
            (self.components.len() as u32 + 1, Component::default(), vec![start]);
        self.component_of[start.index()] = label;
        while let Some(cell_index) = pending.pop() {
            component.cells += 1;
            component.findable = component.findable.union(world.findable_at(cell_index));
            for next in world.neighbours(cell_index) {
                if std::mem::replace(&mut self.component_of[next.index()], label) == 0 {
                    pending.push(next);
                }
            }
        }
        self.components.push(component);
        self.components.len() - 1
    }

    /// Tells whether builders reach the stack. If not, it is left out.
    fn add_stack(&mut self, world: &World, cell_index: CellIndex, material: Material, units: u64) -> bool {
        let components =
            self.note_within_reach(world, cell_index, TargetKinds::material(material), STACK_REACH);
        for &index in &components {
            self.components[index].supply += units;
        }
        if !components.is_empty() {
            self.stock.entry(material).or_default().reachable += units;
        }
        !components.is_empty()
    }

    /// Tells whether builders reach the order.
    fn add_order(&mut self, world: &World, cell_index: CellIndex, part: Part, need: u64) -> bool {
        let components = self.note_within_reach(world, cell_index, TargetKinds::part(part), PART_REACH);
        let point = world.grid().point(cell_index);
        self.need += need;
        if let [only] = components[..] {
            self.components[only].need += need;
            self.components[only].first_order.get_or_insert(point);
        }
        if !components.is_empty() {
            self.orders.entry((Access::Open, part)).or_default().add(point);
        }
        !components.is_empty()
    }

    /// Tells the components around a stack or an order about it, and gives those that have a builder.
    fn note_within_reach(
        &mut self,
        world: &World,
        cell_index: CellIndex,
        kind: TargetKinds,
        reach: RangeInclusive<i32>,
    ) -> SmallVec<[usize; 4]> {
        let mut with_builders = SmallVec::new();
        for place in work_places(world.grid(), cell_index, reach) {
            let Some(index) = self.component_index(place) else { continue };
            self.components[index].within_reach = self.components[index].within_reach.union(kind);
            if self.components[index].has_builder && !with_builders.contains(&index) {
                with_builders.push(index);
            }
        }
        with_builders
    }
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
