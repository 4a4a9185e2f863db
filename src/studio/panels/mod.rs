//! The bars and panels around the world.

pub mod inspector;
mod key;
pub mod timeline;
pub mod toolbar;
