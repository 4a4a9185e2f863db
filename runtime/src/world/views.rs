//! Tables of what sensors and searches need to know about each cell, derived from the terrain.
//!
//! An all-zero entry is right for open air, so most of a tall world is never written.

use crate::program::Sensor;
use crate::value::{CellKind, Direction, Material, Part};
use crate::world::terrain::{PART_REACH, table};
use crate::world::{Cell, Move, Slope, Spot, Terrain, WorldError};

/// A set of materials and kinds of part, as `find` looks for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wanted(pub u8);

impl Wanted {
    pub const ANY_MATERIAL: Self = Self(0x0F);
    pub const ANY_PART: Self = Self(0xF0);

    pub const fn material(material: Material) -> Self {
        Self(0x01 << (material as u8 - Material::Light as u8))
    }

    pub const fn part(part: Part) -> Self {
        Self(0x10 << (part as u8 - Part::Pillar as u8))
    }

    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The byte tables that sensors read. Each reading is four bits of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SensorTable {
    /// Low: what `check` gives. High: what it would give with no robot there.
    Sight,
    /// Low: what `material` gives. High: what `order` gives.
    Facing,
    /// Low: what `marker` gives.
    Marker,
}

impl SensorTable {
    /// The bits of a reading, once it is shifted down.
    pub const MASK: u8 = 0x0F;

    /// The table that a sensor reads, and the position of its lowest bit in an entry.
    pub const fn of(sensor: Sensor) -> (Self, u8) {
        match sensor {
            Sensor::Check => (Self::Sight, 0),
            Sensor::Material => (Self::Facing, 0),
            Sensor::Order => (Self::Facing, 4),
            Sensor::Marker => (Self::Marker, 0),
        }
    }
}

/// What searches see of a cell. It is all zero unless the cell is a standing cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Links {
    /// A [`Slope`] in two bits for each direction, north lowest.
    pub moves: u8,
    /// The facing stacks and parts of a robot here, over all directions.
    pub goals: Wanted,
}

impl Links {
    /// The `moves` of open ground.
    pub const ALL_LEVEL: u8 = Slope::Level as u8 * 0b01_01_01_01;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Views {
    pub sensors: [Vec<u8>; 3],
    pub moves: Vec<u8>,
    pub goals: Vec<u8>,
    /// The number of cells that have a move.
    pub walkable: u64,
}

impl Views {
    pub fn new(terrain: &Terrain) -> Result<Self, WorldError> {
        let grid = &terrain.grid;
        let sensors = [table(grid)?, table(grid)?, table(grid)?];
        let mut views = Self { sensors, moves: table(grid)?, goals: table(grid)?, walkable: 0 };
        for (spot, &cell) in (0..).map(Spot).zip(&terrain.cells) {
            if !matches!(cell, Cell::Empty) {
                views.refresh_readings_of(terrain, spot, is_reachable(cell));
            }
        }
        let lowest_layer = grid.rows().take(grid.size[1] as usize).flatten().map(Spot);
        let raised = terrain.filled().filter(|(_, cell)| cell.bears_robots());
        for spot in lowest_layer.chain(raised.map(|(spot, _)| grid.above(spot, 1))) {
            views.refresh_links(terrain, spot);
        }
        Ok(views)
    }

    /// The low value that a sensor gives a robot that looks into `ahead`.
    #[inline]
    pub fn reading(&self, sensor: Sensor, ahead: Spot) -> u8 {
        let (table, shift) = SensorTable::of(sensor);
        self.sensors[table as usize][ahead.index()] >> shift & SensorTable::MASK
    }

    #[inline]
    pub fn is_occupied(&self, spot: Spot) -> bool {
        self.reading(Sensor::Check, spot) == CellKind::Robot as u8
    }

    #[inline]
    pub fn set_occupied(&mut self, spot: Spot, occupied: bool) {
        let sight = &mut self.sensors[SensorTable::Sight as usize][spot.index()];
        *sight = sight_entry(*sight >> 4, occupied);
    }

    /// The move from `spot` in a direction, which may be blocked.
    #[inline]
    pub fn move_from(&self, spot: Spot, direction: Direction) -> Move {
        let direction = direction as u8;
        Move(direction << 2 | self.moves[spot.index()] >> (2 * direction) & 3)
    }

    /// The facing stack and part of a robot that looks into `ahead`.
    #[inline]
    pub fn facing(&self, ahead: Spot) -> Wanted {
        let material = Material::from_repr(self.reading(Sensor::Material, ahead));
        let part = Part::from_repr(self.reading(Sensor::Order, ahead));
        Wanted(material.map_or(0, |it| Wanted::material(it).0) | part.map_or(0, |it| Wanted::part(it).0))
    }

    #[inline]
    pub fn links(&self, spot: Spot) -> Links {
        Links { moves: self.moves[spot.index()], goals: Wanted(self.goals[spot.index()]) }
    }

    /// The standing cells with a facing stack or part of a wanted kind, lowest first.
    pub fn cells_facing(&self, wanted: Wanted) -> impl Iterator<Item = Spot> {
        const CHUNK: usize = 64;
        // Nearly all chunks have none, and the compiler tests a whole one in a few instructions.
        let has_some =
            move |chunk: &[u8]| wanted.overlaps(Wanted(chunk.iter().fold(0, |all, one| all | one)));
        (0..)
            .step_by(CHUNK)
            .zip(self.goals.chunks(CHUNK))
            .filter(move |(_, chunk)| has_some(chunk))
            .flat_map(|(first, chunk)| (first..).zip(chunk))
            .filter_map(move |(spot, &goals)| wanted.overlaps(Wanted(goals)).then_some(Spot(spot)))
    }

    /// Refreshes the readings that depend on a cell. Only a stack or part is seen from other heights.
    pub(super) fn refresh_readings_of(&mut self, terrain: &Terrain, spot: Spot, reachable: bool) {
        for rise in if reachable { PART_REACH } else { 0..=0 } {
            let ahead = terrain.grid.above(spot, -rise);
            if ahead.index() < terrain.cells.len() {
                self.refresh_readings(terrain, ahead);
            }
        }
    }

    fn refresh_readings(&mut self, terrain: &Terrain, ahead: Spot) {
        let material = terrain.facing_stack(ahead).and_then(|spot| terrain.at(spot).stack());
        let part = terrain.facing_part(ahead).and_then(|spot| terrain.at(spot).unfinished());
        let entries = [
            sight_entry(terrain.at(terrain.checked(ahead)).kind() as u8, self.is_occupied(ahead)),
            material.map_or(0, |it| it as u8) | part.map_or(0, |it| it as u8) << 4,
            terrain.at(ahead).marker().map_or(0, |it| it as u8),
        ];
        for (table, entry) in self.sensors.iter_mut().zip(entries) {
            write_if_changed(&mut table[ahead.index()], entry);
        }
    }

    /// Refreshes a cell's links from the terrain and the readings. Gives the old ones if they changed.
    pub(super) fn refresh_links(&mut self, terrain: &Terrain, spot: Spot) -> Option<Links> {
        if spot.index() >= terrain.cells.len() {
            return None;
        }
        let (old, mut new) = (self.links(spot), Links::default());
        if terrain.is_standing(spot) {
            for &direction in Direction::ALL {
                new.moves |= (terrain.slope(spot, direction) as u8) << (2 * direction as u8);
                new.goals.0 |= self.facing(terrain.grid.beside(spot, direction)).0;
            }
        }
        self.walkable = self.walkable + u64::from(new.moves != 0) - u64::from(old.moves != 0);
        write_if_changed(&mut self.moves[spot.index()], new.moves);
        write_if_changed(&mut self.goals[spot.index()], new.goals.0);
        (old != new).then_some(old)
    }
}

/// Whether robots at other heights can reach the cell.
pub(super) fn is_reachable(cell: Cell) -> bool {
    cell.stack().is_some() || cell.unfinished().is_some()
}

#[inline]
fn sight_entry(kind: u8, occupied: bool) -> u8 {
    kind << 4 | if occupied { CellKind::Robot as u8 } else { kind }
}

/// Leaves a page of zeroes without memory behind it.
#[inline]
fn write_if_changed(entry: &mut u8, value: u8) {
    if *entry != value {
        *entry = value;
    }
}
