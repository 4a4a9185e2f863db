//! Deciding when more threads pay. It counts work and reads no clock, and never changes a result.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::ThinkWork;

/// Thinking that takes less is not worth waking threads for.
const WORTHWHILE_NANOSECONDS: u64 = 100_000;

/// What it costs to bring a robot that has thought on another core back to the one that acts.
const HANDOVER_NANOSECONDS: u64 = 16;

/// Each thread must fill its own search caches, which a run with less searching does not win back.
const WARM_UP_NANOSECONDS: u64 = 150_000_000;

#[derive(Clone, Debug, Default)]
pub(super) struct ThreadPolicy {
    /// Started by the first tick that needs it.
    pool: Option<Arc<ThreadPool>>,
    /// Whether the last think phase was worth sharing. In the first tick after a sync point robots run
    /// ahead, which can take far longer than the ticks that follow, so the two kinds are kept apart.
    was_worthwhile: [bool; 2],
    /// The time that all searches so far have taken.
    searched_nanoseconds: u64,
    /// Whether searches took most of the last think phase.
    pub is_searching: bool,
}

impl ThreadPolicy {
    pub fn would_pay(&self, follows_sync: bool, robots: usize) -> bool {
        robots > 1 && self.was_worthwhile[usize::from(follows_sync)]
    }

    pub fn note(&mut self, follows_sync: bool, robots: usize, work: &ThinkWork) {
        // Rough times, in nanoseconds.
        let scripts = work.native_ops / 8 + 3 * work.interpreted_ops;
        let searches = 3 * work.searched_cells;
        self.searched_nanoseconds += searches;
        let shareable = if self.searched_nanoseconds >= WARM_UP_NANOSECONDS { searches } else { 0 };
        self.was_worthwhile[usize::from(follows_sync)] =
            scripts + shareable >= WORTHWHILE_NANOSECONDS + HANDOVER_NANOSECONDS * robots as u64;
        self.is_searching = searches > scripts;
    }

    /// The pool, unless the system refuses to start threads.
    pub fn pool(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        if self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        }
        self.pool.clone()
    }
}
