//! `--steps`: a solution that can be followed by hand.

use crate::common::console::colour;
use lastpeg::peg::{Board, Jump, Position};
use lastpeg::render::board_text;

// Clap would take a doc comment for the description of the command.
#[derive(clap::Args, Clone, Copy)]
pub struct Steps {
    /// Also draw the board after each move
    #[arg(long, conflicts_with_all = ["json", "csv", "batch", "puzzles"])]
    pub steps: bool,
}

impl Steps {
    /// If they are asked for, each of `moves` from `position` with its number, and the board after it.
    pub fn text<'a>(
        self,
        board: &Board,
        mut position: Position,
        moves: impl Iterator<Item = &'a [Jump]>,
    ) -> String {
        let step = |(number, jumps): (usize, &[Jump])| {
            position = jumps.iter().fold(position, |at, &jump| at.after(jump).unwrap_or(at));
            let onward = jumps[1..].iter().map(|jump| format!("-{}", jump.to()));
            let name = String::from_iter(onward);
            format!(
                "\n{number}. {}{name}\n{}",
                jumps[0],
                board_text(board, position, None, colour())
            )
        };
        (1..).zip(moves.filter(|_| self.steps)).map(step).collect()
    }
}
