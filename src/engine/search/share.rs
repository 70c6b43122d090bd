//! Sharing work among threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::base::Result;
use crate::base::span::Fork;

/// Runs `work` on up to `threads` threads, which take `items` in order from one queue. A failure
/// empties the queue. One thread means this one.
pub fn share<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&mut dyn Iterator<Item = &T>) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let fork = Fork::new(threads);
    let threads = threads.min(rayon::current_num_threads()).min(items.len()).max(1);
    let next = AtomicUsize::new(0);
    let one = |_| {
        let mut queue = std::iter::from_fn(|| {
            fork.lap();
            items.get(next.fetch_add(1, Relaxed))
        });
        work(&mut queue).inspect_err(|_| next.store(items.len(), Relaxed))
    };
    (0..threads).into_par_iter().with_max_len(1).map(one).collect()
}
