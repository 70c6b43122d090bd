//! Remedies for what goes wrong in a search.

use crate::fault::SearchFault;

pub fn remedy(fault: &SearchFault) -> Option<String> {
    matches!(fault, SearchFault::TooWide { .. }).then(|| "lower --width or raise --memory".into())
}
