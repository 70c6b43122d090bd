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
use crate::engine::pagoda::{ByRegion, Rules, fold, pegs, tabulate};
use crate::engine::pagoda::{centroid, squared_distance};
use rayon::prelude::*;

/// A potential above this is not near being spent.
const AMPLE: i16 = 256;

/// How much each fault of a position counts, beside the spread of its pegs about their middle.
#[derive(Clone, Copy, Debug)]
pub struct Penalties {
    /// The distance of that middle from where the game should end.
    pub pull: f32,
    /// A peg with no neighbour.
    pub lone: f32,
    /// A peg that can't be jumped.
    pub corner: f32,
    /// A potential that is nearly spent.
    pub spent: f32,
}

/// Changing the score between tries matters as much as the width.
pub const PENALTIES: [Penalties; 4] = [
    Penalties { pull: 0.0, lone: 4.0, corner: 4.0, spent: 10.0 },
    Penalties { pull: 1.0, lone: 4.0, corner: 8.0, spent: 10.0 },
    Penalties { pull: 0.3, lone: 0.0, corner: 0.0, spent: 30.0 },
    Penalties { pull: 0.3, lone: 10.0, corner: 16.0, spent: 30.0 },
];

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
    target: u128,
    anchor: [f32; 2],
}

impl<'a> Score<'a> {
    /// With no pegs in `target`, the game may end anywhere.
    pub fn new(
        rules: &'a Rules,
        geometry: &'a Geometry,
        penalties: Penalties,
        target: u128,
    ) -> Self {
        let around = if target == 0 { rules.complement(0) } else { target };
        let anchor = centroid(pegs(around).map(|bit| rules.point(bit)));
        Self { rules, geometry, penalties, target, anchor }
    }

    /// Lower is better. A hash breaks ties, so that they favour no part of the board.
    #[inline(always)]
    fn key<W: Word>(&self, word: W, lanes: Option<&Lanes>) -> u64 {
        let (astray, penalties) = (word ^ W::of(self.target), self.penalties);
        let [x, y, squares, corners] = fold(&self.geometry.sums, astray, [0.0; 4], added);
        let count = astray.pegs().max(1) as f32;
        let (spread, middle) = (squares - (x * x + y * y) / count, [x / count, y / count]);
        let beside = fold(&self.geometry.neighbours, word, 0, |all, more| all | more);
        let lone = (word & astray & W::of(!beside)).pegs() as f32;
        let mut score = spread
            + penalties.pull * count * squared_distance(middle, self.anchor)
            + penalties.lone * lone
            + penalties.corner * corners;
        if let Some(lanes) = lanes {
            let lack = |&potential: &i16| i32::from(AMPLE - potential.clamp(0, AMPLE)).pow(2);
            let lacks = lanes.potentials(word).iter().map(lack).sum::<i32>();
            score += penalties.spent * lacks as f32 / f32::from(AMPLE).powi(2);
        }
        // Floats that are not negative sort as their bits do.
        u64::from(score.max(0.0).to_bits()) << 32 | word.mixed() >> 32
    }

    fn keys<W: Word>(&self, words: &[(W, ())], lanes: Option<&Lanes>) -> Vec<u64> {
        let mut keys = vec![0; words.len()];
        compiled_for(
            self.rules.kernel,
            #[inline(always)]
            || {
                for (key, &(word, ())) in keys.iter_mut().zip(words) {
                    *key = self.key(word, lanes);
                }
            },
        );
        keys
    }

    /// The best `width` of a larger `layer`, in their order.
    pub fn best<W: Word>(
        &self,
        layer: &[(W, ())],
        width: usize,
        lanes: Option<&Lanes>,
    ) -> Vec<(W, ())> {
        let keys = match layer.len() <= 8 * PIECE {
            true => self.keys(layer, lanes),
            false => layer
                .par_chunks(PIECE)
                .map(|words| self.keys(words, lanes))
                .collect::<Vec<_>>()
                .concat(),
        };
        let worst = *keys.clone().select_nth_unstable(width - 1).1;
        layer.iter().zip(keys).filter(|&(_, key)| key <= worst).map(|(&word, _)| word).collect()
    }
}
