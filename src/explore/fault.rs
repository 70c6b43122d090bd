//! Why a search was not run.

use std::path::PathBuf;

use super::Explore;
use super::forecast::{Forecast, in_words};
use crate::base::{Error, ErrorKind, Limit, Size};

/// Why a search was not run, or what went wrong beside it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExploreFault {
    /// The board is too large for its search to be stored.
    #[error("the board has {holes} holes; the largest that a table can be made of has {most}")]
    #[non_exhaustive]
    TooManyHoles {
        /// How many it has.
        holes: usize,
        /// [`Board::MAX_TABLE_HOLES`](crate::peg::Board::MAX_TABLE_HOLES).
        most: usize,
    },
    /// A search of the winning set alone was given a limit or a direction.
    #[error(
        "a search of the winning positions alone runs from both ends, at every depth and width"
    )]
    NotWhole,
    /// An answer needs a table that would take too long to build unasked.
    #[error(
        "this needs a table that {} and takes about {}",
        if *begun { "is unfinished" } else { "was never built" },
        in_words(forecast.time)
    )]
    #[non_exhaustive]
    NotBuilt {
        /// The search that builds it. Run this, and ask again.
        search: Box<Explore>,
        /// What that is expected to cost.
        forecast: Forecast,
        /// Whether an earlier run has done a part.
        begun: bool,
    },
    /// A table that a question needs is too large to be stored unasked, and is built in memory. This
    /// is only ever a [warning](crate::base::Reporter::warning).
    #[error("building a table in memory, which takes about {}", in_words(forecast.time))]
    #[non_exhaustive]
    Unstored {
        /// The search that would store it for later questions.
        search: Box<Explore>,
        /// What that is expected to cost.
        forecast: Forecast,
    },
    /// No search at all fits the memory that was allowed.
    #[error("a search cannot fit in {allowed} of memory")]
    #[non_exhaustive]
    TooLittleMemory {
        /// What was allowed.
        allowed: Size,
        /// The least that a search takes.
        least: Size,
    },
    /// A table that was to be kept in memory would not fit there.
    #[error("this search would take about {needed} of memory, past {allowed}")]
    #[non_exhaustive]
    PastMemory {
        /// The expected peak.
        needed: Size,
        /// The budget.
        allowed: Size,
    },
    /// A census would not fit the memory and the disk together.
    #[error(
        "a census of this game would take about {needed}, past {allowed} of memory and {room} of disk"
    )]
    #[non_exhaustive]
    TooManyGames {
        /// The expected peak.
        needed: Size,
        /// The budget.
        allowed: Size,
        /// The free space for scratch files.
        room: Size,
    },
    /// The search would fill the disk.
    #[error(
        "this search would need about {} of disk beside {} of memory, but {} has room for {room}",
        forecast.disk, forecast.memory, folder.display()
    )]
    #[non_exhaustive]
    PastDisk {
        /// What it is expected to cost.
        forecast: Forecast,
        /// Where it would be written.
        folder: PathBuf,
        /// The free space there.
        room: Size,
        /// The greatest depth to which it would fit.
        fitting_depth: usize,
        /// Whether it would fit if it only counted.
        count_fits: bool,
        /// Whether it is of the winning set alone, which no depth or width can limit.
        winning_only: bool,
    },
    /// A count ended well, and its checkpoint could not be removed from the cache. This is only
    /// ever a [warning](crate::base::Reporter::warning).
    #[error("{source}")]
    #[non_exhaustive]
    CheckpointLeft {
        /// Why not.
        source: Error,
    },
    /// A table that a question needs can't be stored, and lasts only as long as the program. This is
    /// only ever a warning.
    #[error("{source}; keeping the table in memory")]
    #[non_exhaustive]
    KeptInMemory {
        /// Why it can't be stored.
        source: Error,
    },
    /// A search ended well, and the cache could not be [trimmed](crate::store::Cache::trim). This is only
    /// ever a warning.
    #[error("{source}; the cache may be past its limit")]
    #[non_exhaustive]
    CacheNotTrimmed {
        /// Why not.
        source: Error,
    },
}

impl From<ExploreFault> for Error {
    fn from(fault: ExploreFault) -> Self {
        let kind = match &fault {
            ExploreFault::NotBuilt { .. } | ExploreFault::Unstored { .. } => {
                ErrorKind::Undecided(Limit::Time)
            }
            ExploreFault::TooLittleMemory { .. }
            | ExploreFault::TooManyHoles { .. }
            | ExploreFault::NotWhole => ErrorKind::Input,
            ExploreFault::PastMemory { .. } | ExploreFault::TooManyGames { .. } => {
                ErrorKind::Undecided(Limit::Memory)
            }
            ExploreFault::PastDisk { .. } => ErrorKind::Undecided(Limit::Disk),
            ExploreFault::CheckpointLeft { source }
            | ExploreFault::KeptInMemory { source }
            | ExploreFault::CacheNotTrimmed { source } => source.kind(),
        };
        let advice = super::advice::remedy(&fault);
        Self::of(kind, fault).with_advice(advice)
    }
}
