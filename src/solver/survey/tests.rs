//! Censuses and tables of problems, against the plain rules.

use std::collections::BTreeSet;

use super::*;
use crate::base::{Error, Limits};
use crate::explore::{Explore, Games};
use crate::peg::testing::{self, replayed, small_puzzle, symmetric_puzzles};
use crate::peg::{Board, Classes, Goal, Lattice, Position, Puzzle, Symmetry};
use crate::plain::peg::Plain;
use crate::store::Cache;

fn agrees_with_the_rules(puzzle: &Puzzle) -> bool {
    let (census, start) = (Census::take(puzzle, Limits::default()).unwrap(), puzzle.start());
    let games = Games::one_by_one(puzzle, &Limits::default()).unwrap();
    assert_eq!((&census.layers, census.games), (&games.layers, games.complete), "{puzzle:?}");
    assert_eq!(Some(&census.quickest_dead_end), games.quickest.as_ref());
    let end = census.quickest_dead_end.iter().fold(start, |at, &jump| at.after(jump).unwrap());
    assert_eq!(puzzle.board().successors(end).count(), 0);

    let plain = Plain::new(puzzle).moves(start);
    assert_eq!(
        (census.solutions, census.fewest_moves, census.shortest_solutions, census.longest_sweep),
        (
            Plain::new(puzzle).outcome(start).0.into(),
            plain.map(|plain| plain.fewest_moves),
            plain.map_or(0, |plain| plain.shortest_solutions).into(),
            plain.map(|plain| plain.longest_sweep)
        ),
        "{puzzle:?}"
    );
    let chance = Plain::new(puzzle).random_win(start);
    assert!((census.random_win - chance).abs() <= 1e-12 * chance, "{puzzle:?}");
    plain.is_some()
}

#[test]
fn a_census_is_that_of_a_plain_search() {
    let random = (0..50).map(|seed| small_puzzle(seed, 4)).flat_map(|(puzzle, asked)| {
        let later = asked.iter().step_by(7).filter(|at| at.pegs() > 0).take(3);
        later.map(|&start| puzzle.with_start(start)).collect::<Vec<_>>()
    });
    let won = random.chain(symmetric_puzzles()).filter(agrees_with_the_rules).count();
    assert!(won > 50, "{won}");
}

#[test]
fn a_board_too_large_for_tiles_has_a_census_of_a_few_pegs() {
    let board = testing::rectangle(Lattice::Square, 9, 9);
    let pegs = ["e3", "e4", "e5", "e6", "e7", "c5", "d5", "f5", "g5"]
        .map(|hole| board.hole(hole).unwrap());
    let plus = pegs.into_iter().fold(Position::default(), Position::toggled);
    assert!(agrees_with_the_rules(&Puzzle::new(board, plus).unwrap()));
}

#[test]
fn counts_up_to_symmetry_are_those_of_least_images() {
    for puzzle in symmetric_puzzles() {
        let (board, start, mut plain) = (puzzle.board(), puzzle.start(), Plain::new(&puzzle));
        plain.outcome(start);
        let fixed: Vec<_> = [start].into_iter().chain(puzzle.goal().position()).collect();
        let classes = |fixed: &[Position], least_ways: u128| {
            let (group, seen) = (Symmetry::group(board, fixed), plain.seen());
            let least = |at| group.iter().map(|turn| turn.position(at)).min();
            let kept = seen.iter().filter(|seen| seen.1 >= least_ways);
            Some(kept.map(|seen| least(seen.0)).collect::<BTreeSet<_>>().len() as u64)
        };
        let (all, winning) = (classes(&[start], 0), classes(&fixed, 1));
        let folder = tempfile::tempdir().unwrap();
        let search = Explore::new(puzzle.clone()).cache(Cache::at(folder.path())).distinct(true);
        for (search, expected) in [
            (search.clone().count_only(), (all, None)),
            (search.clone().winning_only(true), (winning, winning)),
            (search.clone().width(5, Default::default()), (None, None)),
            (search, (all, winning)),
        ] {
            let summary = search.run(Limits::default()).unwrap();
            assert_eq!((summary.distinct, summary.winning_distinct), expected, "{search:?}");
        }
    }
}

#[test]
fn a_table_has_each_problem_that_class_allows_once() {
    let random = (0..8).map(|seed| small_puzzle(seed, 4).0.board().clone());
    let regular = [(Lattice::Square, 4, 4), (Lattice::Square, 3, 5), (Lattice::Triangular, 3, 4)];
    let regular =
        regular.map(|(lattice, columns, rows)| testing::rectangle(lattice, columns, rows));
    let tiny = [1, 2, 3].map(|holes| testing::rectangle(Lattice::Square, holes, 1));
    let solved: usize = random.chain(regular).chain(tiny).map(|board| check_problems(&board)).sum();
    assert!(solved > 50, "{solved}");
}

fn check_problems(board: &Board) -> usize {
    let (group, classes, mut rows) = (Symmetry::group(board, &[]), Classes::new(board), Vec::new());
    let problems = Problems::new(board.clone()).shortest(true).counts(true);
    let keep = |row| {
        rows.push(row);
        Ok::<_, Error>(())
    };
    problems.run(keep).unwrap();
    for (&vacate, &finish) in
        board.holes().iter().flat_map(|a| board.holes().iter().map(move |b| (a, b)))
    {
        let start = board.full().toggled(vacate);
        let is_image = |row: &&Problem| {
            group
                .iter()
                .any(|turn| (turn.hole(vacate), turn.hole(finish)) == (row.vacate, row.finish))
        };
        let is_allowed = start.pegs() > 0 && classes.of(start) == classes.of(finish.into());
        assert_eq!(rows.iter().filter(is_image).count(), usize::from(is_allowed));
    }
    for row in &rows {
        let (start, goal) = (board.full().toggled(row.vacate), row.finish.into());
        let puzzle =
            Puzzle::new(board.clone(), start).unwrap().with_goal(Goal::Position(goal)).unwrap();
        let ways = Plain::new(&puzzle).outcome(start).0;
        assert_eq!((row.verdict.is_won(), row.solutions), (Some(ways > 0), Some(ways.into())));
        assert_eq!(
            row.moves.as_ref().map(|moves| (moves.len() as u32, replayed(start, moves))),
            Plain::new(&puzzle).moves(start).map(|plain| (plain.fewest_moves, goal))
        );
    }
    rows.iter().filter(|row| row.moves.is_some()).count()
}
