//! Partial goals and sweeps, against published figures.

use std::fs;

use lastpeg::peg::{Puzzle, Setup};

use super::{replay, strings};
use crate::common::{Home, rows};

#[test]
fn the_fewest_soldiers_reach_their_row_and_one_less_does_not() {
    let home = Home::new();
    for row in rows(include_str!("../data/soldiers.tsv")) {
        let [lattice, past, soldiers, hole, grid] = row[..] else { panic!("{row:?}") };
        assert_eq!(grid.matches('x').count().to_string(), soldiers);
        assert_eq!(grid.split('/').position(|row| row.contains('x')).unwrap().to_string(), past);
        let mut setup = Setup::default();
        (setup.board, setup.lattice) = (Some(grid.to_owned()), Some(lattice.to_owned()));
        let (puzzle, flags) = (
            setup.resolve(&mut Vec::new()).unwrap(),
            format!("--lattice {lattice} --reach {hole}"),
        );
        let found = home.json(&format!("lastpeg-query solve --board {grid} {flags}"));
        let end = replay(puzzle.board(), puzzle.start(), strings(&found["jumps"]));
        assert!(end.has_peg(puzzle.board().hole(hole).unwrap()), "{row:?}");
        if soldiers.parse::<u32>().unwrap() < 30 {
            let fewer = grid.replacen('x', ".", 1);
            let found =
                home.json(&format!("lastpeg-query solvable --board {fewer} --symbols x._ {flags}"));
            assert_eq!(found["solvable"], false, "{row:?}");
        }
    }
}

#[test]
fn no_army_reaches_the_fifth_row() {
    let grid = [["..........."; 5].join("/"), ["xxxxxxxxxxx"; 6].join("/")].join("/");
    let found = Home::new().json(&format!("lastpeg-query solvable --board {grid} --reach f1"));
    assert_eq!(found["solvable"], false);
}

#[test]
fn a_goal_s_grid_may_have_question_marks_in_any_dialect() {
    let (home, ours) = (Home::new(), "?__/.x_/?..");
    fs::write(home.path("goal.txt"), "\u{feff}# Is this it?\r\n  ?\r\n . x\r\n? . .\r\n").unwrap();
    for goal in [
        ours,
        "?/.x/?..",
        "goal.txt",
        "?/o*/?oo",
        "?/01/?00",
        "?/.o/?.. --peg o",
        "?/ba/?bb --symbols abc",
        "?/xo/?xx --peg o",
    ] {
        let found = home.json(&format!("lastpeg-query solvable --board triangle6 --goal {goal}"));
        assert_eq!(found["goal"], ours, "{goal}");
    }
    let reach = home.json("lastpeg-query count --board triangle15 --reach a1");
    assert_eq!(reach["solutions"], "2");
    assert_eq!(
        reach,
        home.json(&format!(
            "lastpeg-query count --board triangle15 --goal {}",
            reach["goal"].as_str().unwrap()
        ))
    );
    for (line, cause) in [
        ("lastpeg-query solve --board triangle10 --goal ?/??/???/????", "every position meets"),
        ("lastpeg-query solve --board triangle10 --goal ?/../...", "--goal: "),
        ("lastpeg-query solve --board triangle10 --start ?/xx/xxx/xxx.", "character '?'"),
        ("lastpeg-query solve --reach d1 --goal d4", "not both"),
        ("lastpeg-query solve --reach z9", "--reach: "),
        ("lastpeg-query sample --reach d4 --method stepwise", "fixed number of pegs"),
        ("lastpeg-query export bitset --reach d4 --out a.bits", "fixed number of pegs"),
        ("lastpeg explore --reach d4 --backward", "fixed number of pegs"),
        ("lastpeg explore --reach d4 --winning-only", "fixed number of pegs"),
        ("lastpeg census --reach d4", "fixed number of pegs"),
    ] {
        home.fails(line, 2, cause);
    }
}

/// The lengths on the triangles are from G. Bell, "Solving Triangular Peg Solitaire", and Wiegleb's from recmath.com.
#[test]
fn the_longest_sweeps_are_the_published_ones() {
    let home = Home::new();
    for (board, problems, jumps) in [
        ("english", &[("d4", "d4")][..], 7),
        ("triangle21", &[("c5", "a1"), ("c5", "a4")], 9),
        ("triangle36", &[("c5", "a1"), ("b6", "c8"), ("c5", "b6")], 18),
        ("wiegleb", &[("g4", "d4"), ("g5", "d2"), ("d6", "d3")], 16),
    ] {
        let puzzle = Puzzle::named(board).unwrap();
        for (vacate, goal) in problems {
            let found = home.json(&format!(
                "lastpeg-query sweep --board {board} --vacate {vacate} --goal {goal}"
            ));
            let (board, moves) = (puzzle.board(), strings(&found["moves"]));
            let longest = moves.iter().map(|it| it.matches('-').count()).max();
            assert!(
                longest == Some(jumps)
                    && found["longest_sweep"] == jumps
                    && found["optimal"] == true,
                "{found}"
            );
            let start = board.full().toggled(board.hole(vacate).unwrap());
            assert_eq!(replay(board, start, moves), board.hole(goal).unwrap().into());
        }
    }
}
