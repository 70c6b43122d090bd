//! Holds the ranges that forecasts state to what searches then take.

#[expect(dead_code, reason = "the benchmarks share it")]
mod timing;

use std::time::Instant;

use lastpeg::peg::{Goal, Puzzle};
use lastpeg::{Cache, Explore, Result, Silent, Size};
use timing::{Scratch, in_words, size};

/// A board, its vacancy, what kind of search it is, and its budget in MiB. The model was fitted to the named boards,
/// so those that are given by their size test it on others.
const CASES: [(&str, &str, &str, u64); 14] = [
    ("7x5", "d3", "count", 8192),
    ("8x4", "c2", "whole", 8192),
    ("9x4", "e2", "count", 8192),
    ("11x3", "c1", "layers", 8192),
    ("8x5", "d3", "count", 8192),
    ("european", "d4", "count", 8192),
    ("european", "c1", "count", 8192),
    ("european", "c1", "count", 128),
    ("square6", "c3", "count", 8192),
    ("diamond41", "e5", "count", 8192),
    ("asymmetric", "d5", "count", 8192),
    ("triangle28", "a2", "whole", 8192),
    ("european", "d4", "layers", 8192),
    ("english", "c1", "whole", 8192),
];

fn main() -> Result<()> {
    let (scratch, mut missed) = (Scratch::new(), 0);
    for (board, hole, kind, memory) in CASES {
        let named = Puzzle::named(board)?;
        let start = named.board().full().toggled(named.board().hole(hole)?);
        let puzzle = Puzzle::new(named.board().clone(), start)?.with_goal(Goal::Any)?;
        let search =
            Explore::new(puzzle).cache(Cache::at(scratch.path("cache"))).memory(Size(memory << 20));
        let search = match kind {
            "count" => search.count_only(),
            _ => search.store(scratch.path("store")).transitions(kind == "whole"),
        };
        let (forecast, began) = (search.forecast()?, Instant::now());
        search.run(&Silent)?;
        let (time, disk) = (began.elapsed(), size(&scratch.path("store")));
        scratch.remove("store");

        let (times, disks) = (&forecast.time_range, &forecast.disk_range);
        let [time_words, least, most] =
            [&time, times.start(), times.end()].map(|time| in_words(time.as_secs_f64()));
        print!("{board} {hole} {kind} in {memory} MiB\t{time_words}, of {least} to {most}");
        missed += usize::from(!times.contains(&time));
        if kind != "count" {
            print!("\t{disk}, of {} to {}", disks.start(), disks.end());
            missed += usize::from(!disks.contains(&disk));
        }
        println!();
    }
    assert_eq!(missed, 0, "figures outside their ranges");
    Ok(())
}
