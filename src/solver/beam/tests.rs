use std::collections::BTreeSet;

use super::pass::Pass;
use super::*;
use crate::base::kernel::Kernel;
use crate::base::{Count, Limits};
use crate::engine::layered::PIECE;
use crate::engine::pagoda::Rules;
use crate::peg::testing;
use crate::peg::{Board, Goal, Lattice, Position, Puzzle};
use crate::plain::peg::Plain;
use crate::solver::endings::{SolutionCounts, first_line};
use crate::store::lookup::Decision;

fn searcher(board: &Board) -> Searcher {
    Searcher::new(board, Kernel::selected().unwrap())
}

/// Random puzzles with one goal, each with all that its start leads to.
fn solved(seeds: u64, side: usize) -> impl Iterator<Item = (Puzzle, Position, Plain)> {
    (0..seeds).filter_map(move |seed| {
        let puzzle = testing::small_puzzle(seed, side).0;
        let Goal::Position(goal) = puzzle.goal() else { return None };
        let mut plain = Plain::new(&puzzle);
        (plain.wins(puzzle.start()) && goal != puzzle.start()).then_some((puzzle, goal, plain))
    })
}

#[test]
fn a_layer_has_each_successor_once_on_every_kernel() {
    let board = testing::rectangle(Lattice::Square, 9, 9);
    for (kernel, len) in Kernel::available().into_iter().flat_map(|k| [(k, 5), (k, 2 * PIECE)]) {
        let rules = Rules::new(&board, kernel);
        // The successors of a few positions have many successors in common.
        let seeds = testing::positions(&board, PIECE / 2);
        let forty = |at: &Position| board.pegs(*at).take(40).fold(Position(0), Position::toggled);
        let seeds: Vec<_> = seeds.iter().map(forty).filter(|at| at.pegs() == 40).collect();
        let layer = seeds.iter().flat_map(|&at| board.successors(at)).map(|(_, next)| next);
        let layer: Vec<_> = layer.take(len).collect();
        assert_eq!(layer.len() > PIECE, len > PIECE);
        let plain = layer.iter().flat_map(|&at| board.successors(at)).map(|(_, next)| next.0);
        let (from, limits) = (layer.iter().map(|&at| rules.word(at)).collect(), Limits::default());
        let pass = Pass {
            goal: None,
            rules: &rules,
            from,
            last_pegs: 38,
            width: usize::MAX,
            beam: 1,
            score: None,
            limits,
        };
        let mut found = Vec::new();
        pass.run(None).unwrap().layers[1].each(&mut |word| found.push(rules.position(word).0));
        found.sort_unstable();
        assert!(found.into_iter().eq(plain.collect::<BTreeSet<_>>()), "{kernel:?}");
    }
}

#[test]
fn potentials_drop_most_lost_positions_and_no_other() {
    let (mut lost, mut dropped) = (0, 0);
    for (puzzle, goal, plain) in solved(24, 5) {
        let (searcher, seen) = (searcher(puzzle.board()), plain.seen());
        let rules = &searcher.rules;
        let mut learner = searcher.learner(rules.word(goal).into());
        let longer = seen.iter().filter(|(at, _)| at.pegs() > goal.pegs());
        let sample = longer.step_by(seen.len().div_ceil(100)).map(|&(at, _)| rules.word(at));
        assert!(learner.is_due(30_000));
        learner.study(&sample.collect::<Vec<_>>(), &Limits::default()).unwrap();
        for (position, ways) in seen {
            let passes = learner.potentials.passes(rules.word(position));
            assert!(passes || ways == 0, "{puzzle}: {position}");
            lost += usize::from(ways == 0);
            dropped += usize::from(!passes);
        }
    }
    assert!(lost > 10_000 && 2 * dropped > lost, "{dropped} of {lost}");
}

#[test]
fn a_potential_that_a_jump_raises_is_not_trusted() {
    let searcher = searcher(Puzzle::default().board());
    let (rules, sharpener) = (&searcher.rules, searcher.sharpener());
    let mut potential = sharpener.sharpened(rules, &[1; 33], 1.into(), None).unwrap();
    assert!(sharpener.holds(rules, &potential, 1.into()));
    assert!(!sharpener.holds(rules, &potential, 0.into()));
    potential.0[1][5] += 1000;
    assert!(!sharpener.holds(rules, &potential, 1.into()));
}

#[test]
fn weights_are_found_only_for_lost_positions() {
    let mut proved = 0;
    for (puzzle, goal, plain) in solved(40, 4) {
        let (searcher, seen) = (searcher(puzzle.board()), plain.seen());
        for &(position, ways) in seen.iter().step_by(seen.len().div_ceil(12)) {
            let is_proved = searcher.weights(position, &[goal], Position(0)).is_some();
            assert!(!is_proved || ways == 0, "{puzzle}: {position}");
            proved += usize::from(is_proved);
        }
    }
    assert!(proved > 50, "{proved}");
}

#[test]
fn a_winning_set_and_a_depth_first_search_have_the_plain_counts() {
    for (puzzle, goal, plain) in solved(16, 5) {
        let (searcher, seen) = (searcher(puzzle.board()), plain.seen());
        let winning: Vec<_> = seen.iter().filter(|(_, ways)| *ways > 0).collect();
        let set = WinningSet::find(
            &searcher,
            puzzle.start(),
            (&[goal], Position(0)),
            1 << 20,
            Limits::default(),
        );
        let set = set.unwrap().unwrap();
        assert_eq!((set.positions.len(), set.goals()), (winning.len(), &[goal][..]), "{puzzle}");
        assert!(seen.iter().all(|&(at, ways)| set.ways(at) == Count::from(ways)), "{puzzle}");

        let counts = SolutionCounts::new(puzzle.board(), puzzle.goal(), None);
        for &(position, ways) in seen.iter().filter(|(at, _)| at.pegs() <= 10).step_by(7) {
            assert_eq!(counts.ways(&[position]).0, Some(vec![ways]), "{puzzle}: {position}");
        }
    }
}

#[test]
fn what_a_width_or_a_budget_cuts_short_is_left_open() {
    let puzzle = Puzzle::default();
    let (board, start) = (puzzle.board(), puzzle.start());
    let (searcher, goals) = (searcher(board), puzzle.goal().positions(board));
    assert!(
        WinningSet::find(&searcher, start, (&goals, Position(0)), 64, Limits::default())
            .unwrap()
            .is_none()
    );
    assert_eq!(SolutionCounts::new(board, puzzle.goal(), None).ways(&[start]).0, None);
    assert_eq!(first_line(board, start, 1, |_| false).is_found, None);
    assert!(!searcher.longest(start, 1, 4, 0, Limits::default()).unwrap().1);
    let mut prover = Prover::new(&searcher, start, &goals, Limits::default());
    assert_ne!(prover.beam(1, false).unwrap(), Some(Decision::Lost));
    assert_ne!(prover.pruned_beam(1, false).unwrap(), Some(Decision::Lost));
    assert_eq!(prover.pagoda().unwrap(), None);
}

#[test]
fn a_pruned_beam_from_either_end_agrees_with_the_plain_search() {
    let mut settled = [0; 2];
    for (puzzle, asked) in (0..24).map(|seed| testing::small_puzzle(seed, 5)) {
        let (board, mut plain) = (puzzle.board(), Plain::new(&puzzle));
        let (searcher, goals) = (searcher(board), puzzle.goal().positions(board));
        let is_open = |at: &&Position| at.pegs() > goals[0].pegs() && **at != board.full();
        for (&from, other_end) in
            asked.iter().filter(is_open).zip([true, false].into_iter().cycle())
        {
            let mut prover = Prover::new(&searcher, from, &goals, Limits::default());
            let Some(decision) = prover.pruned_beam(4096, other_end).unwrap() else { continue };
            assert_eq!(decision != Decision::Lost, plain.wins(from), "{puzzle:?}, {from}");
            settled[usize::from(other_end)] += 1;
            if let Decision::Won(Some(line)) = decision {
                let end = line.into_iter().try_fold(from, |at, jump| at.after(jump));
                assert!(goals.contains(&end.unwrap()));
            }
        }
    }
    assert!(settled.iter().all(|&count| count > 100), "{settled:?}");
}
