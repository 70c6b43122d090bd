//! The linear program that proposes weights.
//!
//! It asks for amounts of each jump, fractions allowed, that come as near as can be to taking a
//! position to the goal. Where they fall short, the program's dual values are weights that say why.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::rules::Rules;

/// What a series of jumps takes out of each hole, in all.
pub type Change = Vec<i8>;

pub struct Shortfall {
    /// By how many pegs the best amounts miss.
    pub pegs: f64,
    /// For each hole, from -1 to 1.
    pub weights: Vec<f64>,
}

/// `None` if jumps can take from a word all its pegs and no others, after one mixture of each of
/// `choices`. The `free` holes may keep pegs, and so get no negative weight. Of several `words` it takes the mean, whose
/// weights tell what most of them lack.
pub fn shortfall(
    rules: &Rules,
    words: &[u128],
    choices: &[Vec<Change>],
    free: u128,
) -> Option<Shortfall> {
    let pegs = |bit: u32| words.iter().filter(|&word| word >> bit & 1 == 1).count() as f64;
    let mut program = Problem::new(OptimizationDirection::Minimize);
    let mut amount = |cost| program.add_var(cost, (0.0, f64::INFINITY));
    let misses = |bit| vec![(amount(f64::from(free >> bit & 1 == 0)), 1.0), (amount(1.0), -1.0)];
    let mut rows: Vec<_> = (0..rules.holes.len()).map(misses).collect();
    for jump in &rules.jumps {
        let times = amount(0.0);
        jump.iter().zip([1.0, 1.0, -1.0]).for_each(|(&bit, taken)| rows[bit].push((times, taken)));
    }
    let mut mixtures = Vec::new();
    for changes in choices {
        let shares: Vec<_> = changes.iter().map(|_| (amount(0.0), 1.0)).collect();
        for (change, &(share, _)) in changes.iter().zip(&shares) {
            let touched = rows.iter_mut().zip(change).filter(|(_, taken)| **taken != 0);
            touched.for_each(|(row, &taken)| row.push((share, taken.into())));
        }
        mixtures.push(shares);
    }
    let mut equal = |terms, sum| program.add_constraint(terms, ComparisonOp::Eq, sum);
    let holes: Vec<_> = rows
        .into_iter()
        .zip(0..)
        .map(|(row, bit)| equal(row, pegs(bit) / words.len() as f64))
        .collect();
    for shares in mixtures {
        equal(shares, 1.0);
    }
    let solution = program.solve().ok()?.into_solution().ok().filter(|s| s.objective() > 1e-6)?;
    Some(Shortfall {
        pegs: solution.objective(),
        weights: holes.iter().map(|&row| Some(-solution.dual(row)?)).collect::<Option<_>>()?,
    })
}

/// The choice of which of `goals` is left at the end.
pub fn endings(rules: &Rules, goals: &[u128]) -> Vec<Change> {
    goals
        .iter()
        .map(|goal| (0..rules.holes.len()).map(|bit| (goal >> bit & 1) as i8).collect())
        .collect()
}
