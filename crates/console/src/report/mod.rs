//! What can be said about a simulation, for people and for programs.

mod count;
mod journal;
mod json;
mod loops;
mod map;
mod tick_events;

pub use count::counted;
pub(crate) use journal::Journal;
pub use json::write_json;
pub use map::Map;
