//! Questions about any position of a puzzle's board, and what is made of their answers: tables of
//! problems, the census of a game, and levels.
//!
//! A [`Solver`] answers each question by the cheapest method that settles it. `method.rs` makes that
//! choice, `beam` and `endings.rs` have the searches, and `tables` builds and finds the tables.

mod beam;
mod bulk;
mod certificate;
mod counting;
mod deciding;
mod endings;
mod fewest;
mod finish;
mod fool;
mod inquiry;
mod known;
mod levels;
mod method;
mod moves;
mod near;
mod partial;
mod proof;
mod questions;
mod sample;
mod survey;
mod sweep;
mod tables;
mod target;
#[cfg(test)]
mod tests;
mod verdicts;

pub(crate) use beam::Lemma;
pub use certificate::Certificate;
pub use fewest::ShortSolution;
pub use finish::Finish;
pub use fool::DeadEnd;
pub use levels::{Difficulty, Level, Levels, Supply};
pub(crate) use method::Effort;
pub use near::Near;
pub use proof::{Proof, Weights};
pub use questions::Solver;
pub use sample::{Method, Paths, Sampler};
pub use survey::{Census, CensusDepth, GraphOutcomes, Problem, Problems};
pub use sweep::LongestSweep;
pub use verdicts::Hint;
pub(crate) use verdicts::ROUNDS;
