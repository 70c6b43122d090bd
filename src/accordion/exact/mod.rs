//! The searches that prove: a verdict, a count of wins, or the best finish.

pub mod beam;
pub mod depth;
pub mod endgame;
pub mod limits;
mod node;
pub mod packed;
mod promise;
pub mod spans;
pub mod steps;
mod tables;
#[cfg(test)]
mod testing;

pub(crate) use node::{may_win, successors_that_may_win};
