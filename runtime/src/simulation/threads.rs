//! Deciding how many threads pay. It counts work and reads no clock, and never changes a result.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::ThinkWork;

/// What each thread adds to a tick, for waking it and handing it its share of each phase.
const THREAD_NANOSECONDS: u64 = 3_500;

/// What an action costs more when it goes to another thread and back.
const SHARED_ACTION_NANOSECONDS: u64 = 6;

/// The least work that pays for a band of its own.
const BAND_NANOSECONDS: u64 = 10_000;

/// Ticks that take less together are not worth waking threads for.
const WORTHWHILE_RUN_NANOSECONDS: u64 = 300_000;

#[derive(Clone, Debug, Default)]
pub(super) struct ThreadPolicy {
    /// One for each number of threads that has been used.
    pools: Vec<Arc<ThreadPool>>,
    /// The smallest pool that the system has refused to start.
    refused: Option<usize>,
    /// What ticks have lately cost. In the first tick after a sync point robots run ahead, which can take far
    /// longer than the ticks that follow, so the two kinds are kept apart.
    costs: [Option<TickCost>; 2],
}

/// Rough times, in nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct TickCost {
    alone: u64,
    /// That of all threads together, if they share it.
    shared: u64,
    /// The part of `alone` that is done in bands: acting, and following the changes.
    in_bands: u64,
}

impl TickCost {
    /// The cost of a tick in which `robots` have thought, and the world has had that many `changes`.
    pub fn new(robots: usize, work: &ThinkWork, changes: usize, only_steps: bool) -> Self {
        let scripts = robots as u64 + work.native_ops / 8 + 3 * work.interpreted_ops;
        let planning = if only_steps { 0 } else { 9 * work.actions };
        let in_bands = 3 * work.actions + 300 * changes as u64;
        let alone = scripts + planning + 3 * work.searched_cells + in_bands;
        Self { alone, shared: alone + SHARED_ACTION_NANOSECONDS * work.actions, in_bands }
    }

    fn on(self, threads: usize) -> u64 {
        let threads = threads as u64;
        if threads == 1 { self.alone } else { self.shared / threads + THREAD_NANOSECONDS * threads }
    }
}

/// A tick that is about to run.
pub(super) struct NextTick {
    pub follows_sync: bool,
    pub robots: usize,
    /// The ticks that are left to make up for waking threads, this one included.
    pub ticks_to_pay: u64,
    /// The number of threads of the last tick.
    pub last_threads: usize,
}

impl ThreadPolicy {
    /// How many threads are to share a tick: a power of two, or `most`, so that there are few pools.
    #[inline]
    pub fn threads_for(&self, next: &NextTick, most: usize) -> usize {
        // In its first tick a swarm is at its busiest: every robot may search.
        let guess = 1_000 * next.robots as u64;
        let first_guess = TickCost { alone: guess, shared: guess, in_bands: 0 };
        let cost = self.costs[usize::from(next.follows_sync)].unwrap_or(first_guess);
        if cost.alone.saturating_mul(next.ticks_to_pay) < WORTHWHILE_RUN_NANOSECONDS {
            return 1;
        }
        // A change must gain something, since it moves the robots from cache to cache.
        let time = |threads: usize| cost.on(threads) * if threads == next.last_threads { 15 } else { 16 };
        let most = most.min(next.robots.next_power_of_two());
        let choices = (0..=most.next_power_of_two().ilog2()).map(|power| most.min(1 << power));
        choices.min_by_key(|&threads| time(threads)).unwrap_or(1)
    }

    /// Keeps an average, since ticks differ.
    #[inline]
    pub fn note(&mut self, follows_sync: bool, cost: TickCost) {
        let lately = self.costs[usize::from(follows_sync)].get_or_insert(cost);
        lately.alone = (3 * lately.alone + cost.alone) / 4;
        lately.shared = (3 * lately.shared + cost.shared) / 4;
        lately.in_bands = (3 * lately.in_bands + cost.in_bands) / 4;
    }

    /// How many of a tick's threads are to have a band of the world.
    pub fn bands_for(&self, threads: usize) -> usize {
        let in_bands = self.costs.iter().flatten().map(|cost| cost.in_bands).max();
        in_bands.map_or(threads, |time| ((time / BAND_NANOSECONDS) as usize).clamp(1, threads))
    }

    /// A pool with that many threads, unless the system refuses to start them.
    pub fn pool(&mut self, threads: usize) -> Option<Arc<ThreadPool>> {
        if let Some(pool) = self.pools.iter().find(|pool| pool.current_num_threads() == threads) {
            return Some(Arc::clone(pool));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        if pool.is_none() {
            self.refused = Some(threads);
        }
        self.pools.extend(pool.clone());
        pool
    }

    /// The most threads to try, of those that are `allowed`.
    #[inline]
    pub fn most(&self, allowed: usize) -> usize {
        self.refused.map_or(allowed, |refused| allowed.min(refused.next_power_of_two() / 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy_after_a_tick(robots: usize, only_steps: bool) -> ThreadPolicy {
        let mut policy = ThreadPolicy::default();
        let work =
            ThinkWork { actions: robots as u64, native_ops: 10 * robots as u64, ..ThinkWork::default() };
        policy.note(false, TickCost::new(robots, &work, 0, only_steps));
        policy
    }

    fn threads_for(robots: usize, only_steps: bool, most: usize) -> usize {
        let next = NextTick { follows_sync: false, robots, ticks_to_pay: 1_000, last_threads: 1 };
        policy_after_a_tick(robots, only_steps).threads_for(&next, most)
    }

    #[test]
    fn a_small_swarm_acts_in_fewer_bands_than_it_has_threads() {
        let bands = [3_000, 10_000, 100_000].map(|robots| policy_after_a_tick(robots, false).bands_for(4));
        assert_eq!(bands, [1, 3, 4]);
    }

    #[test]
    fn larger_swarms_get_more_of_a_large_machine() {
        let threads = [100, 3_000, 50_000, 1_000_000].map(|robots| threads_for(robots, false, 48));
        assert_eq!(threads, [1, 4, 16, 48]);
    }

    #[test]
    fn steps_are_shared_only_among_threads_that_make_up_for_posting_them() {
        assert_eq!([2, 4].map(|most| threads_for(100_000, true, most)), [1, 4]);
    }
}
