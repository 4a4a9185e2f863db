//! Comparing the tables that follow each change of the world with ones made afresh.
//!
//! Both engines read these tables, so comparing the engines cannot show a fault in their upkeep.

use serde::{Deserialize, Serialize};

use crate::world::totals::CellTotals;
use crate::world::{CellIndex, CellTables, Point, SensorTable, WAYS, World, WorldError};

/// Something that is derived from the cells and robots, and kept up to date change by change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DerivedData {
    /// Whether a robot is in a cell.
    Occupancy,
    /// What `check` reads.
    Sight,
    /// What `material` and `order` read.
    Facing,
    /// What `marker` reads.
    Marker,
    /// Where the facing stack and part are.
    Rises,
    /// The moves from a cell.
    Moves,
    /// The stacks and parts that a cell faces.
    Goals,
    /// Whether a cell is among the markers that `find` knows.
    MarkerList,
    /// The number of cells that have a move.
    WalkableCells,
    /// The number of stacks or unfinished parts of one kind.
    FindableCells,
    /// The number of unfinished parts.
    UnfinishedParts,
    /// The walk that a search has left for the `go` of the robot in a cell.
    OfferedRoute,
    /// The number of awake robots.
    AwakeRobots,
    /// The number of awake robots that a tick visits.
    VisitedRobots,
    /// The number of finished parts.
    BuiltParts,
}

/// An entry of a table that is not what a rebuild gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub struct StaleEntry {
    /// The table.
    pub table: DerivedData,
    /// The entry's cell, unless the table is a total.
    pub cell: Option<Point>,
    /// What it holds, unless it is a route.
    pub kept: Option<u64>,
    /// What it should hold, unless it is a route.
    pub rebuilt: Option<u64>,
}

impl StaleEntry {
    /// The entry of a total, if it is stale.
    pub(crate) fn of_total(table: DerivedData, kept: u64, rebuilt: u64) -> Option<Self> {
        (kept != rebuilt).then_some(Self { table, cell: None, kept: Some(kept), rebuilt: Some(rebuilt) })
    }

    /// The stale route of the robot in a cell.
    pub(crate) fn of_route(cell: Point) -> Self {
        Self { table: DerivedData::OfferedRoute, cell: Some(cell), kept: None, rebuilt: None }
    }
}

impl World {
    /// The first entry that differs from a rebuild, with robots in the `occupied` cells.
    pub(crate) fn first_stale_entry(
        &self,
        occupied: impl Iterator<Item = CellIndex>,
    ) -> Result<Option<StaleEntry>, WorldError> {
        let (rebuilt, totals) = super::derive(&self.terrain)?;
        occupied.for_each(|cell_index| rebuilt.set_occupied(cell_index, true));
        let mut indices = (0..self.grid().cell_count() as u32).map(CellIndex);
        Ok(indices
            .find_map(|cell_index| self.stale_table_entry(&rebuilt, cell_index))
            .or_else(|| self.stale_totals(&totals)))
    }

    fn stale_table_entry(&self, rebuilt: &CellTables, cell_index: CellIndex) -> Option<StaleEntry> {
        let kept = &self.tables;
        let compare = |table, kept: u8, rebuilt: u8| {
            (kept != rebuilt).then(|| self.stale_cell(table, cell_index, kept, rebuilt))
        };
        let compare_readings = |table, sensors: SensorTable| {
            compare(
                table,
                kept.sensors[sensors as usize].get(cell_index),
                rebuilt.sensors[sensors as usize].get(cell_index),
            )
        };
        let stale_reading = compare_readings(DerivedData::Sight, SensorTable::Sight)
            .or_else(|| compare_readings(DerivedData::Facing, SensorTable::Facing))
            .or_else(|| compare_readings(DerivedData::Marker, SensorTable::Marker))
            .or_else(|| {
                compare(DerivedData::Rises, kept.rises.get(cell_index), rebuilt.rises.get(cell_index))
            });
        compare(
            DerivedData::Occupancy,
            kept.is_occupied(cell_index).into(),
            rebuilt.is_occupied(cell_index).into(),
        )
        .or_else(|| stale_reading.filter(|_| self.can_be_looked_into(cell_index)))
        .or_else(|| compare(DerivedData::Moves, kept.moves.get(cell_index), rebuilt.moves.get(cell_index)))
        .or_else(|| compare(DerivedData::Goals, kept.goals.get(cell_index), rebuilt.goals.get(cell_index)))
    }

    /// The readings of other cells are not kept up, and never read.
    fn can_be_looked_into(&self, cell_index: CellIndex) -> bool {
        WAYS.iter().any(|&way| self.terrain.is_standing(self.grid().beside(cell_index, way)))
    }

    fn stale_totals(&self, rebuilt: &CellTotals) -> Option<StaleEntry> {
        let kept = &self.ledger.totals;
        if let Some(&cell_index) = kept.markers.symmetric_difference(&rebuilt.markers).next() {
            let is_listed = kept.markers.contains(&cell_index);
            return Some(self.stale_cell(
                DerivedData::MarkerList,
                cell_index,
                is_listed.into(),
                (!is_listed).into(),
            ));
        }
        let mut findable = kept.findable.into_iter().zip(rebuilt.findable);
        findable
            .find_map(|(kept, rebuilt)| {
                StaleEntry::of_total(DerivedData::FindableCells, kept.into(), rebuilt.into())
            })
            .or_else(|| {
                StaleEntry::of_total(DerivedData::UnfinishedParts, kept.unfinished, rebuilt.unfinished)
            })
            .or_else(|| StaleEntry::of_total(DerivedData::WalkableCells, kept.walkable, rebuilt.walkable))
            .or_else(|| StaleEntry::of_total(DerivedData::BuiltParts, kept.built, rebuilt.built))
    }

    fn stale_cell(&self, table: DerivedData, cell_index: CellIndex, kept: u8, rebuilt: u8) -> StaleEntry {
        StaleEntry {
            table,
            cell: Some(self.grid().point(cell_index)),
            kept: Some(kept.into()),
            rebuilt: Some(rebuilt.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Marker, Material, Part};
    use crate::world::{Cell, Terrain};

    const CENTRE: Point = Point::new(1, 1, 0);

    /// What is found once `spoil` has had a small world and its centre.
    fn found_after(spoil: impl FnOnce(&mut World, CellIndex)) -> Option<(DerivedData, Option<Point>)> {
        let mut world = World::new(Terrain::new([3, 3, 3]).unwrap()).unwrap();
        world.edit(Point::new(0, 1, 0), Cell::Stack(Material::Heavy, 2)).unwrap();
        world.edit(Point::new(2, 1, 0), Cell::Order(Part::Wall)).unwrap();
        world.edit(CENTRE, Cell::Marker(Marker::RedCone)).unwrap();
        let centre = world.grid().cell_index(CENTRE).unwrap();
        spoil(&mut world, centre);
        let stale = world.first_stale_entry(std::iter::empty()).unwrap();
        stale.map(|stale| (stale.table, stale.cell))
    }

    #[test]
    fn a_spoilt_entry_of_any_table_is_found() {
        let at_centre = |table| Some((table, Some(CENTRE)));
        assert_eq!(found_after(|_, _| {}), None);
        for (sensors, table) in
            [DerivedData::Sight, DerivedData::Facing, DerivedData::Marker].into_iter().enumerate()
        {
            let found = found_after(|world, cell_index| {
                world.tables.sensors[sensors]
                    .set(cell_index, world.tables.sensors[sensors].get(cell_index) ^ 0x10)
            });
            assert_eq!(found, at_centre(table));
        }
        assert_eq!(
            found_after(|world, cell_index| world.tables.rises.set(cell_index, 1)),
            at_centre(DerivedData::Rises)
        );
        let found = found_after(|world, cell_index| world.tables.set_occupied(cell_index, true));
        assert_eq!(found, at_centre(DerivedData::Occupancy));
        assert_eq!(
            found_after(|world, cell_index| world.tables.moves.set(cell_index, 0)),
            at_centre(DerivedData::Moves)
        );
        assert_eq!(
            found_after(|world, cell_index| world.tables.goals.set(cell_index, 0)),
            at_centre(DerivedData::Goals)
        );
        assert_eq!(
            found_after(|world, _| world.ledger.totals.markers.clear()),
            at_centre(DerivedData::MarkerList)
        );
        assert_eq!(
            found_after(|world, _| world.ledger.totals.walkable += 1),
            Some((DerivedData::WalkableCells, None))
        );
        assert_eq!(
            found_after(|world, _| world.ledger.totals.findable[0] += 1),
            Some((DerivedData::FindableCells, None))
        );
        assert_eq!(
            found_after(|world, _| world.ledger.totals.unfinished = 0),
            Some((DerivedData::UnfinishedParts, None))
        );
        assert_eq!(
            found_after(|world, _| world.ledger.totals.built += 1),
            Some((DerivedData::BuiltParts, None))
        );
    }

    #[test]
    fn a_reading_that_no_robot_can_take_may_be_stale() {
        let spoil_above = |world: &mut World, cell_index| {
            let in_the_air = world.grid().above(cell_index, 2);
            world.tables.sensors[SensorTable::Facing as usize].set(in_the_air, 1);
        };
        assert_eq!(found_after(spoil_above), None);
    }
}
