//! Where the holes of a board stand in text.

use crate::peg::{Board, Hole, Lattice};

/// The most characters of a hole's name that a drawing shows.
const LONGEST: usize = 8;

/// What a drawing calls `hole`.
pub(super) fn label(hole: Hole) -> String {
    let name = hole.to_string();
    match name.chars().count() > LONGEST {
        true => name.chars().take(LONGEST - 1).chain(['…']).collect(),
        false => name,
    }
}

/// A place in text for each of the holes of a board of [lines](crate::peg::Lattice::Lines): its line, the
/// column at which it begins, and its label. The labels are equally wide, and each has room for `width`
/// more characters after it.
pub fn text_places(board: &Board, width: usize) -> Vec<(usize, usize, String)> {
    let labels: Vec<_> = board.holes().iter().map(|&hole| label(hole)).collect();
    let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let points: Vec<_> = board.holes().iter().map(|&hole| board.point(hole)).collect();
    let mut from_top: Vec<_> = (0..points.len()).collect();
    from_top.sort_by(|&a, &b| points[a][1].total_cmp(&points[b][1]));
    // Holes are 1 apart or more, so those within a line's height are at least 0.9 apart across it.
    let pitch = (widest + width + 1) as f32 / 0.9;
    let (mut places, mut line, mut top) = (vec![(0, 0, String::new()); points.len()], 0, 0.0);
    for index in from_top {
        let [x, y] = points[index];
        if y - top > 0.43 {
            (line, top) = (line + (y - top).round().clamp(1.0, 2.0) as usize, y);
        }
        places[index] = (line, (x * pitch).round() as usize, format!("{:>widest$}", labels[index]));
    }
    places
}

/// The same for a board that has rows and columns, with each column `pitch` characters wide. A
/// triangle's rows are centred, which takes an even pitch.
pub(super) fn grid_places(
    board: &Board,
    pitch: usize,
    label: impl Fn(Hole) -> String,
) -> Vec<(usize, usize, String)> {
    let rows = board.extent().1;
    let lean = if board.lattice() == Lattice::Triangular { pitch / 2 } else { 0 };
    let column = |hole: Hole| pitch * hole.column() + lean * (rows - 1 - hole.row());
    board.holes().iter().map(|&hole| (hole.row(), column(hole), label(hole))).collect()
}

/// The text and the holes of each line, with the holes at `places`. `cell` writes a hole's label and
/// the `width` characters that follow it.
pub(super) fn laid_out(
    board: &Board,
    places: Vec<(usize, usize, String)>,
    width: usize,
    cell: impl Fn(Hole, &str) -> String,
) -> Vec<(String, Vec<Hole>)> {
    let mut places: Vec<_> = places.into_iter().zip(board.holes()).collect();
    places.sort_by_key(|&((line, column, _), _)| (line, column));
    let (mut lines, mut used) = (Vec::new(), 0);
    for ((line, column, label), &hole) in places {
        if line >= lines.len() {
            lines.resize(line + 1, (String::new(), Vec::new()));
            used = 0;
        }
        lines[line].0 +=
            &format!("{}{}", " ".repeat(column.saturating_sub(used)), cell(hole, &label));
        lines[line].1.push(hole);
        used = column + label.chars().count() + width;
    }
    lines
}
