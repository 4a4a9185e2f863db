//! Tables of what sensors and searches need to know about each cell, derived from the terrain.
//!
//! An all-zero entry is right for open air, so most of a tall world is never written. Readings are kept
//! only for the cells that a robot can look into: those beside a standing cell.

use crate::program::Sensor;
use crate::value::{CellKind, Direction, Material, Part};
use crate::world::{ByteTable, CellIndex, Move, PART_REACH, Slope};

/// The high half of the sight of a cell that no robot can stand in.
pub(super) const NO_FOOTING: u8 = 0x0F;

/// A set of materials and kinds of part, as `find` looks for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TargetKinds(pub(crate) u8);

impl TargetKinds {
    /// Every material.
    pub const ANY_MATERIAL: Self = Self(0x0F);
    /// Every kind of part.
    pub const ANY_PART: Self = Self(0xF0);

    /// One material.
    pub const fn material(material: Material) -> Self {
        Self(0x01 << (material as u8 - Material::Light as u8))
    }

    /// One kind of part.
    pub const fn part(part: Part) -> Self {
        Self(0x10 << (part as u8 - Part::Pillar as u8))
    }

    /// The kinds that are in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether a kind is in both sets.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The byte tables that sensors read. Each reading is four bits of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SensorTable {
    /// Low: what `check` gives. High: what it would give with no robot there, if one can stand there.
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

/// The entry of open ground in the table of moves.
pub(crate) const ALL_LEVEL: u8 = Slope::Level as u8 * 0b01_01_01_01;

/// An entry of [`SensorTable::Sight`].
#[derive(Clone, Copy)]
pub(crate) struct Sight(u8);

impl Sight {
    #[inline(always)]
    pub fn is_occupied(self) -> bool {
        self.0 & SensorTable::MASK == CellKind::Robot as u8
    }

    /// Whether its cell, which must be beside a standing cell, is one too.
    #[inline(always)]
    pub fn has_footing(self) -> bool {
        self.0 >> 4 != NO_FOOTING
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CellTables {
    pub sensors: [ByteTable; 3],
    /// Where the facing stack and part are, as [`rises_entry`] puts it. It is kept like the readings.
    pub rises: ByteTable,
    /// A [`Slope`] in two bits for each direction, north lowest. Like `goals`, it is 0 but in standing cells.
    pub moves: ByteTable,
    /// The [`TargetKinds`] of the facing stacks and parts of a robot in the cell, over all directions.
    pub goals: ByteTable,
}

impl CellTables {
    /// The low value that a sensor gives a robot that looks into `ahead`.
    #[inline]
    pub fn reading(&self, sensor: Sensor, ahead: CellIndex) -> u8 {
        let (table, shift) = SensorTable::of(sensor);
        self.sensors[table as usize].get(ahead) >> shift & SensorTable::MASK
    }

    #[inline]
    pub fn is_occupied(&self, cell_index: CellIndex) -> bool {
        self.sight(cell_index).is_occupied()
    }

    #[inline]
    pub fn set_occupied(&self, cell_index: CellIndex, occupied: bool) {
        self.sights().set(cell_index, sight_entry(self.sights().get(cell_index) >> 4, occupied));
    }

    #[inline(always)]
    pub fn sight(&self, cell_index: CellIndex) -> Sight {
        Sight(self.sights().get(cell_index))
    }

    #[inline(always)]
    pub fn prefetch_sight(&self, cell_index: CellIndex) {
        self.sights().prefetch(cell_index);
    }

    /// Starts to fetch what [`Self::facing`] and the rises read.
    #[inline(always)]
    pub fn prefetch_facing(&self, ahead: CellIndex) {
        self.sensors[SensorTable::Facing as usize].prefetch(ahead);
        self.rises.prefetch(ahead);
    }

    /// Moves a robot to a cell with this `sight`, unless that is occupied. It takes no branch.
    #[inline(always)]
    pub fn move_occupant(&self, from: CellIndex, to: CellIndex, sight: Sight) {
        let (sights, old) = (self.sights(), self.sights().get(from));
        sights.set(
            from,
            std::hint::select_unpredictable(sight.is_occupied(), old, sight_entry(old >> 4, false)),
        );
        sights.set(to, sight_entry(sight.0 >> 4, true));
    }

    /// How many layers above `ahead` the facing stack of a robot that looks there is.
    #[inline(always)]
    pub fn stack_rise(&self, ahead: CellIndex) -> Option<i32> {
        rise_in(self.rises.get(ahead) & SensorTable::MASK)
    }

    /// The same for the facing part.
    #[inline(always)]
    pub fn part_rise(&self, ahead: CellIndex) -> Option<i32> {
        rise_in(self.rises.get(ahead) >> 4)
    }

    /// The move from `cell_index` in a direction, which may be blocked.
    #[inline]
    pub fn move_from(&self, cell_index: CellIndex, direction: Direction) -> Move {
        Move::in_entry(self.moves.get(cell_index), direction)
    }

    /// The facing stack and part of a robot that looks into `ahead`.
    #[inline]
    pub fn facing(&self, ahead: CellIndex) -> TargetKinds {
        FACING_KINDS[usize::from(self.sensors[SensorTable::Facing as usize].get(ahead))]
    }

    #[inline(always)]
    pub(super) fn sights(&self) -> &ByteTable {
        &self.sensors[SensorTable::Sight as usize]
    }
}

#[inline]
pub(super) fn sight_entry(kind: u8, occupied: bool) -> u8 {
    kind << 4 | if occupied { CellKind::Robot as u8 } else { kind }
}

/// Low: the rise of the facing stack. High: that of the facing part. Each is counted from 1, so 0 is none.
#[inline]
pub(super) fn rises_entry(stack: Option<i32>, part: Option<i32>) -> u8 {
    let code = |rise: Option<i32>| rise.map_or(0, |rise| (rise - PART_REACH.start() + 1) as u8);
    code(stack) | code(part) << 4
}

#[inline(always)]
fn rise_in(code: u8) -> Option<i32> {
    (code != 0).then(|| i32::from(code) - 1 + PART_REACH.start())
}

/// The kinds for each entry of the table [`SensorTable::Facing`].
const FACING_KINDS: [TargetKinds; 256] = {
    let (mut kinds, mut entry) = ([TargetKinds(0); _], 0);
    while entry < kinds.len() {
        // A reading of 0 stands for nothing, and its bit falls outside the mask.
        let material = 0x01_u32 << (entry & 0x0F) >> Material::Light as u8;
        let part = 0x10_u32 << (entry >> 4) >> Part::Pillar as u8;
        kinds[entry].0 = material as u8 & TargetKinds::ANY_MATERIAL.0 | part as u8 & TargetKinds::ANY_PART.0;
        entry += 1;
    }
    kinds
};
