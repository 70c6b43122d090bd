//! No board of lines makes a verb panic, or fail a check of its own.

use std::time::Duration;

use super::{Lines, Random};

/// Each gets the board and the limits too.
const VERBS: [&str; 22] = [
    "lastpeg explore --distinct --max-depth 2 --store s",
    "lastpeg explore --distinct --max-depth 2 --count-only",
    "lastpeg explore --distinct --max-depth 1 --backward",
    "lastpeg explore --distinct --winning-only",
    "lastpeg problems --vacate h1",
    "lastpeg census",
    "lastpeg levels --pegs 3 --seed 1 --sheet levels.html",
    "lastpeg-query info",
    "lastpeg-query verify --deep",
    "lastpeg-query plot --out plot.svg",
    "lastpeg-query solvable",
    "lastpeg-query solve",
    "lastpeg-query hints",
    "lastpeg-query count",
    "lastpeg-query shortest",
    "lastpeg-query shortest --width 3",
    "lastpeg-query review --moves h2-h0",
    "lastpeg-query step",
    "lastpeg-query show",
    "lastpeg-query sample --seed 1 --pictures pictures --svg",
    "lastpeg-query export states --depth 1",
    "lastpeg-query export labelled --depth 1 -n 5 --seed 1",
];

/// What each verb that failed on `board` said. One that runs far past its time limit is ended, and has failed too.
fn failures_on(board: &Lines) -> Vec<String> {
    let home = board.saved();
    let failure = |verb| {
        let command =
            home.command(&format!("{verb} --board b.json --time-limit 0.05 --memory 256M"));
        let output = assert_cmd::Command::from_std(command)
            .timeout(Duration::from_secs(20))
            .output()
            .unwrap();
        let (status, said) = (output.status, String::from_utf8_lossy(&output.stderr));
        let is_bug =
            ["panicked", "a bug", "unexpected argument"].iter().any(|words| said.contains(words));
        (is_bug || !matches!(status.code(), Some(0..=2)))
            .then(|| format!("{verb} on {board:?}: {status}: {said}"))
    };
    VERBS.into_iter().filter_map(failure).collect()
}

#[test]
fn no_verb_panics_on_a_random_board() {
    let sizes = [1, 2, 3, 6, 11, 20, 33, 47, 57, 58, 62, 63, 64, 65, 100, 128];
    let board = |(holes, seed): (usize, u64)| {
        let random = &mut Random::new(seed);
        Lines::random(holes, [4, holes, 256][random.below(3)], random)
    };
    let failures: Vec<_> =
        sizes.into_iter().zip(0..).map(board).flat_map(|board| failures_on(&board)).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn no_verb_panics_on_a_very_symmetric_board() {
    let boards = [
        Lines::rings(1, 63),
        Lines::torus(7, 9),
        Lines::torus(8, 8),
        Lines::rings(16, 4),
        Lines::rings(1, 128),
        Lines::new(128, [[0, 1, 2]]),
        Lines::complete(9),
    ];
    let failures: Vec<_> = boards.iter().flat_map(failures_on).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
