//! A survey of the world: where robots can walk, and which orders and stacks they can reach from there.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::simulation::Simulation;
use crate::value::{Direction, Material, Part};
use crate::world::{Cell, PART_REACH, Point, STACK_REACH, Spot, Wanted, World};

/// How many places are kept as examples.
const EXAMPLES: usize = 3;

/// Whether robots can work on a cell, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    /// Open air is beside it, but no place to stand within reach.
    TooHigh,
    /// Filled cells are all around it.
    Buried,
    /// There are places to work from, and no robot can walk to one.
    CutOff,
    Open,
}

/// Cells that robots can walk between. Every move can be made backwards too.
#[derive(Default)]
pub(super) struct Region {
    pub cells: u64,
    /// What `find` finds from here.
    pub findable: Wanted,
    /// That, and what is within reach but shares its column with something that comes first.
    pub within_reach: Wanted,
}

/// Some cells, and the first few of them.
#[derive(Default)]
pub(super) struct Places {
    pub count: u64,
    pub examples: Vec<Point>,
}

/// Units of one material.
#[derive(Clone, Copy, Default)]
pub(super) struct Stock {
    pub reachable: u64,
    pub unreachable: u64,
    pub carried: u64,
}

#[derive(Default)]
pub(super) struct Site {
    /// For each cell, 1 more than the index of its region, or 0 if no robot can get there.
    region_of: Vec<u32>,
    regions: Vec<Region>,

    pub orders: BTreeMap<(Access, Part), Places>,
    /// The units that the orders still need.
    pub need: u64,
    /// Only the materials of which there is some.
    pub stock: BTreeMap<Material, Stock>,
}

impl Site {
    pub fn of(simulation: &Simulation) -> Self {
        let world = simulation.world();
        let mut site = Self { region_of: vec![0; world.grid().spot_count()], ..Self::default() };
        for body in simulation.bodies() {
            site.flood(world, body.spot);
            if let Some(load) = body.load() {
                site.stock.entry(load.material).or_default().carried += u64::from(load.units);
            }
        }
        for (spot, cell) in world.terrain.filled() {
            match cell {
                Cell::Stack(material, units) => site.add_stack(world, spot, material, units),
                Cell::Order(part) => site.add_order(world, spot, part, 0),
                Cell::Construction(part, _, units) => site.add_order(world, spot, part, units),
                _ => {}
            }
        }
        site
    }

    /// The region of a cell that a robot can get to.
    pub fn region(&self, spot: Spot) -> Option<&Region> {
        self.regions.get(self.region_index(spot)?)
    }

    /// The units that robots carry or can fetch.
    pub fn supply(&self) -> u64 {
        self.stock.values().map(|stock| stock.reachable + stock.carried).sum()
    }

    /// Whether, as things stand, no script could add a unit to an order.
    pub fn is_hopeless(&self) -> bool {
        self.supply() == 0 || self.need > 0 && self.orders.keys().all(|&(access, _)| access != Access::Open)
    }

    fn region_index(&self, spot: Spot) -> Option<usize> {
        (*self.region_of.get(spot.index())? as usize).checked_sub(1)
    }

    fn flood(&mut self, world: &World, start: Spot) {
        if self.region_index(start).is_some() {
            return;
        }
        let (label, mut region, mut pending) =
            (self.regions.len() as u32 + 1, Region::default(), vec![start]);
        self.region_of[start.index()] = label;
        while let Some(spot) = pending.pop() {
            region.cells += 1;
            region.findable.0 |= world.views.links(spot).goals.0;
            for (_, next) in world.moves_from(spot) {
                if std::mem::replace(&mut self.region_of[next.index()], label) == 0 {
                    pending.push(next);
                }
            }
        }
        self.regions.push(region);
    }

    fn add_stack(&mut self, world: &World, spot: Spot, material: Material, units: u16) {
        let access = self.survey(world, spot, Wanted::material(material), STACK_REACH);
        let stock = self.stock.entry(material).or_default();
        *(if access == Access::Open { &mut stock.reachable } else { &mut stock.unreachable }) +=
            u64::from(units);
    }

    fn add_order(&mut self, world: &World, spot: Spot, part: Part, units: u8) {
        let access = self.survey(world, spot, Wanted::part(part), PART_REACH);
        self.need += u64::from(part.units() - units);
        let places = self.orders.entry((access, part)).or_default();
        places.count += 1;
        if places.examples.len() < EXAMPLES {
            places.examples.push(world.grid().point(spot));
        }
    }

    /// Tells the regions around a stack or an order about it.
    fn survey(&mut self, world: &World, spot: Spot, kind: Wanted, reach: RangeInclusive<i32>) -> Access {
        let (grid, terrain) = (world.grid(), &world.terrain);

        let mut access = Access::Buried;
        let mut has_air = false;
        for beside in Direction::ALL.iter().map(|&direction| grid.beside(spot, direction)) {
            has_air |= terrain.at(beside).is_passable();
            for place in reach.clone().map(|rise| grid.above(beside, -rise)) {
                if let Some(index) = self.region_index(place) {
                    self.regions[index].within_reach.0 |= kind.0;
                    access = Access::Open;
                } else if terrain.is_standing(place) {
                    access = access.max(Access::CutOff);
                }
            }
        }
        let is_high = grid.point(spot).z > *reach.end();
        if access == Access::Buried && (has_air || is_high) && grid.point(spot).z > 0 {
            Access::TooHigh
        } else {
            access
        }
    }
}
