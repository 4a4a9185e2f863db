//! What can be said about a simulation, for people and for programs.

mod count;
mod journal;
mod journal_message;
mod json;
mod loops;
mod map;
mod tick_events;

pub use count::counted;
pub(crate) use journal::Journal;
pub(crate) use journal_message::{FaultTotal, FoldReason, JournalNote, RobotFault};
pub use json::write_json;
pub use map::Map;
