//! Remedies for questions that have no answer.

use std::time::Duration;

use crate::fault::SolverFault;

/// What can be had where no table can.
pub const WITHOUT_COUNTS: &str = "`solve` and `hints --no-counts` need no table";

/// Fewer pegs make every question easier.
const LATER: &str = "ask again some jumps later in the game";

/// The remedy for a player, who has no flags to give.
pub fn remedy_in_play(fault: &SolverFault) -> Option<String> {
    matches!(
        fault,
        SolverFault::OutOfTime { .. }
            | SolverFault::Unproved { .. }
            | SolverFault::TooManySolutions
    )
    .then(|| LATER.to_owned())
}

pub fn remedy(fault: &SolverFault) -> Option<String> {
    let longer = |limit: &Duration| {
        format!("--time-limit {} searches for longer", (10.0 * limit.as_secs_f64()).ceil())
    };
    match fault {
        SolverFault::OutOfTime { limit } => Some(longer(limit)),
        SolverFault::Unproved { limit, .. } => {
            Some(format!("`shortest --width 10000` finds a short one, and {}", longer(limit)))
        }
        SolverFault::OutOfMemory => Some(LATER.to_owned()),
        SolverFault::TooManySolutions => Some(WITHOUT_COUNTS.to_owned()),
        SolverFault::NoneWithinWidth => Some("explore again with a larger --width".to_owned()),
        SolverFault::StepwiseWithinWidth => Some("leave out --from".to_owned()),
    }
}
