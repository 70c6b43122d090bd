//! Whether the cells that were paired with a board's holes stand where those holes do.

use super::grid::Cell;
use crate::peg::{Board, Hole, Lattice};

/// A hole, and the cell that stands for it with its index in its row.
pub(super) type Match = (Hole, usize, Cell);

/// The first hole whose cell is out of place, in the layout that holds longest. Cells may be
/// counted or measured, at any pitch, and a triangular lattice may be centred.
pub(super) fn first_out_of_line(board: &Board, matches: &[Match]) -> Option<Hole> {
    let leans: &[i64] = if board.lattice() == Lattice::Triangular { &[0, 1] } else { &[0] };
    let mut longest = 0;
    for pitch in 0..=8 {
        for lean in leans {
            // Twice the distance from where the layout puts the hole. Pitch 0 counts cells.
            let offset = |&(hole, index, cell): &Match| {
                let (at, pitch) = if pitch == 0 { (index, 1 + lean) } else { (cell.x, pitch) };
                2 * at as i64 - pitch * (2 * hole.column() as i64 - lean * hole.row() as i64)
            };
            let first = offset(matches.first()?);
            longest = longest.max(matches.iter().position(|found| offset(found) != first)?);
        }
    }
    // If the second row is the first to differ and the rest agree with it, the first is at fault.
    let second_row = matches.partition_point(|found| found.0.row() == matches[0].0.row());
    let rest = &matches[second_row..];
    let rest_agree = || rest.last().is_some_and(|last| last.0.row() > rest[0].0.row());
    match longest == second_row && rest_agree() && first_out_of_line(board, rest).is_none() {
        true => Some(matches[0].0),
        false => Some(matches[longest].0),
    }
}

/// Whether spaces draw some other shape, and have not merely been lost from the lines' starts.
pub(super) fn is_oddly_spaced(board: &Board, matches: &[Match]) -> bool {
    let rows = || matches.chunk_by(|a, b| a.0.row() == b.0.row());
    let lined_up = |part: &[Match]| first_out_of_line(board, part).is_none();
    let measured = |part: &[Match]| {
        // Counting cells would prove nothing here, so give each the same index.
        lined_up(&part.iter().map(|&(hole, _, cell)| (hole, 0, cell)).collect::<Vec<_>>())
    };
    let first = rows().next().map_or(0, <[_]>::len);
    if lined_up(matches) && (matches[0].1 > 0 || rows().all(|row| row.len() == first))
        || measured(matches)
    {
        return false;
    }
    let flush = rows().all(|row| row[0].2.x == matches[0].2.x);
    let first_trimmed = matches[0].2.x == 0 && measured(&matches[first..]);
    !(rows().all(measured) && (flush || first_trimmed))
}
