//! What can be said about a simulation, for people and for programs.

mod journal;
mod json;
mod loops;
mod map;
mod tick_events;

pub(crate) use journal::Journal;
pub use json::write_json;
pub use map::Map;

/// A count with its noun, such as `1 tick` or `2,000 ticks`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
