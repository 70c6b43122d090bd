//! Which positions a beam keeps: those whose pegs stand close together.
//!
//! The score is the sum of the squared distances of the pegs from their mean, plus some penalties. On a
//! row, `.xxx.` scores 1 + 0 + 1 = 2. `xx..x` has its mean at 5/3, so it scores 8.7, and more for the lone
//! peg and for the two at the ends, which can't be jumped. The sums of x, y and x² + y² that this takes
//! are looked up, nine holes at a time.

use crate::engine::bitset::compiled_for;
use crate::engine::layered::PIECE;
use crate::engine::pagoda::Lanes;
use crate::engine::pagoda::Word;
use crate::engine::pagoda::{Aim, ByRegion, Rules, fold, pegs, tabulate};
use crate::engine::pagoda::{centroid, squared_distance};
use rayon::prelude::*;

/// A potential above this is not near being spent.
const AMPLE: i16 = 256;

/// How much each fault of a position counts, beside the spread of its pegs about their middle.
#[derive(Clone, Copy, Debug)]
struct Penalties {
    /// The distance of that middle from where the game should end.
    pull: f32,
    /// A peg with no neighbour.
    lone: f32,
    /// A peg that can't be jumped.
    corner: f32,
    /// A potential that is nearly spent.
    spent: f32,
}

/// Changing the score between tries matters as much as the width.
const PENALTIES: [Penalties; 4] = [
    Penalties { pull: 0.0, lone: 4.0, corner: 4.0, spent: 10.0 },
    Penalties { pull: 1.0, lone: 4.0, corner: 8.0, spent: 10.0 },
    Penalties { pull: 0.3, lone: 0.0, corner: 0.0, spent: 30.0 },
    Penalties { pull: 0.3, lone: 10.0, corner: 16.0, spent: 30.0 },
];

/// On the way to a partial goal, each try also has one of these: a penalty for having little to spare by Conway's weights,
/// and more pull.
const THRIFTS: [[f32; 2]; 5] =
    [[300.0, 0.0], [30_000.0, 1.0], [3000.0, 0.0], [300_000.0, 1.0], [3000.0, 1.0]];

/// What a score needs of a board.
pub struct Geometry {
    /// The sums over some pegs of x, y, x² + y² and being in a corner.
    sums: ByRegion<[f32; 4]>,
    /// The holes next to some pegs.
    neighbours: ByRegion<u128>,
}

impl Geometry {
    pub fn new(rules: &Rules) -> Self {
        let holes = rules.holes.len();
        let (mut beside, mut corner) = (vec![0u128; holes], vec![1.0; holes]);
        for &[from, over, _] in &rules.jumps {
            beside[from] |= 1 << over;
            beside[over] |= 1 << from;
            corner[over] = 0.0;
        }
        let of_hole = |hole| {
            let [x, y] = rules.point(hole);
            [x, y, x * x + y * y, corner[hole]]
        };
        let own: Vec<_> = (0..holes).map(of_hole).collect();
        Self {
            sums: tabulate(
                holes,
                [0.0; 4],
                |sums, hole, peg| if peg { added(sums, &own[hole]) } else { sums },
            ),
            neighbours: tabulate(
                holes,
                0,
                |all, hole, peg| if peg { all | beside[hole] } else { all },
            ),
        }
    }

    /// Conway's pagoda function, less its total for the `needed` pegs. A hole weighs 0.618 times as much as its neighbour
    /// that is nearer to such a peg, so only a jump straight towards one loses nothing.
    fn conway(&self, rules: &Rules, needed: u128) -> ByRegion<f32> {
        let mut weights = vec![0.0; rules.holes.len()];
        for peg in pegs(needed) {
            let (mut near, mut new, mut weight) = (0, 1 << peg, 1.0);
            while new != 0 {
                pegs(new).for_each(|hole| weights[hole] += weight);
                (near, weight) = (near | new, weight * 0.618_034);
                new = fold(&self.neighbours, near, 0, |all, more| all | more) & !near;
            }
        }
        let beyond = |hole: usize, peg| f32::from(peg) - f32::from(needed >> hole & 1 == 1);
        tabulate(weights.len(), 0.0, |sum, hole, peg| sum + beyond(hole, peg) * weights[hole])
    }
}

#[inline(always)]
fn added(sums: [f32; 4], more: &[f32; 4]) -> [f32; 4] {
    std::array::from_fn(|index| sums[index] + more[index])
}

/// Ranks positions on their way to one target. Only speed depends on it.
pub struct Score<'a> {
    rules: &'a Rules,
    geometry: &'a Geometry,
    penalties: Penalties,
    /// The pegs that should be left. What is scored is where a position differs from these.
    target: Aim,
    anchor: [f32; 2],
    /// For a partial goal, what pegs weigh beyond those that it needs.
    spare: ByRegion<f32>,
    thrift: f32,
}

impl<'a> Score<'a> {
    /// With no pegs in `target`, the game may end anywhere.
    pub fn new(rules: &'a Rules, geometry: &'a Geometry, attempt: usize, target: Aim) -> Self {
        let [thrift, pull] =
            if target.free == 0 { [0.0; 2] } else { THRIFTS[attempt % THRIFTS.len()] };
        let penalties = PENALTIES[attempt % PENALTIES.len()];
        let penalties = Penalties { pull: penalties.pull + pull, ..penalties };

        let around = [target.pegs, target.free].into_iter().find(|&holes| holes != 0);
        let around = around.unwrap_or(rules.complement(0));
        let anchor = centroid(pegs(around).map(|bit| rules.point(bit)));
        let spare = if target.free == 0 { Vec::new() } else { geometry.conway(rules, target.pegs) };
        Self { rules, geometry, penalties, target, anchor, spare, thrift }
    }

    /// Lower is better. A hash breaks ties, so that they favour no part of the board.
    #[inline(always)]
    fn key<W: Word>(&self, word: W, lanes: Option<&Lanes>) -> u64 {
        let (astray, penalties) = (word ^ W::of(self.target.pegs), self.penalties);
        let [x, y, squares, corners] = fold(&self.geometry.sums, astray, [0.0; 4], added);
        let count = astray.pegs().max(1) as f32;
        let (spread, middle) = (squares - (x * x + y * y) / count, [x / count, y / count]);
        let beside = fold(&self.geometry.neighbours, word, 0, |all, more| all | more);
        let lone = (word & astray & W::of(!beside)).pegs() as f32;
        let mut score = spread
            + penalties.pull * count * squared_distance(middle, self.anchor)
            + penalties.lone * lone
            + penalties.corner * corners;
        if !self.spare.is_empty() {
            let spare = fold(&self.spare, word, 0.0, |sum, weight| sum + weight);
            score += self.thrift / (0.2 + spare.max(-0.19)).sqrt();
        }
        if let Some(lanes) = lanes {
            let lack = |&potential: &i16| i32::from(AMPLE - potential.clamp(0, AMPLE)).pow(2);
            let lacks = lanes.potentials(word).iter().map(lack).sum::<i32>();
            score += penalties.spent * lacks as f32 / f32::from(AMPLE).powi(2);
        }
        // Floats that are not negative sort as their bits do.
        u64::from(score.max(0.0).to_bits()) << 32 | word.mixed() >> 32
    }

    fn keys<W: Word, T>(
        &self,
        nodes: &[T],
        word: impl Fn(&T) -> W,
        lanes: Option<&Lanes>,
    ) -> Vec<u64> {
        let mut keys = vec![0; nodes.len()];
        compiled_for(
            self.rules.kernel,
            #[inline(always)]
            || {
                for (key, node) in keys.iter_mut().zip(nodes) {
                    *key = self.key(word(node), lanes);
                }
            },
        );
        keys
    }

    /// The best `width` of a larger `layer`, whose nodes each have a `word`, in their order.
    pub fn best<W: Word, T: Copy + Sync>(
        &self,
        layer: &[T],
        word: impl Fn(&T) -> W + Sync,
        width: usize,
        lanes: Option<&Lanes>,
    ) -> Vec<T> {
        let keys = match layer.len() <= 8 * PIECE {
            true => self.keys(layer, &word, lanes),
            false => layer
                .par_chunks(PIECE)
                .map(|nodes| self.keys(nodes, &word, lanes))
                .collect::<Vec<_>>()
                .concat(),
        };
        let worst = *keys.clone().select_nth_unstable(width - 1).1;
        layer.iter().zip(keys).filter(|&(_, key)| key <= worst).map(|(&node, _)| node).collect()
    }
}
