//! The table of verdicts, the bitset of a whole board, and batches that are looked up.

use std::fs;
use std::io::{self, Write};

use lastpeg::peg::{Goal, Puzzle};
use lastpeg::{Cache, Size, Solver};

use crate::common::{Home, rows};

const POSITIONS: &str = include_str!("../data/english-positions.tsv");

/// Keeps of a bitset the bits of some positions, and how many are set for each number of pegs.
struct Tally {
    words: u64,
    by_pegs: [u64; 40],
    /// By falling number.
    wanted: Vec<(u64, bool)>,
}

impl Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let with_pegs =
            |pegs| (0..64u64).filter(|it| it.count_ones() == pegs).map(|it| 1 << it).sum();
        let masks: [u64; 7] = std::array::from_fn(|pegs| with_pegs(pegs as u32));
        for &word in bytes.as_chunks().0 {
            let (word, pegs) = (u64::from_le_bytes(word), self.words.count_ones() as usize);
            for (sum, mask) in self.by_pegs[pegs..].iter_mut().zip(masks) {
                *sum += u64::from((word & mask).count_ones());
            }
            while let Some((number, wins)) = self.wanted.pop_if(|it| it.0 / 64 == self.words) {
                assert_eq!(word >> (number % 64) & 1 == 1, wins, "{number}");
            }
            self.words += 1;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_english_bitsets_have_the_reference_verdicts_and_sums() {
    let home = Home::new();
    for (goal, column, total) in
        [(Puzzle::default().goal(), 2, 187_636_299), (Goal::Any, 3, 2_274_448_867)]
    {
        let solver = Solver::read_only(
            Puzzle::default().with_goal(goal).unwrap(),
            Cache::at(home.path("cache")),
        );
        let mut wanted: Vec<_> =
            rows(POSITIONS).map(|row| (row[0].parse().unwrap(), row[column] == "1")).collect();
        wanted.sort_by(|a, b| b.cmp(a));
        let mut tally = Tally { words: 0, by_pegs: [0; 40], wanted };
        solver.write_bitset(&mut tally).unwrap().unwrap();
        assert_eq!(
            (tally.words, tally.wanted.len(), tally.by_pegs.iter().sum::<u64>()),
            (1 << 27, 0, total)
        );
        for row in
            rows(include_str!("../data/english-solvable-by-pegs.tsv")).filter(|_| goal == Goal::Any)
        {
            assert_eq!(tally.by_pegs[row[0].parse::<usize>().unwrap()].to_string(), row[1]);
        }
    }
}

#[test]
fn export_writes_the_bitset_and_refuses_what_it_cannot() {
    let home = Home::new();
    home.text("lastpeg-query export bitset --board triangle15 --out t.bits");
    let bits = fs::read(home.path("t.bits")).unwrap();
    assert_eq!((bits.len(), bits.iter().map(|it| it.count_ones()).sum()), (4096, 13_935));
    for (flags, status, cause) in [
        ("--board triangle55 --out big", 1, "its disk has room for"),
        ("--board square9 --out big", 1, "no disk holds"),
        ("--depth 3 --out big", 2, "every position"),
        ("--out big.npy", 2, "plain bits"),
    ] {
        home.fails(&format!("lastpeg-query export bitset {flags}"), status, cause);
    }
    assert!(!home.path("big").exists() && !home.path("cache").exists());
    home.fails("lastpeg explore --table --board triangle55", 1, "table of verdicts");
}

#[test]
fn a_batch_is_the_same_by_searches_by_layers_and_by_the_table() {
    let home = Home::new();
    let lines: String =
        (0..3000u64).map(|n| format!("{}\n", n * n * 2_654_435_761 % (1 << 21))).collect();
    fs::write(home.path("asked"), lines + "nonsense\n1048575\n").unwrap();
    let puzzle = "--board triangle21 --goal a1";
    let ask =
        |form| home.run(&format!("lastpeg-query solvable {puzzle} --batch asked {form}")).stdout;
    let searched = ["", "--json", "--csv"].map(ask);
    assert!(searched[0].contains("yes") && searched[0].contains("another hole"));
    for flag in ["--backward", "--table"] {
        home.text(&format!("lastpeg explore {puzzle} {flag}"));
        home.text(&format!("lastpeg explore --board triangle21 --goal any {flag}"));
        assert!(["", "--json", "--csv"].map(ask) == searched, "{flag}");
    }
}

#[test]
fn lookups_earn_a_table_within_the_limit_of_the_cache() {
    let puzzle = Puzzle::named("triangle28").unwrap();
    let asked: Vec<_> = (0..400_000u64).map(|n| n * 2_654_435_761 % (1 << 28)).collect();
    let answers = |limit: u64, count: usize| {
        let (home, mut verdicts) = (Home::new(), vec![0; count]);
        let cache = Cache::at(home.path("cache")).with_limit(Size(limit << 20));
        Solver::new(puzzle.clone(), cache).verdicts(&asked[..count], &mut verdicts).unwrap();
        let mut stores = fs::read_dir(home.path("cache")).unwrap();
        (verdicts, stores.any(|store| store.unwrap().path().join("verdicts").exists()))
    };
    let [few, many, cramped] = [answers(100, 30_000), answers(100, 400_000), answers(20, 400_000)];
    assert_eq!([few.1, many.1, cramped.1], [false, true, false]);
    assert!(few.0 == many.0[..30_000] && many.0 == cramped.0 && few.0.contains(&1));
}

#[test]
fn a_damaged_table_is_named_and_mended() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle21 --table --store s");
    let (path, whole) = (home.path("s/verdicts"), fs::read(home.path("s/verdicts")).unwrap());
    assert!(fs::read(home.path("s/manifest")).unwrap().starts_with(b"lastpeg store 3\n"));
    home.text("lastpeg-query verify --deep --store s");
    fs::write(
        home.path("asked"),
        (0..1 << 21).step_by(97).map(|n| format!("{n}\n")).collect::<String>(),
    )
    .unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped, &whole[..9000]] {
        fs::write(&path, damaged).unwrap();
        home.fails("lastpeg-query solvable --store s --batch asked", 1, "verdicts");
        home.fails("lastpeg-query verify --store s", 1, "`lastpeg explore --table`");
        home.text("lastpeg explore --board triangle21 --table --store s");
        assert!(fs::read(&path).unwrap() == whole);
    }
    home.text("lastpeg explore --board triangle21 --table");
    home.text("lastpeg cache remove --all");
    assert_eq!(fs::read_dir(home.path("cache")).unwrap().count(), 0);
}

#[test]
fn csv_has_a_header_and_a_row_for_each_answer() {
    let home = Home::new();
    fs::write(home.path("asked"), "6\n1,x\n7\n").unwrap();
    for (verb, expected) in [
        (
            "solvable",
            [
                "position,solvable,reachable,reason,solvable_anywhere",
                "6,true,true,,true",
                "7,false,false,no jump left,false",
            ],
        ),
        (
            "solve",
            [
                "position,solvable,pegs_left,optimal,end,jumps",
                "6,true,1,true,1,a1-c1",
                "7,false,3,true,7,",
            ],
        ),
        ("hints", ["position,winning,solutions,losing,undecided", "6,a1-c1,1,,", "7,,,,"]),
        ("count", ["position,solutions", "6,1", "7,0"]),
        (
            "shortest",
            [
                "position,solvable,optimal,lower_bound,moves",
                "6,true,true,1,a1-c1",
                "7,false,true,,",
            ],
        ),
    ] {
        let output = home.run(&format!("lastpeg-query {verb} --board xx. --batch asked --csv"));
        let lines: Vec<_> = output.stdout.lines().collect();
        assert_eq!(
            [lines[0], lines[1], lines[3]],
            [",error", ",", ","]
                .iter()
                .zip(expected)
                .map(|(end, row)| row.to_owned() + end)
                .collect::<Vec<_>>()[..]
        );
        let error = lines[2].strip_prefix(&",".repeat(expected[0].split(',').count())).unwrap();
        assert!(
            output.status == 2 && error.trim_start_matches('"').starts_with("line 2: "),
            "{error}"
        );
        let alone = home.text(&format!("lastpeg-query {verb} --board xx. --csv"));
        assert_eq!(Vec::from_iter(alone.lines()), expected[..2]);
    }
    fs::write(home.path("puzzles"), "xx.\n").unwrap();
    let counted = home.text("lastpeg-query count --puzzles puzzles --csv");
    assert_eq!(counted, "grid,goal,position,solutions,error\nxx.,any,6,1,\n");
    let depths = home.text("lastpeg-query info --board xx. --csv");
    assert_eq!(depths, "depth,positions,transitions,winning\n0,1,0,1\n1,1,1,1\n");
    home.fails("lastpeg-query info --csv --json", 2, "not both");
}
