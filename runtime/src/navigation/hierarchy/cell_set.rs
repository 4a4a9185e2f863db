//! Sets of the cells of one cluster as bits, for breadth-first search that advances a whole front at a time.

/// The longest side that a cube may have.
pub(super) const MAX_SIDE: i32 = 16;
pub(super) const COLUMNS: usize = (MAX_SIDE * MAX_SIDE) as usize;

/// A column of a cube, as `y * MAX_SIDE + x`. It names the cluster's cell there.
pub(super) type LocalIndex = u8;

/// What a move in each direction adds to a local index, with wrapping.
pub(super) const LOCAL_OFFSETS: [u8; 4] = [MAX_SIDE as u8, 1, -MAX_SIDE as u8, u8::MAX];

#[inline]
pub(super) fn local_index(x: i32, y: i32) -> LocalIndex {
    (y * MAX_SIDE + x) as LocalIndex
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; COLUMNS / 64]);

impl CellSet {
    /// The cells whose entries have a bit.
    pub fn with_bit(entries: &[u8; COLUMNS], bit: u8) -> Self {
        let byte = |eight: &[u8; 8]| {
            // The product gathers one bit of each byte in its highest byte.
            let bits = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
            (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let (eights, _) = entries.as_chunks();
        Self(std::array::from_fn(|word| {
            u64::from_le_bytes(std::array::from_fn(|index| byte(&eights[8 * word + index])))
        }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut cells) in self.0.into_iter().enumerate() {
            while cells != 0 {
                visit(64 * word + cells.trailing_zeros() as usize % 64);
                cells &= cells - 1;
            }
        }
    }
}

/// The moves within a cluster: the cells with one to the north, and those with one to the east.
#[derive(Clone, Copy)]
pub(super) struct Links {
    pub north: CellSet,
    pub east: CellSet,
}

impl Links {
    /// The cells at each distance from one, nearest first.
    #[inline]
    pub fn fronts(&self, from: LocalIndex) -> impl Iterator<Item = CellSet> {
        let mut seen = CellSet::default();
        seen.0[usize::from(from / 64)] = 1 << (from % 64);
        std::iter::successors(Some(seen), move |front| {
            let around = self.neighbours(front);
            let next = CellSet(std::array::from_fn(|word| around[word] & !seen.0[word]));
            seen = CellSet(std::array::from_fn(|word| around[word] | seen.0[word]));
            (next != CellSet::default()).then_some(next)
        })
    }

    #[inline]
    fn neighbours(&self, CellSet(cells): &CellSet) -> [u64; COLUMNS / 64] {
        let (north, east) = (&self.north.0, &self.east.0);
        std::array::from_fn(|word| {
            let from_south =
                word.checked_sub(1).map_or(0, |word| (cells[word] & north[word]) >> (64 - MAX_SIDE));
            let from_north = cells.get(word + 1).map_or(0, |cells| cells << (64 - MAX_SIDE));
            let northwards = (cells[word] & north[word]) << MAX_SIDE | from_south;
            let southwards = (cells[word] >> MAX_SIDE | from_north) & north[word];
            northwards | southwards | (cells[word] & east[word]) << 1 | cells[word] >> 1 & east[word]
        })
    }
}
