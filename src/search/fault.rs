//! What can go wrong in a search.

use super::Keep;
use crate::Size;

/// What can go wrong on the way from one layer to the next.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchFault {
    /// Some text is not the name of a [`Keep`].
    #[error("the rules are {}", Keep::ALL.map(|rule| rule.to_string()).join(", "))]
    #[non_exhaustive]
    UnknownKeep {
        /// The text.
        found: String,
    },
    /// A search of limited width has more positions to choose among than its memory holds.
    #[error("ranking {positions} positions takes {needed} of memory, but the limit is {limit}")]
    #[non_exhaustive]
    TooWide {
        /// How many there are.
        positions: u64,
        /// The memory that they take.
        needed: Size,
        /// The memory that the search may use.
        limit: Size,
    },
}
