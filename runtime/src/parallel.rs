//! Sharing the phases of a tick among the threads of the current pool.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::locks::lock;

/// A thread that is done yields up to this many times while others work, before it lets the pool put it to sleep.
const MAX_YIELDS: usize = 500;

/// Its own cache lines, so that a thread that takes its own items disturbs no other.
#[repr(align(128))]
struct Queue<T>(Mutex<std::vec::IntoIter<T>>);

/// Does `work` on each item, and tells it the number of its thread. A single item is left to this thread.
///
/// Each thread starts on the same share of the items in every call, so that their data stays in its cache. Then
/// it helps the others, from the end of their shares.
pub(crate) fn for_each<T: Send>(items: Vec<T>, work: impl Fn(T, usize) + Sync) {
    if items.len() <= 1 {
        return items.into_iter().for_each(|item| work(item, 0));
    }
    let (threads, count, mut items) = (rayon::current_num_threads(), items.len(), items.into_iter());
    let share = |thread: usize| (thread + 1) * count / threads - thread * count / threads;
    let queue =
        |thread| Queue(Mutex::new(items.by_ref().take(share(thread)).collect::<Vec<_>>().into_iter()));
    let queues: Vec<_> = (0..threads).map(queue).collect();
    let left = AtomicUsize::new(count);
    (0..threads.min(count)).into_par_iter().with_max_len(1).for_each(|_| {
        let thread = rayon::current_thread_index().unwrap_or(0);
        let own = std::iter::from_fn(|| lock(&queues[thread].0).next());
        let others = queues[thread + 1..].iter().chain(&queues[..thread]);
        let stolen = others.flat_map(|queue| std::iter::from_fn(|| lock(&queue.0).next_back()));
        let mut done = 0;
        for item in own.chain(stolen) {
            work(item, thread);
            done += 1;
        }
        left.fetch_sub(done, Relaxed);
        // The next phase follows at once, and waking a thread can take as long as that phase.
        (0..MAX_YIELDS).take_while(|_| left.load(Relaxed) > 0).for_each(|_| std::thread::yield_now());
    });
}
