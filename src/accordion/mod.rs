//! Accordion: cards lie in a row, and a pile may move onto the pile one or three places to its left
//! when their top cards share a suit or a rank. The gap closes. One pile wins.
//!
//! A [`Row`] holds the rules, a [`Solver`] decides or plays deals, and an [`Endgame`] is the
//! exhaustive search of a short row.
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

mod attempts;
mod beam;
mod card;
mod deal;
mod depth;
mod endgame;
mod guide;
mod lanes;
mod limits;
mod lost;
mod node;
mod notation;
mod packed;
mod playout;
mod pysol;
mod row;
mod simulate;
mod solver;
mod steps;
mod strategy;
mod tables;

pub use card::{Card, Rank, Suit};
pub use endgame::Endgame;
pub use limits::Limit;
pub use row::{Move, Row};
pub use simulate::Tally;
pub use solver::{Solution, Solver, Verdict};
pub use strategy::{Strategy, Sweeper};
