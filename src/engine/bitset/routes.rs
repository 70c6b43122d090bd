//! The steps of a board, grouped by what they do to a tile's key.

use super::slicing::Slicing;
use super::step::Step;
use crate::peg::places;

/// A *route* is the steps that lead from one tile to the same other. Its source is looked up once
/// for all of them.
pub struct Routes {
    /// The indexes of each route's jumps, rising. None is empty.
    pub jumps: Vec<Vec<usize>>,
    /// The route of each jump.
    pub of_jump: Vec<usize>,
    /// The steps that stay within a tile, which are most of them.
    pub fans: Vec<Fan>,
}

/// Up to 64 steps that stay within a tile, to be made from one block after another.
pub struct Fan {
    /// With all 64 places filled, a bit's number needs no check.
    pub steps: Box<[Step; 64]>,
    /// One of each set of steps that do the same to middle patterns.
    pub distinct: Vec<usize>,
    /// The steps that stay within a block, and so are made from every one.
    pub within: Vec<Step>,
    /// By middle pattern, a bit for each of the others that can leave that block.
    pub open: Vec<[u64; 64]>,
}

impl Routes {
    pub fn new(slicing: &Slicing, steps: &[Step]) -> Self {
        let mut order: Vec<_> = (0..steps.len()).collect();
        order.sort_by_key(|&jump| steps[jump].route());
        let alike = order.chunk_by(|&a, &b| steps[a].route() == steps[b].route());
        let jumps: Vec<_> = alike.map(<[usize]>::to_vec).collect();
        let mut of_jump = vec![0; steps.len()];
        for (route, jumps) in jumps.iter().enumerate() {
            jumps.iter().for_each(|&jump| of_jump[jump] = route);
        }
        let staying: Vec<_> = steps.iter().filter(|step| step.stays()).collect();
        let fans = staying.chunks(64).map(|steps| Fan::new(slicing, steps)).collect();
        Self { jumps, of_jump, fans }
    }
}

impl Fan {
    fn new(slicing: &Slicing, steps: &[&Step]) -> Self {
        let mut open = vec![[0; 64]; slicing.words()];
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.middle_flip != 0) {
            for (word, open) in open.iter_mut().enumerate() {
                places(step.sources.of_word(word)).for_each(|bit| open[bit] |= 1 << index);
            }
        }
        let way = |index: usize| (steps[index].middle_flip, steps[index].sources);
        let is_first = |&index: &usize| (0..index).all(|earlier| way(earlier) != way(index));
        let distinct = (0..steps.len()).filter(is_first).collect();
        let within = steps.iter().copied().filter(|step| step.middle_flip == 0).cloned().collect();
        let all: Box<[Step]> = steps.iter().copied().cycle().take(64).cloned().collect();
        Self {
            steps: all.try_into().ok().expect("there is a step to repeat"),
            distinct,
            within,
            open,
        }
    }
}
