//! Pagoda functions: a weight for each hole, such that no jump raises the total
//! under the pegs. A position that weighs less than the goal can't reach it.
//!
//! A linear program proposes the weights. They are trusted only once they hold in integers.

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::relax::{endings, shortfall};
use super::rules::{Aim, Rules, pegs};

/// The largest weight that is looked for. Those of real boards are a few Fibonacci numbers.
const HEAVIEST: i32 = 2000;

/// A weight for each bit.
pub type Pagoda = Vec<i32>;

pub fn total(pagoda: &[i32], word: u128) -> i32 {
    pegs(word).map(|bit| pagoda[bit]).sum()
}

/// Whether no jump raises the total of `pagoda`, and `word` weighs less than each of `goals`, whatever the `free` holes have.
pub fn refutes(rules: &Rules, pagoda: &[i32], word: u128, goals: &[u128], free: u128) -> bool {
    rules.jumps.iter().all(|&[from, over, to]| pagoda[from] + pagoda[over] >= pagoda[to])
        && pegs(free).all(|bit| pagoda[bit] >= 0)
        && goals.iter().all(|&goal| total(pagoda, word) < total(pagoda, goal))
}

/// `pagoda` under each symmetry that keeps `goal`.
pub fn images(rules: &Rules, pagoda: &[i32], goal: Aim) -> Vec<Pagoda> {
    let keeps = |to: &&Vec<usize>| {
        [goal.pegs, goal.free].iter().all(|&set| pegs(set).all(|bit| set >> to[bit] & 1 == 1))
    };
    let symmetries = rules.symmetries().iter().filter(keeps);
    symmetries.map(|to| to.iter().map(|&bit| pagoda[bit]).collect()).collect()
}

/// The count by which `word` falls furthest short of all `goals`, among those with weights from -1
/// to 1.
pub fn deepest(rules: &Rules, word: u128, goals: &[u128], free: u128) -> Option<Pagoda> {
    let found = shortfall(rules, &[word], &[endings(rules, goals)], free)?;
    in_integers(&found.weights, |pagoda| refutes(rules, pagoda, word, goals, free))
}

/// The count with the least weight in all by which `word` falls short of all `goals`: the one that
/// is easiest to check by eye.
pub fn lightest(rules: &Rules, word: u128, goals: &[u128], free: u128) -> Option<Pagoda> {
    let mut program = Problem::new(OptimizationDirection::Minimize);
    let least = |bit| if free >> bit & 1 == 1 { 0.0 } else { f64::NEG_INFINITY };
    let weight = |bit| program.add_var(0.0, (least(bit), f64::INFINITY));
    let weights: Vec<_> = (0..rules.holes.len()).map(weight).collect();
    for &weight in &weights {
        let size = program.add_var(1.0, (0.0, f64::INFINITY));
        for sign in [1.0, -1.0] {
            program.add_constraint([(size, 1.0), (weight, sign)], ComparisonOp::Ge, 0.0);
        }
    }
    let needed = program.add_var(0.0, (f64::NEG_INFINITY, f64::INFINITY));
    constrain(&mut program, rules, &weights, goals, needed);
    let short: Vec<_> = pegs(word).map(|bit| (weights[bit], 1.0)).chain([(needed, -1.0)]).collect();
    program.add_constraint(short, ComparisonOp::Le, -1.0);
    let solution = program.solve().ok()?.into_solution().ok()?;
    let weights = Vec::from_iter(weights.iter().map(|&weight| solution.var_value(weight)));
    in_integers(&weights, |pagoda| refutes(rules, pagoda, word, goals, free))
}

/// No jump gains, and each goal weighs at least `needed`.
fn constrain(
    program: &mut Problem,
    rules: &Rules,
    weights: &[Variable],
    goals: &[u128],
    needed: Variable,
) {
    for jump in &rules.jumps {
        let [from, over, to] = jump.map(|bit| weights[bit]);
        program.add_constraint([(from, 1.0), (over, 1.0), (to, -1.0)], ComparisonOp::Ge, 0.0);
    }
    for &goal in goals {
        let terms: Vec<_> =
            pegs(goal).map(|bit| (weights[bit], 1.0)).chain([(needed, -1.0)]).collect();
        program.add_constraint(terms, ComparisonOp::Ge, 0.0);
    }
}

/// The nearest that whole numbers up to `heaviest` come to `weights`, with no jump gaining.
pub fn rounded(rules: &Rules, weights: &[f64], heaviest: i32) -> Option<Pagoda> {
    let mut best = (f64::INFINITY, None);
    for top in (1..=heaviest).map(f64::from) {
        let error =
            weights.iter().map(|w| (w - (w * top).round_ties_even() / top).abs()).sum::<f64>();
        if error < best.0 {
            let pagoda: Pagoda =
                weights.iter().map(|w| (w * top).round_ties_even() as i32).collect();
            if refutes(rules, &pagoda, 0, &[], 0) {
                best = (error, Some(pagoda));
            }
        }
        if best.0 < 1e-6 {
            break;
        }
    }
    best.1
}

/// The least multiple of `weights` that, rounded, is a proof. A vertex of the program is rational,
/// so its denominator will do if it is in range.
fn in_integers(weights: &[f64], is_proof: impl Fn(&Pagoda) -> bool) -> Option<Pagoda> {
    let heaviest = weights.iter().fold(0.0, |most: f64, weight| most.max(weight.abs()));
    let scaled =
        |top| weights.iter().map(|w| (w / heaviest * f64::from(top)).round() as i32).collect();
    (1..=HEAVIEST).map(scaled).find(is_proof)
}
