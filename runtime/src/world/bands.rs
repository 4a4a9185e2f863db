//! Cutting the world into bands of whole rows, so that threads can change it side by side.

use std::ops::Range;

use crate::world::{CellIndex, Grid};

/// Bands from south to north. A column is named by its **foot**, the index of its lowest cell, so the feet of a
/// band are a range.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bands {
    /// The first foot of each band but the first.
    cuts: Vec<u32>,
}

impl Bands {
    /// Up to `count` bands that each have about as many of the `cells`, and at least `min_rows` rows.
    pub fn sharing(grid: &Grid, cells: impl Iterator<Item = CellIndex>, count: usize, min_rows: u32) -> Self {
        let mut rows: Vec<_> = cells.map(|cell| grid.foot(cell) / grid.row.value).collect();
        rows.sort_unstable();
        let (mut cuts, mut last_cut) = (Vec::new(), 0);
        for &row in (1..count).filter_map(|band| rows.get(band * rows.len() / count)) {
            if row >= last_cut + min_rows {
                cuts.push(row * grid.row.value);
                last_cut = row;
            }
        }
        Self { cuts }
    }

    /// Bands that each hold one cut of these, and meet halfway between.
    pub fn around_cuts(&self, grid: &Grid) -> Self {
        let row = grid.row.value;
        Self { cuts: self.cuts.windows(2).map(|pair| pair[0].midpoint(pair[1]) / row * row).collect() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.cuts.len() + 1
    }

    /// The number of the band that has a foot.
    #[inline(always)]
    pub fn index_of(&self, foot: u32) -> usize {
        self.cuts.partition_point(|&cut| cut <= foot)
    }

    /// The feet of each band.
    pub fn feet(&self, grid: &Grid) -> impl Iterator<Item = Range<u32>> + use<'_> {
        let (starts, ends) = ([0].into_iter().chain(self.cuts.iter().copied()), self.cuts.iter().copied());
        starts.zip(ends.chain([grid.layer.value])).map(|(start, end)| start..end)
    }
}
