//! Times the searches by moves and the censuses, and checks them against published figures.
//!
//! Arguments pick the cases whose names contain them.

#[expect(dead_code, reason = "the benchmarks share it")]
mod timing;

use serde_json::Value;
use timing::{Scratch, in_words};

/// A name, a command, how many records it prints with a solution, and the range of their lengths.
const CASES: [(&str, &str, usize, (u64, u64)); 10] = [
    ("problems english", "lastpeg problems --shortest", 21, (15, 19)),
    ("problems european", "lastpeg problems --shortest --board european", 10, (20, 21)),
    ("problems diamond41", "lastpeg problems --shortest --board diamond41", 4, (26, 26)),
    (
        "problems triangle36",
        "lastpeg problems --shortest --lattice triangular --board 36",
        80,
        (13, 15),
    ),
    ("proof wiegleb", "lastpeg-query shortest --board wiegleb --time-limit 3600", 1, (22, 22)),
    (
        "width square81",
        "lastpeg-query shortest --width 100000 --board 81 --vacate e5 --goal e5",
        1,
        (24, 33),
    ),
    (
        "width triangle66",
        "lastpeg-query shortest --width 100000 --lattice triangular --board 66 --vacate a2 --goal j11",
        1,
        (19, 24),
    ),
    (
        "width triangle78",
        "lastpeg-query shortest --width 100000 --lattice triangular --board 78 --vacate a3 --goal j12",
        1,
        (21, 27),
    ),
    ("census english", "lastpeg census", 1, (18, 18)),
    ("census european", "lastpeg census --board european --vacate d4", 0, (0, 0)),
];

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let scratch = Scratch::new();
    let triangle = |side| (1..=side).map(|holes| "x".repeat(holes) + "\n").collect();
    let square = "xxxxxxxxx\n".repeat(9);
    for (name, grid) in
        [("36", triangle(8)), ("66", triangle(11)), ("78", triangle(12)), ("81", square)]
    {
        std::fs::write(scratch.path(name), grid).expect("the folder takes files");
    }
    for (name, line, solved, (fewest, most)) in CASES {
        if !wanted.is_empty() && !wanted.iter().any(|word| name.contains(word)) {
            continue;
        }
        let run = scratch.run(&format!("{line} --json"));
        let output = std::fs::read_to_string(scratch.path("output")).expect("a run");
        let records = output.lines().map(|line| serde_json::from_str(line).expect("JSON"));
        let length = |record: Value| {
            (record["fewest_moves"].as_u64())
                .or(record["moves"].as_array().map(|moves| moves.len() as u64))
        };
        let lengths: Vec<_> = records.filter_map(length).collect();
        println!("{name}\t{}\t{}\t{lengths:?}", in_words(run.seconds), run.memory);
        assert_eq!(lengths.len(), solved, "{name}");
        assert!(lengths.iter().all(|length| (fewest..=most).contains(length)), "{name}");
    }
}
