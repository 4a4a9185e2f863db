//! Comparing the tables that follow each change of the world with ones made afresh.
//!
//! Both engines read these tables, so comparing the engines cannot show a fault in their upkeep.

use serde::{Deserialize, Serialize};

use crate::world::census::Census;
use crate::world::{CellIndex, Point, SensorTable, Views, WAYS, World, WorldError};

/// Something that is derived from the cells and robots, and kept up to date change by change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    /// Whether a robot is in a cell.
    Occupancy,
    /// What `check` reads.
    Sight,
    /// What `material` and `order` read.
    Facing,
    /// What `marker` reads.
    Marker,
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
    /// Whether the walk that a search has left for the `go` of the robot in a cell is still the best.
    OfferedRoute,
    /// The number of awake robots.
    AwakeRobots,
    /// The number of awake robots that a tick visits.
    VisitedRobots,
}

/// An entry of a table that is not what a rebuild gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{table}{} holds {kept}, and a rebuild gives {rebuilt}",
    .cell.map(|cell| format!(" at {cell}")).unwrap_or_default())]
pub struct StaleEntry {
    /// The table.
    pub table: Table,
    /// The entry's cell, unless the table is a total.
    pub cell: Option<Point>,
    /// What it holds.
    pub kept: u64,
    /// What it should hold.
    pub rebuilt: u64,
}

impl StaleEntry {
    /// The entry of a total, if it is stale.
    pub(crate) fn of_total(table: Table, kept: u64, rebuilt: u64) -> Option<Self> {
        (kept != rebuilt).then_some(Self { table, cell: None, kept, rebuilt })
    }
}

impl World {
    /// The first entry that differs from a rebuild, with robots in the `occupied` cells.
    pub(crate) fn first_stale_entry(
        &self,
        occupied: impl Iterator<Item = CellIndex>,
    ) -> Result<Option<StaleEntry>, WorldError> {
        let mut rebuilt = Views::new(&self.terrain)?;
        occupied.for_each(|spot| rebuilt.set_occupied(spot, true));
        let mut spots = (0..self.grid().spot_count() as u32).map(CellIndex);
        Ok(spots
            .find_map(|spot| self.stale_view(&rebuilt, spot))
            .or_else(|| StaleEntry::of_total(Table::WalkableCells, self.views.walkable, rebuilt.walkable))
            .or_else(|| self.stale_census(&Census::of(&self.terrain))))
    }

    fn stale_view(&self, rebuilt: &Views, spot: CellIndex) -> Option<StaleEntry> {
        let (kept, index) = (&self.views, spot.index());
        let compare = |table, kept: u8, rebuilt: u8| {
            (kept != rebuilt).then(|| self.stale_cell(table, spot, kept, rebuilt))
        };
        let compare_readings = |table, sensors: SensorTable| {
            compare(table, kept.sensors[sensors as usize][index], rebuilt.sensors[sensors as usize][index])
        };
        let stale_reading = compare_readings(Table::Sight, SensorTable::Sight)
            .or_else(|| compare_readings(Table::Facing, SensorTable::Facing))
            .or_else(|| compare_readings(Table::Marker, SensorTable::Marker));
        compare(Table::Occupancy, kept.is_occupied(spot).into(), rebuilt.is_occupied(spot).into())
            .or_else(|| stale_reading.filter(|_| self.can_be_looked_into(spot)))
            .or_else(|| compare(Table::Moves, kept.moves[index], rebuilt.moves[index]))
            .or_else(|| compare(Table::Goals, kept.goals[index], rebuilt.goals[index]))
    }

    /// The readings of other cells are not kept up, and never read.
    fn can_be_looked_into(&self, spot: CellIndex) -> bool {
        WAYS.iter().any(|&way| self.terrain.is_standing(self.grid().beside(spot, way)))
    }

    fn stale_census(&self, rebuilt: &Census) -> Option<StaleEntry> {
        let kept = &self.census;
        if let Some(&spot) = kept.markers.symmetric_difference(&rebuilt.markers).next() {
            let is_listed = kept.markers.contains(&spot);
            return Some(self.stale_cell(Table::MarkerList, spot, is_listed.into(), (!is_listed).into()));
        }
        let mut findable = kept.findable.into_iter().zip(rebuilt.findable);
        findable
            .find_map(|(kept, rebuilt)| {
                StaleEntry::of_total(Table::FindableCells, kept.into(), rebuilt.into())
            })
            .or_else(|| StaleEntry::of_total(Table::UnfinishedParts, kept.unfinished, rebuilt.unfinished))
    }

    pub(crate) fn stale_cell(&self, table: Table, spot: CellIndex, kept: u8, rebuilt: u8) -> StaleEntry {
        StaleEntry { table, cell: Some(self.grid().point(spot)), kept: kept.into(), rebuilt: rebuilt.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{Marker, Material, Part};
    use crate::world::{Cell, Terrain};

    const CENTRE: Point = Point::new(1, 1, 0);

    /// What is found once `spoil` has had a small world and its centre.
    fn found_after(spoil: impl FnOnce(&mut World, CellIndex)) -> Option<(Table, Option<Point>)> {
        let mut world = World::new(Terrain::new([3, 3, 3]).unwrap()).unwrap();
        world.edit(Point::new(0, 1, 0), Cell::Stack(Material::Heavy, 2)).unwrap();
        world.edit(Point::new(2, 1, 0), Cell::Order(Part::Wall)).unwrap();
        world.edit(CENTRE, Cell::Marker(Marker::RedCone)).unwrap();
        let centre = world.grid().spot(CENTRE).unwrap();
        spoil(&mut world, centre);
        let stale = world.first_stale_entry(std::iter::empty()).unwrap();
        stale.map(|stale| (stale.table, stale.cell))
    }

    #[test]
    fn a_spoilt_entry_of_any_table_is_found() {
        let at_centre = |table| Some((table, Some(CENTRE)));
        assert_eq!(found_after(|_, _| {}), None);
        for (sensors, table) in [Table::Sight, Table::Facing, Table::Marker].into_iter().enumerate() {
            let found = found_after(|world, spot| world.views.sensors[sensors][spot.index()] ^= 0x10);
            assert_eq!(found, at_centre(table));
        }
        let found = found_after(|world, spot| world.views.set_occupied(spot, true));
        assert_eq!(found, at_centre(Table::Occupancy));
        assert_eq!(found_after(|world, spot| world.views.moves[spot.index()] = 0), at_centre(Table::Moves));
        assert_eq!(found_after(|world, spot| world.views.goals[spot.index()] = 0), at_centre(Table::Goals));
        assert_eq!(found_after(|world, _| world.census.markers.clear()), at_centre(Table::MarkerList));
        assert_eq!(found_after(|world, _| world.views.walkable += 1), Some((Table::WalkableCells, None)));
        assert_eq!(found_after(|world, _| world.census.findable[0] += 1), Some((Table::FindableCells, None)));
        assert_eq!(found_after(|world, _| world.census.unfinished = 0), Some((Table::UnfinishedParts, None)));
    }

    #[test]
    fn a_reading_that_no_robot_can_take_may_be_stale() {
        let spoil_above = |world: &mut World, spot| {
            let in_the_air = world.grid().above(spot, 2);
            world.views.sensors[SensorTable::Facing as usize][in_the_air.index()] = 1;
        };
        assert_eq!(found_after(spoil_above), None);
    }
}
