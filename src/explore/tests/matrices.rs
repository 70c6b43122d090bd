//! Counts on matrices, which these tests force on from the first depths of small boards.

use std::collections::BTreeSet;

use super::*;
use crate::engine::matrix::Split;
use crate::explore::sweep::Sweep;
use crate::peg::Symmetry;
use crate::peg::testing::symmetric_puzzles;

/// On matrices from `depth`, with parts of at most `holes` holes.
fn forced(explore: &Explore, depth: usize, holes: u32) -> Explore {
    let overrides = Overrides { matrices: Some((depth, holes)), ..explore.overrides };
    Explore { overrides, ..explore.clone() }
}

/// Holds each layer to the plain one, position by position: on every kernel, in memory and on disk.
fn agrees_with_the_plain_search(puzzle: &Puzzle, direction: Direction) {
    let (plain, home) = (plain_layers(puzzle, direction), tempfile::tempdir().unwrap());
    let ways =
        [(0, Split::MOST_HOLES, None), (2, 5, Some(2 << 20)), (1, 3, None), (3, 8, Some(6 << 20))];
    let mut kernels = Kernel::available().into_iter().cycle().skip(plain.len());
    for (first, holes, layer_memory) in ways {
        let overrides = Overrides { kernel: kernels.next(), layer_memory, ..Overrides::default() };
        let explore = Explore::new(puzzle.clone()).cache(Cache::at(home.path())).count_only();
        let explore = forced(&Explore { overrides, direction, ..explore }, first, holes);
        let (sweep, mut before) = (Sweep::new(&explore, None).unwrap(), None);
        let (search, tick) = (&sweep.search, &|_| Ok(()));
        for (depth, plain_layer) in plain.iter().enumerate() {
            let case = format!("{puzzle}, {direction:?}, depth {depth}, {:?}", explore.overrides);
            let layer = sweep.advance(&mut before, false, tick).unwrap().0;
            let layer = sweep.reformed(layer, depth >= first, tick).unwrap();
            assert_eq!(layer.as_matrices().is_some(), depth >= first, "{case}");
            assert!(search.find(&layer, |_| true).unwrap().iter().eq(plain_layer.keys()), "{case}");
            let least = |&at: &Position| search.group().iter().map(|turn| turn.position(at)).min();
            let distinct = plain_layer.keys().map(least).collect::<BTreeSet<_>>().len();
            let counts = [layer.positions(), search.distinct(&layer).unwrap()];
            assert_eq!(counts, [plain_layer.len() as u64, distinct as u64], "{case}");
            assert_eq!(search.can_go_on(&layer).unwrap(), depth + 1 < plain.len(), "{case}");
            before = Some(layer);
        }
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn random_small_boards_agree_with_the_plain_search(puzzle in puzzles(6, 17, 17)) {
        for direction in Direction::BOTH {
            agrees_with_the_plain_search(&puzzle, direction);
        }
    }

    #[test]
    fn diagonal_boards_and_boards_of_lines_agree_with_the_plain_search(
        puzzle in other_puzzles().prop_filter("small", |puzzle| puzzle.board().holes().len() < 17)
    ) {
        for direction in Direction::BOTH {
            agrees_with_the_plain_search(&puzzle, direction);
        }
    }
}

#[test]
fn boards_with_each_kind_of_symmetry_agree_with_the_plain_search() {
    let drawn = [
        (Lattice::Square, "___x___/___x___/__xxx__/xxx.xxx/__xxx__/___x___/___x___"),
        // Quarter turns and no mirror.
        (Lattice::Square, "___xx__/___x___/x_xxx__/xxx.xxx/__xxx_x/___x___/__xx___"),
        (Lattice::Square, "xxx__/xxx__/xx.xx/__xxx/__xxx"),
        (Lattice::Triangular, "xxx__/xxxx_/xx.xx/_xxxx/__xxx"),
        (Lattice::Diagonal, "xxxxx/xx.xx/xxxxx"),
    ];
    let drawn = drawn.map(|(lattice, grid)| {
        let (board, start) = Board::from_grid("drawn", lattice, grid).unwrap();
        Puzzle::new(board, start).unwrap()
    });
    let small = symmetric_puzzles().into_iter().filter(|puzzle| puzzle.board().holes().len() < 20);
    for puzzle in drawn.into_iter().chain(small) {
        for direction in Direction::BOTH {
            agrees_with_the_plain_search(&puzzle, direction);
        }
    }
}

fn from(name: &str, vacancy: &str) -> Puzzle {
    let puzzle = Puzzle::named(name).unwrap();
    puzzle.with_start(puzzle.board().full().toggled(puzzle.board().hole(vacancy).unwrap()))
}

/// These have groups of many chunks, and squares that are full.
#[test]
fn large_boards_agree_with_tiles_on_every_kernel() {
    let (home, mut kernels) =
        (tempfile::tempdir().unwrap(), Kernel::available().into_iter().cycle());
    let count =
        |puzzle| Explore::new(puzzle).cache(Cache::at(home.path())).count_only().distinct(true);
    let english = [(); 3].map(|()| count(from("english", "d4")));
    for explore in english.into_iter().chain([
        count(from("english", "c1")).max_depth(12),
        count(from("english", "d4")).backward().max_depth(12),
        count(from("wiegleb", "e5")).max_depth(10),
        count(from("wiegleb", "e2")).max_depth(9),
        count(from("triangle28", "a2")).max_depth(9),
    ]) {
        let overrides = Overrides { kernel: kernels.next(), ..Overrides::default() };
        let matrices = forced(&Explore { overrides, ..explore.clone() }, 4, Split::MOST_HOLES);
        let expected = explore.run(Limits::default()).unwrap();
        assert_eq!(matrices.run(Limits::default()).unwrap(), expected, "{overrides:?}");
    }
}

#[test]
fn the_split_of_a_cross_leaves_the_middle_as_its_key() {
    for (name, vacancy, parts) in [
        ("english", "d4", [12, 12]),
        ("wiegleb", "e5", [18, 18]),
        ("wiegleb", "e2", [18, 18]),
        ("wiegleb", "d1", [19, 19]),
        ("senku49", "e5", [18, 18]),
    ] {
        let puzzle = from(name, vacancy);
        let group = Symmetry::group(puzzle.board(), &[puzzle.start()]);
        let split = Split::find(puzzle.board(), &group, Split::MOST_HOLES);
        let mut sizes = split.0.map(u64::count_ones);
        sizes.sort_unstable();
        assert_eq!((sizes, split.is_sound(puzzle.board(), &group)), (parts, true), "{puzzle}");
    }
}

#[test]
fn only_large_counts_with_room_for_a_slab_turn_to_matrices() {
    let turns = |explore: Explore, megabytes: u64| {
        explore.memory(Size(megabytes << 20)).forecast().unwrap().turns_to_matrices(14)
    };
    let count = |name| Explore::new(Puzzle::named(name).unwrap()).count_only();
    assert!(turns(count("wiegleb"), 1000) && turns(count("wiegleb").backward(), 8000));
    assert!(!turns(count("wiegleb"), 64) && !turns(count("wiegleb").max_depth(12), 8000));
    assert!(!turns(count("english"), 8000) && !turns(count("european"), 8000));
}

/// A count that saves a checkpoint before each slab; the same with no memory to keep submatrices in; and the result.
fn checkpointed(home: &Path) -> ([Explore; 2], Summary) {
    let mut tiles = super::checkpoint::checkpointed(home).distinct(true).max_depth(5);
    tiles.identity.puzzle = Puzzle::default();
    let [in_memory, mut on_disk] = [(); 2].map(|()| forced(&tiles, 1, Split::MOST_HOLES));
    on_disk.overrides.layer_memory = Some(0);
    ([in_memory, on_disk], tiles.run(Limits::default()).unwrap())
}

#[test]
fn a_count_resumes_at_any_slab_under_any_budget() {
    let home = tempfile::tempdir().unwrap();
    let ((explores, expected), mut within) = (checkpointed(home.path()), 0);
    for (turn, polls) in (0..).step_by(7).enumerate() {
        let Err(error) = explores[turn % 2].run(&StopAt(polls, 0.into(), Mutex::default())) else {
            break;
        };
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        // A second stop, so that a run which has resumed is resumed too.
        _ = explores[turn / 2 % 2].run(&StopAt(polls % 23, 0.into(), Mutex::default()));
        let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
        assert_eq!(explores[turn / 4 % 2].run(&notes).unwrap(), expected);
        assert!(files(home.path()).is_empty());
        let notes = crate::base::lock(&notes.2);
        assert!(notes.iter().all(|note| !note.contains("from the start")), "{notes:?}");
        within += notes.iter().filter(|note| note.ends_with("part of the next")).count();
    }
    assert!(within >= 3, "{within}");
}

#[test]
fn a_damaged_part_costs_the_checkpoint_and_no_more() {
    let home = tempfile::tempdir().unwrap();
    let ([_, explore], expected) = checkpointed(home.path());
    explore.run(&StopAt(60, 0.into(), Mutex::default())).map(drop).unwrap_err();
    let part = super::checkpoint::parts(&explore).pop().unwrap();
    let mut bytes = std::fs::read(&part).unwrap();
    bytes[10] ^= 1;
    std::fs::write(part, bytes).unwrap();
    let notes = StopAt(usize::MAX, 0.into(), Mutex::default());
    assert_eq!(explore.run(&notes).unwrap(), expected);
    assert!(crate::base::lock(&notes.2).iter().any(|note| note.contains("part-")));
    assert!(files(home.path()).is_empty());
}

#[test]
fn a_failed_write_ends_only_a_count_that_needs_the_disk_and_that_goes_on() {
    let home = tempfile::tempdir().unwrap();
    let (([in_memory, on_disk], expected), mut ended) = (checkpointed(home.path()), 0);
    for nth in (0..120).step_by(3) {
        let failures = Failures::at(nth);
        assert_eq!(in_memory.failing(&failures).run(Limits::default()).unwrap(), expected);
        assert!(failures.happened());
        let found =
            on_disk.failing(&Failures::at(nth + 1)).run(Limits::default()).or_else(|error| {
                assert_eq!(error.kind(), ErrorKind::Io, "change {nth}: {error}");
                ended += 1;
                on_disk.run(Limits::default())
            });
        assert_eq!(found.unwrap(), expected, "change {nth}");
    }
    assert!(ended >= 5, "{ended}");
}
