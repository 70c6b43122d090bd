//! A board as text.

use super::places::{grid_places, laid_out, text_places};
use crate::peg::{Board, Hole, Jump, Lattice, Position};

const LABEL: &str = "\x1b[2m";
const PEG: &str = "\x1b[33m";
const MOVING: &str = "\x1b[1;36m";
const TAKEN: &str = "\x1b[1;31m";
const PLAIN: &str = "\x1b[0m";

/// The only escape sequences that [`board_text`] writes.
pub const COLOUR_CODES: [&str; 5] = [LABEL, PEG, MOVING, TAKEN, PLAIN];

/// The board with its row and column labels, each line ended by a newline.
///
/// `position` may be the one before `jump` or the one after. The peg that jumps is an arrow, the
/// peg that it takes is `*`, and the jump's empty holes are `o`. `colour` adds ANSI colours and
/// round pegs. With no colour and no jump, [`Board::read_position`] reads the text back. On a
/// numbered board or one of lines, each hole has its name before it instead, and the text is only for show.
///
/// ```
/// let puzzle = lastpeg::peg::Puzzle::named("triangle10")?;
/// let jump = puzzle.board().jump("a4-a2")?;
/// let text = lastpeg::render::board_text(puzzle.board(), puzzle.start(), Some(jump), false);
/// assert_eq!(text, "\
/// 1     x
/// 2    o x
/// 3   * x x
/// 4  ↗ x x x   a4-a2
///   a b c d
/// ");
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn board_text(board: &Board, position: Position, jump: Option<Jump>, colour: bool) -> String {
    if board.lattice() == Lattice::Lines || board.first_number().is_some() {
        return named_text(board, position, jump, colour);
    }
    let (columns, rows) = board.extent();
    let centred = board.lattice() == Lattice::Triangular;
    let pitch = match (columns > 26, centred) {
        (false, _) => 2,
        (true, false) => 3,
        (true, true) => 4,
    };
    // A triangle's columns lean, so their letters go underneath, where one more row would be.
    let across = |column: usize, row: usize| {
        pitch * column + if centred { pitch / 2 * (rows - row) } else { 0 }
    };
    let gutter = rows.to_string().len() + 1;
    let width = board.holes().iter().map(|hole| across(hole.column(), hole.row())).max();
    let painted = |style: &str, text: &str| painted(style, text, colour);
    let letters: String = (0..columns).map(|c| format!("{:pitch$}", column_name(c))).collect();
    let letters = format!("{:gutter$}{}\n", "", painted(LABEL, letters.trim_end()));

    let mut text = if centred { String::new() } else { letters.clone() };
    for row in 0..rows {
        text += &painted(LABEL, &format!("{:>1$}", row + 1, gutter - 1));
        let mut used = 0;
        for &hole in board.holes().iter().filter(|hole| hole.row() == row) {
            let x = across(hole.column(), row) + 1;
            let (style, symbol) = symbol(board, hole, position, jump, colour);
            text += &" ".repeat(x - used);
            text += &painted(style, symbol);
            used = x + 1;
        }
        if let Some(jump) = jump.filter(|jump| jump.from().row() == row) {
            text += &" ".repeat(width.unwrap_or(0) + 5 - used);
            text += &painted(MOVING, &jump.to_string());
        }
        text.push('\n');
    }
    if centred { text + &letters } else { text }
}

/// The board with each hole's name or number before it.
fn named_text(board: &Board, position: Position, jump: Option<Jump>, colour: bool) -> String {
    let digits = board.holes().len().to_string().len();
    let places = match board.lattice() {
        Lattice::Lines => text_places(board, 2),
        // A column holds a number, a space, the hole and a gap.
        _ => {
            grid_places(board, (digits + 4).next_multiple_of(2), |hole| format!("{hole:>digits$}"))
        }
    };
    let cell = |hole, label: &str| {
        let (style, symbol) = symbol(board, hole, position, jump, colour);
        format!("{} {}", painted(LABEL, label, colour), painted(style, symbol, colour))
    };
    let mut text = String::new();
    for (line, holes) in laid_out(board, places, 2, cell) {
        text += &line;
        if let Some(jump) = jump.filter(|jump| holes.contains(&jump.from())) {
            text += &format!("    {}", painted(MOVING, &jump.to_string(), colour));
        }
        text.push('\n');
    }
    text
}

fn painted(style: &str, text: &str, colour: bool) -> String {
    if colour { format!("{style}{text}{PLAIN}") } else { text.to_owned() }
}

/// The letters of a column, from 0.
pub(super) fn column_name(column: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let first = (column / 26).checked_sub(1).map(letter);
    first.into_iter().chain([letter(column % 26)]).collect()
}

fn symbol(
    board: &Board,
    hole: Hole,
    position: Position,
    jump: Option<Jump>,
    colour: bool,
) -> (&'static str, &'static str) {
    let jump = jump.filter(|jump| [jump.from(), jump.over(), jump.to()].contains(&hole));
    match (jump, position.has_peg(hole)) {
        (None, true) => (PEG, if colour { "●" } else { "x" }),
        (None, false) => (LABEL, if colour { "○" } else { "." }),
        (Some(jump), peg) if hole == jump.over() => (TAKEN, if peg { "*" } else { "o" }),
        (Some(jump), true) => (MOVING, arrow(board, jump)),
        (Some(_), false) => (MOVING, "o"),
    }
}

fn arrow(board: &Board, jump: Jump) -> &'static str {
    let ([x, y], [u, v]) = (board.point(jump.from()), board.point(jump.to()));
    let way = |along: f32, other: f32| match along.abs() < 0.4 * other.abs() {
        true => 1,
        false => 2 * usize::from(along > 0.0),
    };
    [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]][way(v - y, u - x)][way(u - x, v - y)]
}
