//! Times both programs on the English board, and checks each answer.
//!
//! The commands in `LASTPEG_PEERS`, one a line, are timed in turn with ours, and every time is also
//! given as a ratio to the first of them. Arguments pick the cases whose commands contain them.

mod timing;

use std::fmt::Write;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use timing::{Scratch, in_words, median, peers, size};

const ROUNDS: usize = 7;
const POSITIONS: &str = r#""positions":187636299"#;
const SOLUTIONS: &str = r#""solutions":"40861647040079968""#;
const FIRST_PATH: &str = "d6-d4 b5-d5 c3-c5 d5-b5 e4-c4 e2-e4 a3-c3 c3-c5 c1-c3 e1-c1 f5-d5";

/// A command, how many lines it prints, and what the first of them holds. `fresh` is removed
/// before each run.
const CASES: [(&str, usize, &str); 22] = [
    ("lastpeg explore --count-only --json", 1, POSITIONS),
    ("lastpeg explore --count-only --json --threads 1", 1, POSITIONS),
    ("LASTPEG_KERNEL=avx2 lastpeg explore --count-only --json", 1, POSITIONS),
    ("LASTPEG_KERNEL=portable lastpeg explore --count-only --json", 1, POSITIONS),
    ("lastpeg explore --store fresh --json", 1, SOLUTIONS),
    ("lastpeg explore --store fresh --json --threads 1", 1, SOLUTIONS),
    ("lastpeg explore --store fresh --json --no-transitions", 1, SOLUTIONS),
    ("lastpeg explore --store fresh --json --winning-only", 1, SOLUTIONS),
    ("LASTPEG_KERNEL=avx2 lastpeg explore --store fresh --json --winning-only", 1, SOLUTIONS),
    ("LASTPEG_KERNEL=avx2 lastpeg explore --store fresh --json", 1, SOLUTIONS),
    ("lastpeg explore --store fresh --json --backward --goal any", 1, r#""positions":2274448867"#),
    ("lastpeg-query sample -n 300000 --seed 1", 300_000, FIRST_PATH),
    ("lastpeg-query sample -n 1000000 --seed 1", 1_000_000, FIRST_PATH),
    ("lastpeg-query sample -n 1000 --seed 1 --pictures fresh", 1000, FIRST_PATH),
    ("lastpeg-query solvable 3168765783 --json", 1, r#""solvable":false,"reachable":false"#),
    ("lastpeg-query solve 4243318456 --json", 1, r#""pegs_left":1"#),
    ("lastpeg-query hints 8589869055 --json", 1, r#""solutions":"10215411760019992""#),
    ("lastpeg-query solvable --batch million --json", 1_000_000, r#""solvable":true"#),
    // Nearly full, with no symmetry and out of the start's reach: the most that a position costs.
    ("lastpeg-query count 4294967295 --goal any --json", 1, r#""solutions":""#),
    ("lastpeg-query solve 4294967295 --json", 1, r#""pegs_left":1"#),
    ("lastpeg-query shortest --json", 1, r#"-d4"]"#),
    ("LASTPEG_HOME=fresh lastpeg-query solvable 3168765783 --json", 1, r#""solvable":false"#),
];

fn main() {
    let (scratch, peers) = (Scratch::new(), peers("LASTPEG_PEERS"));
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let picked = |line: &str| {
        (wanted.is_empty() || wanted.iter().any(|word| line.contains(word)))
            && (cfg!(target_arch = "x86_64") || !line.contains("avx2"))
    };
    let cases: Vec<_> = CASES.into_iter().filter(|case| picked(case.0)).collect();

    let (mut random, mut million) = (ChaCha8Rng::seed_from_u64(1), "8589869055\n".to_owned());
    (1..1_000_000).for_each(|_| _ = writeln!(million, "{}", random.next_u64() >> 31));
    fs::write(scratch.path("million"), million).expect("a file");
    for flags in ["", "--backward", "--backward --goal any"] {
        scratch.run(&format!("lastpeg explore {flags}"));
    }

    let mut runs: Vec<Vec<_>> = (0..peers.len() + cases.len()).map(|_| Vec::new()).collect();
    let mut disks = vec![None; runs.len()];
    for _ in 0..ROUNDS {
        peers.iter().zip(&mut runs).for_each(|(peer, runs)| runs.push(scratch.run(peer)));
        for (&(line, lines, expected), index) in cases.iter().zip(peers.len()..) {
            scratch.remove("fresh");
            runs[index].push(scratch.run(line));
            disks[index] = line.contains(" fresh").then(|| size(&scratch.path("fresh")));
            assert!(scratch.first_line().contains(expected), "{line}: {}", scratch.first_line());
            let output = BufReader::new(File::open(scratch.path("output")).expect("a run"));
            assert_eq!(output.split(b'\n').count(), lines, "{line}");
        }
    }
    let medians: Vec<_> = runs.into_iter().map(median).collect();
    let lines = peers.iter().map(String::as_str).chain(cases.iter().map(|case| case.0));
    for ((line, run), disk) in lines.zip(&medians).zip(disks) {
        let ratio = peers.first().map(|_| format!("{:.2}x", run.seconds / medians[0].seconds));
        let (time, memory) = (in_words(run.seconds), run.memory.to_string());
        let disk = disk.map(|disk| disk.to_string()).unwrap_or_default();
        println!("{time:>8} {:>7} {memory:>9} {disk:>9}  {line}", ratio.unwrap_or_default());
    }
}
