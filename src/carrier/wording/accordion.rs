//! What to do about a row that is too long to search exhaustively, longer than a deck, or without its goal.

use crate::fault::AccordionFault::{self, OutOfMemory, OverMemoryLimit, TooManyWins};
use crate::fault::DealFault;

pub fn deal_remedy(fault: &DealFault) -> Option<String> {
    match fault {
        DealFault::Repeated { second: 53, missing, .. } if missing.is_empty() => {
            Some("for several deals, give --batch FILE".into())
        }
        DealFault::NoLastCard => Some("give --last CARD, or end the row with `# last CARD`".into()),
        _ => None,
    }
}

pub fn remedy(fault: &AccordionFault) -> Option<String> {
    matches!(fault, TooManyWins | OverMemoryLimit { .. } | OutOfMemory)
        .then(|| "raise --memory, or use `accordion solve` for the verdict alone".into())
}
