//! The default output of a run.

mod narrator;
mod summary;
mod transcript;

pub(crate) use narrator::Narrator;
pub(crate) use summary::headline;
