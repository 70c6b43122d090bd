//! How long the coach takes, from the request's JSON to the answer's: on English positions with the
//! table built, and along a winning line of each large board with none. The baseline is the same
//! request without the coach.

#[path = "../tests/plain/mod.rs"]
mod plain;

use std::sync::Arc;
use std::time::{Duration, Instant};

use lastpeg::coach::Coach;
use lastpeg::peg::Puzzle;
use lastpeg::{Cache, Silent};
use serde_json::{Value, json};

const GAMES: usize = 40;
const TARGET: Duration = Duration::from_millis(50);

/// Counts of solutions from this few pegs are checked against a plain search.
const FEW_PEGS: u32 = 13;

/// The published number of solutions of the central game.
const SOLUTIONS: u128 = 40_861_647_040_079_968;

fn timed(coach: &Coach, ask: &str, moves: &[String], times: &mut Vec<Duration>) -> Value {
    timed_on("english", coach, ask, moves, times)
}

fn timed_on(
    board: &str,
    coach: &Coach,
    ask: &str,
    moves: &[String],
    times: &mut Vec<Duration>,
) -> Value {
    let clock = Instant::now();
    let question = json!({"game": {"board": board}, "moves": moves, "ask": ask});
    let request = serde_json::from_value(json!({"peg": question})).unwrap();
    let answer = json!(coach.answer(&request, Arc::new(Silent)).unwrap());
    times.push(clock.elapsed());
    answer
}

/// The times of the verdicts along a winning line, each from a coach that knows nothing yet.
fn large_verdicts(coach: impl Fn() -> Coach) -> Vec<Duration> {
    let mut times = Vec::new();
    for board in ["european", "diamond41", "wiegleb"] {
        let line = timed_on(board, &coach(), "solution", &[], &mut Vec::new())["moves"].take();
        let line: Vec<String> = serde_json::from_value(line).unwrap();
        for played in 0..line.len() {
            let verdict = timed_on(board, &coach(), "solvable", &line[..played], &mut times);
            assert_eq!(verdict["solvable"], true);
        }
    }
    times
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    let coach = || Coach::new(Cache::at(home.path()));
    timed(&coach(), "layers", &[], &mut Vec::new());
    let puzzle = Puzzle::default();
    let [mut bare, mut verdicts, mut hints, mut cold] = [const { Vec::new() }; 4];
    // This coach sees whole games. Each position of every tenth game also gets a new one.
    let warm = coach();
    for game in 0..GAMES {
        let (mut position, mut moves, mut expected) = (puzzle.start(), Vec::new(), SOLUTIONS);
        while puzzle.board().successors(position).next().is_some() {
            let answer = timed(&warm, "hints", &moves, &mut hints);
            let verdict = timed(&warm, "solvable", &moves, &mut verdicts);
            timed(&warm, "game", &moves, &mut bare);
            if game % 10 == 9 {
                assert_eq!(timed(&coach(), "hints", &moves, &mut cold), answer);
            }
            let text = |hint: &Value, field: &str| hint[field].as_str().unwrap().to_owned();
            let mut choices: Vec<(String, u128)> = (answer["hints"].as_array().unwrap().iter())
                .map(|hint| (text(hint, "move"), text(hint, "solutions").parse().unwrap()))
                .collect();
            assert_eq!(choices.iter().map(|choice| choice.1).sum::<u128>(), expected);
            assert_eq!(verdict["solvable"], expected > 0);
            if position.pegs() <= FEW_PEGS {
                assert_eq!(plain::peg::Plain::new(&puzzle).outcome(position).0, expected);
            }
            // Odd games are won; even ones go astray.
            choices.retain(|choice| game % 2 == 0 || choice.1 > 0);
            let pick = xxhash_rust::xxh64::xxh64(&position.number().to_le_bytes(), game as u64);
            let (jump, count) = choices.swap_remove(pick as usize % choices.len());
            position = position.after(puzzle.board().jump(&jump).unwrap()).unwrap();
            expected = count;
            moves.push(jump);
        }
        assert_eq!(expected, u128::from(puzzle.goal().is_met_by(position)));
    }

    bare.sort();
    println!("{:34}{:>9}{:>9}{:>9}{:>13}", "", "requests", "median", "slowest", "to baseline");
    for (name, mut times) in [
        ("baseline: the game, no coach", bare.clone()),
        ("can it be won?", verdicts),
        ("every jump, with counts", hints),
        ("the same, first of a new coach", cold),
        ("large boards: can it be won?", large_verdicts(coach)),
    ] {
        times.sort();
        let (count, median, slowest) =
            (times.len(), times[times.len() / 2], times[times.len() - 1]);
        let ratio = median.div_duration_f64(bare[bare.len() / 2]);
        let note =
            if slowest > TARGET { format!("  over the {TARGET:?} target") } else { "".into() };
        println!("{name:34}{count:9}{median:>9.1?}{slowest:>9.1?}{ratio:13.1}{note}");
    }
}
