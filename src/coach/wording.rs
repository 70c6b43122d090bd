//! Errors as they are put to someone at a game, who has no flags to give.

use crate::base::{Error, Limit};

/// The cause of `error`, and what a player can do about it.
pub fn in_play(error: &Error) -> String {
    match error.limit() {
        Some(Limit::Time | Limit::Memory) => {
            format!("{error}; ask again some moves later in the game")
        }
        _ => format!("{error:#}"),
    }
}
