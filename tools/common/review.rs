//! What both `review` commands share: the moves, and the review in words.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};

use super::console::{Console, counted};
use super::notes::Notes;
use lastpeg::Error;
use lastpeg::base::{Note, read_text};
use lastpeg::coach::{Listener, Review};

// `--moves`.
#[derive(clap::Args)]
pub struct Moves {
    /// The moves of the game, a file that holds them, or - for standard input
    #[arg(long, value_name = "TEXT|FILE", allow_hyphen_values = true)]
    moves: String,
}

impl Moves {
    /// Has `review` read them, and gives its notes. The start of the game may have `taken_input`.
    pub fn review(
        &self,
        taken_input: bool,
        console: &Arc<Console>,
        review: impl FnOnce(&str, &mut Vec<Note>, Arc<dyn Listener>) -> lastpeg::Result<Review>,
    ) -> anyhow::Result<Review> {
        let (path, mut notes) = (Path::new(&self.moves), Vec::new());
        if taken_input && self.moves == "-" {
            bail!(Error::input("standard input can hold the start or the moves, not both"));
        }
        let has_extension =
            path.extension().and_then(|ending| ending.to_str()).is_some_and(|ending| {
                ending.len() >= 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase())
            });
        let is_file = self.moves == "-" || path.exists() || has_extension;
        let text = if is_file { read_text(path).context("--moves")? } else { self.moves.clone() };
        let reviewed = review(&text, &mut notes, console.clone());
        Notes::default().give(notes, &**console);
        match reviewed {
            Err(error) if error.kind() == lastpeg::ErrorKind::Input => {
                Err(error).context("--moves")
            }
            reviewed => Ok(reviewed?),
        }
    }
}

/// A paragraph for each thing that went wrong, or one that says that nothing did. A single move is a `noun`.
pub fn in_words(review: &Review, noun: &str) -> String {
    let played = counted(review.played.len(), noun);
    let mut text = match (&review.mistake, review.first_losing, review.lost_between) {
        (Some(mistake), Some(number), _) => {
            let instead = match &mistake.instead[..] {
                [] => "The game was won before it.".to_owned(),
                [only] => format!("{only} would have kept it:\n{}", mistake.line.join(" ")),
                [others @ .., last] => format!(
                    "{} or {last} would have kept it, as in:\n{}",
                    others.join(", "),
                    mistake.line.join(" ")
                ),
            };
            let undecided = match &mistake.undecided[..] {
                [] => String::new(),
                open => format!("Undecided within the limits: {}.\n", open.join(", ")),
            };
            format!(
                "Move {number} threw the win away, with {}.\n{instead}\n{undecided}",
                mistake.name
            )
        }
        (.., Some((first, last))) => {
            let or_before =
                if review.was_solvable.is_none() { ", or could never be won" } else { "" };
            let found = match last {
                Some(last) if first == last => {
                    format!("The game was lost with move {first}{or_before}.")
                }
                Some(last) => {
                    format!("The game was lost with one of moves {first} to {last}{or_before}.")
                }
                None if review.was_solvable.is_none() => {
                    "Whether the game could ever be won is unknown.".to_owned()
                }
                None => format!("The game could still be won before move {first}."),
            };
            format!(
                "{found}\nSome verdicts are undecided within the limits; --time-limit sets how long to search.\n"
            )
        }
        _ if review.won => format!("The game is won, in {played}.\n"),
        _ if review.solvable == Some(true) => {
            format!("After {played}, the game can still be won.\n")
        }
        _ => "No move is to blame: the game could not be won from its start.\n".to_owned(),
    };
    if let Some((number, why)) = review.first_illegal.zip(review.why_illegal.as_ref()) {
        text += &format!("\nMove {number} can't be played, so the review ends there: {why}.\n");
    }
    text
}
