//! `review`.

use super::context::Context;
use super::position::PositionArgs;
use crate::common::review::{Moves, in_words};
use lastpeg::coach::Review;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query review --moves 'd2-d4 d5-d3 b4-d4 d3-d5'
  lastpeg-query review pyramid --moves my-game.txt --json")]
pub struct ReviewArgs {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    moves: Moves,
}

pub fn run(context: &Context, args: &ReviewArgs) -> anyhow::Result<()> {
    let (start, console) = (context.position_of(&args.position)?, &context.console);
    let taken_input = args.position.is_input() || context.options.puzzle.takes_input();
    let review = args.moves.review(taken_input, console, |text, notes, listener| {
        Review::of_pegs(&context.solver, start, text, notes, listener)
    })?;
    let end = context.board().position(review.end.parse()?)?;
    context.answer(end, &review, &in_words(&review, "jump"))
}
