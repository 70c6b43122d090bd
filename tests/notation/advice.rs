//! Advice in a message works when it is followed.

use std::fs;

use serde_json::Value;

use super::files::home;
use crate::common::{Home, Output};

/// Runs `query` with some `flags`, as a shell would split them. A flag replaces an earlier one of its name.
fn run(home: &Home, query: &str, flags: &str) -> Output {
    let parts = flags.split('\'').enumerate();
    let words =
        parts.flat_map(
            |(nth, part)| if nth % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        );
    let (words, mut own): (Vec<_>, Vec<_>) = (words.collect(), query.split(' ').collect());
    if let Some(at) = own.iter().position(|it| *it == "--board" && words.contains(it)) {
        own.drain(at..at + 2);
    }
    Output::of(home.command("lastpeg-query").args(own).args(words).arg("--json"))
}

fn record(output: &Output) -> Value {
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr))
}

#[test]
fn each_reading_of_a_refusal_is_had_by_its_flags() {
    let home = home();
    let unindented = "xxx\nxxx\nxxxxxxx\nxxx.xxx\nxxxxxxx\nxxx\nxxx";
    let boxed = "..xxx..\n..xxx..\nxxxxxxx\nxxx.xxx\nxxxxxxx\n..xxx..\n..xxx..";
    for (query, text) in [
        ("show --board text", "0 2 2 0\n2 2 1 2\n2 1 1 2\n0 2 2 0"),
        ("show --board text", "oo.o\n..o."),
        ("show --board text", "0 1 1 -1\n1 1 1 1\n-1 1 1 0"),
        ("show --board text", "##oo#\noooo#"),
        ("show --board text", "1\n1 1 0 1"),
        ("show --board text", "0,1,1,0\n1,1,1,1\n2,1,1,1"),
        ("show --board text", "-1 0 0 -1 0 1 0 0 0 1 0 0 -1 0 0 -1"),
        ("show --board text", "xxxx\nx xx\nxxxx"),
        ("show --board text", "x\n.x\nxxx\nxxxx"),
        ("show --board text", "1 0 0 0\n0 1 0 0\n1 1 1 0\n1 1 1 1"),
        ("show --board text --lattice triangular", "xxx\nxx.x\nxxx"),
        ("show --board text", unindented),
        ("show --board text", boxed),
        ("show text --board triangle10", "X\nOX\nOXX\nXOOO"),
        ("show text --board triangle10", "1 0 0 0\n2 1 0 0\n2 1 1 0\n1 2 2 2"),
    ] {
        fs::write(home.path("text"), text).unwrap();
        let refusal = run(&home, query, "").stderr;
        let drawn = refusal.trim_end().split_once("can be read as ").map(|it| it.1);
        let (drawn, flags) = drawn.and_then(|it| it.rsplit_once("; give ")).expect(text);
        let (grids, flags) =
            (Vec::from_iter(drawn.split("; or as ")), Vec::from_iter(flags.split(", or ")));
        assert!(grids.len() > 1 && grids.len() == flags.len(), "{refusal}");
        for (grid, flags) in grids.iter().zip(flags) {
            let query = if flags.contains("--lattice") {
                query.split(" --lattice").next().unwrap()
            } else {
                query
            };
            assert_eq!(
                record(&run(&home, query, flags))["grid"],
                grid.split(',').next().unwrap(),
                "{refusal}"
            );
        }
    }
}

#[test]
fn the_flag_in_a_note_or_an_error_gives_another_answer() {
    let home = home();
    for (query, field, wanted) in [
        ("show --board ooo/oo./ooo", "grid", ".../..x/..."),
        ("show --board 010/111/010", "grid", "_x_/xxx/_x_"),
        ("show --board underscore-empty.txt", "grid", "xx"),
        ("count --board x___/.x__/xxx_/xxxx", "solutions", "14"),
        ("show european-position.txt", "board", "european"),
        ("show --board triangle15 --goal 13", "goal", "13"),
        ("show 4,9,10,17", "position", "50528256"),
        ("review --board triangle15 --numbered --moves start-in-title.txt", "end", "24031"),
    ] {
        let said = run(&home, query, "").stderr;
        let (_, flags) = said.trim_end().rsplit_once("give ").expect(query);
        let found = record(&run(&home, query, flags));
        assert!(found[field] == wanted && found["legal"] != false, "{said}{found}");
    }
    for (query, flag) in [
        ("--board contest-boards.txt", "--puzzles contest-boards.txt"),
        ("two-grids.txt", "--batch two-grids.txt"),
    ] {
        assert!(
            run(&home, &format!("solve {query}"), "")
                .stderr
                .contains(flag.split(' ').next().unwrap())
        );
        assert_eq!(run(&home, "solve", flag).stdout.lines().count(), 2);
    }
}

#[test]
fn a_wrong_command_or_flag_is_named() {
    let home = Home::new();
    home.fails("lastpeg solve cross", 2, "run lastpeg-query solve");
    home.fails("lastpeg-query explore", 2, "run lastpeg explore");
    for verb in ["solve", "solvable", "hints", "show", "sample", "review --moves d2-d4"] {
        home.fails(&format!("lastpeg-query {verb} --bord english"), 2, "'--bord'");
        home.fails(&format!("lastpeg-query {verb} cross --bord english"), 2, "'--bord'");
        home.fails(&format!("lastpeg-query {verb} -t 3"), 2, "'-t'");
    }
}

#[test]
fn json_without_a_position_is_told_so() {
    let output = Output::of(home().command("lastpeg-query").args(["show", r#"{"a":1}"#]));
    assert!(output.stderr.contains("this JSON has no position"), "{}", output.stderr);
}
