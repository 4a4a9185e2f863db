//! What the think phase leaves for the act phase.

use crate::engine::ThinkOutput;
use crate::simulation::mailbox::Mailbox;

/// What one chunk of robots leaves for the rest of the tick. Its buffers last from one tick to the next.
#[derive(Debug, Default)]
pub(super) struct ChunkOutput {
    pub thinking: ThinkOutput,
    pub mailbox: Mailbox,
    /// The first robot that has yet to think, if thinking has paused for events to be passed on.
    pub paused_at: Option<usize>,
}
