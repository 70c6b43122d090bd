//! Searches on an executor against local ones.

use super::*;
use crate::base::{Error, Result, lock};
use crate::peg::testing;

/// Runs each task at once, twice and side by side. It stops the driver after so many `rounds`.
struct Twice {
    workers: usize,
    each: [Mutex<Worker>; 2],
    memory: Size,
    rounds: AtomicUsize,
    ended: Mutex<Vec<(usize, String)>>,
    /// How many tasks gave a result that an earlier run had left.
    recalled: AtomicUsize,
}

impl Twice {
    fn new(workers: usize, memory: u64, rounds: usize) -> Self {
        Self {
            workers,
            each: Default::default(),
            memory: Size(memory),
            rounds: rounds.into(),
            ended: Mutex::default(),
            recalled: 0.into(),
        }
    }
}

impl Executor for Twice {
    fn workers(&self, _: &Path) -> Result<usize> {
        Ok(self.workers)
    }

    fn submit(&self, folder: &Path, tasks: usize) -> Result<()> {
        let is_stopped = self.rounds.fetch_sub(1, Relaxed) == 0;
        for number in 0..if is_stopped { tasks.div_ceil(2) } else { tasks } {
            self.recalled.fetch_add(folder.join(format!("done-{number}")).exists().into(), Relaxed);
            let limits = Limits::default().with_memory(self.memory);
            let run = |nth: usize| move || lock(&self.each[nth]).run(folder, number, limits);
            let both = std::thread::scope(|scope| {
                [0, 1].map(|nth| scope.spawn(run(nth))).map(|it| it.join().unwrap())
            });
            lock(&self.ended).push((number, both[number % 2].clone()));
        }
        if is_stopped { Err(Error::interrupted()) } else { Ok(()) }
    }

    fn results(&self) -> Result<Vec<(usize, String)>> {
        Ok(std::mem::take(&mut lock(&self.ended)))
    }
}

fn puzzles() -> impl Iterator<Item = Puzzle> {
    let random = (0..10).map(|seed| testing::small_puzzle(seed, 5).0);
    let named = ["triangle21", "hoppers"].map(|name| Puzzle::named(name).unwrap());
    random.chain(testing::symmetric_puzzles().into_iter().skip(3)).chain(named)
}

/// Stops `explore` after every few rounds, until it ends. Also tells how many results were used again.
fn resumed(
    explore: &Explore,
    scratch: Option<&Path>,
    (workers, memory): (usize, u64),
) -> (Summary, usize) {
    let mut recalled = 0;
    loop {
        let executor = Twice::new(workers, memory, 4);
        let cluster = scratch
            .into_iter()
            .fold(Cluster::new(&executor).compress(workers == 3), Cluster::scratch);
        let outcome = explore.run_on(cluster, Limits::default());
        recalled += executor.recalled.into_inner();
        match outcome {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return (outcome.unwrap(), recalled),
        }
    }
}

#[test]
fn a_count_is_the_local_one_on_tiles_and_on_matrices() {
    let (home, mut recalled) = (tempfile::tempdir().unwrap(), 0);
    let scratch = home.path().join("scratch");
    for (puzzle, nth) in puzzles().zip(0..) {
        let local = Explore::new(puzzle).cache(Cache::at(home.path())).count_only().distinct(true);
        let local =
            if nth % 4 == 3 { local.backward() } else { local.max_depth([99, 7, 99][nth % 4]) };
        let expected = local.run(Limits::default()).unwrap();
        for (matrices, workers) in
            [(None, (2, 1 << 16)), (Some((2, 5)), (3, 1 << 30)), (Some((1, 4)), (1 + nth % 3, 0))]
        {
            let explore = Explore {
                overrides: Overrides { matrices, ..Overrides::default() },
                ..local.clone()
            };
            let found = resumed(&explore, Some(&scratch), workers);
            assert_eq!(found.0, expected, "{matrices:?}");
            assert_eq!(std::fs::read_dir(&scratch).unwrap().count(), 0);
            recalled += found.1;
        }
    }
    assert!(recalled > 50, "{recalled}");
}

#[test]
fn a_winning_set_has_the_bytes_of_the_local_one() {
    let english = Puzzle::default();
    let others = [Goal::Any, Goal::Position(english.board().hole("d1").unwrap().into())];
    let others = others.map(|goal| english.clone().with_goal(goal).unwrap());
    for (puzzle, nth) in puzzles().chain([english]).chain(others).zip(0..) {
        let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let overrides = Overrides { always_prune: nth % 2 == 0, ..Overrides::default() };
        let memory = if puzzle.board().holes().len() < 30 { 1 << 16 } else { 12 << 20 };
        let explore =
            Explore { overrides, ..Explore::new(puzzle).winning_only(true).counts(nth % 5 > 0) };
        let expected = explore.clone().store(here.path()).run(Limits::default()).unwrap();
        let found = resumed(&explore.store(there.path()), None, (2 + nth % 3, memory)).0;
        assert_eq!(Summary { store: None, ..found }, Summary { store: None, ..expected.clone() });
        assert!(files(here.path()) == files(there.path()), "{}", expected.puzzle);
    }
}

#[test]
fn damage_in_the_shared_folder_is_an_error_and_the_next_run_does_without_it() {
    let (home, puzzle) = (tempfile::tempdir().unwrap(), Puzzle::named("triangle21").unwrap());
    let local = Explore::new(puzzle).cache(Cache::at(home.path())).count_only();
    let explore = Explore {
        overrides: Overrides { matrices: Some((2, 5)), ..Overrides::default() },
        ..local.clone()
    };
    let run = |rounds| {
        explore.run_on(
            Cluster::new(&Twice::new(2, 1 << 30, rounds)).scratch(home.path()),
            Limits::default(),
        )
    };
    assert_eq!(run(8).unwrap_err().kind(), ErrorKind::Interrupted);
    let mut paths = vec![home.path().to_owned()];
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.ends_with("submatrices-0") {
            let mut bytes = std::fs::read(&path).unwrap();
            bytes[0] ^= 1;
            std::fs::write(path, bytes).unwrap();
        }
    }
    assert_eq!(run(99).unwrap_err().kind(), ErrorKind::Damaged);
    assert_eq!(run(99).unwrap(), local.run(Limits::default()).unwrap());
}
