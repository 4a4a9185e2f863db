//! Sharing the phases of a tick among the threads of the current pool.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::locks::lock;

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
    (0..threads.min(count)).into_par_iter().with_max_len(1).for_each(|_| {
        let thread = rayon::current_thread_index().unwrap_or(0);
        let own = std::iter::from_fn(|| lock(&queues[thread].0).next());
        let others = queues[thread + 1..].iter().chain(&queues[..thread]);
        let stolen = others.flat_map(|queue| std::iter::from_fn(|| lock(&queue.0).next_back()));
        own.chain(stolen).for_each(|item| work(item, thread));
    });
}
