//! What one open table says of a position.

use crate::base::Result;
use crate::peg::{Jump, Position};
use crate::store::{FileKind, Table};

/// A verdict that is not left open, with the line of a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    Lost,
    /// A source may leave the line out where none is needed.
    Won(Option<Vec<Jump>>),
}

/// Whether a forward table shows that its start leads to `position`, and so has a verdict on it and on
/// all that follows. Without layers it shows that only of what wins, or is one jump past that.
pub fn covers(table: &Table, position: Position) -> Result<bool> {
    let (view, puzzle) = (table.view(), table.puzzle());
    if !table.info.winning_only {
        return view.contains(FileKind::Layer, position);
    }
    Ok(position == puzzle.start()
        || view.contains(FileKind::Winning, position)?
        || view.first_in(FileKind::Winning, puzzle.board().predecessors(position))?.is_some())
}

/// The verdict of a table that is known to cover `position`.
pub fn verdict(table: &Table, position: Position, needs_line: bool) -> Result<Decision> {
    let (view, kind) = (table.view(), table.winning_kind());
    let line = match needs_line {
        true => view.line(kind, position)?.map(Some),
        false => view.contains(kind, position)?.then_some(None),
    };
    Ok(line.map_or(Decision::Lost, Decision::Won))
}

/// A line from the start of a forward table to the fewest pegs possible.
pub fn longest_line(table: &Table) -> Result<Vec<Jump>> {
    let last = table.tiles(FileKind::Layer, table.info.depths.len() - 1)?;
    table.view().line_to(FileKind::Layer, last.frame(0)?.tiles[0].list(&table.slicing)[0])
}
