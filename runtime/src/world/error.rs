//! Why a world cannot be made or changed.

use crate::world::Point;

/// Why a world cannot be made or changed as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorldError {
    /// A side of the box is 0.
    NoCells,
    /// The box is over [`MAX_CELLS`](crate::MAX_CELLS).
    TooLarge([u64; 3]),
    /// The system refused the memory.
    OutOfMemory,
    /// The point is not in the box.
    Outside(Point),
    /// An empty stack, or a construction with no units or with all of them.
    ImpossibleUnits(Point),
    /// A robot would be inside something, or in the air.
    NoFooting(Point),
    /// Two robots would share a cell.
    Occupied(Point),
    /// The swarm is at [`MAX_ROBOTS`](crate::MAX_ROBOTS).
    TooManyRobots,
}
