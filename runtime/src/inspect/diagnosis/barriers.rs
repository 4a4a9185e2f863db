//! Stacks that stand between the builders and an order.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::inspect::diagnosis::survey::work_places;
use crate::world::{Cell, PART_REACH, Spot, World};

/// The world without its stacks, explored from the orders towards the ground that builders walk on.
pub(super) struct Barriers<'a> {
    world: &'a World,
    cleared: World,
    /// For each explored cell, whether a walk leads from it to that ground.
    leads_out: FxHashMap<Spot, bool>,
    /// The stacks at which those walks meet that ground.
    pub stacks: BTreeSet<Spot>,
}

impl<'a> Barriers<'a> {
    /// Gives nothing if there is no memory for a second world.
    pub fn new(world: &'a World) -> Option<Self> {
        let mut terrain = world.terrain.clone();
        for (spot, _) in world.terrain.filled_by_columns().filter(|(_, cell)| cell.stack().is_some()) {
            terrain.set(world.grid().point(spot), Cell::Empty).ok()?;
        }
        let cleared = World::new(terrain).ok()?;
        Some(Self { world, cleared, leads_out: FxHashMap::default(), stacks: BTreeSet::new() })
    }

    /// Whether builders, who cannot reach an order, could if the stacks were gone.
    pub fn bar(&mut self, order: Spot, is_builders_ground: impl Fn(Spot) -> bool) -> bool {
        let mut is_barred = false;
        for place in work_places(self.world.grid(), order, PART_REACH) {
            if self.cleared.terrain.is_standing(place) {
                is_barred |= self.explore(place, &is_builders_ground);
            }
        }
        is_barred
    }

    fn explore(&mut self, start: Spot, is_builders_ground: impl Fn(Spot) -> bool) -> bool {
        if let Some(&known) = self.leads_out.get(&start) {
            return known;
        }
        let (grid, terrain) = (self.world.grid(), &self.world.terrain);
        let (mut reached, mut explored, mut leads_out) = (vec![start], 0, false);
        self.leads_out.insert(start, false);
        while let Some(&spot) = reached.get(explored) {
            explored += 1;
            for (_, next) in self.cleared.moves_from(spot) {
                if is_builders_ground(next) {
                    leads_out = true;
                    // A stack may also take the headroom of a step up or down.
                    let in_the_way = [spot, grid.above(spot, 1), grid.above(next, 1)];
                    self.stacks
                        .extend(in_the_way.into_iter().find(|&cell| terrain.at(cell).stack().is_some()));
                } else if self.leads_out.insert(next, false).is_none() {
                    reached.push(next);
                }
            }
        }
        self.leads_out.extend(reached.into_iter().map(|spot| (spot, leads_out)));
        leads_out
    }
}
