//! Boards of lines in awkward shapes: tiny, bare, dense, highly symmetric, or at the edge of a word.

use serde_json::json;

use super::*;
use crate::base::random::Random;
use crate::peg::testing::random_lines;
use crate::store::Store;

fn of_lines(holes: usize, lines: impl Iterator<Item = [usize; 3]>) -> Board {
    let json = json!({"holes": Vec::from_iter(0..holes), "lines": Vec::from_iter(lines)});
    Board::from_lines(None, &json.to_string()).unwrap().0
}

/// Each hole is the middle of a line for each of `strides`.
fn ring(holes: usize, strides: usize) -> Board {
    let line = move |at, by| [at, (at + by) % holes, (at + 2 * by) % holes];
    of_lines(holes, (0..holes).flat_map(|at| (1..=strides).map(move |by| line(at, by))))
}

fn torus(columns: usize, rows: usize) -> Board {
    let lines = |at: usize| {
        let hole = |right, down| (at / rows + right) % columns * rows + (at + down) % rows;
        [[at, hole(1, 0), hole(2, 0)], [at, hole(0, 1), hole(0, 2)]]
    };
    of_lines(columns * rows, (0..columns * rows).flat_map(lines))
}

/// Runs each kind of search from a few pegs, and holds it to the rules.
fn every_search_is_right(board: &Board, seed: u64) {
    let (mut random, home) = (Random::new(seed, 0), tempfile::tempdir().unwrap());
    let goal = Position::from(board.holes()[0]);
    let mut start = goal;
    for _ in 0..4 {
        let before: Vec<_> = board.predecessors(start).collect();
        start =
            before.get(random.below(before.len().max(1) as u64) as usize).map_or(start, |b| b.1);
    }
    let puzzle = Puzzle::new(board.clone(), start).unwrap();
    let plain = plain_layers(&puzzle, Direction::Forward);
    let forward = plain.iter().map(BTreeMap::len).sum::<usize>() as u64;
    let limits = Limits::default();
    for puzzle in [puzzle.clone(), puzzle.with_goal(Goal::Position(goal)).unwrap()] {
        let explore = Explore::new(puzzle).cache(Cache::at(home.path()));
        let backward = explore.clone().backward().max_depth(1);
        assert_eq!(explore.clone().count_only().run(limits).unwrap().positions, forward);
        let behind = backward.clone().count_only().run(limits).unwrap().positions;
        explore.clone().width(2, Keep::Compact).count_only().run(limits).unwrap();
        if board.holes().len() > Board::MAX_TABLE_HOLES {
            continue;
        }
        let checked = |search: Explore| {
            let store = Store::of_table(search.in_memory().build(&limits).unwrap().into());
            store.verify_deep(0, limits).unwrap();
            store.summary().unwrap()
        };
        let (whole, winning) = (checked(explore.clone()), checked(explore.winning_only(true)));
        assert_eq!((whole.positions, checked(backward).positions), (forward, behind));
        assert!(whole.solutions == winning.solutions && whole.solutions != Some(0.into()));
    }
}

#[test]
fn a_board_whose_orbits_fit_no_block_has_a_layout() {
    for board in (60..=65).map(|holes| ring(holes, 1)).chain([torus(7, 9), torus(8, 8)]) {
        every_search_is_right(&board, 0);
    }
}

#[test]
fn tiny_bare_and_dense_boards_are_searched() {
    let bare = [1, 2, 3, 13, 63, 64, 65, 128].map(|holes| of_lines(holes, [].into_iter()));
    let lonely = [3, 63, 64, 128].map(|holes| of_lines(holes, [[0, 1, 2]].into_iter()));
    let apart = of_lines(63, (0..21).map(|line| [3 * line, 3 * line + 1, 3 * line + 2]));
    let dense = [ring(9, 4), ring(63, 4), ring(64, 4), ring(128, 4), apart];
    bare.iter().chain(&lonely).chain(&dense).for_each(|board| every_search_is_right(board, 1));
}

#[test]
fn random_boards_of_any_size_are_searched() {
    let sizes = [3, 4, 7, 12, 21, 33, 47, 59, 61, 62, 63, 64, 65, 100, 128].into_iter().cycle();
    for (seed, holes) in (0..60).zip(sizes) {
        every_search_is_right(&random_lines(seed, holes, 1 + seed as usize % 7), seed);
    }
}
