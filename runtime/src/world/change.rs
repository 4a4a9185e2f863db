//! What a world tells the search caches.

use crate::world::{CellIndex, TargetKinds};

/// A change that a search cache may have to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The moves from a cell have changed.
    Moves { cell_index: CellIndex, had_any: bool, has_any: bool },
    /// A cell faces other kinds of stack or part.
    Goals { cell_index: CellIndex, old: TargetKinds, new: TargetKinds },
    /// A marker came or went.
    Marker,
}

impl Change {
    /// The cell whose moves or goals have changed.
    #[inline]
    pub fn cell(self) -> Option<CellIndex> {
        match self {
            Self::Moves { cell_index, .. } | Self::Goals { cell_index, .. } => Some(cell_index),
            Self::Marker => None,
        }
    }

    /// Whether it could cut a best walk, or open a better one. Losing a goal does neither.
    #[inline]
    pub fn may_alter_walks(self) -> bool {
        match self {
            Self::Moves { .. } => true,
            Self::Goals { old, new, .. } => new.0 & !old.0 != 0,
            Self::Marker => false,
        }
    }
}
