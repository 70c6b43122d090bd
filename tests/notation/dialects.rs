//! Random puzzles in every dialect come back as they were, or with word of the doubt.

use lastpeg::base::{Doubt, Note};
use lastpeg::peg::{Board, Lattice, Puzzle, Setup};
use lastpeg::{ErrorKind, Result};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{SYMBOLS, respelt};

/// Peg, empty and off, in the dialects that others use with other meanings.
const DOUBTFUL: [[&str; 3]; 15] = [
    ["X", "O", " "],
    ["1", "2", "0"],
    ["2", "1", "0"],
    ["1", "2", " "],
    ["o", ".", " "],
    ["o", ".", "#"],
    ["o", "-", " "],
    ["o", "x", " "],
    ["o", "x", "#"],
    ["O", "X", "."],
    ["O", "_", " "],
    ["o", "_", "#"],
    ["x", "_", " "],
    ["x", "o", "-"],
    ["P", "H", "O"],
];

/// What stands between cells, between rows, before the grid and after it.
const DRESSES: [[&str; 4]; 12] = [
    ["", "\n", "", ""],
    ["", "/", "", ""],
    [" ", "\n", "", "\n"],
    [" ", "\r\n", "\u{feff}", "\r\n"],
    [",", "\n", "", ""],
    [";", "\r\n", "sep=;\r\n", ""],
    ["\t", "\n", "", ""],
    ["", "\n", "Puzzle of the day\n", ""],
    [" ", "\n", "# saved\n\n", "\n\nCan it be won?"],
    [" ", "\n", "SIZE\n", ""],
    [" | ", " |\n| ", "| ", " |"],
    ["', '", "'],\n ['", "[['", "']]"],
];

/// Puzzles with a peg and an empty hole, and a hole in every row. Half are on named boards.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let named = Puzzle::names().take(10).map(|name| Puzzle::named(name).unwrap().board().clone());
    let lattices = select(vec![Lattice::Square, Lattice::Triangular]);
    let rows = (3..8usize).prop_flat_map(|width| vec(vec(prop::bool::weighted(0.8), width), 1..8));
    let drawn = (rows, lattices).prop_map(|(mut rows, lattice)| {
        rows[0][..3].fill(true);
        rows.iter_mut().for_each(|row| row[1] = true);
        let cells = rows
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| (0..row.len()).filter(|&x| row[x]).map(move |x| (x, y)));
        Board::new("random", lattice, cells).unwrap()
    });
    let boards = prop_oneof![select(named.collect::<Vec<_>>()), drawn];
    (boards, any::<u64>(), any::<bool>(), any::<Index>()).prop_map(|(board, pegs, is_full, at)| {
        let holes = board.holes().len();
        let (empty, peg) = (1 << at.index(holes), 1 << ((at.index(holes) + 1) % holes));
        let pegs = (if is_full { u64::MAX } else { pegs } | peg) & !empty & board.full().number();
        let start = board.position(pegs.into()).unwrap();
        Puzzle::new(board, start).unwrap()
    })
}

fn written(puzzle: &Puzzle, symbols: [&str; 3], [cells, rows, before, after]: [&str; 4]) -> String {
    let grid = puzzle.board().grid(puzzle.start());
    let size = format!("{} {}", grid.split('/').count(), grid.find('/').unwrap_or(grid.len()));
    before.replace("SIZE", &size) + &respelt(&grid, symbols, cells, rows) + after
}

/// Whether `setup` gives `puzzle`'s board and start, and its notes.
fn read(setup: &Setup, puzzle: &Puzzle) -> Result<(bool, Vec<Note>)> {
    let mut notes = Vec::new();
    let found = setup.resolve(&mut notes)?;
    Ok(((found.board(), found.start()) == (puzzle.board(), puzzle.start()), notes))
}

fn check(
    puzzle: &Puzzle,
    symbols: [&str; 3],
    dress: [&str; 4],
    is_board: bool,
) -> Result<(), TestCaseError> {
    let (text, mut setup) = (written(puzzle, symbols, dress), puzzle.setup());
    // One run of digits is a number.
    let is_number = text.trim_matches([',', ';', ' ', '\t', '\r', '\n']).parse::<u64>().is_ok();
    prop_assume!(is_board || !is_number);
    setup.lattice = Some(puzzle.board().lattice().to_string());
    setup.goal = None;
    match is_board {
        true => (setup.board, setup.start) = (Some(text.clone()), None),
        false => setup.start = Some(text.clone()),
    }
    match read(&setup, puzzle) {
        Ok((is_same, notes)) => {
            let is_named = notes.iter().any(|note| note.doubt() != Doubt::Lattice);
            prop_assert!(is_same || is_named, "\n{}", text);
        }
        Err(error) => {
            prop_assert_eq!(error.kind(), ErrorKind::Input);
            // The usual dialects are never refused on the usual boards.
            let is_usual = SYMBOLS.contains(&symbols) && puzzle.board().name() != "random";
            prop_assert!(!is_usual, "{}\n{}", error, text);
        }
    }
    // With the symbols named, only the layout can be in doubt.
    setup.symbols = Some(symbols.join(","));
    let (is_same, notes) = match read(&setup, puzzle) {
        Err(error) if error.to_string().contains("if the rows were centred") => return Ok(()),
        found => found.map_err(|e| TestCaseError::fail(format!("{e}\n{text}")))?,
    };
    let is_of_layout = |note: &Note| matches!(note.doubt(), Doubt::Layout | Doubt::Line);
    prop_assert!(notes.iter().all(is_of_layout), "{:?}\n{}", notes, text);
    prop_assert!(is_same || !notes.is_empty(), "with symbols\n{}", text);
    Ok(())
}

proptest! {
    #![proptest_config(crate::common::seeded(20.0))]

    #[test]
    fn a_puzzle_comes_back_or_the_doubt_is_named(
        puzzle in puzzles(),
        symbols in select([&SYMBOLS[..], &DOUBTFUL].concat()),
        dress in select(&DRESSES[..]),
        is_board in any::<bool>(),
    ) {
        check(&puzzle, symbols, dress, is_board)?;
    }
}
