//! Deciding when more threads pay. It counts work and reads no clock, and never changes a result.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::Work;

/// Thinking that takes less is not worth waking threads for.
const WORTHWHILE_NANOSECONDS: u64 = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Threads {
    /// Started by the first tick that needs it.
    pool: Option<Arc<ThreadPool>>,
    /// The estimated length of the last think phase. Those in which robots set out towards a new horizon
    /// can be far longer than the ones between, so the two kinds are kept apart.
    last_nanoseconds: [u64; 2],
}

impl Threads {
    pub fn would_pay(&self, is_new_horizon: bool) -> bool {
        self.last_nanoseconds[usize::from(is_new_horizon)] >= WORTHWHILE_NANOSECONDS
    }

    pub fn note(&mut self, is_new_horizon: bool, robots: usize, work: &Work) {
        self.last_nanoseconds[usize::from(is_new_horizon)] =
            robots as u64 + work.native_ops / 8 + 3 * (work.interpreted_ops + work.searched_cells);
    }

    /// The pool, unless the system refuses to start threads.
    pub fn pool(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        if self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        }
        self.pool.clone()
    }
}
