//! Times counts whose positions are too scattered for tiles, and checks their totals.
//!
//! `LASTPEG_PEERS` may name other builds of `lastpeg`, one a line. They are timed in turn with ours
//! wherever the board has at most 64 holes.

#[expect(dead_code, reason = "nothing is stored")]
mod timing;

use serde_json::Value;
use timing::{Scratch, in_words, median, peers};

const ROUNDS: usize = 5;

/// Flags, the positions that they come to, and whether peers can count them.
const CASES: [(&str, u64, bool); 4] = [
    ("--board square8 --vacate c2 --max-depth 8", 888_730, true),
    ("--board wiegleb --width 20000", 670_637, true),
    ("--board wiegleb --width 20000 --keep fewest-duplicates", 658_716, true),
    ("--board square9 --vacate e5 --max-depth 9", 19_888_422, false),
];

fn main() {
    let scratch = Scratch::new();
    for side in [8, 9] {
        let grid = format!("{}\n", "x".repeat(side)).repeat(side);
        std::fs::write(scratch.path(&format!("square{side}")), grid).expect("a board file");
    }
    for (flags, positions, for_peers) in CASES {
        let mut programs = vec!["lastpeg".to_owned()];
        programs.extend(peers("LASTPEG_PEERS").into_iter().filter(|_| for_peers));
        let mut runs: Vec<_> = programs.iter().map(|_| Vec::new()).collect();
        for _ in 0..ROUNDS {
            for (program, runs) in programs.iter().zip(&mut runs) {
                runs.push(scratch.run(&format!("{program} explore --count-only {flags} --json")));
                let summary: Value = serde_json::from_str(&scratch.first_line()).expect("JSON");
                assert_eq!(summary["positions"], positions, "{program} {flags}");
            }
        }
        let runs: Vec<_> = runs.into_iter().map(median).collect();
        println!("{flags}\t{positions}\t{}\t{}", in_words(runs[0].seconds), runs[0].memory);
        for (peer, run) in programs.iter().zip(&runs).skip(1) {
            println!(
                "\t{:.3} of the {} of {peer}",
                runs[0].seconds / run.seconds,
                in_words(run.seconds)
            );
        }
    }
}
