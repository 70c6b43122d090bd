//! Running the library without the GIL, and turning what it says into Python's terms.

use std::ffi::CString;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lastpeg::base::{Note, lock};
use lastpeg::coach::Listener;
use lastpeg::{Error, ErrorKind, Reporter, Size};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pyo3::create_exception!(
    lastpeg,
    Undecided,
    PyRuntimeError,
    "The answer would take more time, memory or disk than there is. This is never a 'no'."
);

/// How often Python is asked about Ctrl-C.
const BEAT: Duration = Duration::from_millis(40);

/// A pool, with the process that made it.
type OwnPool = (u32, Arc<ThreadPool>);

/// How many threads there are to be, or 0 for one a core; and those threads with the process that they are in.
/// It is locked only with the GIL, so no fork finds it locked.
static THREADS: Mutex<(usize, Option<OwnPool>)> = Mutex::new((0, None));

#[pyfunction]
pub fn set_threads(count: u16) -> PyResult<()> {
    if count > 1024 {
        return Err(PyValueError::new_err("there can be at most 1024 threads"));
    }
    pool()?;
    *lock(&THREADS) = (count.into(), None);
    Ok(())
}

fn pool() -> PyResult<Arc<ThreadPool>> {
    let (count, known) = &mut *lock(&THREADS);
    // A forked process has the pool but not its threads, so it can neither use nor end it.
    std::mem::forget(known.take_if(|(process, _)| *process != std::process::id()));
    if let Some((_, pool)) = known {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().num_threads(*count).stack_size(8 << 20).build();
    let pool = pool.map_err(|cause| PyOSError::new_err(cause.to_string()))?;
    Ok(known.insert((std::process::id(), pool.into())).1.clone())
}

/// The link between some work and the Python thread that waits for it.
#[derive(Default)]
pub struct Link {
    is_stopped: AtomicBool,
    notes: Mutex<Vec<String>>,
}

impl Reporter for Link {
    fn note(&self, message: &str) {
        lock(&self.notes).push(message.to_owned());
    }

    fn should_stop(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

impl Listener for Link {}

impl Link {
    fn log(&self, py: Python) -> PyResult<()> {
        let notes = std::mem::take(&mut *lock(&self.notes));
        notes.into_iter().try_for_each(|note| {
            let logger = py.import("logging")?.call_method1("getLogger", ("lastpeg",))?;
            logger.call_method1("info", ("%s", note)).map(drop)
        })
    }
}

/// Runs `work` on the pool. Meanwhile other Python threads run, and a signal's exception stops it.
pub fn run<T: Send>(
    py: Python,
    work: impl FnOnce(&Arc<Link>) -> lastpeg::Result<T> + Send,
) -> PyResult<T> {
    let (pool, link) = (pool()?, &Arc::new(Link::default()));
    let outcome = py.detach(|| {
        pool.in_place_scope(|scope| {
            let (done, outcome) = channel();
            scope.spawn(move |_| drop(done.send(work(link))));
            loop {
                match outcome.recv_timeout(BEAT) {
                    Err(RecvTimeoutError::Timeout) => {}
                    // Without an outcome, the scope has a panic to pass on.
                    outcome => {
                        return outcome.map_err(|cause| PyRuntimeError::new_err(cause.to_string()));
                    }
                }
                if let Err(signal) =
                    Python::attach(|py| py.check_signals().and_then(|()| link.log(py)))
                {
                    link.is_stopped.store(true, Relaxed);
                    return Err(signal);
                }
            }
        })
    })?;
    link.log(py)?;
    outcome.map_err(raised)
}

/// The exception for `error`, with its message.
pub fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Input => PyValueError::new_err(message),
        ErrorKind::Io | ErrorKind::Damaged | ErrorKind::NewerFormat => PyOSError::new_err(message),
        ErrorKind::Undecided(_) => Undecided::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// Each guess of a reader becomes a warning.
pub fn warn(py: Python, notes: impl IntoIterator<Item = Note>) -> PyResult<()> {
    notes.into_iter().filter(|note| !note.is_slight()).try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note.advising(""))?, 2)
    })
}

/// What `read` makes of some text, with a warning for each guess.
pub fn reading<T>(
    py: Python,
    read: impl FnOnce(&mut Vec<Note>) -> lastpeg::Result<T>,
) -> PyResult<T> {
    let mut notes = Vec::new();
    let value = read(&mut notes).map_err(raised)?;
    warn(py, notes).map(|()| value)
}

pub fn json(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("a record's keys are text")
}

pub fn parsed<T: std::str::FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(raised)
}

pub fn size(text: Option<&str>) -> PyResult<Option<Size>> {
    text.map(parsed).transpose()
}

pub fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let wrong = |_| PyValueError::new_err("a time limit is a number of seconds, such as 10 or 0.5");
    seconds.map(Duration::try_from_secs_f64).transpose().map_err(wrong)
}
