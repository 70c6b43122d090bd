//! What people publish about a board: its table of problems, and the census of a game.

mod census;
mod graphs;
mod odds;
mod problems;
#[cfg(test)]
mod tests;

pub use census::Census;
pub use graphs::GraphOutcomes;
pub(crate) use odds::Odds;
pub use problems::{Problem, Problems};

pub use crate::explore::CensusDepth;
