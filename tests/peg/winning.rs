//! Stores of the winning set alone, against whole ones.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::Home;

fn winning_by_depth(summary: &Value) -> Vec<u64> {
    let layers = summary["layers"].as_array().unwrap();
    layers.iter().map(|layer| layer["winning"].as_u64().unwrap()).collect()
}

#[test]
fn the_english_winning_set_is_that_of_the_whole_search() {
    let home = Home::new();
    let whole = home.json("lastpeg explore --no-transitions --store whole");
    for (flags, store) in [("", "a"), ("--meet 12", "b"), ("--no-counts", "c")] {
        let found = home.json(&format!("lastpeg explore --winning-only {flags} --store {store}"));
        assert_eq!(winning_by_depth(&found), winning_by_depth(&whole));
        assert!(found["positions"].is_null() && found["transitions"].is_null());
        let solutions = if store == "c" { Value::Null } else { "40861647040079968".into() };
        assert_eq!((&found["winning"], &found["solutions"]), (&13_428_122.into(), &solutions));
    }
    let samples =
        |store| home.text(&format!("lastpeg-query sample -n 5000 --seed 3 --store {store}"));
    assert!(samples("a") == samples("whole") && samples("c") == samples("whole"));
    home.text("lastpeg-query verify --deep --store b");
}

#[test]
fn every_answer_is_that_of_the_whole_store() {
    let home = Home::new();
    let explore = "lastpeg explore --board triangle15 --goal a1";
    home.text(&format!("{explore} --store whole"));
    home.text(&format!("{explore} --winning-only --store winning"));
    let numbers = |what: &str, store: &str| -> BTreeSet<u64> {
        let line = |depth| format!("lastpeg-query export {what} --depth {depth} --store {store}");
        let all: String = [4, 9].map(|depth| home.text(&line(depth))).concat();
        all.lines().filter_map(|line| line.parse().ok()).collect()
    };
    let (reached, winning) = (numbers("states", "whole"), numbers("winning", "winning"));
    assert_eq!(winning, numbers("winning", "whole"));
    assert!(!winning.is_empty() && winning.len() < reached.len());
    home.fails("lastpeg-query export states --depth 4 --store winning", 2, "only the winning");

    let asked = reached.iter().copied().chain((1..1 << 15).step_by(97));
    let batch: String = asked.map(|number| format!("{number}\n")).collect();
    std::fs::write(home.path("batch"), batch).unwrap();
    for verb in ["solvable", "count", "hints", "shortest"] {
        let answers = |store| {
            home.text(&format!("lastpeg-query {verb} --batch batch --json --store {store}"))
        };
        assert!(answers("winning") == answers("whole"), "{verb}");
    }
}
