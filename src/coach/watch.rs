//! The link between a question that runs on a thread of its own and whoever waits for it.

use std::sync::Mutex;

use web_time::Instant;

use super::answer::Mark;
use crate::base::{Error, Reporter, Silent, lock};

/// Whoever waits for the coach: it hears of progress, and can call the question off.
pub trait Listener: Reporter + Send {
    /// One of the [`marks`](super::Game::marks) has been found. They come in no fixed order.
    fn mark(&self, _mark: &Mark) {}
}

impl Listener for Silent {}

/// Keeps the latest progress for showing, and stops the work at a time that can be moved.
#[derive(Default)]
pub struct Watch {
    progress: Mutex<Progress>,
    stop_at: Mutex<Option<Instant>>,
}

/// How far a question has got.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Progress {
    /// The library's latest note, such as what a table is expected to cost.
    pub note: Option<String>,
    /// What is being done.
    pub task: Option<String>,
    /// From 0 to 1.
    pub done: Option<f64>,
    /// The marks found so far.
    pub hints: Vec<Mark>,
}

impl Watch {
    /// The progress so far.
    pub fn latest(&self) -> Progress {
        lock(&self.progress).clone()
    }

    /// Has the work stop at `time`, and not before.
    pub fn stop_at(&self, time: Instant) {
        *lock(&self.stop_at) = Some(time);
    }
}

impl Reporter for Watch {
    fn note(&self, message: &str) {
        lock(&self.progress).note = Some(message.to_owned());
    }

    fn warning(&self, error: &Error) {
        self.note(&format!("{error:#}"));
    }

    fn progress(&self, task: &str, done: f64) {
        let progress = &mut *lock(&self.progress);
        (progress.task, progress.done) = (Some(task.to_owned()), Some(done));
    }

    fn finished(&self) {
        let progress = &mut *lock(&self.progress);
        (progress.note, progress.task, progress.done) = (None, None, None);
    }

    fn should_stop(&self) -> bool {
        lock(&self.stop_at).is_some_and(|time| Instant::now() >= time)
    }
}

impl Listener for Watch {
    fn mark(&self, mark: &Mark) {
        let hints = &mut lock(&self.progress).hints;
        // A question that was started again finds some of them twice.
        hints.retain(|other| other.name != mark.name);
        hints.push(mark.clone());
    }
}
