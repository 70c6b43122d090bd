//! Runs the coach's work beside the server, for as long as someone waits for it.
//!
//! A request waits a moment for its answer, and otherwise gets the progress so far. The same
//! request sent again joins the same job. A job that nobody asks after is stopped.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::reply::{Reply, Status};
use crate::cli::coach::{Asker, Watch, is_interrupted, lock};

/// How many jobs run at once. The others queue.
const THREADS: usize = 4;

/// How long a request waits for its job.
const MOMENT: Duration = Duration::from_millis(250);

/// How long a job goes on after the last request for it.
const LEASE: Duration = Duration::from_secs(2);

/// How long an answer that nobody has fetched is kept.
const KEPT: Duration = Duration::from_secs(60);

pub struct Jobs {
    time_limit: Duration,
    by_request: Mutex<HashMap<String, Job>>,
    queue: Sender<Box<dyn FnOnce() + Send>>,
}

#[derive(Clone)]
struct Job {
    watch: Arc<Watch>,
    deadline: Instant,
    asked: Instant,
    outcome: Arc<(Mutex<Outcome>, Condvar)>,
}

#[derive(Clone)]
enum Outcome {
    Pending,
    Stopped,
    Answered(Reply),
}

impl Jobs {
    pub fn new(time_limit: Duration) -> Self {
        let (queue, waiting) = channel::<Box<dyn FnOnce() + Send>>();
        let waiting = Arc::new(Mutex::new(waiting));
        for waiting in std::iter::repeat_n(waiting, THREADS) {
            thread::spawn(move || {
                std::iter::from_fn(|| lock(&waiting).recv().ok()).for_each(|job| job());
            });
        }
        Self { time_limit, by_request: Mutex::default(), queue }
    }

    /// The answer to `request`, or the progress towards it. `work` is run unless it already runs.
    pub fn run(
        &self,
        request: String,
        work: impl FnOnce(&Asker) -> anyhow::Result<Value> + Send + 'static,
    ) -> Reply {
        let job = self.join(&request, work);
        let (outcome, ended) = &*job.outcome;
        let is_pending = |outcome: &mut Outcome| matches!(outcome, Outcome::Pending);
        let waited = ended.wait_timeout_while(lock(outcome), MOMENT, is_pending);
        let outcome = waited.unwrap_or_else(PoisonError::into_inner).0.clone();
        let is_late = Instant::now() >= job.deadline;
        if is_late || !matches!(outcome, Outcome::Pending) {
            let mut jobs = lock(&self.by_request);
            jobs.retain(|_, other| !Arc::ptr_eq(&other.watch, &job.watch));
        }
        match outcome {
            Outcome::Answered(reply) => reply,
            _ if is_late => Reply::error(
                Status::Unavailable,
                format_args!(
                    "the search gave up at its time limit of {:?}; `lastpeg serve --time-limit` \
                     sets another",
                    self.time_limit
                ),
            ),
            _ => Reply::json(Status::Accepted, &json!(job.watch.latest())),
        }
    }

    fn join(
        &self,
        request: &str,
        work: impl FnOnce(&Asker) -> anyhow::Result<Value> + Send + 'static,
    ) -> Job {
        let (now, mut jobs) = (Instant::now(), lock(&self.by_request));
        jobs.retain(|_, job| match *lock(&job.outcome.0) {
            Outcome::Pending | Outcome::Answered(_) => now < job.asked + KEPT,
            // Whoever was still asking at the deadline is to be told of it.
            Outcome::Stopped => job.deadline <= now && now < job.asked + LEASE,
        });
        let job = jobs.entry(request.to_owned()).or_insert_with(|| {
            let watch = Arc::<Watch>::default();
            let outcome = Arc::new((Mutex::new(Outcome::Pending), Condvar::new()));
            let (asker, shared): (Asker, _) = (watch.clone(), outcome.clone());
            let job = move || {
                let work = AssertUnwindSafe(|| (!asker.should_stop()).then(|| work(&asker)));
                *lock(&shared.0) = match catch_unwind(work) {
                    Ok(None) => Outcome::Stopped,
                    Ok(Some(Err(error))) if is_interrupted(&error) => Outcome::Stopped,
                    Ok(Some(answer)) => {
                        Outcome::Answered(answer.map_or_else(Reply::from, Reply::from))
                    }
                    Err(_) => Outcome::Answered(Reply::error(Status::Failure, "the coach crashed")),
                };
                shared.1.notify_all();
            };
            self.queue.send(Box::new(job)).expect("the threads last as long as the queue");
            Job { watch, deadline: now + self.time_limit, asked: now, outcome }
        });
        job.asked = now;
        job.watch.stop_at(job.deadline.min(now + LEASE));
        job.clone()
    }
}
