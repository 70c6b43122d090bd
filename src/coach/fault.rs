//! What can be wrong with a question.

use crate::base::Limit;
use crate::base::{Error, ErrorKind};
use crate::peg::{Hole, Jump};

/// A fault in a question to the coach, or the reason that it has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CoachFault {
    /// The board has such a jump, but the position does not allow it.
    #[error("{jump} is not legal: {hole} is {}", if *hole == jump.to() { "taken" } else { "empty" })]
    #[non_exhaustive]
    IllegalJump {
        /// The jump.
        jump: Jump,
        /// The first of its holes that is not as it must be.
        hole: Hole,
    },
    /// The game has no strategy of that name.
    #[error("the strategies are {}", expected.join(", "))]
    #[non_exhaustive]
    Strategy {
        /// Those that it has.
        expected: Vec<&'static str>,
        /// The name.
        found: String,
    },
    /// A deal's seed is no number.
    #[error("a seed is a whole number from 0 to 2^64 - 1")]
    #[non_exhaustive]
    Seed {
        /// The text.
        found: String,
    },
    /// A deal's number of cards is no number.
    #[error("a deal has from 1 to 52 cards")]
    #[non_exhaustive]
    Cards {
        /// The text.
        found: String,
    },
    /// A deal is named in more than one way.
    #[error("give only one of seed, pysol and row")]
    SeveralDeals,
    /// Layers were asked of Accordion.
    #[error("only peg solitaire has layers")]
    NoLayers,
    /// A level was asked of Accordion.
    #[error("only peg solitaire has levels")]
    NoLevels,
    /// No level is of the size and kind that were asked for.
    #[error("{}; try another number of pegs", if *is_sure { "there is no such puzzle" } else { "no such puzzle was found" })]
    #[non_exhaustive]
    NoLevel {
        /// Whether all were tried.
        is_sure: bool,
    },
    /// A row of cards was left undecided.
    #[error("the search gave up at its {limit} limit")]
    #[non_exhaustive]
    GaveUp {
        /// The limit that was hit.
        limit: Limit,
    },
}

impl From<CoachFault> for Error {
    fn from(fault: CoachFault) -> Self {
        let kind = match fault {
            CoachFault::GaveUp { limit: Limit::Memory } => {
                ErrorKind::Undecided(crate::base::Limit::Memory)
            }
            CoachFault::GaveUp { .. } | CoachFault::NoLevel { is_sure: false } => {
                ErrorKind::Undecided(crate::base::Limit::Time)
            }
            _ => ErrorKind::Input,
        };
        Self::of(kind, fault)
    }
}
