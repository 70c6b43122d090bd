use tempfile::TempDir;

use std::time::Duration;

use super::lazy::Storing;
use super::*;
use crate::base::{ErrorKind, Limits};
use crate::explore::Explore;
use crate::peg::Puzzle;
use crate::peg::{Board, Lattice, testing};
use crate::solver::inquiry::USUAL_TIME;
use crate::store::Cache;

fn catalog(puzzle: Puzzle, stores: bool) -> (Catalog, Cache, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    (
        Catalog::new(
            puzzle,
            &Places { cache: cache.clone(), given: None, memory: None, stores, pins: true },
        ),
        cache,
        folder,
    )
}

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

/// The least puzzle whose tables are worth storing, give or take.
fn moderate() -> Puzzle {
    let board = testing::rectangle(Lattice::Square, 7, 4);
    Puzzle::new(board.clone(), board.full().toggled(board.holes()[1])).unwrap()
}

#[test]
fn only_a_table_that_others_will_want_is_stored() {
    for (puzzle, stores, stored) in
        [(named("triangle15"), true, 0), (moderate(), true, 1), (moderate(), false, 0)]
    {
        let later = puzzle.board().successors(puzzle.start()).next().unwrap().1;
        let (catalog, cache, _folder) = catalog(puzzle, stores);
        assert!(catalog.forward.get(USUAL_TIME, &Limits::default()).unwrap().is_some());
        assert!(catalog.from(later).get(USUAL_TIME, &Limits::default()).unwrap().is_some());
        assert!(catalog.latest_with(later).unwrap().is_some());
        assert_eq!(cache.list().unwrap().len(), stored);
    }
}

#[test]
fn a_large_table_is_stored_only_for_many_questions() {
    let search = Explore::new(named("european")).transitions(false);
    let stored = |storing, questions| {
        let entry = LazyTable::new(search.clone(), storing);
        (0..questions).for_each(|_| _ = entry.if_earned(true, Limits::default).unwrap());
        entry.is_worth_storing(&search.rough_forecast().unwrap())
    };
    let kinds = [Storing::Never, Storing::IfInDemand, Storing::IfModerate];
    assert_eq!(kinds.map(|storing| stored(storing, 1)), [false; 3]);
    assert_eq!(kinds.map(|storing| stored(storing, 20_000)), [false, true, true]);
}

#[test]
fn a_table_is_built_once_searches_have_done_half_of_its_work() {
    let (catalog, cache, _folder) = catalog(moderate(), true);
    let entry = &catalog.backward;
    let half = (entry.price().unwrap() / 2.0).max(0.04);
    entry.charge(0.9 * half);
    assert!(entry.if_earned(true, Limits::default).unwrap().is_none());
    entry.charge(0.2 * half);
    assert!(entry.if_earned(true, Limits::default).unwrap().is_some());
    assert!(cache.list().unwrap().is_empty());
    (0..20_000).for_each(|_| _ = entry.if_earned(true, Limits::default).unwrap());
    assert_eq!(cache.list().unwrap().len(), 1);
}

#[test]
fn a_table_that_takes_too_long_is_not_begun() {
    let (catalog, cache, _folder) = catalog(named("wiegleb"), true);
    let error = catalog
        .described(|search| search, Duration::from_secs(4), &Limits::default())
        .err()
        .unwrap();
    assert!(
        error.kind() == ErrorKind::Undecided(crate::base::Limit::Time)
            && cache.list().unwrap().is_empty()
    );
}

#[test]
fn a_table_is_found_under_any_name_of_its_board() {
    let called = |name| {
        let board =
            Board::new(name, Lattice::Square, (0..12).map(|cell| (cell / 3, cell % 3))).unwrap();
        Puzzle::new(board.clone(), board.full().toggled(board.holes()[0])).unwrap()
    };
    let (catalog, cache, _folder) = catalog(called("mine.txt"), true);
    assert!(catalog.forward.find().unwrap().is_none());
    Explore::new(called("pasted")).cache(cache).run(Limits::default()).unwrap();
    assert!(
        catalog.forward.find().unwrap().is_some() && catalog.backward.find().unwrap().is_none()
    );
}
