//! A position in any style comes back, and with one character changed it is never misread.

use std::collections::BTreeMap;

use lastpeg::peg::{Board, Position, Puzzle, Setup};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{SYMBOLS, named, styles};

const STRAY: &str = "q7,;|/\n\t[]()%:=\"";

/// By hole, whether it has a peg.
fn holes(board: &Board, position: Position) -> BTreeMap<(usize, usize), bool> {
    board.holes().iter().map(|&it| ((it.row(), it.column()), position.has_peg(it))).collect()
}

fn edited(text: &str, at: Index, kind: u8, new: char) -> String {
    let mut chars: Vec<_> = text.chars().collect();
    let at = at.index(chars.len());
    chars.splice(at..at + usize::from(kind > 0), Some(new).filter(|_| kind < 2));
    String::from_iter(chars)
}

proptest! {
    #![proptest_config(crate::common::seeded(12.0))]

    #[test]
    fn one_character_changes_no_more_than_its_own_hole(
        name in select(&["english", "european"][..]),
        pegs in any::<u64>(),
        style in any::<Index>(),
        edits in vec((any::<Index>(), 0..3u8, select(Vec::from_iter(SYMBOLS.concat().concat().chars().chain(STRAY.chars())))), 20),
    ) {
        let board = named(name);
        let position = board.position((pegs & board.full().number()).into()).unwrap();
        let text = style.get(&styles(&board.grid(position))).clone();
        let on_board = |text: &str| board.read_position(text, None).map(|it| it.value).map_err(|it| it.to_string());
        let as_board = |text: &str| {
            let mut setup = Setup::default();
            setup.board = Some(text.to_owned());
            setup.resolve(&mut Vec::new()).map(|it: Puzzle| holes(it.board(), it.start())).map_err(|it| it.to_string())
        };
        let own = holes(&board, position);
        prop_assert_eq!(on_board(&text), Ok(position), "\n{}", text);
        prop_assert_eq!(as_board(&text), Ok(own.clone()), "\n{}", text);

        for (at, kind, new) in edits {
            let text = edited(&text, at, kind, new);
            if let Ok(found) = on_board(&text) {
                prop_assert!((found.number() ^ position.number()).count_ones() <= 1, "\n{}", text);
            }
            // With no shape to go by, a cell more or less moves the rest of its row, and a line end parts or joins rows.
            if let Ok(found) = as_board(&text) {
                let count = |holes: &BTreeMap<_, bool>, peg| holes.values().filter(|it| **it == peg).count();
                for peg in [true, false] {
                    prop_assert!(count(&found, peg).abs_diff(count(&own, peg)) <= 1, "\n{}", text);
                }
            }
        }
    }
}
