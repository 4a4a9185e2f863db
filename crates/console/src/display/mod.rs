//! The default output of a run.

mod journal_writer;
mod run_display;
mod summary;

pub(crate) use run_display::RunDisplay;
pub(crate) use summary::headline;
