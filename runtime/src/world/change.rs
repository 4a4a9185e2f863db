//! What a world tells the search caches.

use crate::world::{CellIndex, TargetKinds};

/// A change that a search cache may have to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// The moves from a cell have changed.
    Moves(CellIndex),
    /// A cell faces other kinds of stack or part.
    Goals { cell_index: CellIndex, old: TargetKinds, new: TargetKinds },
    /// A marker came or went.
    Marker,
}

impl Change {
    /// Whether it could cut a best walk, or open a better one. Losing a goal does neither.
    #[inline]
    pub fn may_alter_walks(self) -> bool {
        match self {
            Self::Moves(_) => true,
            Self::Goals { old, new, .. } => new.0 & !old.0 != 0,
            Self::Marker => false,
        }
    }
}
