//! Running the library without the GIL, and turning what it says into Python's terms.

use std::ffi::CString;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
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
    /// To the thread that waits, for as long as the work goes on.
    requests: Mutex<Option<Sender<Request>>>,
}

/// Something to do with the object that [`run_with`] was given. An exception ends the work, and is passed on.
type Request = Box<dyn FnOnce(&Bound<PyAny>) -> PyResult<()> + Send>;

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
    /// Has the thread that waits work something out.
    pub fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Bound<PyAny>) -> PyResult<T> + Send + 'static,
    ) -> lastpeg::Result<T> {
        let (reply, answer) = channel();
        let request =
            Box::new(move |of: &Bound<PyAny>| question(of).map(|it| drop(reply.send(it))));
        drop(lock(&self.requests).as_ref().map(|requests| requests.send(request)));
        answer.recv().map_err(|_| Error::new(ErrorKind::Interrupted, "interrupted"))
    }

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
    run_with(py.None().bind(py), work)
}

/// The same for work that [asks](Link::ask) things of `object`.
pub fn run_with<T: Send>(
    object: &Bound<PyAny>,
    work: impl FnOnce(&Arc<Link>) -> lastpeg::Result<T> + Send,
) -> PyResult<T> {
    /// Tells the thread that waits when the work has ended, be it by a panic.
    struct Ending<'a>(&'a Link);

    impl Drop for Ending<'_> {
        fn drop(&mut self) {
            *lock(&self.0.requests) = None;
        }
    }

    let (py, (sender, mut requests), mut outcome) = (object.py(), channel::<Request>(), None);
    let link = &Arc::new(Link { requests: Some(sender).into(), ..Link::default() });
    Pools::of_this_process(py)?.get().lend(py, |pool| {
        pool.in_place_scope(|scope| {
            let (ending, outcome) = (Ending(link), &mut outcome);
            scope.spawn(move |_| *outcome = Some(work(link)).inspect(|_| drop(ending)));
            loop {
                let waiting = &mut requests;
                let served = match py.detach(move || waiting.recv_timeout(BEAT)) {
                    Err(RecvTimeoutError::Timeout) => Ok(()),
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    Ok(request) => request(object),
                };
                if let Err(signal) =
                    served.and_then(|()| py.check_signals()).and_then(|()| link.log(py))
                {
                    link.is_stopped.store(true, Relaxed);
                    py.detach(move || requests.into_iter().for_each(drop));
                    return Err(signal);
                }
            }
        })
    })?;
    link.log(py)?;
    outcome.expect("the scope passes a panic on").map_err(raised)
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
