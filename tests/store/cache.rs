//! The cache's limit, and queries whose cache is full or is being emptied.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{read, write};
use crate::common::{Home, Output};

/// About the least board whose tables a query stores.
const BOARD: &str = "xxxxxx/xxxxxx/xxxxxx/xxxxxx/xx.___";

/// Has a query build the table of the start with that hole vacant.
fn ask(home: &Home, hole: &str) -> Value {
    home.json(&format!("lastpeg-query info --board {BOARD} --vacate {hole}"))
}

/// What each store is of, with whether it is kept.
fn stores(home: &Home) -> Vec<(String, bool)> {
    let store = |line: &str| {
        let record: Value = serde_json::from_str(line).unwrap();
        let vacant = record["puzzle"].as_str().unwrap().split(", ").nth(1).unwrap();
        (vacant.to_owned(), record["kept"].as_bool().unwrap())
    };
    let mut stores: Vec<_> = home.text("lastpeg cache --json").lines().map(store).collect();
    stores.sort();
    stores
}

fn vacant(hole: &str, kept: bool) -> (String, bool) {
    (format!("{hole} vacant"), kept)
}

#[test]
fn the_limit_is_shown_set_for_good_and_overridden() {
    let home = Home::new();
    assert!(home.text("lastpeg cache").contains("limit 2.0 GiB"));
    assert!(!home.path("cache").exists());
    assert!(home.text("lastpeg cache limit 1.5M").starts_with("limit 1.5 MiB"));
    assert_eq!(home.json("lastpeg cache limit")["cache_limit"], 3 << 19);

    let with = |limit, line: &str| Output::of(home.command(line).env("LASTPEG_CACHE_LIMIT", limit));
    assert!(with("3G", "lastpeg cache").stdout.contains("limit 3.0 GiB"));
    assert!(with("3G", "lastpeg cache limit 1G").stderr.contains("overrides"));
    assert_eq!(home.json("lastpeg cache limit")["cache_limit"], 1 << 30);

    let refused = with("lots", &format!("lastpeg-query info --board {BOARD}"));
    assert!(refused.status == 2 && refused.stderr.contains("LASTPEG_CACHE_LIMIT: 'lots'"));
    home.fails("lastpeg cache limit -1", 2, "not a size");
    fs::write(home.path("cache/size-limit"), "\u{feff}4 GiB\r\n").unwrap();
    assert_eq!(home.json("lastpeg cache limit")["cache_limit"], 4u64 << 30);
    fs::write(home.path("cache/size-limit"), "lots").unwrap();
    home.fails("lastpeg cache", 2, "size-limit");
    home.text("lastpeg cache remove --all");
    assert_eq!(home.json("lastpeg cache limit 0")["cache_limit"], 0);
}

#[test]
fn only_what_nobody_asked_for_is_evicted() {
    let home = Home::new();
    let released =
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/store-v1/triangle15"));
    write(&home.path("cache/triangle15-forward-0123456789ab"), &released);
    let answer = ask(&home, "a2");
    ask(&home, "a3");
    home.text(&format!("lastpeg explore --board {BOARD} --vacate a3 --no-transitions"));
    assert_eq!(stores(&home), [vacant("a1", true), vacant("a2", false), vacant("a3", true)]);
    let listed = home.text("lastpeg cache");
    assert_eq!([" kept  ", " may go "].map(|fate| listed.matches(fate).count()), [2, 1]);

    assert!(home.text("lastpeg cache limit 1K").contains("1 store, "));
    let past = home.run(&format!("lastpeg-query info --board {BOARD} --vacate a2 --json"));
    assert!(past.stderr.contains("in memory; `lastpeg cache limit"), "{}", past.stderr);
    assert_eq!(serde_json::from_str::<Value>(&past.stdout).unwrap(), answer);
    home.text(&format!("lastpeg explore --board {BOARD} --vacate b3"));
    assert_eq!(stores(&home), [vacant("a1", true), vacant("a3", true), vacant("b3", true)]);
}

#[test]
fn queries_side_by_side_end_within_the_limit() {
    let home = Home::new();
    let holes = ["a1", "a2", "a3", "b3"];
    let answers = holes.map(|hole| ask(&home, hole));
    let limit = home.json("lastpeg cache limit")["disk_bytes"].as_u64().unwrap() / 2;
    home.text(&format!("lastpeg cache limit {limit}"));
    std::thread::scope(|scope| {
        for (hole, answer) in holes.iter().zip(&answers) {
            let home = &home;
            scope.spawn(move || (0..2).for_each(|_| assert_eq!(ask(home, hole), *answer)));
        }
    });
    assert!(home.json("lastpeg cache limit")["disk_bytes"].as_u64().unwrap() <= limit);
}

#[cfg(unix)]
#[test]
fn a_query_answers_while_the_cache_is_emptied_again_and_again() {
    let home = Home::new();
    let answer = ask(&home, "a1");
    std::thread::scope(|scope| {
        let asking = scope.spawn(|| (0..8).for_each(|_| assert_eq!(ask(&home, "a1"), answer)));
        while !asking.is_finished() {
            let removal = home.run("lastpeg cache remove --all");
            assert!(
                removal.status == 0 || removal.stderr.contains("is writing"),
                "{}",
                removal.stderr
            );
        }
    });
}

#[cfg(unix)]
#[test]
fn a_query_answers_when_the_disk_takes_no_more() {
    let home = Home::new();
    let mut limited = std::process::Command::new("sh");
    limited
        .arg("-c")
        .arg(format!("ulimit -f 8; exec \"$0\" info --board {BOARD} --vacate a1 --json"));
    limited.arg(env!("CARGO_BIN_EXE_lastpeg-query")).env("LASTPEG_HOME", home.path("cache"));
    let output = Output::of(&mut limited);
    assert!(output.stderr.contains("cannot write"), "{}", output.stderr);
    assert_eq!(fs::read_dir(home.path("cache")).unwrap().count(), 0);
    assert_eq!(serde_json::from_str::<Value>(&output.stdout).unwrap(), ask(&home, "a1"));
}
