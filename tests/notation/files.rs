//! The files in `tests/data/inputs`, which are as people and other programs write them, given to the
//! programs.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Home, Output};

pub fn home() -> Home {
    let home = Home::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), home.path(file.file_name())).unwrap();
    }
    home
}

/// The records of a query that must end with `status` and have `note` on standard error.
fn records(home: &Home, query: &str, status: i32, note: &str) -> Vec<Value> {
    let output = home.run(&format!("lastpeg-query {query} --json"));
    assert!(output.status == status && output.stderr.contains(note), "{query}: {}", output.stderr);
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn boards_are_read_as_they_were_meant() {
    let home = home();
    for (board, grid, jumps, solutions, note) in [
        ("two-is-empty.txt --symbols 120", "__x_/__x_/xx.x/_.._", 4, Some("2"), ""),
        (
            "triangle-point-down.txt --lattice triangular",
            "x.xx/_xxx/__xx/___x",
            8,
            Some("14"),
            "on its point",
        ),
        ("triangle-flush-left.txt --lattice triangular", "x___/.x__/xxx_/xxxx", 8, Some("14"), ""),
        ("underscore-board.txt --peg O", "xx.x", 2, None, "'_' was read as an empty hole"),
        ("count-header.txt", ".xx.x..", 2, None, "line 1: '1' was passed over"),
        ("4x1:PPHP", "xx.x", 2, None, ""),
        ("xx.x", "xx.x", 2, None, ""),
    ] {
        let ask = |verb| records(&home, &format!("{verb} --board {board}"), 0, note).remove(0);
        assert_eq!(ask("show")["grid"], grid);
        let solved = ask("solve");
        assert_eq!(solved["solvable"], true, "{board}");
        assert_eq!(solved["jumps"].as_array().unwrap().len(), jumps, "{board}");
        assert!(
            solutions.is_none_or(|solutions| ask("count")["solutions"] == solutions),
            "{board}"
        );
    }
    for (board, grid, note) in [
        ("triangle-flush-left.txt --lattice square", "x___/.x__/xxx_/xxxx", ""),
        ("hole-mask.txt --vacate c2", "_xxx_/xx.xx/xxxxx/_xxx_", "'0' was read as off the board"),
        ("size-header.txt", "xx.x/xxxx/xxxx", "'3 4 0' was passed over"),
    ] {
        assert_eq!(records(&home, &format!("show --board {board}"), 0, note)[0]["grid"], grid);
    }
}

#[test]
fn positions_are_read_or_the_remedy_is_named() {
    let home = home();
    records(&home, "show o-peg-x-empty.txt", 0, "for the reverse, give --peg o");
    let reversed = "show o-peg-x-empty.txt --peg o";
    let grid = "__x.x__/__x.x__/xxxxxxx/..x.x.x/xxxxxxx/__x.x__/__xxx__";
    assert_eq!(records(&home, reversed, 0, "")[0]["grid"], grid);
    let shown = records(&home, "show underscore-is-empty.txt --peg O", 0, "an empty hole");
    assert_eq!(shown[0]["grid"], "__xxx__/__xxx__/xxxxxxx/x..xxxx/xxxxxxx/__xxx__/__xxx__");
    let solvable = |file| home.json(&format!("lastpeg-query solvable {file}"));
    assert_eq!(solvable("o-peg-x-empty.txt --peg o")["reason"], "no jump left");
    assert_eq!(solvable("underscore-is-empty.txt --peg O")["solvable"], true);
    home.fails("lastpeg-query solvable european-position.txt", 2, "give --board european");
    home.fails(
        "lastpeg-query solvable two-grids.txt",
        2,
        "2 grids, but one is needed here; give it as --batch",
    );

    let listed = Output::of(home.command("lastpeg-query solve").arg("4 9 10 17"));
    assert!(
        listed.status == 2
            && listed.stderr.contains("holes are named as in d4; for numbers, give --numbered")
    );
    let goal = "count --board triangle15 --vacate c5 --goal 13";
    records(
        &home,
        goal,
        0,
        "13 was read as a position's number, with pegs in d4,c5,e5; to name holes by number, give --numbered",
    );
    assert_eq!(records(&home, &format!("{goal} --numbered"), 0, "")[0]["solutions"], "51452");
}

#[test]
fn batches_give_one_record_for_each_question() {
    let home = home();
    let errors = records(&home, "count --batch error-cell.csv", 2, "1 line could not be read");
    assert_eq!(column(&errors, "position"), json!(["65536", null, "17269760"]));
    assert!(errors[1]["line"] == 3 && errors[1]["error"].as_str().unwrap().contains("#N/A"));
    let indexed = records(&home, "count --batch index-column.csv", 0, "only the column");
    assert_eq!(column(&indexed, "position"), json!(["65536", "17269760"]));
    let grids = records(&home, "count --batch two-grids.txt", 0, "");
    let number = |pegs| home.json(&format!("lastpeg-query show {pegs}"))["position"].clone();
    assert_eq!(column(&grids, "position"), json!([number("d2,d3"), number("b4,c4")]));
    let counted = "solvable --board row4.txt --batch count-line-batch.txt";
    let counted = records(&home, counted, 0, "'2' was passed over as a count");
    assert_eq!(column(&counted, "solvable"), json!([true, false]));
    fs::write(home.path("empty"), "# none\n").unwrap();
    assert!(records(&home, "solvable --batch empty", 0, "the batch has no positions").is_empty());
}

#[test]
fn a_short_first_line_is_answered_while_the_pipe_is_open() {
    let home = Home::new();
    let mut command = home.command("lastpeg-query count --board triangle10 --batch -");
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = piped.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [("2", "2\t1"), ("1", "1\t1"), ("767", "767\t14")] {
        input.write_all(format!("{question}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn deals_show_their_number_of_cards() {
    let home = home();
    home.fails("lastpeg accordion solve error-cell-deal.csv", 2, "card 3: '#N/A'");
    let output = home.run("lastpeg accordion solve --batch wrapped-deals.txt");
    let cards: Vec<_> = output.stdout.lines().flat_map(|line| line.split('\t').nth(1)).collect();
    assert_eq!(cards, ["3 cards", "1 card", "3 cards", "1 card"]);
    assert!(output.stderr.contains("each line was read as a deal"), "{}", output.stderr);
    fs::write(home.path("two"), home.text("lastpeg accordion deal --pysol 1-2")).unwrap();
    home.fails("lastpeg accordion solve two", 2, "give --batch");
}

#[test]
fn every_verb_takes_a_position_and_the_start_without_one() {
    let home = Home::new();
    for verb in
        ["solvable", "solve", "hints", "count", "shortest", "step", "show", "sample --seed 1"]
    {
        let ask =
            |position| home.json(&format!("lastpeg-query {verb} {position} --board triangle10"));
        assert_eq!(ask(""), ask("767"), "{verb}");
        assert_ne!(ask(""), ask("b4,c4"), "{verb}");
    }
    assert_eq!(home.json("lastpeg-query count --board triangle15")["solutions"], "29760");
    let shortest = |start| home.json(&format!("lastpeg-query shortest {start}"))["moves"].clone();
    assert_eq!(shortest("cross"), shortest("--start cross --goal d4"));
}

#[test]
fn nothing_depends_on_where_the_text_stands() {
    let home = Home::new();
    let english = "__xxx/__xxx/xxxxxxx/xxx.xxx/xxxxxxx/__xxx/__xxx";
    for name in ["english", "mine"] {
        fs::write(home.path(name), english).unwrap();
        assert_eq!(home.json(&format!("lastpeg-query show --board ./{name}"))["goal"], "any");
    }
    fs::write(home.path("batch"), "#xx/xxx/xx.\n").unwrap();
    let ask = |position| home.json(&format!("lastpeg-query count {position} --board _xx/x.x/xxx"));
    assert_eq!(ask("#xx/xxx/xx."), ask("--batch batch"));
}

#[test]
fn no_output_is_in_a_form_that_would_mislead() {
    let home = Home::new();
    home.fails("lastpeg-query export states --depth 1 --board triangle10 --json", 2, "not JSON");
    assert!(home.text("lastpeg-query show").contains("7x7:"));
    assert!(!home.text("lastpeg-query show --board triangle10").contains("4x4:"));
}
