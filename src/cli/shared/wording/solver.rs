//! Remedies for questions that have no answer.

use crate::fault::SolverFault;

pub fn remedy(fault: &SolverFault) -> Option<String> {
    match fault {
        SolverFault::NoneWithinWidth => Some("explore again with a larger --width".to_owned()),
        SolverFault::StepwiseWithinWidth => Some("leave out --from".to_owned()),
    }
}
