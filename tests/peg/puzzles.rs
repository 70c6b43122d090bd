//! `--puzzles`: many boards in one run.

use std::fs;

use serde_json::json;

use super::direct::{assert_wins, drawn};
use super::{records, rows};
use crate::common::Home;

const LARGE: &str = include_str!("../data/large-positions.tsv");

#[test]
fn large_positions_get_the_reference_verdicts() {
    let home = Home::new();
    fs::write(home.path("table"), LARGE).unwrap();
    let verdicts = records(&home.text("lastpeg-query solvable --puzzles table --json"));
    let expected: Vec<_> = rows(LARGE).map(|row| json!(row[2] == "1")).collect();
    assert!(verdicts.iter().map(|record| &record["solvable"]).eq(&expected));

    let won: Vec<_> = rows(LARGE).filter(|row| row[2] == "1").collect();
    let lines = won.iter().map(|row| format!("{}\n", json!({"board": row[0], "goal": row[1]})));
    fs::write(home.path("objects"), lines.collect::<String>()).unwrap();
    let finishes = records(&home.text("lastpeg-query solve --puzzles objects --json"));
    assert_eq!(finishes.len(), won.len());
    won.iter().zip(&finishes).for_each(|(row, finish)| assert_wins(&drawn(row[0], row[1]), finish));
    assert!(!home.path("cache").exists());
}

#[test]
fn each_line_gets_its_answer_or_its_error_in_order() {
    let home = Home::new();
    let lines = [
        "\u{feff}# small boards",
        "xx./x__/.__",
        "",
        r#"{"board": "triangle15", "goal": "a1"}"#,
        r#"{"board": "./xx/xxx/xxxx/xxxxx", "lattice": "triangular"}"#,
        r#"{"board": "triangle15", "gaol": "a1"}"#,
        r#"{"board": "triangle15", "#,
        "xq?/xxx",
        "#VALUE!",
        "xx.x",
    ];
    fs::write(home.path("boards"), lines.join("\r\n")).unwrap();
    let output = home.run("lastpeg-query count --puzzles boards --json");
    let records = records(&output.stdout);
    assert_eq!((output.status, records.len()), (2, 8), "{}", output.stdout);
    assert_eq!([0, 1, 2, 7].map(|index| &records[index]["solutions"]), ["0", "6816", "29760", "1"]);
    assert_eq!([3, 4, 5, 6].map(|index| &records[index]["line"]), [6, 7, 8, 9]);
    assert_eq!([&records[0]["board"], &records[0]["goal"]], ["xxx/x__/x__", "any"]);
    assert!(records[3]["error"].as_str().unwrap().contains("gaol"));
    assert!(output.stderr.contains("a board of one row"));
    assert!(!home.path("cache").exists());
}

#[test]
fn every_verb_answers_a_line_with_cells() {
    let home = Home::new();
    fs::write(home.path("boards"), "xx.x\nx.x/x.x\n").unwrap();
    for (verb, expected) in [
        ("solvable", "xx.x\tyes\nx.x/x.x\tno\tno jump left\n"),
        ("solve", "xx.x\tyes\t1\ta1-c1 d1-b1\nx.x/x.x\tno\t4\t\n"),
        ("hints", "xx.x\ta1-c1=1\nx.x/x.x\n"),
        ("hints --no-counts", "xx.x\ta1-c1=yes\nx.x/x.x\n"),
        ("count", "xx.x\t1\nx.x/x.x\t0\n"),
        ("shortest", "xx.x\tyes\t2\ta1-c1 d1-b1\nx.x/x.x\tno\n"),
        ("count --goal a1", "xx.x\t0\nx.x/x.x\t0\n"),
    ] {
        assert_eq!(home.text(&format!("lastpeg-query {verb} --puzzles boards")), expected);
    }
    home.fails("lastpeg-query solve --puzzles boards --board english", 2, "--batch");
    home.fails("lastpeg-query solve --puzzles boards --store s", 2, "--batch");
}
