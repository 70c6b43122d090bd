//! The link between a question that runs on a thread of its own and whoever waits for it.

use std::sync::Mutex;
use std::time::Instant;

use super::lock;
use crate::Reporter;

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
    pub task: Option<String>,
    /// From 0 to 1.
    pub done: Option<f64>,
}

impl Watch {
    pub fn latest(&self) -> Progress {
        lock(&self.progress).clone()
    }

    pub fn stop_at(&self, time: Instant) {
        *lock(&self.stop_at) = Some(time);
    }
}

impl Reporter for Watch {
    fn note(&self, message: &str) {
        lock(&self.progress).note = Some(message.to_owned());
    }

    fn progress(&self, task: &str, done: f64) {
        let progress = &mut *lock(&self.progress);
        (progress.task, progress.done) = (Some(task.to_owned()), Some(done));
    }

    fn finished(&self) {
        *lock(&self.progress) = Progress::default();
    }

    fn should_stop(&self) -> bool {
        lock(&self.stop_at).is_some_and(|time| Instant::now() >= time)
    }
}
