//! What can be said about a simulation, for people and for programs.

mod json;
mod misses;

pub use json::write_json;
pub use misses::misses;
