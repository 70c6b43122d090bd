use std::fs;

use super::*;
use crate::base::Size;
use crate::peg::Puzzle;
use crate::store::testing::{Failures, contents};
use crate::store::{Cache, Lock};

/// The triangle of 15 holes with each of three starts, and its number of solutions.
const GAMES: [(&str, u128); 3] = [("a1", 29_760), ("a2", 14_880), ("a3", 85_258)];

const AMPLE: Size = Size(1 << 30);

struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn cache(&self, limit: Size) -> Cache {
        Cache::at(self.0.path()).with_limit(limit)
    }

    fn search(&self, game: usize, limit: Size) -> Explore {
        let board = Puzzle::named("triangle15").unwrap().board().clone();
        let start = board.full().toggled(board.hole(GAMES[game].0).unwrap());
        let puzzle = Puzzle::new(board, start).unwrap();
        Explore::new(puzzle).cache(self.cache(limit)).transitions(false)
    }

    /// Builds a game's table unasked, and checks it.
    fn ask(&self, game: usize, limit: Size) -> Table {
        right(game, self.search(game, limit).build_unasked(&Limits::default()).unwrap())
    }

    /// For each game, whether its store is kept; `None` if it has none.
    fn kept(&self) -> [Option<bool>; 3] {
        let stores = self.cache(AMPLE).list().unwrap();
        [0, 1, 2].map(|game| {
            let folder = self.search(game, AMPLE).folder().unwrap();
            let store = stores.iter().find(|store| store.folder == folder);
            assert_eq!(store.is_some(), folder.exists());
            store.map(|store| store.kept)
        })
    }

    fn disk(&self) -> u64 {
        self.cache(AMPLE).list().unwrap().iter().map(|store| store.disk.0).sum()
    }
}

/// A line to the goal reads every depth of the winning set.
fn right(game: usize, table: Table) -> Table {
    let (view, start) = (table.view(), table.puzzle().start());
    assert_eq!(view.paths(start).unwrap(), GAMES[game].1.into());
    assert_eq!(view.line(table.winning_kind(), start).unwrap().unwrap().len(), 13);
    drop(view);
    table
}

#[test]
fn the_least_recently_used_table_makes_way() {
    let home = Home::new();
    home.ask(0, AMPLE);
    home.ask(1, AMPLE);
    let limit = Size(home.disk() * 5 / 4);
    assert!(home.search(0, limit).find().unwrap().is_some());
    home.ask(2, limit);
    assert_eq!(home.kept(), [Some(false), None, Some(false)]);
    home.ask(1, limit);
    assert_eq!(home.kept(), [None, Some(false), Some(false)]);
    assert!(home.disk() <= limit.0);
}

#[test]
fn a_search_that_is_asked_for_claims_its_store_and_has_the_same_bytes() {
    let (home, fresh) = (Home::new(), Home::new());
    for (game, transitions) in [(0, false), (1, true)] {
        home.ask(game, AMPLE);
        let [claimed, made] = [&home, &fresh].map(|home| {
            let search = home.search(game, AMPLE).transitions(transitions);
            contents(&search.run(Limits::default()).unwrap().store.unwrap())
        });
        assert!(claimed == made);
    }
    home.ask(2, AMPLE);
    assert_eq!(home.cache(Size(0)).trim().unwrap().len(), 1);
    assert_eq!(home.kept(), [Some(true), Some(true), None]);
}

#[test]
fn a_question_that_extends_a_store_leaves_it_kept_or_not_as_it_was() {
    let home = Home::new();
    home.search(0, AMPLE).max_depth(3).run(Limits::default()).unwrap();
    home.search(1, AMPLE).max_depth(3).build_unasked(&Limits::default()).unwrap();
    // With too little room to finish it, the part that was asked for stays.
    assert!(home.ask(0, Size(home.disk())).files.folder().is_none());
    assert!(home.search(0, AMPLE).has_begun());
    home.ask(0, AMPLE);
    home.ask(1, AMPLE);
    assert_eq!(home.kept(), [Some(true), Some(false), None]);
}

#[test]
fn a_table_that_does_not_fit_is_not_kept_and_evicts_nothing() {
    let home = Home::new();
    home.search(0, AMPLE).run(Limits::default()).unwrap();
    let one = home.disk();
    home.search(1, AMPLE).max_depth(1).build_unasked(&Limits::default()).unwrap();
    for limit in [0, one, one * 3 / 2] {
        assert!(home.ask(2, Size(limit)).files.folder().is_none());
        assert_eq!(home.kept(), [Some(true), Some(false), None]);
    }
}

#[test]
fn a_table_that_fits_neither_the_cache_nor_the_memory_must_be_asked_for() {
    let home = Home::new();
    let search =
        Explore::new(Puzzle::default()).cache(home.cache(Size(1 << 20))).memory(Size(16 << 20));
    let error = search.build_unasked(&Limits::default()).err().unwrap();
    assert_eq!(error.limit(), Some(Limit::Time));
    assert!(error.to_string().contains("a table that was never built"), "{error}");
    assert!(contents(home.0.path()).is_empty());
}

#[test]
fn a_store_that_is_being_written_is_not_evicted() {
    let home = Home::new();
    let table = home.ask(0, AMPLE);
    home.ask(1, AMPLE);
    let _writing = Lock::wait_for(table.files.place(), &Limits::default()).unwrap();
    home.cache(Size(0)).trim().unwrap();
    assert_eq!(home.kept(), [Some(false), None, None]);
}

#[cfg(unix)]
#[test]
fn a_reader_goes_on_when_its_store_is_evicted() {
    let home = Home::new();
    let built = home.search(0, AMPLE).build_unasked(&Limits::default()).unwrap();
    let found = home.search(0, AMPLE).find().unwrap().unwrap();
    home.cache(Size(0)).trim().unwrap();
    assert_eq!(home.kept(), [None; 3]);
    right(0, built);
    right(0, found);
}

#[test]
fn a_store_half_removed_is_not_taken_for_a_damaged_one() {
    let home = Home::new();
    let search = home.search(0, AMPLE);
    let folder = search.run(Limits::default()).unwrap().store.unwrap();
    let removing = Lock::wait_for(&folder, &Limits::default()).unwrap();
    fs::remove_file(folder.join("layer-03")).unwrap();
    assert!(search.find().unwrap().is_none());
    drop(removing);
    assert_eq!(search.find().err().unwrap().kind(), ErrorKind::Damaged);
}

#[test]
fn a_table_built_unasked_that_has_lost_files_is_rebuilt() {
    let home = Home::new();
    let folder = home.ask(0, AMPLE).files.place().to_owned();
    let whole = contents(&folder);
    for name in ["winning-07", "manifest"] {
        fs::remove_file(folder.join(name)).unwrap();
        assert!(home.search(0, AMPLE).find().unwrap().is_none());
        home.ask(0, AMPLE);
        assert!(contents(&folder) == whole, "{name}");
    }
}

#[test]
fn whenever_the_disk_fills_the_answer_comes_from_memory_and_nothing_is_left() {
    let home = Home::new();
    for nth in (0..20).chain((20..).step_by(7)) {
        let failures = Failures::from(nth);
        let search = home.search(0, AMPLE).failing(&failures);
        let table = right(0, search.build_unasked(&Limits::default()).unwrap());
        assert_eq!(table.files.folder().is_none(), failures.happened(), "change {nth}");
        if !failures.happened() {
            return assert!(nth > 100, "only {nth} changes were tried");
        }
        assert_eq!(home.kept(), [None; 3], "change {nth}");
    }
}
