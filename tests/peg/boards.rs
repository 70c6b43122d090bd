//! Other boards.

use lastpeg::peg::{Board, Puzzle};
use lastpeg::{Cache, Solver};

use super::{column, records, replay, rows, strings};
use crate::common::Home;
use crate::plain::peg::Plain;

#[test]
fn large_boards_match_their_reference_layers() {
    let home = Home::new();
    for row in rows(include_str!("../data/board-layers.tsv")) {
        let mut expected: Vec<_> = row[3].split(',').collect();
        // The benchmark of the boards checks the diamond to its end.
        let whole = row[2] == "all" && row[0] != "diamond41";
        expected.truncate(if whole { usize::MAX } else { 14 });
        let (board, hole, last) = (row[0], row[1], expected.len() - 1);
        let flags = format!("--board {board} --vacate {hole} --max-depth {last} --count-only");
        let summary = home.json(&format!("lastpeg explore {flags}"));
        assert_eq!(column(&summary, "positions"), expected, "{board} {hole}");
        assert_eq!(summary["exhaustive"], whole);
    }
}

#[test]
fn small_puzzles_match_by_finishing_hole() {
    let home = Home::new();
    for row in rows(include_str!("../data/small-puzzles.tsv")) {
        let puzzle = match row[1].split_once('=') {
            Some((name, grid)) => {
                let show = |position| home.json(&format!("lastpeg-query show {position}"));
                assert_eq!(show(name), show(grid));
                format!("--start {name}")
            }
            None => format!("--board {} --vacate {}", row[0], row[1]),
        };
        let summary = home.json(&format!("lastpeg explore {puzzle}"));
        assert_eq!(summary["positions"].to_string(), row[2], "{puzzle}");
        let (start, mut total) = (summary["start"].as_str().unwrap(), 0);
        for (hole, count) in row[3].split(',').filter_map(|finish| finish.split_once('=')) {
            let record = home.json(&format!("lastpeg-query count {start} {puzzle} --goal {hole}"));
            assert_eq!(record["solutions"], count, "{puzzle} to {hole}");
            total += count.parse::<u64>().unwrap();
        }
        if row[0] != "english" {
            assert_eq!(summary["solutions"], total.to_string(), "{puzzle}");
        }
    }
}

#[test]
fn every_named_board_is_listed_and_can_be_won() {
    let home = Home::new();
    let listed = records(&home.text("lastpeg boards --json"));
    // The direct searches win them all. These are enumerated too.
    let mut classic = 0..10;
    for (name, record) in Puzzle::names().zip(&listed) {
        assert_eq!(record["board"], name);
        if classic.next().is_none() {
            continue;
        }
        assert!(!record["costs"].as_array().unwrap().is_empty(), "{name} has no measured cost");
        let puzzle = Puzzle::named(name).unwrap();
        let width = if name == "diamond41" { 100_000 } else { 10_000 };
        let summary = home.json(&format!("lastpeg explore --board {name} --width {width}"));
        assert!(summary["solution"].is_array(), "{name}");
        let end = replay(puzzle.board(), puzzle.start(), strings(&summary["solution"]));
        assert!(puzzle.goal().is_met_by(end), "{name}");
    }
    assert_eq!(listed.len(), 26 + 6);
    assert!(home.text("lastpeg boards").lines().all(|line| line.len() <= 80));
    assert!(home.text("lastpeg boards english").contains("187,636,299 positions"));
}

#[test]
fn the_solver_agrees_with_the_plain_rules_on_every_position() {
    let home = Home::new();
    let ell = (0..4).flat_map(|column| (0..3).map(move |row| (column, row))).skip(1);
    let ell = Board::new("ell", lastpeg::peg::Lattice::Square, ell).unwrap();
    let ell = Puzzle::new(ell.clone(), ell.full().toggled(ell.holes()[2])).unwrap();
    let triangle = Puzzle::named("triangle10").unwrap();
    let pair = lastpeg::peg::Goal::Position(triangle.board().position(0b10_0000_0100).unwrap());
    for puzzle in [ell, triangle.clone(), triangle.with_goal(pair).unwrap()] {
        let solver = Solver::new(puzzle.clone(), Cache::at(home.path("cache")));
        let (board, mut plain) = (puzzle.board(), Plain::new(&puzzle));
        plain.outcome(puzzle.start());
        let reachable = plain.numbers();
        for position in (0..=board.full().wide_number()).map(|n| board.position(n).unwrap()) {
            let (ways, fewest) = plain.outcome(position);
            assert_eq!(solver.solvable(position).unwrap(), ways > 0, "{puzzle}: {position}");
            assert_eq!(solver.count(position).unwrap(), ways.into());
            assert_eq!(
                solver.reachable(position).unwrap(),
                Some(reachable.contains_key(&position.wide_number()))
            );
            assert_eq!(solver.can_end_anywhere(position).unwrap(), Some(fewest == 1));
            let finish = solver.solve(position).unwrap();
            assert_eq!(finish.end.pegs(), if ways > 0 { puzzle.goal().pegs() } else { fewest });
            let moves = solver.shortest(position).unwrap().map(|moves| moves.len());
            assert_eq!(moves, plain.moves(position).map(|all| all.fewest_moves as usize));
        }
    }
}

#[test]
fn board_files_of_any_outline_take_every_query() {
    let home = Home::new();
    for (grid, lattice, positions, solutions) in [
        ("xx.x", "square", 3, "1"),
        ("x", "square", 1, "1"),
        ("xx.___xx.", "square", 4, "0"),
        (".\nxx\nxxx\nxxxx\nxxxxx", "triangular", 3016, "29760"),
        (&format!("xx{}", ".".repeat(62)), "square", 2, "1"),
    ] {
        std::fs::write(home.path("board.txt"), grid).unwrap();
        let puzzle = format!("--board board.txt --lattice {lattice}");
        let summary = home.json(&format!("lastpeg explore {puzzle}"));
        assert_eq!(
            (&summary["positions"], &summary["solutions"]),
            (&positions.into(), &solutions.into())
        );
        for verb in [
            "verify --deep",
            "solve",
            "shortest",
            "hints board.txt",
            "plot --out plot.svg",
            "sample --pictures p --svg --gif p.gif",
            "sample --method stepwise",
            "export transitions --depth 0 --format csv",
        ] {
            home.text(&format!("lastpeg-query {verb} {puzzle}"));
        }
    }
    std::fs::write(home.path("board.txt"), format!(".{}", "x".repeat(64))).unwrap();
    home.fails("lastpeg explore --board board.txt", 2, "64");
}
