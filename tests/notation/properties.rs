//! Seeded properties on random boards and random text.

use lastpeg::ErrorKind;
use lastpeg::peg::{Board, Lattice, Position, Setup};
use lastpeg::render::board_text;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{GAME, SYMBOLS, board_file, named, pasted_forms, printed, respelt};

fn lattices() -> impl Strategy<Value = Lattice> {
    select(vec![Lattice::Square, Lattice::Triangular])
}

/// Boards that touch the first row and column, from a single hole to sparse and wide ones.
fn positions() -> impl Strategy<Value = (Board, Position)> {
    let sides = || prop_oneof![4 => 1..4usize, 4 => 4..10usize, 1 => 10..40usize];
    let cells = (sides(), sides(), 1..=64usize).prop_flat_map(|(w, h, n)| vec((0..w, 0..h), 1..=n));
    let pegs = prop_oneof![8 => any::<u64>(), 1 => Just(0), 1 => Just(u64::MAX)];
    (cells, lattices(), pegs).prop_map(|(cells, lattice, pegs)| {
        let left = cells.iter().map(|cell| cell.0).min().unwrap();
        let top = cells.iter().map(|cell| cell.1).min().unwrap();
        let cells = cells.iter().map(|&(column, row)| (column - left, row - top));
        let board = Board::new("random", lattice, cells).unwrap();
        let position = board.position((pegs & board.full().number()).into()).unwrap();
        (board, position)
    })
}

fn texts() -> impl Strategy<Value = String> {
    const STRAY: &str = "[xXoO._012379a-d*#%PHe+:=,;/|\"' \t\n\r(){}\\[\\]·●−-]";
    let stray = || proptest::string::string_regex(&format!("{STRAY}{{0,3}}")).unwrap();
    let edits = vec((any::<Index>(), 0..4usize, stray()), 1..4);
    let edited = (select(pasted_forms()), edits).prop_map(|(text, edits)| {
        let mut chars: Vec<_> = text.chars().collect();
        for (at, cut, new) in edits {
            let at = at.index(chars.len());
            chars.splice(at..chars.len().min(at + cut), new.chars());
        }
        chars.into_iter().collect()
    });
    prop_oneof![any::<String>(), vec(stray(), 0..12).prop_map(|parts| parts.concat()), edited]
}

proptest! {
    #![proptest_config(crate::common::seeded(8.0))]

    #[test]
    fn what_is_written_reads_back((board, position) in positions()) {
        let mut written = board.notations(position);
        written.push(("terminal", board_text(&board, position, None, false)));
        for (name, text) in written {
            let reading = board.read_position(&text, None).map_err(|error| error.to_string());
            let found = reading.map(|reading| (reading.value, printed(&reading.notes)));
            prop_assert_eq!(found, Ok((position, None)), "{}:\n{}", name, text);
        }
        for &hole in board.holes() {
            prop_assert_eq!(board.hole(&hole.to_string()).unwrap(), hole);
        }
        for &jump in board.jumps() {
            prop_assert_eq!(board.jump(&jump.to_string()).unwrap(), jump);
        }
    }

    #[test]
    fn every_notation_reads_on_every_board(
        (board, position) in positions(),
        symbols in select(&SYMBOLS[..]),
        separator in select(&["", " ", ",", ";", "\t"][..]),
        joint in select(&["\n", "\r\n", "/"][..]),
    ) {
        let text = respelt(&board.grid(position), symbols, separator, joint);
        // One run of digits is a number.
        let value = text.trim_matches([',', ';', ' ', '\t', '\r', '\n']);
        if value.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(());
        }
        let reading = board.read_position(&text, None).map_err(|error| error.to_string());
        // A grid of `o` alone is a guess, and says so.
        let guess = reading.as_ref().is_ok_and(|reading| printed(&reading.notes).is_some());
        if !guess || position != Position::default() {
            prop_assert_eq!(reading.map(|reading| reading.value), Ok(position), "\n{}", text);
        }
    }

    #[test]
    fn a_board_file_reads_back_or_says_what_it_guessed((board, position) in positions()) {
        let grid = board.grid(position);
        for text in [grid.clone(), grid.replace('/', "\n"), respelt(&grid, ["1", "0", "_"], ",", "\n")] {
            let mut setup = Setup::default();
            setup.start = Some("1".to_owned());
            let (outline, note) = board_file(&text, board.lattice(), setup).unwrap();
            let centred = board.lattice() == Lattice::Triangular && note.is_some();
            prop_assert!(centred || *outline.board() == board, "\n{}", text);
            // A start needs a peg, and one with no empty hole is taken to have some among its `_`.
if position.pegs() > 0 && position != board.full() { let (read, note) = board_file(&text, board.lattice(), Setup::default()).unwrap();
                let is_same = (read.board(), read.start()) == (&board, position);
                prop_assert!(is_same || centred && note.is_some(), "\n{}", text);
            }
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_general_one(edits in vec((0..GAME.len(), "[x._/]?"), 0..3)) {
        let mut text = GAME.to_owned();
        for (at, new) in edits {
            text.replace_range(at.min(text.len() - 1)..=at.min(text.len() - 1), &new);
        }
        let board = named("english");
        let read = |text: &str| board.read_position(text, None).ok().map(|reading| reading.value);
        // The fast path does not know this peg.
        let general = read(&text.replace('x', "●"));
        for [peg, empty] in [["x", "."], ["P", "O"], ["*", "o"], ["*", "-"]] {
            prop_assert_eq!(read(&text.replace('x', peg).replace('.', empty)), general);
        }
    }

    #[test]
    fn any_text_gives_a_value_or_a_one_line_error(
        text in texts(),
        lattice in lattices(),
        peg in select(&[None, None, Some('o'), Some('1'), Some('a')][..]),
    ) {
        let board = named(if lattice == Lattice::Square { "english" } else { "triangle10" });
        let mut setup = Setup::default();
        setup.peg = peg;
        let errors = [
            board.read_position(&text, peg).err(),
            board_file(&text, lattice, setup).err(),
            board.hole(&text).err(),
            board.jump(&text).err(),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert_eq!(error.kind(), ErrorKind::Input);
            prop_assert!(!error.to_string().contains(['\n', '\r']));
        }
    }
}
