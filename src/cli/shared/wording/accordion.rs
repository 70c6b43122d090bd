//! What to do about a row that is too long to search exhaustively.

use crate::fault::AccordionFault::{self, OutOfMemory, OverMemoryLimit, TooManyWins};

pub fn remedy(fault: &AccordionFault) -> Option<String> {
    matches!(fault, TooManyWins | OverMemoryLimit { .. } | OutOfMemory)
        .then(|| "raise --memory, or use `accordion solve` for the verdict alone".into())
}
