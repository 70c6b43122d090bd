//! `lastpeg accordion review`.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use super::rows::{Rows, Source};
use crate::common::console::{json_line, stdout};
use crate::common::review::{Moves, in_words};
use crate::common::run::seconds;
use lastpeg::coach::Review;
use lastpeg::{Error, Size};

/// Find the first illegal move of a game, and the first that threw the win away
#[derive(clap::Args)]
#[command(
    mut_arg("batch", |flag| flag.hide(true)),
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
    /// Give up after this long [default: 60 for each verdict]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up rather than use more than this, such as 512M [default: 1G, if it is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Size>,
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
            Review::of_cards(row, text, args.time_limit, args.memory, notes, listener)
        })?;
    let mut out = stdout();
    match args.json {
        true => json_line(&mut out, &review)?,
        false => write!(out, "{}\n\n{}", review.end, in_words(&review, "move"))?,
    }
    Ok(out.flush()?)
}
