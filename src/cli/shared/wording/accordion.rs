//! What to do about a row that is too long to search exhaustively, or longer than a deck.

use crate::fault::AccordionFault::{self, OutOfMemory, OverMemoryLimit, TooManyWins};
use crate::fault::DealFault;

pub fn deal_remedy(fault: &DealFault) -> Option<String> {
    matches!(fault, DealFault::Repeated { second: 53, missing, .. } if missing.is_empty())
        .then(|| "for several deals, give --batch FILE".into())
}

pub fn remedy(fault: &AccordionFault) -> Option<String> {
    matches!(fault, TooManyWins | OverMemoryLimit { .. } | OutOfMemory)
        .then(|| "raise --memory, or use `accordion solve` for the verdict alone".into())
}
