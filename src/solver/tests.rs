use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use tempfile::TempDir;

use super::beam::WinningSet;
use super::deciding::Decider;
use super::inquiry::USUAL_TIME;
use super::method::{self, Effort};
use super::sample::Solutions;
use super::*;
use crate::base::{ErrorKind, Limits, Reporter, Result, Size};
use crate::explore::Explore;
use crate::peg::{Goal, Lattice, Puzzle, testing};
use crate::plain::peg::Plain;
use crate::store::Cache;
use crate::store::lookup::Decision;

fn solver(puzzle: &Puzzle) -> (Solver, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Solver::new(puzzle.clone(), Cache::at(folder.path())), folder)
}

type Source = fn(&mut Decider) -> Result<Option<Decision>>;

/// Every source of a verdict but a table that is built for it.
const SOURCES: [Source; 7] = [
    |decider| decider.attempt(method::Method::Cache),
    |decider| decider.attempt(method::Method::DepthFirst),
    |decider| decider.prover()?.beam(32, false),
    |decider| decider.prover()?.pagoda(),
    |decider| decider.reached_but_not_winning(),
    |decider| decider.prover()?.search(1024),
    |decider| decider.prover()?.search(1 << 20),
];

#[test]
fn each_method_agrees_with_a_plain_search() {
    // For each source, a table and what is recalled, the wins and the losses that it settled alone.
    let mut settled = [[0; 2]; SOURCES.len() + 2];
    for seed in 0..36 {
        let (puzzle, asked) = testing::small_puzzle(seed, 3 + seed as usize % 3);
        let (mut plain, (solver, folder)) = (Plain::new(&puzzle), solver(&puzzle));
        if seed % 6 == 0 {
            let search = Explore::new(puzzle.clone()).cache(Cache::at(folder.path()));
            let kinds = [search.clone(), search.clone().winning_only(true), search.backward()];
            kinds[seed as usize / 6 % 3].run(Limits::default()).unwrap();
        }
        let (inquiry, target) = (solver.inquiry(), &solver.targets.own);
        for (index, settled) in settled.iter_mut().enumerate() {
            for &position in asked.iter().step_by(if index == SOURCES.len() { 9 } else { 1 }) {
                let needs_line = position.0 % 2 == 0;
                let mut decider =
                    Decider::new(&inquiry, target, position, needs_line, Effort::FULL);
                let evident = decider.evident().unwrap();
                let decision = match SOURCES.get(index) {
                    _ if evident.is_some() => Ok(evident.clone()),
                    Some(source) => source(&mut decider),
                    None if index == SOURCES.len() => {
                        let table =
                            target.catalog.from(position).get(USUAL_TIME, &Limits::default());
                        decider.attempt(method::Method::Table(table.unwrap().unwrap()))
                    }
                    None => solver
                        .solvable(position)
                        .and_then(|_| decider.attempt(method::Method::Recall)),
                };
                let Some(decision) = decision.unwrap() else { continue };
                let wins = decision != Decision::Lost;
                assert_eq!(wins, plain.wins(position), "source {index}, seed {seed}, {position}");
                assert!(!needs_line || decision != Decision::Won(None));
                settled[usize::from(!wins)] += usize::from(evident.is_none());
            }
        }
    }
    assert!(settled.iter().all(|&[_, lost]| lost >= 10), "{settled:?}");
    // Neither a pagoda function nor a winning set's gap proves a win.
    assert_eq!(settled.iter().filter(|&&[won, _]| won < 10).count(), 2, "{settled:?}");
}

#[test]
fn every_question_agrees_with_a_plain_search() {
    let mut weighed = 0;
    for seed in 100..130 {
        let (puzzle, asked) = testing::small_puzzle(seed, 4 + seed as usize % 2);
        let (mut plain, (solver, _folder)) = (Plain::new(&puzzle), solver(&puzzle));
        plain.outcome(puzzle.start());
        let reached = plain.seen();
        for &position in asked.iter().rev().step_by(3) {
            let ((ways, fewest), context) = (plain.outcome(position), (seed, position));
            let finish = solver.solve(position).unwrap();
            let left = if ways > 0 { puzzle.goal().pegs() } else { fewest };
            assert_eq!((finish.end.pegs(), finish.optimal), (left, true), "{context:?}");
            let is_reached = reached.iter().any(|&(at, _)| at == position);
            assert_eq!(solver.reachable(position).unwrap(), Some(is_reached), "{context:?}");
            assert_eq!(
                solver.can_end_anywhere(position).unwrap(),
                Some(fewest == 1),
                "{context:?}"
            );
            let marks = solver.marks(position, drop).unwrap();
            for (mark, hint) in marks.into_iter().zip(solver.hints(position).unwrap()) {
                let ways = plain.outcome(position.after(mark.jump).unwrap()).0;
                assert_eq!((mark.solvable, hint.solutions), (Some(ways > 0), Some(ways.into())));
            }
            assert_eq!(solver.count(position).unwrap(), ways.into(), "{context:?}");
            let proof = solver.proof(position).unwrap();
            assert_eq!(proof.is_none(), ways > 0, "{context:?}");
            weighed += usize::from(matches!(proof, Some(Proof::Weights(_))));
        }
    }
    assert!(weighed > 10, "{weighed}");
}

#[test]
fn samples_are_the_same_with_a_table_and_without() {
    let mut compared = 0;
    for seed in 200..230 {
        let puzzle = testing::small_puzzle(seed, 4).0;
        let (start, solver) = (puzzle.start(), solver(&puzzle).0);
        let (searcher, goals) =
            (solver.targets.searcher().unwrap(), solver.targets.own.obstacles.goals_of(start));
        let solutions = |as_table| match as_table {
            true => Solutions::Table(
                Explore::new(puzzle.clone()).in_memory().build(&Limits::default()).unwrap().into(),
            ),
            false => {
                let set = WinningSet::find(
                    searcher,
                    start,
                    (&goals, puzzle.goal().free()),
                    1 << 20,
                    Limits::default(),
                );
                Solutions::Set(set.unwrap().unwrap().into())
            }
        };
        if !Plain::new(&puzzle).wins(start) {
            continue;
        }
        for method in [Method::Uniform, Method::Stepwise] {
            let paths = [true, false].map(|table| {
                let sampler =
                    Sampler::new(solutions(table), (start, puzzle.goal()), method, seed).unwrap();
                (0..5).map(|index| sampler.path(index).unwrap()).collect::<Vec<_>>()
            });
            assert_eq!(paths[0], paths[1], "seed {seed}, {method:?}");
        }
        compared += 1;
    }
    assert!(compared >= 15, "{compared}");
}

#[test]
fn a_line_is_the_same_whatever_was_asked_before() {
    let puzzle = Puzzle::named("european").unwrap();
    let ((fresh, _first), (used, _second)) = (solver(&puzzle), solver(&puzzle));
    let line = used.solve(puzzle.start()).unwrap().jumps;
    let later = line[..6].iter().fold(puzzle.start(), |at, &jump| at.after(jump).unwrap());
    assert!(used.solvable(later).unwrap());
    assert_eq!(used.solve(later).unwrap(), fresh.solve(later).unwrap());
}

#[test]
fn a_question_that_is_cut_short_is_undecided_and_can_be_asked_again() {
    #[derive(Default)]
    struct Switch(AtomicBool);

    impl Reporter for Switch {
        fn should_stop(&self) -> bool {
            !self.0.load(Relaxed)
        }
    }

    let puzzle = Puzzle::named("wiegleb").unwrap();
    let (start, (solver, _folder), switch) =
        (puzzle.start(), solver(&puzzle), Arc::new(Switch::default()));
    let hurried = solver.clone().with_time_limit(Duration::ZERO);
    let errors = [
        hurried.solvable(start).err(),
        hurried.solve(start).err(),
        hurried.marks(start, drop).err(),
        hurried.count(start).err(),
        hurried.shortest(start).err(),
    ];
    for error in errors.map(Option::unwrap) {
        assert_eq!(error.kind(), ErrorKind::Undecided(crate::base::Limit::Time));
        assert!(error.to_string().contains("undecided after 0 seconds"), "{error}");
    }
    let stopped = solver.with_reporter(switch.clone());
    assert_eq!(stopped.solvable(start).unwrap_err().kind(), ErrorKind::Interrupted);
    switch.0.store(true, Relaxed);
    assert!(stopped.solvable(start).unwrap());
}

#[test]
fn a_best_finish_that_is_not_proved_says_so() {
    let board = testing::rectangle(Lattice::Square, 8, 8);
    let start = board.full().toggled(board.hole("d4").unwrap());
    let puzzle = Puzzle::new(board, start).unwrap().with_goal(Goal::Any).unwrap();
    let finish = solver(&puzzle).0.with_time_limit(Duration::ZERO).solve(start).unwrap();
    assert!(!finish.solvable && !finish.optimal && finish.end.pegs() > 2);
}

#[test]
fn a_table_that_appears_later_is_found() {
    let puzzle = Puzzle::named("triangle21").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path()).with_limit(Size(0));
    let solver = Solver::new(puzzle.clone(), cache.clone()).with_time_limit(Duration::ZERO);
    assert_eq!(
        solver.solvable(puzzle.start()).unwrap_err().kind(),
        ErrorKind::Undecided(crate::base::Limit::Time)
    );
    Explore::new(puzzle.clone()).cache(cache).run(Limits::default()).unwrap();
    assert!(solver.solvable(puzzle.start()).unwrap());
}

#[test]
fn a_single_question_outlasts_the_removal_of_its_table() {
    let puzzle = Puzzle::named("triangle21").unwrap();
    let (solver, folder) = solver(&puzzle);
    let cache = Cache::at(folder.path());
    let summary = Explore::new(puzzle.clone()).cache(cache.clone()).run(Limits::default()).unwrap();
    let later = puzzle.board().successors(puzzle.start()).next().unwrap().1;
    let tries = std::cell::Cell::new(0);
    let count = solver.once(|solver| {
        tries.set(tries.get() + 1);
        assert_eq!(Some(solver.count(puzzle.start())?), summary.solutions);
        cache.list()?.iter().for_each(|store| drop(cache.remove(&store.name).unwrap()));
        solver.count(later)
    });
    assert_eq!((count.unwrap(), tries.get()), (solver.count(later).unwrap(), 2));
}
