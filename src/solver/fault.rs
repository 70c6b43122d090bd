//! Why a question has no answer.

/// Why a [`Solver`](crate::Solver) gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverFault {
    /// A store of limited width was to be sampled where it has no solution.
    #[error(
        "the store has a limited width and found no solution from there, though there may be one"
    )]
    NoneWithinWidth,
    /// Within a limited width, only the start is known to lead to every position.
    #[error("a store of limited width has stepwise solutions only from its start")]
    StepwiseWithinWidth,
}
