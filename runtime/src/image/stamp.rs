//! The stamp, which keeps generated code from meeting a runtime that it does not fit.
//!
//! Its fingerprint is a hash of what an object file relies on, and of nothing else. Offsets, sizes and
//! constants enter it directly. Encodings enter as checksums of samples, which a test keeps true. The rest is
//! meaning, and enters as [`REVISION`].

use std::mem::offset_of;

use crate::abi::{Context, Divisor, FINISHED, Header, INVALID_TARGET, Intent, SensorTable, body, nav_state};
use crate::program::limits::{BUDGET, CALLS, MEM};
use crate::program::{Action, Search, Sensor};
use crate::value::{Category, GoResult};

/// Raise this when code from an earlier compiler would be wrong for this runtime, though no number below has
/// changed: when an op, a field of [`Context`] or of [`Header`], or an entry point comes to mean something
/// else.
const REVISION: usize = 3;

/// The checksum of the bytes of a sample image, which has every kind of op, cell and check.
pub(super) const IMAGE_ENCODING: u32 = 0x9A53_9B86;
/// The checksum of the frame layouts of sample programs.
pub(super) const FRAME_ENCODING: u32 = 0xAFDF_EB0B;
/// The checksum of the cell indices and sensor tables of a sample world, and of the bodies of its robots.
pub(super) const TABLE_ENCODING: u32 = 0x40E3_56D7;

/// The version of the runtime, `+`, and its fingerprint. Only the fingerprint decides whether an image loads.
pub const STAMP: &str = match str::from_utf8(&stamp_bytes()) {
    Ok(stamp) => stamp,
    Err(_) => unreachable!(),
};

const PREFIX: &str = concat!(env!("CARGO_PKG_VERSION"), "+");
const DIGITS: usize = 8;

/// Whether an image with this stamp can run here.
pub(super) fn is_compatible(stamp: &str) -> bool {
    stamp.rsplit_once('+').is_some_and(|(_, fingerprint)| fingerprint == &STAMP[PREFIX.len()..])
}

const LAYOUTS: &[usize] = &[
    offset_of!(Context, sensors),
    offset_of!(Context, ahead),
    offset_of!(Context, row),
    offset_of!(Context, layer),
    offset_of!(Context, searches),
    offset_of!(Context, search_state),
    offset_of!(Context, body),
    offset_of!(Context, bodies_end),
    offset_of!(Context, nav_states),
    offset_of!(Context, frame),
    offset_of!(Context, intents),
    offset_of!(Context, robot),
    offset_of!(Context, slack),
    offset_of!(Context, left),
    offset_of!(Context, ops_run),
    size_of::<Context>(),
    offset_of!(Divisor, reciprocal),
    offset_of!(Divisor, value),
    offset_of!(Header, pc),
    offset_of!(Header, entry),
    offset_of!(Header, ahead),
    size_of::<Header>(),
    size_of::<Intent>(),
    body::SIZE,
    body::CELL_INDEX,
    body::DIRECTION,
    body::CARRYING,
    body::UNITS,
    body::ASSIGNED_MATERIAL,
    body::ASSIGNED_PART,
    body::GO_RESULT,
    body::HAS_OVERRUN,
    nav_state::SIZE,
    nav_state::TARGET,
    nav_state::DESTINATION,
];

const CONSTANTS: &[usize] = &[
    FINISHED as usize,
    INVALID_TARGET as usize,
    Search::Find as usize,
    Search::TargetAt as usize,
    Search::MoveTo as usize,
    Header::INTERPRET as usize,
    Header::ASLEEP as usize,
    Header::FIRST_ENTRY as usize,
    Intent::ROBOT_SHIFT as usize,
    nav_state::NOWHERE as usize,
    SensorTable::MASK as usize,
    BUDGET as usize,
    CALLS,
    MEM,
    Category::Material as usize,
    Category::Part as usize,
    Category::CellKind as usize,
    Category::Marker as usize,
    Category::Relative as usize,
    Category::Absolute as usize,
    GoResult::Failed as u8 as usize,
    GoResult::None as u8 as usize,
    GoResult::Moved as u8 as usize,
    GoResult::Arrived as u8 as usize,
];

const fn fingerprint() -> u32 {
    let mut hash = Fnv::new();
    hash.add(&[REVISION, IMAGE_ENCODING as usize, FRAME_ENCODING as usize, TABLE_ENCODING as usize]);
    hash.add(LAYOUTS);
    hash.add(CONSTANTS);
    let mut actions = Action::ALL;
    while let [action, rest @ ..] = actions {
        hash.add(&[Intent::action_bits(*action) as usize]);
        actions = rest;
    }
    let mut sensors = Sensor::ALL;
    while let [sensor, rest @ ..] = sensors {
        let (table, shift) = SensorTable::of(*sensor);
        hash.add(&[table as usize, shift as usize]);
        sensors = rest;
    }
    hash.0
}

const fn stamp_bytes() -> [u8; PREFIX.len() + DIGITS] {
    let mut bytes = [0; _];
    let (prefix, digits) = bytes.split_at_mut(PREFIX.len());
    prefix.copy_from_slice(PREFIX.as_bytes());
    let fingerprint = fingerprint();
    let mut index = 0;
    while index < DIGITS {
        let digit = (fingerprint >> (4 * (DIGITS - 1 - index))) & 0xF;
        digits[index] = b"0123456789abcdef"[digit as usize];
        index += 1;
    }
    bytes
}

/// The hash FNV-1a, a word at a time. Unlike a CRC from a library, it can run at compile time.
struct Fnv(u32);

impl Fnv {
    const fn new() -> Self {
        Self(0x811C_9DC5)
    }

    const fn add(&mut self, mut words: &[usize]) {
        while let [word, rest @ ..] = words {
            self.0 = (self.0 ^ *word as u32).wrapping_mul(0x0100_0193);
            words = rest;
        }
    }
}
