//! `lastpeg accordion review`.

use std::io::Write;
use std::sync::Arc;

use super::options::RowLimits;
use super::rows::{Rows, Source};
use crate::common::console::{json_line, stdout};
use crate::common::review::{Moves, in_words};
use lastpeg::Error;
use lastpeg::coach::Review;

/// Find the first illegal move of a game, and the first that threw the win away
#[derive(clap::Args)]
#[command(
    mut_arg("batch", |flag| flag.hide(true)),
    mut_arg("time_limit", |flag| flag.help("Give up after this long, for the whole review [default: 60]")),
    mut_arg("memory", |flag| flag.help("Give up rather than use more than this [default: 1G, if it is free]")),
    after_help = "\
Examples:
  lastpeg accordion review 2C 7C 7H 10H --moves '7H>7C'
  lastpeg accordion review --pysol 11982 --moves my-game.txt --json"
)]
pub struct ReviewCardsArgs {
    #[command(flatten)]
    deal: Rows,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    limits: RowLimits,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &ReviewCardsArgs) -> anyhow::Result<()> {
    let Source::One(row) = args.deal.required()? else {
        anyhow::bail!(Error::input("a review is of one deal").advise("leave out --batch"));
    };
    let review =
        args.moves.review(args.deal.takes_input(), &Arc::default(), |text, notes, listener| {
            Review::of_cards(row, text, args.limits.time_limit, args.limits.memory, notes, listener)
        })?;
    let mut out = stdout();
    match args.json {
        true => json_line(&mut out, &review)?,
        false => write!(out, "{}\n\n{}", review.end, in_words(&review, "move"))?,
    }
    Ok(out.flush()?)
}
