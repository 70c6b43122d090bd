//! Errors as the programs put them: the library's words, and then the remedy in flags.

mod accordion;
mod explore;
mod paste;
mod solver;
mod store;

use crate::Error;

/// The library's words for `error`, and what a user of the programs can do about it.
pub fn with_remedy(error: &Error) -> String {
    joined(error, remedy(error))
}

/// As [`with_remedy`], for someone at a game, to whom the query tool's verbs and flags are no help.
pub fn in_play(error: &Error) -> String {
    let remedy = (error.fault().and_then(explore::remedy_in_play))
        .or_else(|| error.fault().and_then(solver::remedy_in_play));
    joined(error, remedy.or_else(|| self::remedy(error)))
}

/// As [`in_play`], for an error of Accordion. It links none of peg solitaire.
pub fn at_cards(error: &Error) -> String {
    joined(error, card_remedy(error))
}

fn joined(error: &Error, remedy: Option<String>) -> String {
    remedy.map_or_else(|| error.to_string(), |remedy| format!("{error}; {remedy}"))
}

fn card_remedy(error: &Error) -> Option<String> {
    error
        .fault()
        .and_then(accordion::remedy)
        .or_else(|| error.fault().and_then(accordion::deal_remedy))
}

fn remedy(error: &Error) -> Option<String> {
    let remedies = [
        error.fault().and_then(paste::remedy),
        error.fault().and_then(paste::peg_remedy),
        card_remedy(error),
        error.fault().and_then(store::remedy),
        error.fault().and_then(explore::remedy),
        error.fault().and_then(solver::remedy),
    ];
    remedies.into_iter().flatten().next()
}
