//! How long work tells its caller what it is doing. The library itself never prints.

use crate::base::Error;

/// Receives notes and progress, from any thread, and can ask the work to stop.
pub trait Reporter: Sync {
    /// Something that the user should know: a table being built, a wait for another program.
    fn note(&self, _message: &str) {}

    /// An error that did not end the work. By default it becomes a note.
    fn warning(&self, error: &Error) {
        self.note(&error.to_string());
    }

    /// `task` is `done` of the way through, from 0 to 1, by expected time.
    fn progress(&self, _task: &str, _done: f64) {}

    /// The task last reported has ended.
    fn finished(&self) {}

    /// Polled often. Once true, the work ends with [`Interrupted`](crate::base::ErrorKind::Interrupted).
    fn should_stop(&self) -> bool {
        false
    }
}

/// A [`Reporter`] that ignores everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Reporter for Silent {}
