//! Why a question has no answer.

use std::time::Duration;

/// Why a [`Solver`](crate::Solver) gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverFault {
    /// The time ran out.
    #[error("undecided after {} seconds", seconds(limit))]
    #[non_exhaustive]
    OutOfTime {
        /// How much there was.
        limit: Duration,
    },
    /// The position can be won, but its fewest moves were not found in the time and memory.
    #[error(
        "a solution has at least {lower_bound} moves, but the fewest can't be proved within {} seconds",
        seconds(limit)
    )]
    #[non_exhaustive]
    Unproved {
        /// How much time there was.
        limit: Duration,
        /// No solution has fewer moves.
        lower_bound: u32,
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

fn seconds(time: &Duration) -> f64 {
    (time.as_secs_f64() * 1e6).round() / 1e6
}
