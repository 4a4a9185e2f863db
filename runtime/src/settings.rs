//! The choices of how to run.

use std::num::NonZeroUsize;

/// How a simulation runs scripts and searches. Both give the same results, tick for tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Engine {
    /// Native code, with the tuned searches.
    #[default]
    Jit,
    /// The reference interpreter, with plain breadth-first search.
    Interp,
}

/// How a simulation runs. No setting changes a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// What runs the scripts and the searches.
    pub engine: Engine,
    /// The most threads to work on.
    pub threads: NonZeroUsize,
    /// Uses every thread and search cache at once, however little it pays, so that tests reach them.
    pub eager: bool,
}

impl Settings {
    /// An engine on one thread.
    pub const fn new(engine: Engine) -> Self {
        Self { engine, threads: NonZeroUsize::MIN, eager: false }
    }
}
