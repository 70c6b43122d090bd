//! A pagoda function, drawn on its board as text.

use super::places::laid_out;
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
    let cell = |hole, weight: i32| {
        if position.has_peg(hole) { format!("[{weight}]") } else { format!("{weight} ") }
    };
    if board.lattice() == Lattice::Lines {
        let named = |hole, label: &str| {
            let weight = weights.holes.iter().find(|other| other.0 == hole).map_or(0, |own| own.1);
            format!("{label}:{:>1$}", cell(hole, weight), digits + 2)
        };
        return laid_out(board, digits + 3, named)
            .iter()
            .map(|line| format!("{}\n", line.0.trim_end()))
            .collect();
    }
    // Even, so that a triangle's rows can be centred.
    let pitch = (digits + 3).next_multiple_of(2);
    let (rows, lean) =
        (board.extent().1, if board.lattice() == Lattice::Triangular { pitch / 2 } else { 0 });
    let mut lines = vec![String::new(); rows];
    // The board's order takes each row from the left.
    for &(hole, weight) in &weights.holes {
        let cell = cell(hole, weight);
        let end = pitch * (hole.column() + 1) + lean * (rows - 1 - hole.row());
        let line = &mut lines[hole.row()];
        *line += &format!("{cell:>0$}", end - line.len());
    }
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}
