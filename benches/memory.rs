//! Holds the peak resident size to `--memory` and 16 MiB for the program, and the results to those with no budget: in some hard
//! cases, and on random boards with random budgets and threads.

#[expect(dead_code, reason = "the benchmarks share it")]
mod timing;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use lastpeg::Size;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use timing::{Scratch, in_words};

const SQUARE: &str = "xxxxxxxx/xx.xxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx/xxxxxxxx";

/// Commands, each with its budget in MiB.
fn hard_cases() -> Vec<(String, u64)> {
    let cases = [
        (&*format!("lastpeg explore --board {SQUARE} --max-depth 8 --count-only"), 16),
        (&*format!("lastpeg explore --board {SQUARE} --max-depth 10 --count-only"), 256),
        ("lastpeg explore --board wiegleb --width 20000 --count-only", 32),
        ("lastpeg explore --count-only --threads 64", 8),
        ("lastpeg explore --winning-only --store store", 16),
        ("lastpeg census", 64),
        ("lastpeg-query shortest --vacate c1 --goal f4", 32),
        ("lastpeg-query sample -n 300000 --seed 1", 64),
    ];
    cases.map(|(line, budget)| (line.to_owned(), budget)).into()
}

fn random_case(seed: u64) -> (String, u64) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |end: u32| random.next_u32() % end;
    let (columns, rows) = (5 + below(4), 5 + below(3));
    let mut cell = |index: u32| match index {
        _ if index == rows / 2 * columns + columns / 2 => '.',
        _ => ['_', 'x'][usize::from(below(16) > 0)],
    };
    let row = |row| (0..columns).map(|column| cell(row * columns + column)).collect::<String>();
    let grid = (0..rows).map(row).collect::<Vec<_>>().join("/");
    let depth = if columns * rows <= 35 { 99 } else { 11 };
    let kind = ["--count-only", "--no-transitions --store store"]
        [usize::from(depth == 99 && below(2) == 0)];
    let (threads, budget) = (1 << below(6), 16 << below(4));
    (
        format!("lastpeg explore --board {grid} --max-depth {depth} {kind} --threads {threads}"),
        budget,
    )
}

/// A line at a time, since a child's peak is never less than this program's.
fn checksum(path: &Path) -> u32 {
    let (file, mut sum) = (File::open(path).expect("a run"), crc32fast::Hasher::new());
    BufReader::new(file).lines().for_each(|line| sum.update(line.expect("text").as_bytes()));
    sum.finalize()
}

fn main() {
    let (scratch, mut worst) = (Scratch::new(), 0.0f64);
    for (line, budget) in hard_cases().into_iter().chain((0..16).map(random_case)) {
        let run = |flags: &str| {
            scratch.remove("store");
            let run = scratch.run(&format!("{line} --json {flags}"));
            (run, checksum(&scratch.path("output")))
        };
        let ((free, expected), (bound, found)) = (run(""), run(&format!("--memory {budget}M")));
        assert_eq!(found, expected, "{line}");
        let share = bound.memory.0.saturating_sub(16 << 20) as f64 / (budget << 20) as f64;
        let times = format!("{} against {}", in_words(bound.seconds), in_words(free.seconds));
        println!(
            "{share:.2} of {}\t{} with none\t{times}\t{line}",
            Size(budget << 20),
            free.memory
        );
        worst = worst.max(share);
    }
    assert!(worst <= 1.25, "a peak was {worst:.2} times its budget");
}
