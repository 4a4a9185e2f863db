//! When each part of the ground last changed in a way that could better a walk, or cut one.
//!
//! That makes the proof that a kept walk is still the best a local one: it is, if nothing has changed
//! wherever a walk of its length could lead.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::world::{ColumnPosition, Grid};

/// A pyramid of square blocks of columns. The side of a block doubles from one level to the next.
pub(super) struct ChangeStamps {
    levels: Vec<Level>,
    last: ColumnPosition,
}

struct Level {
    side_bits: u32,
    width: usize,
    /// The navigator's version at each block's latest change.
    stamps: Vec<AtomicU64>,
}

impl Level {
    #[inline]
    fn stamp(&self, x: i32, y: i32) -> &AtomicU64 {
        &self.stamps[(y >> self.side_bits) as usize * self.width + (x >> self.side_bits) as usize]
    }
}

impl ChangeStamps {
    /// The smallest blocks have a side of 2 to the power of `side_bits`.
    pub fn new(grid: &Grid, side_bits: u32) -> Self {
        let last = ColumnPosition { x: grid.size[0] as i32 - 1, y: grid.size[1] as i32 - 1 };
        let level = |side_bits| {
            let [width, depth] = [last.x, last.y].map(|last| (last >> side_bits) as usize + 1);
            Level { side_bits, width, stamps: bytemuck::zeroed_vec(width * depth) }
        };
        let top = bit_length(last.x.max(last.y)).max(side_bits);
        Self { levels: (side_bits..=top).map(level).collect(), last }
    }

    /// Threads may do this side by side, with the same version.
    pub fn note(&self, ColumnPosition { x, y }: ColumnPosition, version: u64) {
        for stamp in self.levels.iter().map(|level| level.stamp(x, y)) {
            if stamp.load(Relaxed) == version {
                return;
            }
            stamp.store(version, Relaxed);
        }
    }

    /// Whether nothing has changed since `version`, up to `margin` columns around the box with two corners.
    #[inline]
    pub fn is_unchanged(&self, [a, b]: [ColumnPosition; 2], margin: u32, version: u64) -> bool {
        let span = |a: i32, b: i32, last: i32| {
            let (low, high) = ((a.min(b) - margin as i32).max(0), (a.max(b) + margin as i32).min(last));
            [low, low.midpoint(high), high]
        };
        let (xs, ys) = (span(a.x, b.x, self.last.x), span(a.y, b.y, self.last.y));
        // With blocks of over half its length, the ends and the middle of a span lie in all that it meets.
        let side_bits = bit_length((xs[2] - xs[0]).max(ys[2] - ys[0]) / 2);
        let level = &self.levels[side_bits.saturating_sub(self.levels[0].side_bits) as usize];
        let latest = |y| xs.iter().fold(0, |latest, &x| level.stamp(x, y).load(Relaxed).max(latest));
        latest(ys[0]).max(latest(ys[1])).max(latest(ys[2])) <= version
    }
}

#[inline]
fn bit_length(number: i32) -> u32 {
    i32::BITS - number.leading_zeros()
}
