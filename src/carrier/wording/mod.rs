//! Errors as the programs put them: the library's words, and then the remedy in flags.

mod accordion;
mod explore;
mod paste;
mod solver;
mod store;

use crate::Error;

/// The library's words for `error`, and what a user of the programs can do about it.
pub fn with_remedy(error: &Error) -> String {
    match remedy(error) {
        Some(remedy) => format!("{error}; {remedy}"),
        None => error.to_string(),
    }
}

/// As [`with_remedy`], for someone at a game, to whom the query tool's verbs and flags are no help.
pub fn in_play(error: &Error) -> String {
    let remedy = (error.fault().and_then(explore::remedy_in_play))
        .or_else(|| error.fault().and_then(solver::remedy_in_play));
    remedy.map_or_else(|| with_remedy(error), |remedy| format!("{error}; {remedy}"))
}

fn remedy(error: &Error) -> Option<String> {
    let remedies = [
        error.fault().and_then(paste::remedy),
        error.fault().and_then(paste::peg_remedy),
        error.fault().and_then(accordion::remedy),
        error.fault().and_then(accordion::deal_remedy),
        error.fault().and_then(store::remedy),
        error.fault().and_then(explore::remedy),
        error.fault().and_then(solver::remedy),
    ];
    remedies.into_iter().flatten().next()
}
