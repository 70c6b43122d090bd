//! Runs the coach's work beside the server, for as long as someone waits for it.
//!
//! A request waits a moment for its answer, and otherwise gets the progress so far. The same
//! request sent again joins the same job. A job that nobody asks after is stopped.

use std::collections::HashMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde_json::json;

use super::pools::Pools;
use super::reply::Reply;
use super::slots::Slots;
use crate::common::console::counted;
use lastpeg::base::lock;
use lastpeg::coach::{Ask, Coach, Request, Watch};
use lastpeg::{ErrorKind, Silent};

/// How long a request waits for its job.
const MOMENT: Duration = Duration::from_millis(250);

/// How long a job goes on after the last request for it.
const LEASE: Duration = Duration::from_secs(2);

/// How long an answer that nobody has fetched is kept.
const KEPT: Duration = Duration::from_secs(60);

pub struct Jobs {
    coach: Coach,
    slots: Arc<Slots>,
    pools: Pools,
    time_limit: Duration,
    by_request: Mutex<HashMap<String, Arc<Job>>>,
}

struct Job {
    watch: Arc<Watch>,
    deadline: Instant,
    asked: Mutex<Instant>,
    outcome: Mutex<Outcome>,
    ended: Condvar,
}

#[derive(Clone)]
enum Outcome {
    Pending,
    Stopped,
    Answered(Reply),
}

impl Jobs {
    pub fn new(coach: Coach, time_limit: Duration) -> Self {
        let (slots, pools, by_request) = Default::default();
        Self { coach, slots, pools, time_limit, by_request }
    }

    /// The answer to `request`, or the progress towards it.
    pub fn run(self: &Arc<Self>, request: Request) -> Reply {
        // A replay needs no search, and each deal that is drawn must be a new one.
        if request.ask() == Ask::Game {
            let answer = self.coach.answer(&request, Arc::new(Silent));
            return answer.map_or_else(Reply::from, |answer| Reply::json(StatusCode::OK, &answer));
        }
        let job = self.join(request);
        let is_pending = |outcome: &mut Outcome| matches!(outcome, Outcome::Pending);
        let waited = job.ended.wait_timeout_while(lock(&job.outcome), MOMENT, is_pending);
        let outcome = waited.unwrap_or_else(PoisonError::into_inner).0.clone();
        let is_late = Instant::now() >= job.deadline;
        if is_late || !matches!(outcome, Outcome::Pending) {
            lock(&self.by_request).retain(|_, other| !Arc::ptr_eq(other, &job));
        }
        match outcome {
            Outcome::Answered(reply) => reply,
            _ if is_late => Reply::error(
                StatusCode::SERVICE_UNAVAILABLE,
                format_args!(
                    "the search gave up at its time limit of {}; `lastpeg serve --time-limit` \
                     sets another",
                    counted(self.time_limit.as_secs_f64(), "second")
                ),
            ),
            _ => Reply::json(StatusCode::ACCEPTED, &job.watch.latest()),
        }
    }

    /// The job for `request`, which is started unless it already runs.
    fn join(self: &Arc<Self>, request: Request) -> Arc<Job> {
        let (now, mut jobs) = (Instant::now(), lock(&self.by_request));
        jobs.retain(|_, job| match (&*lock(&job.outcome), *lock(&job.asked)) {
            (Outcome::Pending | Outcome::Answered(_), asked) => now < asked + KEPT,
            // Whoever was still asking at the deadline is to be told of it.
            (Outcome::Stopped, asked) => job.deadline <= now && now < asked + LEASE,
        });
        let job = jobs.entry(json!(request).to_string()).or_insert_with(|| self.start(request));
        *lock(&job.asked) = now;
        job.watch.stop_at(job.deadline.min(now + LEASE));
        job.clone()
    }

    fn start(self: &Arc<Self>, request: Request) -> Arc<Job> {
        let job = Arc::new(Job {
            watch: Arc::default(),
            deadline: Instant::now() + self.time_limit,
            asked: Mutex::new(Instant::now()),
            outcome: Mutex::new(Outcome::Pending),
            ended: Condvar::new(),
        });
        let (jobs, own) = (self.clone(), job.clone());
        let started =
            thread::Builder::new().spawn(move || own.end(jobs.work(&request, &own.watch)));
        if let Err(cause) = started {
            job.end(Outcome::failure(format_args!("cannot start a thread: {cause}")));
        }
        job
    }

    /// Answers `request` on a pool of its own, taking a slot if it proves slow.
    fn work(&self, request: &Request, watch: &Arc<Watch>) -> Outcome {
        let answer = || self.slots.run(watch, |listener| self.coach.answer(request, listener));
        match self.pools.run(|| catch_unwind(AssertUnwindSafe(answer))) {
            Ok(Ok(Ok(answer))) => Outcome::Answered(Reply::json(StatusCode::OK, &answer)),
            Ok(Ok(Err(error))) if error.kind() == ErrorKind::Interrupted => Outcome::Stopped,
            Ok(Ok(Err(error))) => Outcome::Answered(error.into()),
            Ok(Err(_)) => Outcome::failure("the coach crashed"),
            Err(cause) => Outcome::failure(format_args!("cannot start threads: {cause}")),
        }
    }
}

impl Outcome {
    fn failure(cause: impl Display) -> Self {
        Self::Answered(Reply::error(StatusCode::INTERNAL_SERVER_ERROR, cause))
    }
}

impl Job {
    fn end(&self, outcome: Outcome) {
        *lock(&self.outcome) = outcome;
        self.ended.notify_all();
    }
}
