//! Deriving the views from the terrain: all of them for a new world, and after a change only the entries
//! that it can affect. Each function tells `changed` what it has done to the links.

use crate::program::Sensor;
use crate::value::CellKind;
use crate::world::shaft::Shaft;
use crate::world::terrain::table;
use crate::world::views::{NO_FOOTING, sight_entry};
use crate::world::{
    Cell, CellIndex, Change, Grid, Links, PART_REACH, SensorTable, TargetKinds, Terrain, Views, WAYS,
    WorldError, each_way,
};

impl Views {
    pub(super) fn new(terrain: &Terrain) -> Result<Self, WorldError> {
        let grid = &terrain.grid;
        let sensors = [table(grid)?, table(grid)?, table(grid)?];
        let mut views = Self { sensors, moves: table(grid)?, goals: table(grid)?, walkable: 0 };
        let is_bare: Vec<_> = terrain
            .columns()
            .map(|(_, cells)| cells.iter().all(|cell| matches!(cell, Cell::Empty)))
            .collect();
        for (foot, cells) in terrain.columns() {
            // Most of a world is open ground, where all but the moves stays zero.
            if is_bare[foot.index()] && WAYS.iter().all(|&way| is_bare[grid.beside(foot, way).index()]) {
                views.set_moves(foot, Links::ALL_LEVEL, &mut drop);
                continue;
            }
            for z in (0..cells.len() as i32).filter(|&z| Shaft { cells, z }.is_standing()) {
                views.refresh_standing_cell(terrain, grid.above(foot, z), &mut drop);
            }
        }
        Ok(views)
    }

    /// Follows a change of the cell at `spot`, which was `old`.
    #[inline]
    pub(super) fn refresh(
        &mut self,
        terrain: &Terrain,
        spot: CellIndex,
        old: Cell,
        changed: &mut impl FnMut(Change),
    ) {
        let (here, grid) = (terrain.shaft(spot), &terrain.grid);
        let new = here.at(0);
        if old.stack().is_some() && old.stack() == new.stack() {
            return;
        }
        if matches!(new, Cell::Construction(..)) && old.unfinished() == new.unfinished() {
            return self.refresh_sights(here, spot, grid);
        }
        self.refresh_onlookers(terrain, spot, old.is_reachable() || new.is_reachable(), changed);
        if old.is_passable() != new.is_passable() {
            if here.at(-1).bears_robots() {
                self.refresh_footing(terrain, spot, changed);
            } else {
                // The cell is the headroom for moves up from the one below, and down to it.
                self.refresh_moves_around(terrain, spot, changed);
                self.refresh_moves(terrain, grid.above(spot, -1), changed);
            }
        }
        if old.bears_robots() != new.bears_robots() && here.at(1).is_passable() {
            self.refresh_footing(terrain, grid.above(spot, 1), changed);
        }
    }

    /// A part that gets a unit is still the same goal, so only `check` can tell.
    fn refresh_sights(&mut self, part: Shaft, spot: CellIndex, grid: &Grid) {
        for rise in (-PART_REACH.end()).max(-part.z)..1 - PART_REACH.start() {
            let (ahead, shaft) = (grid.above(spot, rise), part.above(rise));
            if self.sensors[SensorTable::Sight as usize].len() > ahead.index() && self.may_see_order(ahead) {
                self.refresh_sight(ahead, shaft);
            }
        }
    }

    fn may_see_order(&self, ahead: CellIndex) -> bool {
        self.reading(Sensor::Check, ahead) == CellKind::Order as u8 || self.is_occupied(ahead)
    }

    #[inline]
    fn refresh_sight(&mut self, spot: CellIndex, ahead: Shaft) {
        let kind = ahead.at(ahead.checked()).kind() as u8;
        let sight = if ahead.is_standing() {
            sight_entry(kind, self.is_occupied(spot))
        } else {
            NO_FOOTING << 4 | kind
        };
        replace(&mut self.sensors[SensorTable::Sight as usize][spot.index()], sight);
    }

    /// Refreshes what robots see of a cell from the standing cells around it, and the goals of those.
    /// Only a stack or part is seen from other heights.
    fn refresh_onlookers(
        &mut self,
        terrain: &Terrain,
        spot: CellIndex,
        is_reachable: bool,
        changed: &mut impl FnMut(Change),
    ) {
        let ((here, around), grid) = (terrain.shafts(spot), &terrain.grid);
        let rises = if is_reachable { -PART_REACH.end()..1 - PART_REACH.start() } else { 0..1 };
        for rise in rises.start.max(-here.z)..rises.end {
            let (ahead, onlookers) =
                (grid.above(spot, rise), each_way(|way| around[way as usize].above(rise).is_standing()));
            if onlookers != [false; 4] && self.refresh_readings(ahead, here.above(rise)) {
                for (way, _) in WAYS.into_iter().zip(onlookers).filter(|&(_, is_onlooker)| is_onlooker) {
                    self.refresh_goals(terrain, grid.beside(ahead, way), changed);
                }
            }
        }
    }

    /// Refreshes a cell that has become a standing cell or ceased to be one, and the moves to it.
    fn refresh_footing(&mut self, terrain: &Terrain, spot: CellIndex, changed: &mut impl FnMut(Change)) {
        self.refresh_sight(spot, terrain.shaft(spot));
        if terrain.is_standing(spot) {
            self.refresh_standing_cell(terrain, spot, changed);
        } else {
            self.set_moves(spot, 0, changed);
            self.set_goals(spot, 0, changed);
        }
        self.refresh_moves_around(terrain, spot, changed);
    }

    fn refresh_standing_cell(
        &mut self,
        terrain: &Terrain,
        spot: CellIndex,
        changed: &mut impl FnMut(Change),
    ) {
        for (way, ahead) in WAYS.into_iter().zip(terrain.shafts(spot).1) {
            self.refresh_readings(terrain.grid.beside(spot, way), ahead);
        }
        self.refresh_goals(terrain, spot, changed);
        self.refresh_moves(terrain, spot, changed);
    }

    /// Refreshes the moves of the standing cells from which one could lead to `spot`.
    fn refresh_moves_around(&mut self, terrain: &Terrain, spot: CellIndex, changed: &mut impl FnMut(Change)) {
        let grid = &terrain.grid;
        for (way, shaft) in WAYS.into_iter().zip(terrain.shafts(spot).1) {
            for rise in [-1, 0, 1].into_iter().filter(|&rise| shaft.above(rise).is_standing()) {
                self.refresh_moves(terrain, grid.above(grid.beside(spot, way), rise), changed);
            }
        }
    }

    /// Tells whether the kind of the facing stack or part has changed.
    #[inline]
    fn refresh_readings(&mut self, spot: CellIndex, ahead: Shaft) -> bool {
        let material = ahead.facing_stack().and_then(|rise| ahead.at(rise).stack());
        let part = ahead.facing_part().and_then(|rise| ahead.at(rise).unfinished());
        self.refresh_sight(spot, ahead);
        let [_, facings, markers] = &mut self.sensors;
        replace(&mut markers[spot.index()], ahead.at(0).marker().map_or(0, |it| it as u8));
        replace(
            &mut facings[spot.index()],
            material.map_or(0, |it| it as u8) | part.map_or(0, |it| it as u8) << 4,
        )
    }

    #[inline]
    fn refresh_goals(&mut self, terrain: &Terrain, spot: CellIndex, changed: &mut impl FnMut(Change)) {
        let goals = WAYS.iter().fold(0, |goals, &way| goals | self.facing(terrain.grid.beside(spot, way)).0);
        self.set_goals(spot, goals, changed);
    }

    fn refresh_moves(&mut self, terrain: &Terrain, spot: CellIndex, changed: &mut impl FnMut(Change)) {
        let (here, around) = terrain.shafts(spot);
        if here.is_standing() {
            let moves = around.iter().rev().fold(0, |moves, &next| moves << 2 | here.slope_to(next) as u8);
            self.set_moves(spot, moves, changed);
        }
    }

    #[inline]
    fn set_goals(&mut self, spot: CellIndex, goals: u8, changed: &mut impl FnMut(Change)) {
        let old = self.goals[spot.index()];
        if replace(&mut self.goals[spot.index()], goals) {
            changed(Change::Goals { spot, old: TargetKinds(old), new: TargetKinds(goals) });
        }
    }

    #[inline]
    fn set_moves(&mut self, spot: CellIndex, moves: u8, changed: &mut impl FnMut(Change)) {
        let old = self.moves[spot.index()];
        if replace(&mut self.moves[spot.index()], moves) {
            self.walkable = self.walkable + u64::from(moves != 0) - u64::from(old != 0);
            changed(Change::Moves(spot));
        }
    }
}

/// Tells whether the entry has changed. Writing only then leaves a page of zeroes without memory behind it.
#[inline]
fn replace(entry: &mut u8, value: u8) -> bool {
    let differs = *entry != value;
    if differs {
        *entry = value;
    }
    differs
}
