//! Labelled samples have no two positions that are images of each other.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use lastpeg::peg::{Hole, Position, Puzzle};
use lastpeg::store::Draw;
use lastpeg::{Cache, Limit, Limits, Silent, Size, Solver, Store};

fn store(puzzle: &Puzzle) -> Store {
    let folder = tempfile::tempdir().unwrap();
    Solver::read_only(puzzle.clone(), Cache::at(folder.path())).store(|search| search).unwrap()
}

/// The images of a position of a triangle, whose symmetries permute a hole's distances from the three sides.
fn images(puzzle: &Puzzle, position: Position) -> BTreeSet<Position> {
    let (board, side) = (puzzle.board(), puzzle.board().extent().1);
    let image = |[a, b]: [usize; 2]| {
        let moved = |hole: Hole| {
            let distances = [hole.column(), hole.row() - hole.column(), side - 1 - hole.row()];
            board.hole_at(distances[a], distances[a] + distances[b]).unwrap()
        };
        board.pegs(position).map(moved).fold(Position::default(), Position::toggled)
    };
    [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]].map(image).into()
}

#[test]
fn each_set_of_images_comes_once_and_a_smaller_sample_starts_a_larger() {
    let puzzle: Puzzle = "triangle21".parse().unwrap();
    let (store, all) = (store(&puzzle), Draw { depth: 11, count: u64::MAX, ..Draw::default() });
    let drawn = |draw| store.labelled(draw, &Silent).unwrap();
    let sets = |positions: &[Position]| {
        BTreeSet::from_iter(positions.iter().map(|&at| images(&puzzle, at)))
    };
    let (every, sample) = (drawn(Draw { all_images: true, ..all }).positions, drawn(all).positions);
    assert!(sets(&sample) == sets(&every) && sample.len() == sets(&every).len());
    assert!(BTreeSet::from_iter(&sample).is_subset(&BTreeSet::from_iter(&every)));
    assert_eq!(drawn(Draw { count: 300, ..all }).positions, sample[..300]);

    let balanced = drawn(Draw { balanced: true, ..all });
    let won = drawn(all).solutions.iter().filter(|count| !count.is_zero()).count();
    assert_eq!(sets(&balanced.positions).len(), 2 * won.min(sample.len() - won));
    assert!(balanced.solutions.chunks(2).all(|two| !two[0].is_zero() && two[1].is_zero()));
    assert_eq!(drawn(Draw { balanced: true, count: 7, ..all }).positions, balanced.positions[..7]);
}

#[test]
fn each_set_is_as_likely_however_many_of_its_images_the_depth_has() {
    let puzzle: Puzzle = "triangle15".parse().unwrap();
    let (store, all) = (store(&puzzle), Draw { depth: 5, count: u64::MAX, ..Draw::default() });
    let drawn = |draw| store.labelled(draw, &Silent).unwrap().positions;
    let (every, sets) = (drawn(Draw { all_images: true, ..all }), drawn(all).len());
    let (mut by_set, mut seen) = (BTreeMap::<_, u32>::new(), BTreeSet::new());
    for at in (0..1000).flat_map(|seed| drawn(Draw { seed, count: 10, ..all })) {
        *by_set.entry(images(&puzzle, at)).or_default() += 1;
        seen.insert(at);
    }
    let mean = 10_000.0 / sets as f64;
    assert!(
        by_set.values().all(|&n| (f64::from(n) - mean).abs() < 4.5 * mean.sqrt()),
        "{by_set:?}"
    );
    // No orientation is left out.
    assert!(by_set.len() == sets && seen.len() == every.len() && every.len() > sets);
}

#[test]
fn a_sample_keeps_to_its_limits() {
    let store = store(&"triangle21".parse().unwrap());
    let all = Draw { depth: 11, count: u64::MAX, ..Draw::default() };
    let rows = store.labelled(all, &Silent).unwrap().positions.len() as u64;
    let within = |bytes| Limits::default().with_memory(Size(bytes));
    for bytes in [rows, 80 * rows] {
        assert_eq!(store.labelled(all, within(bytes)).unwrap_err().limit(), Some(Limit::Memory));
    }
    assert_eq!(store.labelled(all, within(128 * rows)).unwrap().positions.len() as u64, rows);
    let late = Limits::default().with_time(Duration::ZERO);
    assert_eq!(store.labelled(all, late).unwrap_err().limit(), Some(Limit::Time));
}
