//! `review`.

use super::context::Context;
use crate::common::review::{Moves, in_words};
use lastpeg::coach::Review;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query review --moves 'd2-d4 d5-d3 b4-d4 d3-d5'
  lastpeg-query review pyramid --moves my-game.txt --json")]
pub struct ReviewArgs {
    /// Where the game began: a pattern's name, a number, a grid or a file [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,

    #[command(flatten)]
    moves: Moves,
}

pub fn run(context: &Context, args: &ReviewArgs) -> anyhow::Result<()> {
    let (position, console) = (args.position.as_deref(), &context.console);
    let start = context.position_or_start(position)?;
    let taken_input = position == Some("-") || context.options.puzzle.takes_input();
    let review = args.moves.review(taken_input, console, |text, notes, listener| {
        Review::of_pegs(&context.solver, start, text, notes, listener)
    })?;
    let end = context.board().position(review.end.parse()?)?;
    context.answer(end, &review, &in_words(&review, "jump"))
}
