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
