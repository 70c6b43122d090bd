//! Times Accordion on one thread, and checks each answer.
//!
//! If `LASTPEG_PEERS_accordion` names a command that solves as many whole deals as its last
//! argument says, that is timed in turn with the solver, and the ratio is printed.

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

use lastpeg::Silent;
use lastpeg::accordion::{Endgame, Row, Solver, Strategy, Verdict};

const ROUNDS: usize = 5;
const SEED: u64 = 1;
const PEER_DEALS: u64 = 2000;

/// Microseconds for each of `items`.
fn time(items: u64, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6 / items as f64
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn print(name: &str, micros: f64) {
    println!("{name:44}{micros:10.1} µs");
}

fn report(name: &str, round: impl Fn() -> f64) {
    print(name, median((0..ROUNDS).map(|_| round()).collect()));
}

fn simulate(strategy: Strategy, deals: u64, cards: usize, won: u64) -> f64 {
    time(deals, || {
        let solver = Solver::new().strategy(strategy).play_seed(SEED);
        let tally = solver.simulate(SEED, deals, cards, &Silent).unwrap();
        assert_eq!(tally.won, won);
        assert!(strategy != Strategy::Best || tally.unknown == 0);
    })
}

/// Times `is_won` on the first deals of the seed, one at a time.
fn each_row(deals: u64, cards: usize, won: usize, is_won: impl Fn(&Row) -> bool) -> f64 {
    let rows: Vec<_> = (0..deals).map(|n| Row::seeded(SEED, n).first(cards).unwrap()).collect();
    time(deals, || assert_eq!(rows.iter().filter(|row| is_won(row)).count(), won))
}

fn peer(command: &str) -> f64 {
    let mut words = command.split_whitespace();
    let mut command = Command::new(words.next().expect("the peer is a command"));
    command.args(words).arg(PEER_DEALS.to_string()).stdout(Stdio::null());
    time(PEER_DEALS, || assert!(command.status().expect("the peer starts").success()))
}

fn whole_deals() {
    const NAME: &str = "simulate best, 52 cards";
    let ours = || simulate(Strategy::Best, 100_000, 52, 100_000);
    let Ok(command) = env::var("LASTPEG_PEERS_accordion") else { return report(NAME, ours) };
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (ours(), peer(&command))).unzip();
    let ratio = median(theirs.iter().zip(&ours).map(|(theirs, ours)| theirs / ours).collect());
    print(NAME, median(ours));
    print("the peer", median(theirs));
    println!("{:44}{ratio:10.1} times", "deals a second, against the peer");
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    println!("For each row, on one thread; medians of {ROUNDS} rounds");
    whole_deals();
    let solve = |row: &Row| Solver::new().solve(row, &Silent).unwrap().verdict == Verdict::Won;
    let endgame = |row: &Row| Endgame::of(row, &Silent).unwrap().wins > 0;
    report("solve, 52 cards", || each_row(5000, 52, 5000, solve));
    report("solve, 15 cards", || each_row(10_000, 15, 2262, solve));
    report("endgame, 15 cards", || each_row(10_000, 15, 2262, endgame));
    report("simulate best, 18 cards", || simulate(Strategy::Best, 10_000, 18, 4695));
    report("simulate best, 24 cards", || simulate(Strategy::Best, 1000, 24, 932));
    for (&strategy, won) in Strategy::ALL.iter().zip([192, 350, 3432, 6750]) {
        report(&format!("simulate {strategy}, 52 cards"), || simulate(strategy, 10_000, 52, won));
    }
}
