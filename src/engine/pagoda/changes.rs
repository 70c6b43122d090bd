//! One region as a small game of its own, in which any help from outside is granted.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::regions::REGION_HOLES;
use super::rules::{FILLINGS, Rules, filling};

/// What the jumps do to one region, whatever lies outside it.
pub struct Changes {
    /// For each filling, where its entries in `sources` begin.
    first: Vec<usize>,
    /// The filling that it came from, and by which jump.
    sources: Vec<(u16, u16)>,
    /// The jumps that touch the region.
    jumps: Vec<usize>,
}

impl Changes {
    pub fn new(rules: &Rules, region: usize) -> Self {
        let touches = |&jump: &usize| filling(rules.flips[jump], region) != 0;
        let jumps: Vec<_> = (0..rules.jumps.len()).filter(touches).collect();
        let parts = |&jump: &usize| {
            (
                jump,
                filling(rules.flips[jump], region),
                filling(1u128 << rules.jumps[jump][2], region),
            )
        };
        let parts: Vec<_> = jumps.iter().map(parts).collect();
        let (mut first, mut sources) = (vec![0], Vec::new());
        for after in 0..1 << (rules.holes.len() - region * REGION_HOLES).min(REGION_HOLES) {
            let made = parts.iter().filter(|&&(_, flip, to)| after & flip == to);
            sources.extend(made.map(|&(jump, flip, _)| ((after ^ flip) as u16, jump as u16)));
            first.push(sources.len());
        }
        Self { first, sources, jumps }
    }

    fn sources_of(&self, after: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let sources = &self.sources[self.first[after]..self.first[after + 1]];
        sources.iter().map(|&(before, jump)| (usize::from(before) % FILLINGS, usize::from(jump)))
    }

    /// The least loss on the way from each filling to one of `ends`, or `most` if that is less. Each end has the weight
    /// that is left over there, which counts as lost.
    pub fn least_losses(
        &self,
        losses: &[i32],
        ends: &[(usize, i32)],
        most: i32,
    ) -> [i32; FILLINGS] {
        let (mut least, mut queued) = ([most; FILLINGS], [false; FILLINGS]);
        let mut queue = VecDeque::from_iter(ends.iter().map(|end| end.0));
        ends.iter().for_each(|&(end, loss)| least[end] = loss.min(most));
        while let Some(after) = queue.pop_front() {
            queued[after] = false;
            for (before, jump) in self.sources_of(after) {
                if least[after] + losses[jump] < least[before] {
                    least[before] = least[after] + losses[jump];
                    if !std::mem::replace(&mut queued[before], true) {
                        queue.push_back(before);
                    }
                }
            }
        }
        least
    }

    /// The jumps of a way from `from` to one of `ends` that loses least, where every jump loses something; and that end.
    pub fn cheapest_way(
        &self,
        losses: &[i32],
        from: usize,
        ends: &[(usize, i32)],
    ) -> Option<(Vec<usize>, usize)> {
        let (mut least, mut next) = ([i32::MAX; FILLINGS], [None::<(u16, u16)>; FILLINGS]);
        // Dijkstra's search, back from the ends. A key is a loss and then a filling.
        let key =
            |filling: usize, loss: i32| Reverse((loss as u32) << REGION_HOLES | filling as u32);
        let mut queue = BinaryHeap::from_iter(ends.iter().map(|&(end, loss)| key(end, loss)));
        ends.iter().for_each(|&(end, loss)| least[end] = loss);
        while let Some(Reverse(first)) = queue.pop() {
            let (loss, after) = ((first >> REGION_HOLES) as i32, first as usize % FILLINGS);
            if loss >= least[from] {
                break;
            }
            if loss > least[after] {
                continue;
            }
            for (before, jump) in self.sources_of(after) {
                if loss + losses[jump] < least[before] {
                    (least[before], next[before]) =
                        (loss + losses[jump], Some((after as u16, jump as u16)));
                    queue.push(key(before, least[before]));
                }
            }
        }
        let (mut at, mut way) = (from, Vec::new());
        while let Some((after, jump)) = next[at] {
            way.push(jump.into());
            at = after.into();
        }
        (least[from] < i32::MAX).then_some((way, at))
    }

    /// Adds to each jump's entry of `sums` the most by which it ever lowers `values`.
    pub fn add_falls(&self, values: impl Fn(usize) -> i32, sums: &mut [i32]) {
        let mut falls = vec![i32::MIN; sums.len()];
        for after in 0..self.first.len() - 1 {
            for (before, jump) in self.sources_of(after) {
                falls[jump] = falls[jump].max(values(before) - values(after));
            }
        }
        self.jumps.iter().for_each(|&jump| sums[jump] += falls[jump]);
    }
}
