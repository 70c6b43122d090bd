//! Every verb that searches, on a question that is too large: it ends within its time limit and a
//! second, and within 1.25 of its memory budget and 16 MiB.
//!
//! These tests are a program of their own, since a child's peak memory is never less than its parent's.

#[expect(dead_code, reason = "the suite shares it")]
mod common;

use std::fs::{self, File};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::common::{Home, Output};

const MIB: u64 = 1 << 20;

/// A position near the first losing jump of a random game, which a long search leaves undecided.
const HARD: &str = "--board square9 --start 1582131349990621866446759 --goal e5";

/// Runs `line` within those limits, and holds it to them.
fn within(home: &Home, line: &str, seconds: u64, mebibytes: u64) -> Output {
    // Each gets all the cores.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let line = format!("{line} --time-limit {seconds} --memory {mebibytes}M");
    let [out, err] = ["stdout", "stderr"].map(|name| home.path(name));
    let mut command = home.command(&line);
    command.stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
    let began = Instant::now();
    let ended = command.spawn().unwrap().wait4().unwrap();
    let (time, memory) = (began.elapsed(), ended.rusage.maxrss);
    let [stdout, stderr] =
        [out, err].map(|file| String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned());
    assert!(time <= Duration::from_secs(seconds + 1), "{line}: {time:?}: {stderr}");
    assert!(memory <= (mebibytes * 5 / 4 + 16) * MIB, "{line}: {} MiB: {stderr}", memory / MIB);
    Output { status: ended.status.code().unwrap_or(-1), stdout, stderr }
}

/// `line` must be left undecided under a small budget and under a large one, and name the limit.
fn is_undecided(line: &str) {
    for mebibytes in [16, 1024] {
        let Output { status, stderr, .. } = within(&Home::new(), line, 1, mebibytes);
        let error = stderr.lines().last().unwrap_or_default();
        let names_a_limit =
            ["undecided after 1 second;", "the time limit", "memory limit", "of disk"]
                .iter()
                .any(|words| error.contains(words));
        assert!(status == 1 && names_a_limit, "{line} in {mebibytes}M: {status}: {stderr}");
    }
}

#[test]
fn searches_of_whole_games_keep_to_their_limits() {
    for line in [
        "explore --board wiegleb --count-only",
        "explore --board wiegleb --winning-only",
        "explore --board european",
        "explore --board square9 --count-only --distinct",
        "explore --board square9 --width 3000000 --count-only",
        "explore --board diamond41 --backward",
        "census --board european",
        "census --board square9",
        "levels --board square9 --pegs 40",
        "levels --pegs 20 -n 1000000 --unique --json",
        "problems --board wiegleb --vacate e5 --shortest",
    ] {
        is_undecided(&format!("lastpeg {line}"));
    }
}

#[test]
fn questions_keep_to_their_limits() {
    for verb in ["solvable", "solve", "count", "sample", "shortest"] {
        is_undecided(&format!("lastpeg-query {verb} {HARD}"));
    }
    for line in [
        "count --board wiegleb",
        "sample --board senku49",
        "sample -n 1000000000 --board triangle15 --pictures drawn",
        "shortest --board square7",
        "shortest --board square9",
        "export states --board wiegleb --depth 20",
        "export labelled --board european --depth 14 -n 2000000",
        "info --board wiegleb",
        "plot --board wiegleb --out depths.png",
    ] {
        is_undecided(&format!("lastpeg-query {line}"));
    }
}

#[test]
fn accordion_keeps_to_its_limits() {
    for line in ["endgame --seed 1", "endgame --seed 2 --rules relaxed"] {
        is_undecided(&format!("lastpeg accordion {line}"));
    }
    // Only its last four cards show that this row is lost.
    let filler = (0..22).map(|n| format!("{}{}", 1 + n * 13 % 11, ["C", "D"][n / 11]));
    let row = format!("{} KC QD KH QS", filler.collect::<Vec<_>>().join(" "));
    for mebibytes in [4, 1024] {
        let output =
            within(&Home::new(), &format!("lastpeg accordion solve {row} --json"), 1, mebibytes);
        assert!(
            output.stdout.contains(r#""verdict":"unknown""#),
            "{}{}",
            output.stdout,
            output.stderr
        );
    }
}

#[test]
fn a_search_that_can_answer_in_part_does_so_within_its_limits() {
    for line in [
        "hints --board square9",
        "fool --board square9",
        "sweep --board square9",
        "shortest --board square9 --width 10000",
        "solve --board square8 --vacate d4 --goal any",
    ] {
        let output = within(&Home::new(), &format!("lastpeg-query {line}"), 2, 32);
        assert_eq!(output.status, 0, "{line}: {}", output.stderr);
    }
}

#[test]
fn the_shortest_solution_is_traced_at_once_where_every_hole_is_next_to_every_other() {
    let (home, holes) = (Home::new(), 0..9);
    let lines = holes
        .clone()
        .flat_map(|to| (0..to).flat_map(move |from| (0..9).map(move |over| [from, over, to])));
    let lines: Vec<_> = lines.filter(|[from, over, to]| over != from && over != to).collect();
    let board = serde_json::json!({"holes": Vec::from_iter(holes), "lines": lines, "empty": [0]});
    fs::write(home.path("complete9.json"), board.to_string()).unwrap();
    for (verb, answer) in [
        ("lastpeg-query shortest", r#""optimal":true"#),
        ("lastpeg census", r#""fewest_moves":1,"#),
    ] {
        let output = within(&home, &format!("{verb} --board complete9.json --json"), 5, 64);
        assert!(output.stdout.contains(answer), "{verb}: {}{}", output.stdout, output.stderr);
    }
}

#[test]
fn a_table_whose_estimate_is_far_too_low_does_not_hold_up_a_batch() {
    let inputs = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs");
    let line = format!(
        "lastpeg-query solvable --board {inputs}/slow-board.json --goal v27 --batch {inputs}/slow-batch.txt"
    );
    let output = within(&Home::new(), &line, 20, 64);
    assert_eq!((output.status, output.stdout.lines().count()), (0, 60), "{}", output.stderr);
}

#[test]
fn a_small_question_on_a_large_board_is_answered_in_a_small_budget() {
    let output = within(
        &Home::new(),
        "lastpeg-query sample --board square9 --goal e5 --start e3,e4 --seed 1",
        5,
        16,
    );
    assert_eq!(output.stdout, "e3-e5\n", "{}", output.stderr);
}

#[test]
fn the_error_names_the_limit_that_was_hit() {
    let home = Home::new();
    let error = within(&home, "lastpeg-query shortest --board square9", 30, 32).stderr;
    assert!(error.contains("memory limit of 32 MiB") && !error.contains("second"), "{error}");
    let error = within(&home, "lastpeg census --board square9", 2, 1 << 20).stderr;
    assert!(error.contains("a census of this game would take"), "{error}");
    home.fails(
        "lastpeg-query solve --board wiegleb --time-limit 0",
        1,
        "--time-limit 1 searches for longer",
    );
}

#[test]
fn a_memory_limit_changes_no_level() {
    let (home, line) = (Home::new(), "lastpeg levels --pegs 13 -n 20 --unique --seed 3 --json");
    assert_eq!(within(&home, line, 30, 32).stdout, home.text(line));
}
