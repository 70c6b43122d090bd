//! `--steps`: a solution that can be followed by hand.

use crate::common::console::colour;
use lastpeg::formats::names;
use lastpeg::peg::{Board, Jump, Move, Position};
use lastpeg::render::board_text;

// Clap would take a doc comment for the description of the command.
#[derive(clap::Args, Clone, Copy)]
pub struct Steps {
    /// Also draw the board after each move
    #[arg(long, conflicts_with_all = ["json", "csv", "batch", "puzzles"])]
    pub steps: bool,
}

impl Steps {
    /// On lines of their own, `jumps` from `position`, and the board after each or else at their `end`.
    pub fn line(self, board: &Board, position: Position, jumps: &[Jump], end: Position) -> String {
        let boards = match self.steps {
            true => self.text(board, position, jumps.chunks(1)),
            false => format!("\n{}", board_text(board, end, None, colour())),
        };
        format!("\n{}\n{boards}", names(jumps).join(" "))
    }

    /// `moves` from `position` on a line, and the board after each if that is asked for.
    pub fn moves(self, board: &Board, position: Position, moves: &[Move]) -> String {
        names(moves).join(" ") + "\n" + &self.text(board, position, moves.iter().map(Move::jumps))
    }

    /// If they are asked for, each of `moves` from `position` with its number, and the board after it.
    fn text<'a>(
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
