//! What one open table says of a position.

use std::sync::Arc;

use crate::Result;
use crate::peg::{Jump, Position};
use crate::store::{FileKind, Table};

/// Whether a position can be won, with what shows it.
pub enum Verdict {
    Lost,
    AtGoal,
    /// The table's winning set, or its backward layers, have the position.
    Winnable(Arc<Table>),
}

/// The verdict of a table that is known to cover `position`.
pub fn verdict(table: &Arc<Table>, position: Position) -> Result<Verdict> {
    let wins = table.view().contains(table.winning_kind(), position)?;
    Ok(if wins { Verdict::Winnable(table.clone()) } else { Verdict::Lost })
}

/// A line from the start of a forward table to the fewest pegs possible.
pub fn longest_line(table: &Table) -> Result<Vec<Jump>> {
    let (board, position) = (table.puzzle().board(), table.puzzle().start());
    let (view, last) = (table.view(), table.info.depths.len() - 1);
    let file = table.required_file(FileKind::Layer, last)?;
    let mut at = table.frame(&file, FileKind::Layer, last, 0)?.tiles[0].list(&table.slicing)[0];
    let mut line = Vec::new();
    while at != position {
        let before = view.first_in(FileKind::Layer, board.predecessors(at))?;
        let (jump, before) = before.ok_or_else(|| table.contradiction(FileKind::Layer, at))?;
        line.insert(0, jump);
        at = before;
    }
    Ok(line)
}
