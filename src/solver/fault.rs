//! Why a question has no answer.

use std::time::Duration;

/// Why a [`Solver`](crate::Solver) gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverFault {
    /// The time ran out.
    #[error("undecided after {} seconds", (limit.as_secs_f64() * 1e6).round() / 1e6)]
    #[non_exhaustive]
    OutOfTime {
        /// How much there was.
        limit: Duration,
    },
    /// A wider search would not fit the memory.
    #[error("undecided by the widest search that fits the memory")]
    OutOfMemory,
    /// The position can be won, or may be, but its solutions are too many to go through.
    #[error("this needs all the solutions from that position, which are too many to go through")]
    TooManySolutions,
    /// A store of limited width was to be sampled where it has no solution.
    #[error(
        "the store has a limited width and found no solution from there, though there may be one"
    )]
    NoneWithinWidth,
    /// Within a limited width, only the start is known to lead to every position.
    #[error("a store of limited width has stepwise solutions only from its start")]
    StepwiseWithinWidth,
}
