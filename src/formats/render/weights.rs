//! A pagoda function, drawn on its board as text.

use super::places::{grid_places, laid_out, text_places};
use crate::peg::{Board, Lattice, Position};
use crate::solver::Weights;

/// Each hole's weight where the hole stands, in brackets if `position` has a peg there.
///
/// ```
/// use lastpeg::{Cache, Solver};
/// use lastpeg::solver::Proof;
/// use lastpeg::render::weights_text;
/// use lastpeg::peg::Puzzle;
///
/// let puzzle: Puzzle = "xx....x.".parse()?;
/// let solver = Solver::read_only(puzzle.clone(), Cache::default());
/// let Some(Proof::Weights(weights)) = solver.proof(puzzle.start())? else { unreachable!() };
/// assert_eq!(weights_text(puzzle.board(), puzzle.start(), &weights).matches('[').count(), 3);
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn weights_text(board: &Board, position: Position, weights: &Weights) -> String {
    let digits =
        weights.holes.iter().map(|(_, weight)| weight.to_string().len()).max().unwrap_or(1);
    let cell = |hole| {
        let weight = weights.holes.iter().find(|other| other.0 == hole).map_or(0, |own| own.1);
        if position.has_peg(hole) { format!("[{weight}]") } else { format!("{weight} ") }
    };
    let lines = if board.lattice() == Lattice::Lines {
        let named = |hole, label: &str| format!("{label}:{:>1$}", cell(hole), digits + 2);
        laid_out(board, text_places(board, digits + 3), digits + 3, named)
    } else {
        let pitch = (digits + 3).next_multiple_of(2);
        let places = grid_places(board, pitch, |_| String::new());
        laid_out(board, places, pitch, |hole, _| format!("{:>pitch$}", cell(hole)))
    };
    lines.iter().map(|(line, _)| format!("{}\n", line.trim_end())).collect()
}
