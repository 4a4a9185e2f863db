//! Islands: sets of rooms that no move leaves. No walk leads from a cell on one to a cell off it.
//!
//! A chart that has run out of rooms to enter has found one. A new move off an island changes the moves of
//! one of its rooms, and dropping that room ends the island.

use crate::navigation::atlas::chart::Chart;
use crate::navigation::atlas::rooms::{Room, Rooms};
use crate::world::CellIndex;

#[derive(Default)]
pub(super) struct Islands {
    /// The number of cells of each island, from island 1 on, or 0 once it has ended.
    areas: Vec<u64>,
}

impl Islands {
    /// Makes an island of the rooms of a complete chart. What that leaves of older ones is still an island.
    pub fn add(&mut self, chart: &Chart, rooms: &mut Rooms) {
        self.areas.push(chart.area);
        for room in chart.rooms() {
            rooms.room_mut(room).island = self.areas.len() as u32;
        }
    }

    pub fn end_that_of(&mut self, room: &Room) {
        if let Some(index) = room.island.checked_sub(1) {
            self.areas[index as usize] = 0;
        }
    }

    /// Whether it is known that no walk joins two cells.
    pub fn are_apart(&self, rooms: &Rooms, a: CellIndex, b: CellIndex) -> bool {
        self.of(rooms, a) != self.of(rooms, b)
    }

    /// The number of cells on a cell's island, if that is known.
    pub fn area_around(&self, rooms: &Rooms, spot: CellIndex) -> Option<u64> {
        self.of(rooms, spot).map(|index| self.areas[index])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.areas[..])
    }

    fn of(&self, rooms: &Rooms, spot: CellIndex) -> Option<usize> {
        let index = rooms.room(rooms.place(spot)?.room).island.checked_sub(1)? as usize;
        (self.areas[index] > 0).then_some(index)
    }
}
