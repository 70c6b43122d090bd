//! The folder of a count's checkpoints, and the work that is at risk since the last.

use std::time::Duration;

use web_time::Instant;

use crate::base::platform::is_in_memory;
use crate::base::{Error, ErrorKind, Limit, Limits, Result};
use crate::explore::search::Explore;
use crate::explore::sweep::Sweep;
use crate::store::Writer;

pub struct Saver<'a> {
    pub explore: &'a Explore,
    pub limits: &'a Limits<'a>,
    pub writer: Option<Writer>,
    /// Whether the folder has a checkpoint that this run has resumed from, or has made.
    pub has_own: bool,
    /// When the work at risk began; `None` if there can be no checkpoints.
    pub saved: Option<Instant>,
    /// What ended them.
    pub failure: Option<Error>,
}

impl Saver<'_> {
    /// How long the work at risk has taken, beyond what is not worth a wait for the disk. That is a second, or a
    /// quarter of the time limit. `None` if there is no such work, or if there can be no checkpoints.
    pub fn at_risk(&self) -> Option<Duration> {
        const SHORTEST: Duration = Duration::from_secs(1);
        let shortest = self.limits.time().map_or(SHORTEST, |limit| SHORTEST.min(limit / 4));
        self.saved?.elapsed().checked_sub(shortest)
    }

    /// Whether the folder is itself in memory, so that a checkpoint counts against the limit.
    pub fn is_in_memory(&self) -> bool {
        self.explore.folder().is_none_or(|folder| is_in_memory(&folder))
    }

    /// The writer, ready for a checkpoint's files.
    pub fn open(&mut self, sweep: &Sweep) -> Result<&mut Writer> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => none.insert(self.explore.open_writer(self.limits)?),
        };
        if !self.has_own {
            // This also frees the names of whatever could not be resumed from.
            writer.commit(self.explore.direction, &sweep.new_info())?;
            writer.flush()?;
            self.has_own = true;
        }
        Ok(writer)
    }

    /// The counts are right without checkpoints, so trouble with one only ends them.
    pub fn unless_failed<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error)
                if error.kind() != ErrorKind::Interrupted && error.limit() != Some(Limit::Time) =>
            {
                self.limits.reporter().note(&format!("{error}; going on without checkpoints"));
                (self.saved, self.failure) = (None, Some(error));
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
