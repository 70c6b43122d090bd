//! What a piece of work may take: time, memory, and its caller's patience.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

use super::error::{Error, Limit, Result};
use super::memory::size::Size;
use super::report::{Reporter, Silent};
use super::words::seconds;

/// Told, from any thread, that a share of some work is done. An error stops the work.
pub type Tick<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

/// The time and the memory that some work may take, and the [`Reporter`] that hears of it and can
/// ask it to stop. All work that can be long is given one, and looks at it many times a second.
///
/// The time runs from when this is made. A reference to any reporter converts into limits that set
/// neither time nor memory.
///
/// ```
/// use std::time::Duration;
/// use lastpeg::{ErrorKind, Explore, Limit, Limits, peg::Puzzle};
///
/// let limits = Limits::default().with_time(Duration::from_millis(50));
/// let error = Explore::new(Puzzle::named("european")?).count_only().run(limits).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Undecided(Limit::Time));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    time: Option<Duration>,
    memory: Option<Size>,
    reporter: &'a dyn Reporter,
    began: Instant,
}

impl<'a> Limits<'a> {
    /// No limit on time, and three quarters of the memory that is available.
    pub fn new(reporter: &'a dyn Reporter) -> Self {
        Self { time: None, memory: None, reporter, began: Instant::now() }
    }

    /// Ends the work once it has taken `time`.
    #[must_use]
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Keeps the work to `memory`, with scratch files for the rest where it can use them. The program
    /// itself takes up to 16 MiB more.
    #[must_use]
    pub fn with_memory(self, memory: impl Into<Option<Size>>) -> Self {
        Self { memory: memory.into(), ..self }
    }

    /// The same limits for the next question, whose time runs from now.
    #[must_use]
    pub fn restarted(self) -> Self {
        Self { began: Instant::now(), ..self }
    }

    /// The time limit, if one is set.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// How long the work has taken.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The memory limit, if one is set.
    pub fn given_memory(&self) -> Option<Size> {
        self.memory
    }

    /// The memory that the work may take. Without a limit this asks the system, which takes about as
    /// long as a small search.
    pub fn memory(&self) -> Size {
        self.memory.map_or_else(Size::safe_share, Size::addressable)
    }

    /// Who hears of the work.
    pub fn reporter(&self) -> &'a dyn Reporter {
        self.reporter
    }

    /// Fails once the reporter asks for a stop, or the time is up.
    pub fn check(&self) -> Result<()> {
        match self.time {
            _ if self.reporter.should_stop() => Err(Error::interrupted()),
            Some(time) if self.elapsed() >= time => Err(out_of_time(time)),
            _ => Ok(()),
        }
    }

    /// Reports that `task` is `done` of the way through, from 0 to 1, and [checks](Self::check).
    pub fn progress(&self, task: &str, done: f64) -> Result<()> {
        self.reporter.progress(task, done);
        self.check()
    }

    /// [Checks](Self::check), for a search that can't tell how far it has come. After a second it
    /// reports the share of its time that is gone.
    pub(crate) fn searching(&self) -> Result<()> {
        match self.time.filter(|_| self.is_noticeable()) {
            Some(time) => self
                .progress("searching, at the most", self.elapsed().div_duration_f64(time).min(1.0)),
            None => self.check(),
        }
    }

    /// Whether the work has taken long enough to show its progress.
    pub(crate) fn is_noticeable(&self) -> bool {
        self.elapsed() >= Duration::from_secs(1)
    }

    /// Fails unless `what`, which takes `needed`, fits the memory.
    pub fn fit(&self, what: impl fmt::Display, needed: Size) -> Result<()> {
        if needed <= self.memory() {
            return Ok(());
        }
        Err(self.out_of_memory(format_args!("{what} would take about {needed} of memory")))
    }

    /// The error for work that does not fit the memory, for that `cause`.
    pub fn out_of_memory(&self, cause: impl fmt::Display) -> Error {
        let message =
            format_args!("undecided within the memory limit of {}: {cause}", self.memory());
        Error::undecided(Limit::Memory, message).advise("--memory SIZE sets another limit")
    }
}

fn out_of_time(time: Duration) -> Error {
    let longer = (10.0 * time.as_secs_f64()).ceil().max(1.0);
    Error::undecided(Limit::Time, format_args!("undecided after {}", seconds(time)))
        .advise(format_args!("--time-limit {longer} searches for longer"))
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self::new(&Silent)
    }
}

impl<'a, R: Reporter> From<&'a R> for Limits<'a> {
    fn from(reporter: &'a R) -> Self {
        Self::new(reporter)
    }
}

impl<'a> From<&'a dyn Reporter> for Limits<'a> {
    fn from(reporter: &'a dyn Reporter) -> Self {
        Self::new(reporter)
    }
}

impl<'a> From<&Limits<'a>> for Limits<'a> {
    fn from(limits: &Limits<'a>) -> Self {
        *limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_message_names_the_limit_and_advises_a_longer_one() {
        let after = |time| format!("{:#}", out_of_time(Duration::from_secs_f64(time)));
        assert_eq!(after(1.0), "undecided after 1 second; --time-limit 10 searches for longer");
        assert_eq!(after(0.0), "undecided after 0 seconds; --time-limit 1 searches for longer");
        let limits = Limits::default().with_memory(Size(32 << 20));
        assert!(limits.fit("that", Size(32 << 20)).is_ok());
        assert_eq!(
            limits.fit("that", Size(33 << 20)).unwrap_err().to_string(),
            "undecided within the memory limit of 32 MiB: that would take about 33 MiB of memory"
        );
    }
}
