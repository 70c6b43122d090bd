//! The threads on which calls run.
//!
//! Each call has a pool to itself. In a shared one, a thread that waits within one call takes up
//! another, which may then wait for a lock that the first holds; and Ctrl-C could not end the first
//! until the second had ended.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use lastpeg::base::lock;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a thread that waits asks Python about Ctrl-C.
pub const BEAT: Duration = Duration::from_millis(40);

/// How many threads a call has, and how many calls may run at once.
static THREADS: AtomicUsize = AtomicUsize::new(1);

/// Each process's [`Pools`], by its id. A forked process inherits its parent's, but not their threads, and
/// may find their lock held for good. So it makes its own, and neither uses nor drops the others.
static BY_PROCESS: PyOnceLock<Py<PyDict>> = PyOnceLock::new();

thread_local! {
    /// The threads of each call from a thread that runs an executor's task. The executor says how many run at once.
    static OF_TASK: Cell<Option<NonZero<u16>>> = const { Cell::new(None) };
}

/// Gives this thread's calls so many threads, whatever others are running; or with 0, the usual ones again.
#[pyfunction]
pub fn set_task_threads(count: u16) {
    OF_TASK.set(NonZero::new(count));
}

fn new_pool(threads: usize) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|cause| PyOSError::new_err(cause.to_string()))
}

#[pyfunction]
pub fn set_threads(py: Python, count: u16) -> PyResult<()> {
    let count = match count {
        0 => usual_threads(),
        1..=1024 => count.into(),
        _ => return Err(PyValueError::new_err("there can be at most 1024 threads")),
    };
    THREADS.store(count, Relaxed);
    Pools::of_this_process(py).map(|pools| lock(&pools.get().state).idle.clear())
}

/// One a core, unless rayon's own variable says otherwise.
fn usual_threads() -> usize {
    let named = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    named.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

#[pyclass(frozen)]
#[derive(Default)]
pub struct Pools {
    state: Mutex<State>,
    returned: Condvar,
}

#[derive(Default)]
struct State {
    idle: Vec<ThreadPool>,
    lent: usize,
}

impl Pools {
    pub fn of_this_process(py: Python) -> PyResult<Bound<Self>> {
        let all = BY_PROCESS.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        Ok(all.call_method1("setdefault", (std::process::id(), Self::default()))?.cast_into()?)
    }

    /// Gives `work` a pool, once fewer calls are running than there are threads. Ctrl-C ends the wait.
    pub fn lend<T>(
        &self,
        py: Python,
        work: impl FnOnce(&ThreadPool) -> PyResult<T>,
    ) -> PyResult<T> {
        if let Some(threads) = OF_TASK.get() {
            return work(&new_pool(threads.get().into())?);
        }
        let mut loan = loop {
            match py.detach(|| self.next_loan()) {
                Some(loan) => break loan,
                None => py.check_signals()?,
            }
        };
        let threads = THREADS.load(Relaxed);
        let pool = match loan.pool.take().filter(|pool| pool.current_num_threads() == threads) {
            Some(pool) => pool,
            None => new_pool(threads)?,
        };
        work(loan.pool.insert(pool))
    }

    /// `None` if no turn comes within a beat.
    fn next_loan(&self) -> Option<Loan<'_>> {
        let are_all_lent = |state: &mut State| state.lent >= THREADS.load(Relaxed);
        let (mut state, wait) =
            self.returned.wait_timeout_while(lock(&self.state), BEAT, are_all_lent).ok()?;
        (!wait.timed_out()).then(|| {
            state.lent += 1;
            Loan { pools: self, pool: state.idle.pop() }
        })
    }
}

/// A call's turn, which ends when this is dropped.
struct Loan<'a> {
    pools: &'a Pools,
    pool: Option<ThreadPool>,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut state = lock(&self.pools.state);
        state.lent -= 1;
        state.idle.extend(self.pool.take());
        self.pools.returned.notify_one();
    }
}
