//! The searches by moves, against the plain rules.

use std::sync::Arc;

use super::*;
use crate::base::Limits;
use crate::base::kernel::Kernel;
use crate::base::random::Random;
use crate::engine::bitset::Pool;
use crate::peg::testing::{self, replayed, small_puzzle, symmetric_puzzles};
use crate::peg::{Goal, Lattice, Move, Obstacles, Position, Puzzle};
use crate::plain::peg::Plain;
use crate::solver::beam::{Searcher, WinningSet};

/// Puzzles from their starts and from later positions, each with the goals of its class.
fn games(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Puzzle, Vec<Position>)> {
    let random = seeds.map(|seed| small_puzzle(seed, 4 + seed as usize % 2));
    let random =
        random.flat_map(|(puzzle, asked)| [puzzle.with_start(asked[asked.len() % 4]), puzzle]);
    random.chain(symmetric_puzzles()).filter_map(|puzzle| {
        let goals = Obstacles::new(&puzzle).goals_of(puzzle.start());
        (!goals.is_empty() && puzzle.start().pegs() > puzzle.goal().pegs())
            .then_some((puzzle, goals))
    })
}

fn pool(bytes: u64) -> Arc<Pool> {
    Pool::new(bytes, vec![std::env::temp_dir()])
}

#[test]
fn each_goal_gets_its_fewest_moves_and_their_count_on_every_kernel_and_budget() {
    let (kernels, mut compared) = (Kernel::available(), 0);
    for (index, (puzzle, goals)) in games(0..40).enumerate() {
        let (board, start, kernel) =
            (puzzle.board(), puzzle.start(), kernels[index % kernels.len()]);
        let ground =
            Ground::new(board, start, &goals, kernel, &pool([1 << 26, 1 << 14, 0][index % 7 % 3]));
        let searcher = Searcher::new(board, kernel);
        let (mut meeting, mut found) = (Meeting::new(&ground, &searcher), Vec::new());
        meeting.prune_always();
        while let Some(round) = meeting.round(&Limits::default()).unwrap() {
            found.extend(
                round
                    .reached
                    .iter()
                    .map(|&goal| (goal, round.shortest(&[goal], &Limits::default()).unwrap())),
            );
        }
        for &goal in &goals {
            let aimed = puzzle.clone().with_goal(Goal::Position(goal)).unwrap();
            let plain = Plain::new(&aimed).moves(start);
            let ours = found.iter().find(|found| found.0 == goal).map(|found| &found.1);
            assert_eq!(
                ours.map(|ours| (
                    ours.moves.len() as u32,
                    ours.count,
                    replayed(start, &ours.moves)
                )),
                plain.map(|plain| (plain.fewest_moves, plain.shortest_solutions.into(), goal)),
                "{aimed:?}"
            );
            compared += usize::from(plain.is_some());
        }
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn a_meeting_and_a_winning_set_give_the_same_line() {
    let mut compared = 0;
    for (puzzle, goals) in games(40..70) {
        let (board, start) = (puzzle.board(), puzzle.start());
        let searcher = Searcher::new(board, Kernel::Portable);
        let ground = Ground::new(board, start, &goals, Kernel::Portable, &pool(1 << 26));
        let met = Meeting::new(&ground, &searcher)
            .first_within(u32::MAX, u64::MAX, &Limits::default())
            .unwrap();
        let plain = Plain::new(&puzzle).moves(start);
        assert_eq!(
            met.as_ref().map(|met| met.count),
            plain.map(|plain| plain.shortest_solutions.into())
        );
        let Some(met) = met else { continue };
        let set =
            WinningSet::find(&searcher, start, (&goals, Position(0)), 1 << 20, Limits::default())
                .unwrap()
                .unwrap();
        let in_set = Shortest::in_set(&set, &Limits::default()).unwrap();
        assert_eq!((met.moves, met.count), (in_set.moves, in_set.count), "{puzzle:?}");
        compared += 1;
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn a_beam_wide_enough_for_all_finds_the_fewest_and_a_narrow_one_is_bounded() {
    let mut compared = 0;
    for (puzzle, goals) in games(70..82).filter(|game| game.0.start().pegs() <= 14) {
        let (board, start) = (puzzle.board(), puzzle.start());
        let fewest = Plain::new(&puzzle).moves(start).map(|plain| plain.fewest_moves);
        for width in [3, 4000] {
            let mut beam = Beam::new(board, start, &goals, width, &Limits::default()).unwrap();
            beam.search(&Limits::default()).unwrap();
            let moves = beam.best().map(|line| Move::group(&line));
            assert!(moves.iter().all(|moves| goals.contains(&replayed(start, moves))));
            assert!(fewest.is_none_or(|fewest| beam.lower_bound() <= fewest));
            if width > 3 {
                assert_eq!(moves.map(|moves| moves.len() as u32), fewest, "{puzzle:?}");
                compared += usize::from(fewest.is_some());
            }
        }
    }
    assert!(compared > 10, "{compared}");
}

#[test]
fn no_move_empties_two_regions() {
    let random = &mut Random::new(0, 0);
    for board in testing::boards() {
        let start = board.full().toggled(board.holes()[board.holes().len() / 3]);
        let regions = Regions::new(&board, start, &Goal::Any.positions(&board));
        for _ in 0..20 {
            let game = testing::random_game(&board, start, random);
            let jump = |pair: &[Position]| {
                board.successors(pair[0]).find(|step| step.1 == pair[1]).unwrap().0
            };
            let mut position = start;
            for run in Move::group(&game.windows(2).map(jump).collect::<Vec<_>>()) {
                let before = regions.full_in(position);
                position = replayed(position, &[run]);
                assert!(regions.full_in(position) + 1 >= before, "{board:?}");
            }
        }
    }
}

/// Merson showed that the central game of the 9 by 9 board takes at least 24.
#[test]
fn the_regions_of_a_square_are_merson_s() {
    let board = testing::rectangle(Lattice::Square, 9, 9);
    let centre = Position::from(board.hole("e5").unwrap());
    let start = board.complement(centre);
    assert_eq!(Regions::new(&board, start, &[centre]).bound(start, &[centre]), 24);
}
