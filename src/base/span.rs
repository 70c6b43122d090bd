//! How much of a job could run at once, measured as Cilkview does.
//!
//! The job runs on one thread. Tasks that could run side by side are marked, and of each such set only the
//! longest counts towards the critical path. What is not marked counts in full, so the estimate errs on the
//! slow side.

use std::cell::OnceCell;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use web_time::Instant;

use super::error::{Error, Result};
use super::lock;

thread_local! {
    /// On the threads of a job that is measured: when it began, put later by all the time that was off the
    /// critical path.
    static ORIGIN: OnceCell<Arc<Mutex<Instant>>> = const { OnceCell::new() };
}

/// Calls `visit` on that, if this thread has one.
fn with_origin<R>(visit: impl FnOnce(&mut Instant) -> R) -> Option<R> {
    ORIGIN.with(|origin| Some(visit(&mut lock(origin.get()?))))
}

/// What each thread of a new pool must do first, to be measured along with this one.
pub(crate) fn inherit() -> impl Fn(usize) + Send + Sync {
    let origin = ORIGIN.with(|origin| origin.get().cloned());
    move |_| origin.iter().for_each(|it| drop(ORIGIN.with(|own| own.set(it.clone()))))
}

/// What a job takes on one core, and on any number of them.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The time on one core, with its waits for the disk.
    pub work: Duration,
    /// The longest chain of steps that must follow each other.
    pub critical_path: Duration,
}

impl Span {
    /// Runs `job`, on a thread pool of its own.
    pub fn of<R: Send>(job: impl FnOnce() -> Result<R> + Send) -> Result<(R, Self)> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        pool.map_err(Error::internal)?.install(|| {
            let began = Instant::now();
            ORIGIN.with(|origin| drop(origin.set(Arc::new(began.into()))));
            let result = job()?;
            let critical_path = with_origin(|origin| origin.elapsed()).unwrap_or_default();
            Ok((result, Self { work: began.elapsed(), critical_path }))
        })
    }

    /// The least speed-up on so many `cores` by Brent's bound, if memory and disk keep up.
    pub fn speed_up(self, cores: u32) -> f64 {
        let beside = self.work.saturating_sub(self.critical_path);
        self.work.div_duration_f64(self.critical_path + beside / cores)
    }
}

/// Tasks that could run side by side.
pub(crate) struct Fork {
    threads: u32,
    laps: Mutex<Laps>,
}

#[derive(Clone, Copy, Default)]
struct Laps {
    /// Of the critical paths of the tasks so far.
    sum: Duration,
    longest: Duration,
    /// The job's own when the last task ended. The plumbing between two tasks is part of the second.
    ended: Option<Duration>,
}

impl Fork {
    /// For up to that many `threads`.
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.clamp(1, 1 << 20) as u32, laps: Mutex::default() }
    }

    /// Notes that a task has ended. The first call tells when they began.
    pub fn lap(&self) {
        with_origin(|origin| {
            let (now, laps) = (origin.elapsed(), &mut *lock(&self.laps));
            let path = |laps: &Laps| laps.longest.max(laps.sum / self.threads);
            let (took, before) = (now.saturating_sub(laps.ended.unwrap_or(now)), path(laps));
            (laps.sum, laps.longest) = (laps.sum + took, laps.longest.max(took));
            let beside = (took + before).saturating_sub(path(laps));
            *origin += beside;
            laps.ended = Some(now.saturating_sub(beside));
        });
    }

    fn run<R>(&self, task: impl FnOnce() -> R) -> R {
        let result = task();
        self.lap();
        result
    }
}

/// `task`, for a parallel iterator that is about to call it.
pub(crate) fn tasks<T, R>(task: impl Fn(T) -> R + Sync + Send) -> impl Fn(T) -> R + Sync + Send {
    let fork = Fork::new(usize::MAX);
    fork.lap();
    move |item| fork.run(|| task(item))
}

/// [`rayon::join`], with both tasks marked.
pub(crate) fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    let fork = Fork::new(2);
    fork.lap();
    rayon::join(|| fork.run(a), || fork.run(b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::memory::Budget;

    /// Time passes by moving the origin back, so that nothing here rests on the machine's speed.
    fn spend(minutes: u64) {
        with_origin(|origin| *origin -= Duration::from_secs(60 * minutes));
    }

    #[test]
    fn only_the_longest_of_tasks_side_by_side_is_on_the_critical_path() {
        let job = || {
            Budget::of(None).run(|| {
                spend(1);
                Ok(())
            })?;
            join(|| spend(4), || [2, 5, 3].into_iter().for_each(tasks(spend)));
            let two_at_once = Fork::new(2);
            two_at_once.lap();
            (0..6).for_each(|_| two_at_once.run(|| spend(1)));
            Ok(())
        };
        assert_eq!(Span::of(job).unwrap().1.critical_path.as_secs() / 60, 1 + 5 + 3);
        let [work, critical_path] = [70, 10].map(Duration::from_secs);
        assert_eq!(Span { work, critical_path }.speed_up(6), 3.5);
    }
}
