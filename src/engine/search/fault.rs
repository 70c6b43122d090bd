//! What can go wrong in a search.

use super::Keep;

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
}
