//! Errors as they are put to someone at a game, who has no flags to give.

use crate::base::{Error, ErrorKind, Limit};

/// The cause of `error`, and what a player can do about it.
pub fn in_play(error: &Error) -> String {
    match error.limit() {
        Some(Limit::Time | Limit::Memory) => {
            format!("{error}; ask again some moves later in the game")
        }
        _ => format!("{error:#}"),
    }
}

/// Whether `error` only says that the coach can't tell, so that play may go on without it.
pub fn is_unknown(error: &Error) -> bool {
    error.limit().is_some() || error.kind() == ErrorKind::Interrupted
}
