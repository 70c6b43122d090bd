//! Accordion: cards lie in a row, and a pile may move onto the pile one or three places to its left
//! when their top cards share a suit or a rank. The gap closes. One pile wins.
//!
//! A [`Row`] holds the rules, a [`Solver`] decides or plays deals, and an [`Endgame`] is the
//! exhaustive search of a short row. A [`Dealer`] makes rows of the game's relatives, the [`RuleSet`]s,
//! which the same solver plays.
//!
//! ```
//! use lastpeg::Silent;
//! use lastpeg::accordion::{Row, Solver};
//!
//! let mut row = Row::seeded(1, 0);
//! for played in Solver::new().solve(&row, &Silent)?.moves {
//!     row = row.play(played)?;
//! }
//! assert_eq!(row.piles(), 1);
//! # Ok::<(), lastpeg::Error>(())
//! ```

mod certificate;
mod exact;
mod hints;
mod odds;
mod playout;
mod rules;
mod sharing;
mod simulate;
mod solver;
mod strategy;

pub use certificate::Certificate;
pub use exact::endgame::Endgame;
pub(crate) use exact::limits::allowed as allowed_memory;
pub(crate) use hints::{FIRST_VISITS, verdicts};
pub use odds::Odds;
pub use rules::card::{Card, Rank, Suit};
pub use rules::dealer::Dealer;
pub(crate) use rules::game_text::read_moves;
pub use rules::row::{Move, Row};
pub use rules::rule_set::RuleSet;
pub use sharing::SharedLimits;
pub use simulate::Tally;
pub use solver::{Solution, Solver};
pub use strategy::{Priority, Strategy, Sweeper};

pub use crate::base::Verdict;
