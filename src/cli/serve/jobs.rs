//! Runs the coach's work beside the server, for as long as someone waits for it.
//!
//! A request waits a moment for its answer, and otherwise gets the progress so far. The same
//! request sent again joins the same job. A job that nobody asks after is stopped.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde_json::{Value, json};
use tokio::sync::watch::{Receiver, channel};

use super::reply::Reply;
use crate::cli::coach::{Asker, Watch, is_interrupted, lock};

/// How many jobs run at once. The others queue.
pub const THREADS: usize = 4;

/// How long a request waits for its job.
const MOMENT: Duration = Duration::from_millis(250);

/// How long a job goes on after the last request for it.
const LEASE: Duration = Duration::from_secs(2);

/// How long an answer that nobody has fetched is kept.
const SHELF_LIFE: Duration = Duration::from_secs(60);

pub struct Jobs {
    time_limit: Duration,
    by_request: Mutex<HashMap<String, Job>>,
}

#[derive(Clone)]
struct Job {
    watch: Arc<Watch>,
    deadline: Instant,
    asked: Instant,
    outcome: Receiver<Outcome>,
}

#[derive(Clone)]
enum Outcome {
    Pending,
    Stopped,
    Answered(Reply),
}

impl Jobs {
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, by_request: Mutex::default() }
    }

    /// The answer to `request`, or the progress towards it. `work` is run unless it already runs.
    pub async fn run(
        &self,
        request: String,
        work: impl FnOnce(&Asker) -> anyhow::Result<Value> + Send + 'static,
    ) -> Reply {
        let mut job = self.join(&request, work);
        let ended = job.outcome.wait_for(|outcome| !matches!(outcome, Outcome::Pending));
        let outcome = match tokio::time::timeout(MOMENT, ended).await {
            Ok(Ok(outcome)) => outcome.clone(),
            Ok(Err(_)) => Outcome::Answered(anyhow::anyhow!("the coach crashed").into()),
            Err(_) => Outcome::Pending,
        };
        let is_late = Instant::now() >= job.deadline;
        if is_late || !matches!(outcome, Outcome::Pending) {
            let mut jobs = lock(&self.by_request);
            jobs.retain(|_, other| !Arc::ptr_eq(&other.watch, &job.watch));
        }
        match outcome {
            Outcome::Answered(reply) => reply,
            _ if is_late => Reply::error(
                StatusCode::SERVICE_UNAVAILABLE,
                format_args!(
                    "the search gave up at its time limit of {:?}; `lastpeg serve --time-limit` \
                     sets another",
                    self.time_limit
                ),
            ),
            _ => Reply(StatusCode::ACCEPTED, json!(job.watch.latest())),
        }
    }

    fn join(
        &self,
        request: &str,
        work: impl FnOnce(&Asker) -> anyhow::Result<Value> + Send + 'static,
    ) -> Job {
        let (now, mut jobs) = (Instant::now(), lock(&self.by_request));
        jobs.retain(|_, job| match *job.outcome.borrow() {
            Outcome::Pending | Outcome::Answered(_) => now < job.asked + SHELF_LIFE,
            // Whoever was still asking at the deadline is to be told of it.
            Outcome::Stopped => job.deadline <= now && now < job.asked + LEASE,
        });
        let job = jobs.entry(request.to_owned()).or_insert_with(|| {
            let (watch, (sender, outcome)) = (Arc::<Watch>::default(), channel(Outcome::Pending));
            let asker: Asker = watch.clone();
            tokio::task::spawn_blocking(move || {
                let answer = (!asker.should_stop()).then(|| work(&asker));
                sender.send_replace(match answer {
                    None => Outcome::Stopped,
                    Some(Err(error)) if is_interrupted(&error) => Outcome::Stopped,
                    Some(answer) => Outcome::Answered(answer.map_or_else(Reply::from, Reply::from)),
                })
            });
            Job { watch, deadline: now + self.time_limit, asked: now, outcome }
        });
        job.asked = now;
        job.watch.stop_at(job.deadline.min(now + LEASE));
        job.clone()
    }
}
