//! A byte for each cell, in a table that threads can change side by side.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use prefetch_index::prefetch_index;

use crate::world::terrain::table;
use crate::world::{CellIndex, Grid, WorldError};

/// Threads keep to different [bands](super::Bands) of it, and meet between phases, so the entries need no
/// ordering. They compile to plain loads and stores.
#[derive(Debug)]
pub(crate) struct ByteTable(Vec<AtomicU8>);

impl ByteTable {
    pub fn zeroed(grid: &Grid) -> Result<Self, WorldError> {
        table(grid).map(Self)
    }

    #[inline(always)]
    pub fn get(&self, cell_index: CellIndex) -> u8 {
        self.0[cell_index.index()].load(Relaxed)
    }

    #[inline(always)]
    pub fn set(&self, cell_index: CellIndex, value: u8) {
        self.0[cell_index.index()].store(value, Relaxed);
    }

    /// Gives the old entry, if it differs. It is written only then, so that pages of zeroes stay unallocated.
    #[inline(always)]
    pub fn replace(&self, cell_index: CellIndex, value: u8) -> Option<u8> {
        Some(self.get(cell_index)).filter(|&old| old != value).inspect(|_| self.set(cell_index, value))
    }

    /// Starts to fetch an entry into the cache. Any index will do.
    #[inline(always)]
    pub fn prefetch(&self, cell_index: CellIndex) {
        prefetch_index(&self.0, cell_index.index());
    }

    /// Reads consecutive entries.
    #[inline]
    pub fn copy_to(&self, first: CellIndex, bytes: &mut [u8]) {
        bytes.iter_mut().zip(&self.0[first.index()..]).for_each(|(byte, entry)| *byte = entry.load(Relaxed));
    }

    pub fn iter(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|entry| entry.load(Relaxed))
    }

    /// The cells whose entries have one of some bits.
    pub fn cells_with(&self, bits: u8) -> impl Iterator<Item = CellIndex> {
        // Most chunks have none, and testing a whole one takes no branch.
        const CHUNK: usize = 32;
        let has_some = move |entries: &[AtomicU8]| {
            entries.iter().fold(0, |all, one| all | one.load(Relaxed)) & bits != 0
        };
        let (chunks, _) = self.0.as_chunks::<CHUNK>();
        let starts =
            (0..=chunks.len()).filter(move |&index| chunks.get(index).is_none_or(|chunk| has_some(chunk)));
        let indices = starts.flat_map(|index| index * CHUNK..self.0.len().min((index + 1) * CHUNK));
        indices.map(|index| CellIndex(index as u32)).filter(move |&cell| self.get(cell) & bits != 0)
    }

    pub fn as_ptr(&self) -> *const u8 {
        self.0.as_ptr().cast()
    }
}

impl Clone for ByteTable {
    fn clone(&self) -> Self {
        let copy = Self(bytemuck::zeroed_vec(self.0.len()));
        for (entry, value) in copy.0.iter().zip(self.iter()).filter(|&(_, value)| value != 0) {
            entry.store(value, Relaxed);
        }
        copy
    }
}
