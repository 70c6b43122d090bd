//! Running the library without the GIL, and turning what it says into Python's terms.

use std::ffi::CString;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use lastpeg::base::{Note, lock};
use lastpeg::coach::Listener;
use lastpeg::{Error, ErrorKind, Limits, Reporter, Size};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::pools::{BEAT, Pools};

pyo3::create_exception!(
    lastpeg,
    Undecided,
    PyRuntimeError,
    "The answer would take more time, memory or disk than there is. This is never a 'no'."
);

/// The keywords `time_limit` and `memory`, as a pair.
#[derive(Clone, Copy)]
pub struct Budget {
    pub time: Option<Duration>,
    pub memory: Option<Size>,
}

impl FromPyObject<'_, '_> for Budget {
    type Error = PyErr;

    fn extract(pair: Borrowed<PyAny>) -> PyResult<Self> {
        let (seconds, memory): (Option<f64>, Option<String>) = pair.extract()?;
        let wrong =
            |_| PyValueError::new_err("a time limit is a number of seconds, such as 10 or 0.5");
        let time = seconds.map(Duration::try_from_secs_f64).transpose().map_err(wrong)?;
        Ok(Self { time, memory: memory.as_deref().map(parsed).transpose()? })
    }
}

impl Budget {
    /// The limits of work that begins now.
    pub fn begin(self, link: &Link) -> Limits<'_> {
        Limits::new(link).with_time(self.time).with_memory(self.memory)
    }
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

/// Runs `work` on a pool. Meanwhile other Python threads run, and a signal's exception stops it.
///
/// This thread only ever detaches from Python and comes back, and none attaches anew. So if the interpreter
/// shuts down meanwhile, a daemon thread is stopped as it comes back, like any other.
pub fn run<T: Send>(
    py: Python,
    work: impl FnOnce(&Arc<Link>) -> lastpeg::Result<T> + Send,
) -> PyResult<T> {
    let link = &Arc::new(Link::default());
    let outcome = Pools::of_this_process(py)?.get().lend(py, |pool| {
        pool.in_place_scope(|scope| {
            let (done, mut outcome) = channel();
            scope.spawn(move |_| drop(done.send(work(link))));
            loop {
                let waiting = &mut outcome;
                match py.detach(move || waiting.recv_timeout(BEAT)) {
                    Err(RecvTimeoutError::Timeout) => {}
                    // Without an outcome, the scope has a panic to pass on.
                    outcome => {
                        return outcome.map_err(|cause| PyRuntimeError::new_err(cause.to_string()));
                    }
                }
                if let Err(signal) = py.check_signals().and_then(|()| link.log(py)) {
                    link.is_stopped.store(true, Relaxed);
                    py.detach(move || drop(outcome.recv()));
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
