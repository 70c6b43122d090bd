//! Errors as they are put to someone at a game, who has no flags to give.

use crate::base::{Error, ErrorKind, Limit};

/// The cause of `error`, and what a player can do about it. Of the advice for a question that is too
/// large, that leaves only a whole command, which builds the table that it lacks.
pub fn in_play(error: &Error) -> String {
    match (error.limit(), error.advice().and_then(|advice| advice.split("; ").next())) {
        (None | Some(Limit::Disk), _) | (_, None) => format!("{error:#}"),
        (_, Some(command)) if command.starts_with("run `") => format!("{error}; {command}"),
        _ => format!("{error}; ask again some moves later in the game"),
    }
}

/// Whether `error` only says that the coach can't tell, so that play may go on without it.
pub fn is_unknown(error: &Error) -> bool {
    error.limit().is_some() || error.kind() == ErrorKind::Interrupted
}

pub(super) fn gave_up(limit: Limit) -> Error {
    Error::undecided(limit, format_args!("the search gave up at its {limit} limit"))
}
