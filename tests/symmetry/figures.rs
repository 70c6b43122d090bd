//! Boards with more than twelve symmetries, whose figures are known.

use super::{Lines, by_depth, records};

#[test]
fn problems_are_listed_once() {
    // The vertices of Petersen's graph are the pairs among five things, joined where they are disjoint.
    let pairs: Vec<_> = (0..32u32).filter(|set| set.count_ones() == 2).collect();
    let petersen = Lines::of_graph(10, |a, b| pairs[a] & pairs[b] == 0);
    for (board, solvable, of) in [
        (Lines::rings(1, 8), 3, 5),
        (Lines::complete(5), 2, 2),
        (Lines::rings(1, 12), 2, 3),
        (petersen, 3, 3),
        (Lines::complete(9), 2, 2),
    ] {
        let problems = records(&board.saved(), "lastpeg problems --board b.json");
        let found = problems.iter().filter(|problem| problem["solvable"] == true).count();
        assert_eq!((found, problems.len()), (solvable, of), "{board:?}");
    }
}

#[test]
fn no_level_of_a_torus_is_taken_for_another() {
    let line = "lastpeg levels --board b.json --pegs 8 -n 1000 --seed 1";
    assert_eq!(records(&Lines::torus(4, 4).saved(), line).len(), 145);
}

#[test]
fn distinct_positions_are_counted_under_huge_groups() {
    // On a complete graph only the number of pegs matters, and whether the start's empty hole has one.
    let summary = Lines::complete(9).saved().json("lastpeg explore --board b.json --distinct");
    assert_eq!(by_depth(&summary, "distinct"), [1, 1, 2, 2, 2, 2, 2, 2]);

    // Each ring of four has one empty hole, then two pegs in one of two ways, which are mirror images, and then
    // one peg, in the hole that was empty or in the one opposite. So the positions of a depth differ by how
    // many rings have made two jumps, and how many of those ended in the first way.
    let rings = Lines::rings(32, 4);
    let start = u128::MAX / 15 * 14;
    let line = format!("lastpeg explore --board b.json --start {start} --count-only --max-depth 3");
    assert_eq!(
        by_depth(&rings.saved().json(&format!("{line} --distinct")), "distinct"),
        [1, 1, 3, 3]
    );
}
