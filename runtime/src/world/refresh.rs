//! Deriving the cell tables from the terrain: all of them for a new world, and after a change only the
//! entries that it can affect. Each function tells `changed` what it has done to the links.

use crate::program::Sensor;
use crate::value::CellKind;
use crate::world::column_view::ColumnView;
use crate::world::tables::{NO_FOOTING, rises_entry, sight_entry};
use crate::world::terrain::Columns;
use crate::world::{
    ALL_LEVEL, ByteTable, Cell, CellIndex, CellTables, Change, Grid, PART_REACH, TargetKinds, Terrain, WAYS,
    WorldError, each_way,
};

impl CellTables {
    pub(super) fn new(terrain: &Terrain, changed: &mut impl FnMut(Change)) -> Result<Self, WorldError> {
        let grid = &terrain.grid;
        let table = || ByteTable::zeroed(grid);
        let sensors = [table()?, table()?, table()?];
        let tables = Self { sensors, rises: table()?, moves: table()?, goals: table()? };
        let is_bare: Vec<_> = terrain
            .columns()
            .map(|(_, cells)| cells.iter().all(|cell| matches!(cell, Cell::Empty)))
            .collect();
        for (foot, cells) in terrain.columns() {
            // Most of a world is open ground, where all but the moves stays zero.
            if is_bare[foot.index()] && WAYS.iter().all(|&way| is_bare[grid.beside(foot, way).index()]) {
                tables.set_moves(foot, ALL_LEVEL, changed);
                continue;
            }
            for z in (0..cells.len() as i32).filter(|&z| ColumnView { cells, z }.is_standing()) {
                tables.refresh_standing_cell(terrain.all(), grid.above(foot, z), changed);
            }
        }
        Ok(tables)
    }

    /// Follows a change of the cell at `cell_index`, which was `old`.
    #[inline]
    pub(super) fn refresh(
        &self,
        terrain: Columns,
        cell_index: CellIndex,
        old: Cell,
        changed: &mut impl FnMut(Change),
    ) {
        let grid = terrain.grid;
        let here = terrain.column_view(cell_index);
        let new = here.at(0);
        if matches!(new, Cell::Construction(..)) && old.unfinished() == new.unfinished() {
            return self.refresh_sights(here, cell_index, grid);
        }
        self.refresh_observers(terrain, cell_index, old.is_reachable() || new.is_reachable(), changed);
        if old.is_passable() != new.is_passable() {
            if here.at(-1).bears_robots() {
                self.refresh_footing(terrain, cell_index, changed);
            } else {
                // The cell is the headroom for moves up from the one below, and down to it.
                self.refresh_moves_around(terrain, cell_index, changed);
                self.refresh_moves(terrain, grid.above(cell_index, -1), changed);
            }
        }
        if old.bears_robots() != new.bears_robots() && here.at(1).is_passable() {
            self.refresh_footing(terrain, grid.above(cell_index, 1), changed);
        }
    }

    /// A part that gets a unit is still the same goal, so only `check` can tell.
    fn refresh_sights(&self, part: ColumnView, cell_index: CellIndex, grid: &Grid) {
        for rise in (-PART_REACH.end()).max(-part.z)..1 - PART_REACH.start() {
            let ahead = grid.above(cell_index, rise);
            if ahead.index() < grid.cell_count() && self.may_see_order(ahead) {
                self.refresh_sight(ahead, part.above(rise));
            }
        }
    }

    fn may_see_order(&self, ahead: CellIndex) -> bool {
        self.reading(Sensor::Check, ahead) == CellKind::Order as u8 || self.is_occupied(ahead)
    }

    #[inline]
    fn refresh_sight(&self, cell_index: CellIndex, ahead: ColumnView) {
        let kind = ahead.at(ahead.checked()).kind() as u8;
        let sight = if ahead.is_standing() {
            sight_entry(kind, self.is_occupied(cell_index))
        } else {
            NO_FOOTING << 4 | kind
        };
        self.sights().replace(cell_index, sight);
    }

    /// Refreshes what robots see of a cell from the standing cells around it, and the goals of those.
    /// Only a stack or part is seen from other heights.
    fn refresh_observers(
        &self,
        terrain: Columns,
        cell_index: CellIndex,
        is_reachable: bool,
        changed: &mut impl FnMut(Change),
    ) {
        let grid = terrain.grid;
        let (here, around) = terrain.column_views(cell_index);
        let rises = if is_reachable { -PART_REACH.end()..1 - PART_REACH.start() } else { 0..1 };
        for rise in rises.start.max(-here.z)..rises.end {
            let ahead = grid.above(cell_index, rise);
            let observers = each_way(|way| around[way as usize].above(rise).is_standing());
            if observers != [false; 4] && self.refresh_readings(ahead, here.above(rise)) {
                for (way, _) in WAYS.into_iter().zip(observers).filter(|&(_, is_observer)| is_observer) {
                    self.refresh_goals(terrain, grid.beside(ahead, way), changed);
                }
            }
        }
    }

    /// Refreshes a cell that has become a standing cell or ceased to be one, and the moves to it.
    fn refresh_footing(&self, terrain: Columns, cell_index: CellIndex, changed: &mut impl FnMut(Change)) {
        self.refresh_sight(cell_index, terrain.column_view(cell_index));
        if terrain.column_view(cell_index).is_standing() {
            self.refresh_standing_cell(terrain, cell_index, changed);
        } else {
            self.set_moves(cell_index, 0, changed);
            self.set_goals(cell_index, 0, changed);
        }
        self.refresh_moves_around(terrain, cell_index, changed);
    }

    fn refresh_standing_cell(
        &self,
        terrain: Columns,
        cell_index: CellIndex,
        changed: &mut impl FnMut(Change),
    ) {
        for (way, ahead) in WAYS.into_iter().zip(terrain.column_views(cell_index).1) {
            self.refresh_readings(terrain.grid.beside(cell_index, way), ahead);
        }
        self.refresh_goals(terrain, cell_index, changed);
        self.refresh_moves(terrain, cell_index, changed);
    }

    /// Refreshes the moves of the standing cells from which one could lead to `cell_index`.
    fn refresh_moves_around(
        &self,
        terrain: Columns,
        cell_index: CellIndex,
        changed: &mut impl FnMut(Change),
    ) {
        let grid = terrain.grid;
        for (way, column) in WAYS.into_iter().zip(terrain.column_views(cell_index).1) {
            for rise in [-1, 0, 1].into_iter().filter(|&rise| column.above(rise).is_standing()) {
                self.refresh_moves(terrain, grid.above(grid.beside(cell_index, way), rise), changed);
            }
        }
    }

    /// Tells whether the kind of the facing stack or part has changed.
    #[inline]
    fn refresh_readings(&self, cell_index: CellIndex, ahead: ColumnView) -> bool {
        let (stack_rise, part_rise) = (ahead.facing_stack(), ahead.facing_part());
        let material = stack_rise.and_then(|rise| ahead.at(rise).stack());
        let part = part_rise.and_then(|rise| ahead.at(rise).unfinished());
        self.rises.replace(cell_index, rises_entry(stack_rise, part_rise));
        self.refresh_sight(cell_index, ahead);
        let [_, facings, markers] = &self.sensors;
        markers.replace(cell_index, ahead.at(0).marker().map_or(0, |it| it as u8));
        facings
            .replace(cell_index, material.map_or(0, |it| it as u8) | part.map_or(0, |it| it as u8) << 4)
            .is_some()
    }

    #[inline]
    fn refresh_goals(&self, terrain: Columns, cell_index: CellIndex, changed: &mut impl FnMut(Change)) {
        let goals =
            WAYS.iter().fold(0, |goals, &way| goals | self.facing(terrain.grid.beside(cell_index, way)).0);
        self.set_goals(cell_index, goals, changed);
    }

    fn refresh_moves(&self, terrain: Columns, cell_index: CellIndex, changed: &mut impl FnMut(Change)) {
        let (here, around) = terrain.column_views(cell_index);
        if here.is_standing() {
            let moves = around.iter().rev().fold(0, |moves, &next| moves << 2 | here.slope_to(next) as u8);
            self.set_moves(cell_index, moves, changed);
        }
    }

    #[inline]
    fn set_goals(&self, cell_index: CellIndex, goals: u8, changed: &mut impl FnMut(Change)) {
        if let Some(old) = self.goals.replace(cell_index, goals) {
            changed(Change::Goals { cell_index, old: TargetKinds(old), new: TargetKinds(goals) });
        }
    }

    #[inline]
    fn set_moves(&self, cell_index: CellIndex, moves: u8, changed: &mut impl FnMut(Change)) {
        if let Some(old) = self.moves.replace(cell_index, moves) {
            changed(Change::Moves { cell_index, had_any: old != 0, has_any: moves != 0 });
        }
    }
}
