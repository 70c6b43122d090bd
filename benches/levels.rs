//! Times levels and reviews as whole processes, each with an empty cache.

#[expect(dead_code, reason = "nothing here has a peer or a store")]
mod timing;

use std::fs;

use lastpeg::peg::Puzzle;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use timing::{Scratch, in_words, median};

fn main() {
    let scratch = Scratch::new();
    for (flags, count) in [
        ("--pegs 12", 1000),
        ("--pegs 12 --difficulty hard", 1000),
        ("--pegs 12 --unique", 1000),
        ("--pegs 24", 10),
        ("--board wiegleb --pegs 16", 100),
        ("--board wiegleb --pegs 16 --difficulty hard", 100),
    ] {
        let line = format!("lastpeg levels {flags} -n {count} --seed 1 --json");
        let run = median((0..3).map(|_| scratch.run(&line)).collect());
        assert_eq!(
            fs::read_to_string(scratch.path("output")).expect("a run").lines().count(),
            count
        );
        println!("{:>8} {:>9}  {line}", in_words(run.seconds), run.memory.to_string());
    }
    reviews(&scratch);
}

/// Of whole English games, played at random.
fn reviews(scratch: &Scratch) {
    let (puzzle, mut random) = (Puzzle::default(), ChaCha8Rng::seed_from_u64(1));
    let review = |_| {
        let (mut position, mut jumps) = (puzzle.start(), Vec::new());
        while let open @ [_, ..] = &puzzle.board().successors(position).collect::<Vec<_>>()[..] {
            let (jump, next) = open[random.next_u32() as usize % open.len()];
            jumps.push(jump.to_string());
            position = next;
        }
        scratch.remove("cache");
        let run = scratch.run(&format!("lastpeg-query review --json --moves {}", jumps.join(",")));
        assert!(scratch.first_line().contains(r#""mistake":{"#));
        run
    };
    let runs: Vec<_> = (0..200).map(review).collect();
    let slowest = in_words(runs.iter().map(|run| run.seconds).fold(0.0, f64::max));
    println!(
        "{:>8} review of 200 random games, the median; the slowest took {slowest}",
        in_words(median(runs).seconds)
    );
}
