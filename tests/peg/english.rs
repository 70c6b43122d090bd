//! The English board, in full.

use lastpeg::peg::Puzzle;
use serde_json::json;

use super::{column, records, replay, rows, strings};
use crate::common::{Home, Output};

const LAYERS: &str = include_str!("../data/english-layers.tsv");
const POSITIONS: &str = include_str!("../data/english-positions.tsv");

fn expected(index: usize) -> Vec<&'static str> {
    rows(LAYERS).map(|row| row[index]).collect()
}

#[test]
fn the_central_game_matches_at_every_depth() {
    let (home, puzzle) = (Home::new(), Puzzle::default());
    let summary = home.json("lastpeg explore --store s");
    assert_eq!(column(&summary, "positions"), expected(1));
    assert_eq!(column(&summary, "transitions"), expected(3));
    assert_eq!(column(&summary, "winning"), expected(4));
    let totals = json!({
        "board": "english", "start": "8589869055", "goal": "d4", "exhaustive": true,
        "positions": 187_636_299, "transitions": 1_487_175_000u64, "winning": 13_428_122,
        "solutions": "40861647040079968", "finals": ["2", "8192", "65536", "524288", "2147483648"],
    });
    for (field, value) in totals.as_object().unwrap() {
        assert_eq!(summary[field], *value, "{field}");
    }
    assert_eq!(home.json("lastpeg-query info --store s"), summary);
    assert_eq!(home.json("lastpeg-query verify --deep --store s")["sampled"], true);

    let wins = |moves| replay(puzzle.board(), puzzle.start(), moves).number() == 65536;
    assert!(wins(strings(&summary["solution"])));
    let shortest = home.json("lastpeg-query shortest --store s");
    assert_eq!(strings(&shortest["moves"]).len(), 18);
    assert!(wins(strings(&shortest["moves"])));
    for method in ["uniform", "stepwise"] {
        let paths = home.text(&format!("lastpeg-query sample --store s -n 1000 --method {method}"));
        let ends =
            paths.lines().map(|path| replay(puzzle.board(), puzzle.start(), path.split(' ')));
        assert!(ends.map(|end| end.number()).eq([65536; 1000]));
    }
    assert!(!home.path("cache").exists(), "the store has all that these need");
}

#[test]
fn every_kernel_counts_alike_on_any_number_of_threads() {
    let (home, mut kernels) = (Home::new(), 0);
    for (kernel, threads) in [("portable", 3), ("avx2", 1), ("avx512", 8), ("neon", 2)] {
        let mut command =
            home.command(&format!("lastpeg explore --count-only --json --threads {threads}"));
        let output = Output::of(command.env("LASTPEG_KERNEL", kernel));
        if !output.stderr.contains("this processor's kernels are") {
            assert_eq!(column(&records(&output.stdout)[0], "positions"), expected(1), "{kernel}");
            kernels += 1;
        }
    }
    assert!(kernels > 0);
}

#[test]
fn step_lists_the_first_jumps_in_order() {
    let step = Home::new().json("lastpeg-query step 8589869055");
    assert_eq!(step["successors"], json!(["8589934063", "8313110527", "8589885439", "8589541375"]));
}

#[test]
fn any_position_gets_the_reference_answers() {
    let (home, puzzle) = (Home::new(), Puzzle::default());
    let backward = home.json("lastpeg explore --backward --goal any");
    let by_pegs = rows(include_str!("../data/english-solvable-by-pegs.tsv")).map(|row| row[1]);
    assert_eq!(column(&backward, "positions"), by_pegs.filter(|&n| n != "0").collect::<Vec<_>>());
    assert_eq!(
        (&backward["positions"], &backward["finals"]),
        (&json!(2_274_448_867u64), &json!([]))
    );
    let count = home.json("lastpeg-query count 8589869055 --goal any");
    assert_eq!(count["solutions"], "81723294080159936");

    let batch: String = rows(POSITIONS).map(|row| format!("{}\n", row[0])).collect();
    std::fs::write(home.path("batch"), batch).unwrap();
    let ask =
        |verb: &str| records(&home.text(&format!("lastpeg-query {verb} --batch batch --json")));
    let (to_d4, to_any) = (ask("solvable"), ask("solvable --goal any"));
    for (index, row) in rows(POSITIONS).enumerate() {
        let found =
            [&to_d4[index]["reachable"], &to_d4[index]["solvable"], &to_any[index]["solvable"]];
        assert_eq!(found.map(|yes| if yes.as_bool().unwrap() { "1" } else { "0" }), row[1..4]);
        assert_eq!(to_d4[index]["solvable_anywhere"], to_any[index]["solvable"]);
    }

    // A full position that the start can't reach takes a table of its own, so only some are counted.
    let is_costly =
        |row: &[&str]| row[1..3] == ["0", "1"] && row[0].parse::<u64>().unwrap().count_ones() > 22;
    let counted =
        rows(POSITIONS).enumerate().filter(|(index, row)| index % 8 == 0 || !is_costly(row));
    let counted: Vec<_> = counted.map(|(_, row)| [row[0], row[4]]).collect();
    let batch: String = counted.iter().map(|row| format!("{}\n", row[0])).collect();
    std::fs::write(home.path("batch"), batch).unwrap();
    let counts = ask("count");
    assert_eq!(counts.len(), counted.len());
    for (count, row) in counts.iter().zip(counted) {
        assert_eq!([&count["position"], &count["solutions"]], row);
    }

    for row in rows(POSITIONS).step_by(25) {
        let from = puzzle.board().position(row[0].parse().unwrap()).unwrap();
        let finish = home.json(&format!("lastpeg-query solve {from}"));
        let end = replay(puzzle.board(), from, strings(&finish["jumps"]));
        assert_eq!(finish["pegs_left"], end.pegs());
        assert_eq!(
            [end.number() == 65536, end.pegs() == 1],
            [row[2] == "1", row[3] == "1"],
            "{from}"
        );
        let hints = home.json(&format!("lastpeg-query hints {from}"));
        let ways = hints["jumps"].as_array().unwrap().iter().map(|hint| {
            assert_eq!(hint["solvable"], hint["solutions"] != "0");
            hint["solutions"].as_str().unwrap().parse::<u128>().unwrap()
        });
        let at_goal = u128::from(from.number() == 65536);
        assert_eq!((ways.sum::<u128>() + at_goal).to_string(), row[4]);
    }
}

#[test]
fn a_no_says_why() {
    let home = Home::new();
    let text = home.text("lastpeg-query solvable 2");
    assert!(
        text.contains("no jump left") && text.contains("still end with one peg in another hole")
    );
    let record = home.json("lastpeg-query solvable cross --goal c3");
    assert_eq!(
        (&record["solvable"], &record["reason"]),
        (&json!(false), &json!("wrong position class"))
    );
}
