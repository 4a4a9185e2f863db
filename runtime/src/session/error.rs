//! Why a session cannot be loaded.

use crate::simulation::ImpossibleState;
use crate::world::WorldError;

/// Why bytes cannot be loaded as a session.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    /// They do not start with [`MAGIC`](super::MAGIC).
    NotASession,
    /// They are of no version from 1 to [`VERSION`](super::VERSION).
    Version(u32),
    /// Their end is missing.
    Truncated,
    /// Their length or checksum is wrong.
    Checksum,
    /// They are over [`MAX_BYTES`](super::MAX_BYTES).
    TooLarge,
    /// The checksum is right, but the content does not follow the format.
    Malformed(Malformation),
    /// The world cannot be made.
    World(#[from] WorldError),
    /// No script could have led to a robot's state.
    Robot(#[from] ImpossibleState),
}

/// How the content of a session departs from the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformation {
    /// A record does not decode.
    UnreadableRecord,
    /// The tick count is beyond any run.
    TickOutOfRange,
    /// The count of finished parts is beyond any run.
    PartsOutOfRange,
    /// A robot's script is not among the session's.
    NoSuchScript,
    /// Bytes are left after the last robot.
    TrailingBytes,
}
