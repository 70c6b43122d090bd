//! The search against a plain one, on every path that large boards and other processors take.

mod checkpoint;
mod cluster;
mod forecast;
mod lines;
mod matrices;
mod resuming;
mod sparse;
mod winning;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::search::Overrides;
use super::*;
use crate::base::kernel::Kernel;
use crate::base::{ErrorKind, Limit, Limits, Size};
use crate::engine::search::{Forms, Width};
use crate::peg::{Board, Classes, Direction, Goal, Lattice, Position, Puzzle};
use crate::store::testing::{Failures, contents as files};
use crate::store::{Cache, FileKind, Table};

/// By depth, each position with the number of steps into it, found one position at a time.
fn plain_layers(puzzle: &Puzzle, direction: Direction) -> Vec<BTreeMap<Position, u64>> {
    crate::plain::peg::layers(puzzle, direction == Direction::Backward, |all| all).collect()
}

fn stored(table: &Table, kind: FileKind, depth: usize) -> Vec<Position> {
    let all = Mutex::new(Vec::new());
    if table.info.depths[depth].file(kind).is_some() {
        let add = |tile: &crate::store::StoredTile, _| {
            crate::base::lock(&all).extend(table.engine()?.unfolded(&tile.tile())?);
            Ok(())
        };
        table.each_tile(kind, depth, add).unwrap();
    }
    let mut all = all.into_inner().unwrap();
    all.sort_unstable();
    all
}

const TILES: Forms = Forms::ByPegs(0);
const NUMBERS: Forms = Forms::ByPegs(u128::MAX);
/// Two steps on numbers, then two on tiles.
const IN_TURN: Forms = Forms::ByPegs(u128::MAX / 5);

/// Every kernel: on tiles that are whole, packed, and in scratch files; on numbers; on both; and in parts.
fn every_way() -> impl Iterator<Item = Overrides> {
    let ways = [
        (None, TILES),
        (Some(64 << 10), TILES),
        (Some(0), TILES),
        (None, NUMBERS),
        (Some(0), IN_TURN),
        (Some(64 << 10), Forms::OnDisk),
    ];
    Kernel::available().into_iter().flat_map(move |kernel| {
        ways.map(|(layer_memory, forms)| Overrides {
            kernel: Some(kernel),
            layer_memory,
            forms: Some(forms),
            ..Overrides::default()
        })
    })
}

fn agrees_with_the_plain_search(puzzle: &Puzzle, direction: Direction) {
    let (plain, home) = (plain_layers(puzzle, direction), tempfile::tempdir().unwrap());
    let mut ways = BTreeMap::new();
    for &position in plain.iter().rev().flat_map(BTreeMap::keys) {
        let onward = puzzle.board().successors(position).filter_map(|(_, next)| ways.get(&next));
        let count = onward.sum::<u128>() + u128::from(puzzle.goal().is_met_by(position));
        ways.extend((count > 0).then_some((position, count)));
    }
    for (overrides, transitions) in
        every_way().zip([true, false, true, false, false].into_iter().cycle())
    {
        let explore = Explore::new(puzzle.clone()).cache(Cache::at(home.path()));
        let explore = Explore { overrides, direction, transitions, ..explore };
        let counted = explore.clone().count_only().run(Limits::default()).unwrap();
        assert!(
            counted.layers.iter().map(|l| l.positions).eq(plain.iter().map(|l| l.len() as u64))
        );
        let table = explore.in_memory().build(&Limits::default()).unwrap();
        assert_eq!(table.info.depths.len(), plain.len());
        for (depth, layer) in plain.iter().enumerate() {
            let case = format!("{puzzle}, depth {depth}, {overrides:?}");
            assert!(stored(&table, FileKind::Layer, depth).iter().eq(layer.keys()), "{case}");
            if direction == Direction::Backward {
                continue;
            }
            assert_eq!(table.info.depths[depth].transitions, Some(layer.values().sum()), "{case}");
            let winning = layer.keys().filter(|position| ways.contains_key(position));
            assert!(stored(&table, FileKind::Winning, depth).iter().eq(winning), "{case}");
            let view = table.view();
            for (&position, &incoming) in layer.iter().step_by(1 + layer.len() / 200) {
                assert_eq!(view.incoming(position).unwrap().len() as u64, incoming, "{case}");
                let count = ways.get(&position).copied().unwrap_or(0);
                assert_eq!(view.paths(position).unwrap(), count.into(), "{case}");
            }
        }
    }
}

#[test]
fn every_kernel_agrees_with_the_plain_search_on_named_boards() {
    let english = Puzzle::default();
    for (_, start) in english.board().patterns().into_iter().take(5) {
        agrees_with_the_plain_search(&english.with_start(start), Direction::Forward);
    }
    for direction in Direction::BOTH {
        agrees_with_the_plain_search(&Puzzle::named("triangle15").unwrap(), direction);
    }
    agrees_with_the_plain_search(&Puzzle::named("triangle21").unwrap(), Direction::Forward);
}

#[test]
fn every_kernel_agrees_on_symmetric_starts_of_large_boards() {
    for (lattice, grid) in [
        (
            Lattice::Square,
            "......../......../..xxxx../..x..x../..x..x../..xxxx../......../........",
        ),
        (Lattice::Square, "......./..x.x../.xx.xx./......./.xx.xx./..x.x../......."),
        (Lattice::Square, "...x.../...x.../...x.../xxx.xxx/...x.../...x.../...x..."),
        (Lattice::Square, "....../..x.../..xxx./.xxx../...x../......"),
        (Lattice::Triangular, "..../..x../.xxxx./..x.x../_.xxxx./__..x../___...."),
        (Lattice::Square, &".xx".repeat(8)),
    ] {
        let (board, start) = Board::from_grid("test", lattice, grid).unwrap();
        agrees_with_the_plain_search(&Puzzle::new(board, start).unwrap(), Direction::Forward);
    }
}

/// Boards of any outline, mirrored as often as not, with starts and goals that may share that.
fn puzzles(span: usize, most_holes: usize, most_pegs: u32) -> impl Strategy<Value = Puzzle> {
    let cells =
        prop::collection::vec((0..span, 0..span, prop::bool::weighted(0.8)), 1..=3 * most_holes);
    (cells, any::<bool>(), 0..4, any::<Option<usize>>()).prop_filter_map(
        "no pegs",
        move |(cells, triangular, mirrors, goal)| {
            let mut grid = BTreeMap::new();
            for (column, row, peg) in cells {
                let mut images = vec![(column, row)];
                images.extend((mirrors & 1 != 0).then_some((row, column)));
                if mirrors & 2 != 0 {
                    images.extend(images.clone().iter().map(|(c, r)| (span - 1 - c, span - 1 - r)));
                }
                let pegs = grid.values().filter(|&&peg| peg).count() + images.len();
                if grid.len() + images.len() <= most_holes {
                    grid.extend(images.into_iter().map(|at| (at, peg && pegs as u32 <= most_pegs)));
                }
            }
            let lattice = if triangular { Lattice::Triangular } else { Lattice::Square };
            let board = Board::new("random", lattice, grid.keys().copied()).ok()?;
            let pegs = board.holes().iter().filter(|hole| grid[&(hole.column(), hole.row())]);
            let start = pegs.copied().fold(Position(0), Position::toggled);
            let puzzle = Puzzle::new(board.clone(), start).ok()?;
            let Some(choice) = goal else { return Some(puzzle) };
            // A goal that can be reached: the end of some game, or a position on the way.
            let mut at = start;
            for turn in 0..choice % 23 {
                let next: Vec<_> = board.successors(at).collect();
                at = next.get((choice >> turn) % next.len().max(1)).map_or(at, |next| next.1);
            }
            puzzle.with_goal(Goal::Position(at)).ok()
        },
    )
}

/// Small boards with diagonal jumps, and boards of random lines with few holes or few pegs.
fn other_puzzles() -> impl Strategy<Value = Puzzle> {
    let diagonal = puzzles(5, 13, 13).prop_filter_map("triangular", |puzzle| {
        Some(puzzle.on_board(puzzle.board().on(Lattice::Diagonal)?))
    });
    let of_lines = (any::<u64>(), prop_oneof![3..14usize, 14..32usize], 1..6usize, any::<u64>())
        .prop_map(|(seed, holes, density, pegs)| {
            let board = crate::peg::testing::random_lines(seed, holes, density);
            let start = match holes {
                ..14 => board.full().toggled(board.holes()[holes - 1]),
                _ => Position(u128::from(pegs | 1) % (1 << 8)),
            };
            Puzzle::new(board, start).unwrap()
        });
    prop_oneof![diagonal, of_lines]
}

/// The same cases at each run: one for every `share` of the usual number.
fn seeded(share: u32) -> Config {
    let (usual, rng_seed) = (Config::default(), RngSeed::Fixed(1));
    Config { cases: usual.cases / share, rng_seed, failure_persistence: None, ..usual }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn random_small_boards_agree_with_the_plain_search(puzzle in puzzles(5, 17, 17)) {
        for direction in Direction::BOTH {
            agrees_with_the_plain_search(&puzzle, direction);
        }
    }

    #[test]
    fn diagonal_boards_and_boards_of_lines_agree_with_the_plain_search(puzzle in other_puzzles()) {
        agrees_with_the_plain_search(&puzzle, Direction::Forward);
        // Backwards, a search goes on until the board is full.
        if puzzle.board().holes().len() < 14 {
            agrees_with_the_plain_search(&puzzle, Direction::Backward);
        }
    }

    #[test]
    fn few_pegs_on_random_large_boards_agree_with_the_plain_search(puzzle in puzzles(7, 44, 12)) {
        agrees_with_the_plain_search(&puzzle, Direction::Forward);
    }
}

#[test]
fn every_kernel_and_budget_writes_the_same_bytes() {
    let written = |overrides| {
        let folder = tempfile::tempdir().unwrap();
        let explore = Explore::new(Puzzle::named("triangle21").unwrap()).store(folder.path());
        Explore { overrides, ..explore }.run(Limits::default()).unwrap();
        files(folder.path())
    };
    let expected = written(Overrides::default());
    every_way().for_each(|overrides| assert!(written(overrides) == expected, "{overrides:?}"));
}

impl Explore {
    /// This search, on a disk that has those failures.
    pub(super) fn failing(&self, failures: &Failures) -> Self {
        Self { failures: Some(failures.clone()), ..self.clone() }
    }
}

/// Stops the work at the poll with that number, and keeps the notes.
#[derive(Default)]
struct StopAt(usize, AtomicUsize, Mutex<Vec<String>>);

impl crate::base::Reporter for StopAt {
    fn should_stop(&self) -> bool {
        self.1.fetch_add(1, Relaxed) >= self.0
    }

    fn note(&self, message: &str) {
        crate::base::lock(&self.2).push(message.to_owned());
    }
}

#[test]
fn counts_pass_64_bits() {
    // Each of 21 rows has one jump of its own, so any of the 21! orders wins.
    let (board, start) = Board::from_grid("", Lattice::Square, &"xx.//".repeat(21)).unwrap();
    let goal = Goal::Position(Position(board.full().0 ^ start.0));
    let puzzle = Puzzle::new(board, start).unwrap().with_goal(goal).unwrap();
    let summary =
        Explore::new(puzzle).in_memory().transitions(false).run(Limits::default()).unwrap();
    assert_eq!(summary.positions, 1 << 21);
    assert_eq!(summary.solutions, Some((1..=21).product::<u128>().into()));
}
