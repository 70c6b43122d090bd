//! A short proof, drawn on its board as text.

use std::collections::BTreeMap;

use super::places::{grid_places, laid_out, text_places};
use crate::peg::{Board, Hole, Lattice, Position};

/// Each hole's label where the hole stands, in brackets if `position` has a peg there. The `labels` go by the
/// holes' names, as those of a [`Reason`](crate::coach::Reason::labels) do.
///
/// ```
/// use lastpeg::coach::Reason;
/// use lastpeg::render::labels_text;
///
/// let puzzle: lastpeg::peg::Puzzle = "xx....x.".parse()?;
/// let proof = lastpeg::Solver::from(puzzle.clone()).proof(puzzle.start())?.expect("it is lost");
/// let reason = Reason::of_proof(&proof, &puzzle, puzzle.start());
/// assert_eq!(labels_text(puzzle.board(), puzzle.start(), reason.labels()).matches('[').count(), 3);
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn labels_text(board: &Board, position: Position, labels: &BTreeMap<String, String>) -> String {
    let digits = labels.values().map(String::len).max().unwrap_or(1);
    let cell = |hole: Hole| {
        let label = labels.get(&hole.to_string()).map_or("-", String::as_str);
        if position.has_peg(hole) { format!("[{label}]") } else { format!("{label} ") }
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
