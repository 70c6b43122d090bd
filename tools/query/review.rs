//! `review`.

use super::context::Context;
use super::picture::Picturing;
use super::position::PositionArgs;
use crate::common::review::{Moves, in_words};
use lastpeg::coach::Review;
use lastpeg::peg::{Board, Jump, Position};
use lastpeg::render::Figure;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query review --moves 'd2-d4 d5-d3 b4-d4 d3-d5'
  lastpeg-query review pyramid --moves my-game.txt --json")]
pub struct ReviewArgs {
    #[command(flatten)]
    picturing: Picturing,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    moves: Moves,
}

pub fn run(context: &Context, args: &ReviewArgs) -> anyhow::Result<()> {
    let (start, console) = (context.position_of(&args.position)?, &context.console);
    let taken_input = args.position.is_input() || context.options.puzzle.takes_input();
    let file = args.picturing.file()?;
    let review = args.moves.review(taken_input, console, |text, notes, listener| {
        Review::of_pegs(&context.solver, start, text, notes, listener)
    })?;
    let end = context.board().position(review.end.parse()?)?;
    context.answer(end, &review, &in_words(&review, "jump"))?;
    file.map_or(Ok(()), |file| file.save(context, figure(context.board(), start, &review)?))
}

/// The jump that lost the game, beside those that would have won; or else the whole game.
fn figure<'a>(board: &'a Board, start: Position, review: &Review) -> lastpeg::Result<Figure<'a>> {
    let jumps = |names: &[String]| -> lastpeg::Result<Vec<Jump>> {
        names.iter().map(|name| board.jump(name)).collect()
    };
    let Some((mistake, number)) = review.mistake.as_ref().zip(review.first_losing) else {
        let game = Figure::line(board, start, &jumps(&review.played)?)?;
        return Ok(game.captioned("the game", &in_words(review, "jump")));
    };
    let game = Figure::line(board, start, &jumps(&review.played[..=mistake.after])?)?;
    let title = format!("move {number} threw the win away");
    Ok(game.turning_point(&jumps(&mistake.instead)?).captioned(&title, ""))
}
