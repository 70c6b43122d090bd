//! Limits on width, depth, time and memory.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::column;
use crate::common::Home;

fn last_transitions(summary: &Value) -> &Value {
    &summary["layers"][31]["transitions"]
}

#[test]
fn the_three_keep_rules_have_their_known_results() {
    let home = Home::new();
    let most = home.json("lastpeg explore --width 10000 --keep most-duplicates --store most");
    assert_eq!((&most["finals"], &most["solutions"]), (&json!([]), &Value::Null));
    for flags in ["--width 10000 --keep fewest-duplicates", "--width 100 --store compact"] {
        let summary = home.json(&format!("lastpeg explore {flags}"));
        assert_eq!(summary["finals"], json!(["2", "8192", "65536", "524288", "2147483648"]));
        assert_eq!(last_transitions(&summary), 8, "{flags}");
        assert_eq!((&summary["exhaustive"], &summary["solutions"]), (&json!(false), &Value::Null));
    }
    assert_eq!(home.text("lastpeg-query sample -n 5 --store compact").lines().count(), 5);
    home.text("lastpeg-query verify --deep --store compact");

    // A narrow store's failure to win proves nothing.
    home.fails("lastpeg-query sample --store most", 1, "there may be one");
    assert_eq!(home.json("lastpeg-query solvable 8589934063 --store most")["solvable"], true);
    let count = home.json("lastpeg-query count 8589869055 --store compact");
    assert_eq!(count["solutions"], "40861647040079968");
}

#[test]
fn a_width_that_cuts_nothing_is_exhaustive() {
    let home = Home::new();
    for width in ["inf", "100000"] {
        let summary = home.json(&format!("lastpeg explore --board triangle15 --width {width}"));
        assert_eq!(
            (&summary["exhaustive"], &summary["solutions"]),
            (&json!(true), &json!("29760"))
        );
    }
}

#[test]
fn a_shallow_store_knows_no_outcome_and_can_be_deepened() {
    let home = Home::new();
    let shallow = home.json("lastpeg explore --board triangle15 --max-depth 3 --store s");
    assert_eq!(column(&shallow, "positions").len(), 4);
    assert_eq!(shallow["exhaustive"], false);
    assert!(shallow["solutions"].is_null() && shallow["winning"].is_null());
    assert_eq!(home.json("lastpeg-query solve --store s")["solvable"], true);
    assert_eq!(home.json("lastpeg explore --board triangle15 --store s")["solutions"], "29760");
    assert_eq!(home.json("lastpeg explore --board triangle15 --max-depth 3 --store s"), shallow);
}

#[test]
fn a_tight_budget_gives_the_same_store() {
    let home = Home::new();
    home.text("lastpeg explore --no-transitions --store roomy");
    home.text("lastpeg explore --no-transitions --store tight --memory 16M");
    // The manifest has the checksums of all other files.
    let manifest = |store: &str| std::fs::read(home.path(store).join("manifest")).unwrap();
    assert!(manifest("roomy") == manifest("tight"));
    home.text("lastpeg-query verify --store tight");
}

#[test]
fn what_cannot_fit_is_refused_with_a_remedy() {
    let home = Home::new();
    let rows = ["xxxxxxxx"; 7].join("\n");
    std::fs::write(home.path("large"), format!("xxx.xxxx\n{rows}")).unwrap();
    home.fails("lastpeg explore --board large --store s", 1, "--max-depth");
    assert!(!home.path("s").exists());
    assert_eq!(home.json("lastpeg explore --board large --max-depth 4")["exhaustive"], false);
    let in_memory = "lastpeg explore --board wiegleb --winning-only --count-only --memory 32M";
    home.fails(in_memory, 1, "the memory limit of 32 MiB");
    home.fails("lastpeg-query sample --board wiegleb", 1, "run `lastpeg explore --board wiegleb");
}

#[test]
fn a_goal_of_another_class_is_ruled_out_at_once() {
    let output = Home::new().run("lastpeg explore --board european --vacate d4 --max-depth 2");
    assert!(output.status == 0 && output.stderr.contains("rules out the goal"));
}

#[test]
fn a_narrow_search_that_finds_no_solution_says_so() {
    let home = Home::new();
    let said = |flags: &str| {
        let output = home.run(&format!("lastpeg explore --board triangle15 --width {flags}"));
        assert_eq!(output.status, 0);
        (output.stdout + &output.stderr).contains("found no solution")
    };
    assert!(said("1") && said("1 --count-only") && said("1 --count-only --json"));
    assert!(!said("100") && !said("100 --count-only") && !said("1 --max-depth 3"));

    // No width helps a start of the wrong class.
    let output = home.run("lastpeg explore --board european --vacate d4 --width 9 --count-only");
    assert!(output.stderr.contains("there is no solution") && !output.stdout.contains("--width"));
}

#[test]
fn a_board_past_64_holes_can_be_counted_but_not_stored() {
    let home = Home::new();
    std::fs::write(home.path("nine"), "xxxxxxxxx\n".repeat(9)).unwrap();
    let explore = "lastpeg explore --board nine --vacate e5";
    let counted = home.json(&format!("{explore} --count-only --max-depth 2"));
    assert_eq!(column(&counted, "positions"), ["1", "4", "24"]);
    assert_eq!(counted["start"], ((1u128 << 81) - 1 - (1 << 40)).to_string());
    home.fails(&format!("{explore} --max-depth 2"), 2, "--count-only");
    home.fails(&format!("{explore} --count-only"), 1, "--max-depth");
}

#[test]
fn the_smallest_budgets_work() {
    let home = Home::new();
    for flags in ["--memory 1M --count-only", "--memory 1K --store s"] {
        let summary = home.json(&format!("lastpeg explore --board triangle21 {flags}"));
        assert_eq!(summary["positions"], 291_987);
    }
}

#[test]
fn every_kind_of_search_ends_with_its_time_limit_and_keeps_what_it_has() {
    let home = Home::new();
    for (flags, is_kept) in [
        ("--board wiegleb --count-only", false),
        ("--board square9 --count-only --width 1000000", false),
        ("--board diamond41 --no-transitions --store a", true),
        ("--board wiegleb --winning-only --store b", true),
        ("--board european --backward --store c", true),
        ("--board square8 --width 1000000 --store d", true),
    ] {
        let began = Instant::now();
        let output = home.run(&format!("lastpeg explore {flags} --time-limit 1 --memory 256M"));
        assert!(began.elapsed() < Duration::from_secs(10), "{flags}");
        assert!(
            output.status == 1 && output.stderr.contains("undecided after 1 second;"),
            "{flags}"
        );
        assert!(!is_kept || output.stderr.contains("the same command goes on"), "{flags}");
    }
}

#[test]
fn a_count_that_runs_out_of_time_is_described_and_goes_on() {
    let count = "lastpeg explore --board european --count-only --json";
    // On a busy machine a short limit may come before any layer is saved.
    let cut_short = [1, 2, 4, 8].into_iter().find_map(|time| {
        let home = Home::new();
        let output = home.run(&format!("{count} --threads 1 --time-limit {time}"));
        let is_saved = output.stderr.contains("goes on")
            && !home.text("lastpeg cache list").contains("at depth 0");
        is_saved.then_some(home)
    });
    let home = cut_short.unwrap();
    assert_eq!(home.json("lastpeg-query info --board european")["finished"], false);
    let output = home.run(count);
    assert!(output.stderr.contains("resuming from the checkpoint"), "{}", output.stderr);
    assert_eq!(serde_json::from_str::<Value>(&output.stdout).unwrap()["exhaustive"], true);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_in_memory_is_no_way_round_the_budget() {
    let (home, in_memory) = (Home::new(), tempfile::tempdir_in("/dev/shm").unwrap());
    let run = |temporary: &std::path::Path| {
        let mut command = home.command("lastpeg explore --count-only --memory 1M --json");
        crate::common::Output::of(
            command.env("LASTPEG_HOME", in_memory.path()).env("TMPDIR", temporary),
        )
    };
    let refused = run(in_memory.path());
    assert!(refused.status == 1 && refused.stderr.contains("the memory limit of 1.0 MiB"));
    assert!(run(&home.path("")).stdout.contains("187636299"));
    assert_eq!(std::fs::read_dir(in_memory.path()).unwrap().count(), 0);
}
