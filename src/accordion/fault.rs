//! Why a row cannot be made, a move played, or a search finished.

use super::rules::card::Card;
use super::rules::row::Move;
use super::rules::rule_set::RuleSet;
use super::strategy::Sweeper;
use crate::base::words::quoted;
use crate::base::{Error, ErrorKind, Size};

const TOO_LONG: &str = "this row is too long to search exhaustively";

/// Why a row cannot be made, a move played, or a search finished.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AccordionFault {
    /// A row has no cards.
    #[error("the row is empty: give 1 to 52 cards, such as AS TH 7C")]
    EmptyRow,
    /// A row has one card twice.
    #[error("{card} is repeated: it is card {first} and card {second}")]
    #[non_exhaustive]
    RepeatedCard {
        /// The card.
        card: Card,
        /// Its first place, from 1.
        first: usize,
        /// Its second.
        second: usize,
    },
    /// A move names a card that is covered, or not in the row.
    #[error("no pile has {card} on top")]
    #[non_exhaustive]
    NotOnTop {
        /// The card.
        card: Card,
    },
    /// A move's piles are the wrong distance apart.
    #[error("{} is not {} {}", played.onto, rules.reach(), played.card)]
    #[non_exhaustive]
    WrongDistance {
        /// The move.
        played: Move,
        /// The game.
        rules: RuleSet,
    },
    /// A move's cards do not match.
    #[error("{} and {} share neither suit nor rank", played.card, played.onto)]
    #[non_exhaustive]
    NoMatch {
        /// The move.
        played: Move,
    },
    /// Some text names no way to pick the sweepers.
    #[error(
        "{} is neither a rank (A, 2 to 10, J, Q, K) nor a rule ({})",
        quoted(found),
        Sweeper::RULES.map(|rule| rule.to_string()).join(", ")
    )]
    #[non_exhaustive]
    UnknownSweeper {
        /// The text.
        found: String,
    },
    /// A strategy with sweepers was asked to play a game in which no card moves.
    #[error("no card moves in {}, so it has no sweepers", rules.title())]
    #[non_exhaustive]
    NoSweepers {
        /// The game.
        rules: RuleSet,
    },
    /// A card was to be dealt, and all have been.
    #[error("no card is left to deal")]
    NothingToDeal,
    /// An exhaustive search counted more wins than a `u128` holds.
    #[error("{TOO_LONG}: its wins pass 2^128")]
    TooManyWins,
    /// An exhaustive search met more rows than its memory limit holds.
    #[error("{TOO_LONG}: it needs more than the memory limit, {limit}")]
    #[non_exhaustive]
    OverMemoryLimit {
        /// The limit.
        limit: Size,
    },
    /// The system refused memory to an exhaustive search.
    #[error("{TOO_LONG}: the system has no more memory")]
    OutOfMemory,
}

impl From<AccordionFault> for Error {
    #[cold]
    fn from(fault: AccordionFault) -> Self {
        use AccordionFault::{OutOfMemory, OverMemoryLimit, TooManyWins};
        match fault {
            TooManyWins | OverMemoryLimit { .. } | OutOfMemory => {
                Self::of(ErrorKind::Undecided(crate::base::Limit::Memory), fault)
                    .advise("raise --memory, or use `accordion solve` for the verdict alone")
            }
            _ => Self::of(ErrorKind::Input, fault),
        }
    }
}
