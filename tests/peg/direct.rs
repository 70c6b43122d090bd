//! Answers with no table.

use std::fs;

use lastpeg::peg::{Position, Puzzle, Setup};
use serde_json::{Value, json};

use super::{records, replay, rows, strings};
use crate::common::{Home, Output};

/// The full board of that size, with the hole at that column and row empty.
pub fn full_but((columns, rows): (usize, usize), empty: (usize, usize)) -> String {
    let row = |row| (0..columns).map(|c| if (c, row) == empty { '.' } else { 'x' }).collect();
    (0..rows).map(row).collect::<Vec<String>>().join("/")
}

pub fn drawn(grid: &str, goal: &str) -> Puzzle {
    let setup: Setup = serde_json::from_value(json!({"board": grid, "goal": goal})).unwrap();
    setup.resolve(&mut Vec::new()).unwrap()
}

pub fn assert_wins(puzzle: &Puzzle, finish: &Value) {
    let end = replay(puzzle.board(), puzzle.start(), strings(&finish["jumps"]));
    assert!(puzzle.goal().is_met_by(end), "{puzzle}");
    assert_eq!([&finish["solvable"], &finish["optimal"]], [true; 2], "{puzzle}");
}

#[test]
fn every_start_is_won_by_the_same_line_on_any_number_of_threads() {
    let home = Home::new();
    let named = Puzzle::names().map(|name| (name.to_owned(), Puzzle::named(name).unwrap()));
    let nine = full_but((9, 9), (4, 4));
    for (board, puzzle) in named.chain([(format!("{nine} --goal e5"), drawn(&nine, "e5"))]) {
        let solve = |threads| {
            home.json(&format!("lastpeg-query solve --board {board} --threads {threads}"))
        };
        let finish = solve(1);
        assert_wins(&puzzle, &finish);
        assert_eq!(solve(5), finish);
    }
    assert!(!home.path("cache").exists());
}

#[test]
fn english_verdicts_agree_with_the_reference() {
    let (home, table) = (Home::new(), include_str!("../data/english-positions.tsv"));
    let puzzle = Puzzle::default();
    // A third of them, with a solver for each, so that no table is shared.
    for row in rows(table).step_by(3) {
        let solver = lastpeg::Solver::new(puzzle.clone(), lastpeg::Cache::at(home.path("cache")));
        let position = puzzle.board().position(row[0].parse().unwrap()).unwrap();
        let found = [
            solver.reachable(position).unwrap(),
            solver.solvable(position).ok(),
            solver.can_end_anywhere(position).unwrap(),
        ];
        assert_eq!(found, [1, 2, 3].map(|index| Some(row[index] == "1")), "{position}");
    }
    assert!(!home.path("cache").exists());
}

#[test]
fn a_no_comes_with_weights_that_can_be_checked() {
    let (home, puzzle) = (Home::new(), Puzzle::default());
    let grid = "__xxx/__xxx/xxx.xxx/xx...xx/xxx.xxx/__xxx/__xxx";
    let (board, mut lost) = (puzzle.board(), Vec::new());
    let table = rows(include_str!("../data/english-positions.tsv"));
    fs::write(
        home.path("lost"),
        table.take(80).fold(grid.to_owned(), |all, row| all + "\n" + row[0]),
    )
    .unwrap();
    for record in records(&home.text("lastpeg-query solvable --batch lost --json --proof")) {
        let Some(weights) = record.get("weights") else { continue };
        let of =
            |hole: lastpeg::peg::Hole| weights["holes"][hole.to_string()].as_i64().unwrap_or(0);
        let total = |position: Position| board.pegs(position).map(of).sum::<i64>();
        assert!(
            board.jumps().iter().all(|jump| of(jump.from()) + of(jump.over()) >= of(jump.to()))
        );
        let position =
            board.position(record["position"].as_str().unwrap().parse().unwrap()).unwrap();
        let (has, needs) = (total(position), total(puzzle.goal().position().unwrap()));
        assert!(has < needs && weights["total"] == has && weights["needed"] == needs, "{record}");
        lost.push(position);
    }
    assert!(lost.len() >= 3, "{lost:?}");
    for verb in ["solvable", "solve"] {
        let text = home.text(&format!("lastpeg-query {verb} {}", lost[0]));
        assert!(text.contains("no jump raises the total"), "{text}");
        assert_eq!(text.matches('[').count(), lost[0].pegs() as usize);
    }
    assert!(home.text("lastpeg-query solvable cross --goal c3").contains("could only end in"));
}

#[test]
fn questions_about_boards_with_no_table_are_answered() {
    let (home, eight) = (Home::new(), full_but((8, 8), (3, 3)));
    let two = home.json("lastpeg-query solvable 3 --board square6 --threads 8");
    assert_eq!(two["solvable"], true);
    let asked = format!("--board {eight} --goal d4 15280179645664921863");
    assert_eq!(home.json(&format!("lastpeg-query solvable {asked}"))["solvable"], true);
    let (line, board) = (home.json(&format!("lastpeg-query solve {asked}")), drawn(&eight, "d4"));
    let from = board.board().position(15280179645664921863).unwrap();
    assert!(board.goal().is_met_by(replay(board.board(), from, strings(&line["jumps"]))));
    let finish = home.json(&format!("lastpeg-query solve --board {eight}"));
    assert_eq!((&finish["solvable"], &finish["pegs_left"]), (&json!(false), &json!(2)));
    assert_eq!(finish["optimal"], true);
    let puzzle = drawn(&eight, "any");
    assert_eq!(replay(puzzle.board(), puzzle.start(), strings(&finish["jumps"])).pegs(), 2);

    let limited = home.json("lastpeg explore --board european --width 1 --store narrow");
    assert!(limited["solution"].is_null());
    assert_wins(
        &Puzzle::named("european").unwrap(),
        &home.json("lastpeg-query solve --store narrow"),
    );
    assert!(!home.path("cache").exists());
}

#[test]
fn jumps_are_marked_where_they_cannot_be_counted() {
    let home = Home::new();
    let counted = home.json("lastpeg-query hints pyramid");
    let marked = home.json("lastpeg-query hints pyramid --no-counts");
    for (counted, marked) in
        counted["jumps"].as_array().unwrap().iter().zip(marked["jumps"].as_array().unwrap())
    {
        let expected = json!({"jump": counted["jump"], "solutions": null, "solvable": counted["solutions"] != "0"});
        assert_eq!(*marked, expected);
    }
    let large = home.json("lastpeg-query hints --board wiegleb");
    let is_marked = |jump: &Value| jump["solvable"] == true && jump["solutions"].is_null();
    assert_eq!(large["jumps"].as_array().unwrap().iter().filter(|jump| is_marked(jump)).count(), 4);
    assert!(!home.path("cache").exists());
}

#[test]
fn a_board_of_128_holes_takes_every_question() {
    let home = Home::new();
    let mut cells = vec![vec!['.'; 16]; 8];
    [(7, 15), (7, 14), (6, 13), (5, 12)]
        .into_iter()
        .for_each(|(row, column)| cells[row][column] = 'x');
    let grid = cells.iter().map(String::from_iter).collect::<Vec<_>>().join("/");
    let ask = |verb: &str| home.json(&format!("lastpeg-query {verb} --board {grid}"));
    assert_wins(&drawn(&grid, "any"), &ask("solve"));
    assert_eq!(
        (&ask("solvable")["solvable"], &ask("count")["solutions"]),
        (&json!(true), &json!("2"))
    );
    assert_eq!(strings(&ask("shortest")["moves"]), ["p8-n8-n6-l6"]);
    assert_eq!(ask("hints")["jumps"][0]["solutions"], "2");
    assert_eq!(strings(&ask("sample --seed 1")["jumps"])[..2], ["p8-n8", "n8-n6"]);
    home.fails(&format!("lastpeg-query solve --board {grid}/x"), 2, "128");
}

#[test]
fn an_undecided_question_fails_with_advice_and_is_never_a_no() {
    let home = Home::new();
    for verb in ["solvable", "solve", "hints", "hints --no-counts", "count", "shortest", "sample"] {
        let line = format!("lastpeg-query {verb} --board wiegleb --time-limit 0");
        home.fails(&line, 1, "undecided after 0 seconds; --time-limit");
    }
    home.fails("lastpeg-query solve --time-limit soon", 2, "number of seconds");

    let start = Puzzle::named("wiegleb").unwrap().start();
    fs::write(home.path("batch"), format!("{start}\n1000\n")).unwrap();
    let output =
        home.run("lastpeg-query solvable --board wiegleb --batch batch --time-limit 0 --json");
    let records = records(&output.stdout);
    assert_eq!(
        (output.status, &records[0]["line"], &records[1]["solvable"]),
        (1, &json!(1), &json!(false))
    );
    assert!(output.stderr.contains("1 line could not be decided"));
}

#[test]
fn no_search_is_advised_that_cannot_finish() {
    let home = Home::new();
    let output = home.run(&format!("lastpeg-query info --board {}", full_but((8, 8), (2, 1))));
    assert!(output.status == 1 && output.stderr.contains("out of reach"), "{}", output.stderr);
    assert!(!output.stderr.contains("lastpeg explore"));
    fs::write(home.path("mine.txt"), full_but((7, 6), (1, 1))).unwrap();
    let advice = format!("run `lastpeg explore --board {} --vacate b2", full_but((7, 6), (1, 1)));
    home.fails("lastpeg-query info --board mine.txt", 1, &advice);
}

#[test]
fn a_cache_that_cannot_be_written_costs_no_answer() {
    let home = Home::new();
    fs::write(home.path("cache"), "a file").unwrap();
    let output = Output::of(&mut home.command("lastpeg-query count --json"));
    assert_eq!(records(&output.stdout)[0]["solutions"], "40861647040079968", "{}", output.stderr);
}

#[test]
fn counts_of_positions_that_the_start_cannot_reach_share_their_work() {
    let (home, board) = (Home::new(), "--board _xxx_/xxxxx/xx.xx/xxxxx/xxxxx/_xxx_");
    home.text(&format!(
        "lastpeg-query export states --backward --depth 6 --format csv --out six {board}"
    ));
    let counts = home.text(&format!("lastpeg-query count --batch six {board}"));
    assert!(counts.lines().count() > 10_000 && counts.lines().all(|line| !line.ends_with("\t0")));
}
