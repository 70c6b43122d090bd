//! Beam searches from one position, which need no table. One whose width cuts nothing off is
//! exhaustive, and so a proof.
//!
//! What each finds depends on its arguments alone, and not on the number of threads.

mod lemma;
mod pass;
mod prover;
mod score;
mod searcher;
mod sweeps;
#[cfg(test)]
mod tests;
mod winning;

pub use lemma::{Claim, Fewest, Grounds, Lemma};
pub use prover::Prover;
pub use searcher::{Searcher, work_of_pass};
pub use sweeps::Sweeps;
pub use winning::WinningSet;
