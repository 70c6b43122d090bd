//! Why a table was not built or not stored.

use super::forecast::Forecast;
use super::search::Explore;
use crate::base::{Error, Limit, Size};

/// Why a table was not built or not stored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreFault {
    /// A table that a question needs is too large to be stored unasked, and is built in memory.
    #[error("building a table in memory")]
    Unstored {
        /// The search that would store it for later questions.
        search: Box<Explore>,
        /// What that is expected to cost.
        forecast: Forecast,
    },
    /// A search would not fit the memory.
    #[error("this search would take about {needed} of memory, past {allowed}")]
    PastMemory {
        /// The expected peak.
        needed: Size,
        /// The budget.
        allowed: Size,
    },
}

impl From<ExploreFault> for Error {
    fn from(fault: ExploreFault) -> Self {
        match fault {
            ExploreFault::Unstored { search, forecast } => search.unstored(&forecast),
            ExploreFault::PastMemory { .. } => Self::undecided(Limit::Memory, fault),
        }
    }
}
