//! Times questions that find the cache empty, as whole processes, and checks each answer.
//!
//! The commands in `LASTPEG_PEERS`, one a line, are timed in turn with the starts. Arguments pick
//! parts: `starts`, `large`, `games` or `puzzles`.

#[expect(dead_code, reason = "no run here leaves a store to remove")]
mod timing;

use std::fs;

use lastpeg::peg::{Position, Puzzle};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use timing::{Scratch, in_words, median, peers, size};

const ROUNDS: usize = 15;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let parts =
        [("starts", starts as fn(&_)), ("large", large), ("games", games), ("puzzles", puzzles)];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            let scratch = Scratch::new();
            part(&scratch);
            assert!(size(&scratch.path("cache")).0 == 0, "{name} left something in the cache");
        }
    }
}

fn says(scratch: &Scratch, solvable: bool) -> bool {
    scratch.first_line().contains(&format!(r#""solvable":{solvable}"#))
}

fn starts(scratch: &Scratch) {
    let nine = format!("{0}xxxx.xxxx/{0}", "xxxxxxxxx/".repeat(4));
    let boards = Puzzle::names().map(str::to_owned).chain([format!("{} --goal e5", &nine[..89])]);
    let ours = boards.map(|board| format!("lastpeg-query solve --json --board {board}"));
    let lines: Vec<_> = peers("LASTPEG_PEERS").into_iter().chain(ours).collect();
    let mut runs: Vec<Vec<_>> = lines.iter().map(|_| Vec::new()).collect();
    for _ in 0..ROUNDS {
        for (line, runs) in lines.iter().zip(&mut runs) {
            runs.push(scratch.run(line));
            assert!(!line.starts_with("lastpeg-query") || says(scratch, true), "{line}");
        }
    }
    for (line, run) in lines.iter().zip(runs.into_iter().map(median)) {
        println!("{:>8} {:>9}  {line:.60}", in_words(run.seconds), run.memory.to_string());
    }
}

fn large(scratch: &Scratch) {
    let table = include_str!("../tests/data/large-positions.tsv");
    let time = |row: &str| {
        let cells: Vec<_> = row.split('\t').collect();
        let line =
            format!("lastpeg-query solvable --json --board {} --goal {}", cells[0], cells[1]);
        let run = median((0..3).map(|_| scratch.run(&line)).collect());
        assert!(says(scratch, cells[2] == "1"), "{line}");
        run.seconds
    };
    let times = table.lines().filter(|line| !line.starts_with('#')).skip(1).map(time);
    println!("large positions: {}", spread(times.collect()));
}

fn games(scratch: &Scratch) {
    for name in ["european", "diamond41", "wiegleb", "hexagon61", "square8", "square9"] {
        let (puzzle, mut random) =
            (Puzzle::named(name).expect("a board"), ChaCha8Rng::seed_from_u64(2));
        let mut positions = Vec::new();
        for _ in 0..20 {
            positions.extend(std::iter::successors(Some(puzzle.start()), |&at| {
                let next: Vec<Position> =
                    puzzle.board().successors(at).map(|step| step.1).collect();
                next.get(random.next_u32() as usize % next.len().max(1)).copied()
            }));
        }
        let time = |position| {
            let line =
                format!("lastpeg-query solvable {position} --board {name} --time-limit 1 --json");
            scratch.attempt(&line).map(|run| run.seconds).filter(|&seconds| seconds < 1.0)
        };
        let times: Vec<_> = positions.iter().filter_map(time).collect();
        let (decided, all) = (times.len(), positions.len());
        println!("random games of {name}: {decided} of {all} decided in 1 s; {}", spread(times));
    }
}

/// Boards of 3 by 3 to 7 by 7 that lack some holes, with five pegs near each other.
fn puzzles(scratch: &Scratch) {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let mut grids = std::collections::BTreeSet::new();
    while grids.len() < 10_000 {
        let (columns, rows) = (3 + below(5), 3 + below(5));
        let mut cell = |_| if below(8) == 0 { '_' } else { '.' };
        let mut cells: Vec<Vec<_>> =
            (0..rows).map(|_| (0..columns).map(&mut cell).collect()).collect();
        let (left, top) = (below(columns - 2), below(rows - 2));
        while cells.concat().iter().filter(|&&cell| cell == 'x').count() < 5 {
            cells[top + below(3)][left + below(3)] = 'x';
        }
        grids.insert(cells.iter().map(String::from_iter).collect::<Vec<_>>().join("/") + "\n");
    }
    fs::write(scratch.path("boards"), String::from_iter(grids)).expect("a file");
    for verb in ["solvable", "solve", "count"] {
        let line = format!("lastpeg-query {verb} --puzzles boards --json");
        let run = median((0..5).map(|_| scratch.run(&line)).collect());
        let output = fs::read_to_string(scratch.path("output")).expect("a run");
        assert_eq!(output.lines().count(), 10_000);
        println!("{:>8} {:>9}  {line}", in_words(run.seconds), run.memory.to_string());
    }
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!(
        "median {}, slowest {}",
        in_words(times[times.len() / 2]),
        in_words(times[times.len() - 1])
    )
}
