//! Boards that are named by their size, such as `6x6` and `triangle66`.

use super::class::Classes;
use super::{Board, Hole, Lattice, Position};
use crate::base::{Error, Result};

/// Whether the shape with so many holes along a side has one in that column and row.
type Has = fn(usize, usize, usize) -> bool;

const SHAPES: [(&str, Lattice, Has); 3] = [
    ("triangle", Lattice::Triangular, |side, column, row| column <= row && row < side),
    ("hexagon", Lattice::Triangular, |side, column, row| column.abs_diff(row) < side),
    ("diamond", Lattice::Square, |side, column, row| {
        column.abs_diff(side - 1) + row.abs_diff(side - 1) < side
    }),
];

/// The board and its start, if `name` has the form of a size.
pub(super) fn sized(name: &str) -> Option<Result<(Board, Position)>> {
    let name = name.to_ascii_lowercase().replace('×', "x");
    let number = |text: &str| {
        text.parse::<u32>().ok().filter(|_| !text.starts_with(['+', '0'])).map(|it| it as usize)
    };
    let rectangle =
        name.split_once('x').and_then(|(columns, rows)| number(columns).zip(number(rows)));
    let board = if let Some((columns, rows)) = rectangle {
        let cells = (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)));
        Board::check_holes(columns.saturating_mul(rows))
            .and_then(|()| Board::new(&name, Lattice::Square, cells))
    } else {
        let &(shape, lattice, has) = SHAPES.iter().find(|it| name.starts_with(it.0))?;
        let holes = number(&name[shape.len()..])?;
        let cells = |side: usize| {
            let span = 2 * side - 1;
            Vec::from_iter(
                (0..span * span)
                    .map(|at| (at / span, at % span))
                    .filter(|it| has(side, it.0, it.1)),
            )
        };
        let all =
            Vec::from_iter((1..).map(cells).take_while(|cells| cells.len() <= Board::MAX_HOLES));
        match all.iter().find(|cells| cells.len() == holes) {
            Some(cells) => Board::new(&name, lattice, cells.iter().copied()),
            None => {
                let sizes =
                    Vec::from_iter(all.iter().map(|cells| cells.len().to_string())).join(", ");
                Err(Error::input(format_args!(
                    "no {shape} that is accepted has {holes} holes; the sizes are {sizes}"
                )))
            }
        }
    };
    Some(board.map(|board| (board.clone(), board.full().toggled(vacancy(&board)))))
}

/// The hole nearest to the middle from which position class lets a game end with one peg; or else the nearest.
fn vacancy(board: &Board) -> Hole {
    let (classes, holes) = (Classes::new(board), board.holes_by_rows());
    let alone = Vec::from_iter(holes.iter().map(|&hole| classes.of(hole.into())));
    let rank = |&hole: &Hole| {
        let [x, y] = board.point(hole);
        let distances = holes
            .iter()
            .map(|&other| board.point(other))
            .map(|[u, v]| (x - u).powi(2) + (y - v).powi(2));
        (
            !alone.contains(&classes.of(board.full().toggled(hole))),
            distances.sum::<f32>().round() as u32,
        )
    };
    holes.iter().copied().min_by_key(rank).expect("a board has a hole")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;

    #[test]
    fn a_size_gives_the_named_board_of_that_shape() {
        for (size, name) in [
            ("7X7", "square7"),
            ("4x6", "4x6"),
            ("triangle55", ""),
            ("hexagon61", ""),
            ("diamond41", ""),
        ] {
            let named = Puzzle::named(if name.is_empty() { size } else { name }).unwrap();
            assert_eq!(&sized(size).unwrap().unwrap().0, named.board(), "{size}");
        }
        assert_eq!(Puzzle::named("5×3").unwrap().to_string(), "5x3, c2 vacant, goal any");
        assert!(
            ["xx", "x3", "3x", "0x3", "triangle", "english"]
                .iter()
                .all(|name| sized(name).is_none())
        );
        for (name, cause) in [
            ("12x11", "has 132 holes"),
            ("hexagon90", "37, 61, 91, 127"),
            ("999999999x999999999", "holes"),
        ] {
            assert!(Puzzle::named(name).unwrap_err().to_string().contains(cause), "{name}");
        }
    }
}
