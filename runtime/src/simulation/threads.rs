//! Deciding when more threads pay. It counts work and reads no clock, and never changes a result.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::ThinkWork;

/// A tick that takes less is not worth sharing.
const WORTHWHILE_TICK_NANOSECONDS: u64 = 15_000;

/// Ticks that take less together are not worth waking threads for.
const WORTHWHILE_RUN_NANOSECONDS: u64 = 300_000;

/// What a `step` costs more when it goes through a mailbox.
const POSTED_STEP_NANOSECONDS: u64 = 9;

#[derive(Clone, Debug, Default)]
pub(super) struct ThreadPolicy {
    /// Started by the first tick that needs it.
    pool: Option<Arc<ThreadPool>>,
    /// The time that ticks have lately taken, or 0 if sharing would add to it. In the first tick after a sync point robots run ahead, which can
    /// take far longer than the ticks that follow, so the two kinds are kept apart.
    tick_nanoseconds: [Option<u64>; 2],
}

impl ThreadPolicy {
    /// Whether to share the next tick, of a run that has `ticks` ticks to go.
    pub fn would_pay(&self, follows_sync: bool, robots: usize, ticks: u64) -> bool {
        // In its first tick a swarm is at its busiest: every robot may search.
        let first_guess = 1_000 * robots as u64;
        let [later, after_sync] = self.tick_nanoseconds.map(|time| time.unwrap_or(first_guess));
        let next = if follows_sync { after_sync } else { later };
        robots > 1
            && next >= WORTHWHILE_TICK_NANOSECONDS
            && next.saturating_mul(ticks) >= WORTHWHILE_RUN_NANOSECONDS
    }

    pub fn note(
        &mut self,
        follows_sync: bool,
        robots: usize,
        work: &ThinkWork,
        (only_steps, threads): (bool, usize),
    ) {
        // Rough times, in nanoseconds.
        let scripts = robots as u64 + work.native_ops / 8 + 3 * work.interpreted_ops;
        let time = scripts + 3 * work.searched_cells + 3 * work.actions;
        // One thread takes steps directly, so more must first make up for posting them.
        let shared = (time + u64::from(only_steps) * POSTED_STEP_NANOSECONDS * work.actions) / threads as u64;
        let time = if shared < time { time } else { 0 };
        // An average, since each change of mind moves the robots from cache to cache.
        let lately = &mut self.tick_nanoseconds[usize::from(follows_sync)];
        *lately = Some(lately.map_or(time, |before| (3 * before + time) / 4));
    }

    /// The pool, unless the system refuses to start threads.
    pub fn pool(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        if self.pool.is_none() {
            self.pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        }
        self.pool.clone()
    }
}
