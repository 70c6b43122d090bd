//! One pass down from a position, a layer for each jump. With a width that cuts nothing off, it is
//! an exhaustive search.

use rustc_hash::FxHashSet;

use super::expand::{PIECE, Poll, expand, sifted};
use super::score::Score;
use crate::base::{Error, Result};
use crate::engine::pagoda::Rules;
use crate::engine::pagoda::Word;
use crate::engine::pagoda::{Learner, SAMPLE};

/// What a pass is to do.
pub struct Pass<'a> {
    pub rules: &'a Rules,
    /// These have equally many pegs.
    pub from: Vec<u128>,
    /// It ends at this many pegs, or where no jump is left.
    pub last_pegs: u32,
    pub width: usize,
    /// What to keep of a layer past the width. Without one, the pass ends there.
    pub score: Option<Score<'a>>,
    pub poll: Poll<'a>,
}

/// A layer of either kind of word.
trait Words: Send + Sync {
    fn each(&self, visit: &mut dyn FnMut(u128));
}

impl<W: Word> Words for Vec<W> {
    fn each(&self, visit: &mut dyn FnMut(u128)) {
        self.iter().for_each(|&word| visit(word.into()));
    }
}

/// What a pass found.
pub struct Swept {
    /// None is empty.
    layers: Vec<Box<dyn Words>>,
    /// Whether nothing was left out but what is proved lost.
    pub is_whole: bool,
    /// The most positions that a layer had before it was cut to the width.
    pub largest: usize,
}

impl Pass<'_> {
    /// Drops what `learner` can show not to reach its goal.
    pub fn run(&self, learner: Option<&mut Learner>) -> Result<Swept> {
        match self.rules.holes.len() {
            ..=64 => self.run_in::<u64>(learner),
            _ => self.run_in::<u128>(learner),
        }
    }

    fn run_in<W: Word>(&self, mut learner: Option<&mut Learner>) -> Result<Swept> {
        let mut swept = Swept { layers: Vec::new(), is_whole: true, largest: 1 };
        let mut layer = self.from.iter().map(|&word| W::of(word)).collect::<Vec<_>>();
        for pegs in (self.last_pegs..self.from[0].count_ones()).rev() {
            let meshes = learner.as_ref().map_or(&[][..], |learner| &learner.sieve.meshes);
            let mut next = expand(self.rules, &layer, meshes, self.poll)?;
            if let Some(learner) = learner.as_mut().filter(|_| pegs > self.last_pegs)
                && learner.is_due(next.len())
            {
                let sample = next.iter().step_by(next.len().div_ceil(SAMPLE));
                let known = learner.sieve.len();
                learner.study(&sample.map(|&word| word.into()).collect::<Vec<_>>());
                next = sifted(self.rules, next, learner.sieve.since(known));
            }
            swept.largest = swept.largest.max(next.len());
            if next.len() > self.width && pegs > self.last_pegs {
                swept.is_whole = false;
                let Some(score) = &self.score else { break };
                let mesh = learner.as_ref().and_then(|learner| learner.sieve.meshes.first());
                next = score.best(&next, self.width, mesh);
            }
            if next.is_empty() {
                break;
            }
            swept.layers.push(Box::new(std::mem::replace(&mut layer, next)));
        }
        swept.layers.push(Box::new(layer));
        Ok(swept)
    }
}

impl Swept {
    /// The first position of the last layer that is `wanted`.
    pub fn end(&self, wanted: impl Fn(u128) -> bool) -> Option<u128> {
        let mut end = None;
        self.layers.last()?.each(&mut |word| end = end.or(Some(word).filter(|&word| wanted(word))));
        end
    }

    /// The indexes of the jumps of a line to `end`, which is in the last layer.
    pub fn line_to(&self, rules: &Rules, mut end: u128) -> Result<Vec<usize>> {
        let mut line = Vec::new();
        for layer in self.layers.iter().rev().skip(1) {
            let mut found = None;
            layer.each(&mut |word| {
                if found.is_none() && (word ^ end).count_ones() == 3 {
                    found = rules.predecessors(end).find(|&(_, before)| before == word);
                }
            });
            let (jump, before) =
                found.ok_or_else(|| Error::internal("a position came from nowhere"))?;
            line.push(jump);
            end = before;
        }
        line.reverse();
        Ok(line)
    }

    /// The positions that lead to any of `ends` that the last layer has, with those. `None` if there
    /// are more than `most`.
    pub fn leading_to(
        &self,
        rules: &Rules,
        ends: &[u128],
        most: usize,
        poll: Poll,
    ) -> Result<Option<Vec<u128>>> {
        let (mut wanted, mut found) = (FxHashSet::from_iter(ends.iter().copied()), Vec::new());
        for layer in self.layers.iter().rev() {
            let first = found.len();
            layer.each(&mut |word| found.extend(wanted.contains(&word).then_some(word)));
            if found.len() > most {
                return Ok(None);
            }
            wanted.clear();
            for piece in found[first..].chunks(PIECE) {
                poll()?;
                let steps = piece.iter().flat_map(|&word| rules.predecessors(word));
                wanted.extend(steps.map(|(_, before)| before));
            }
        }
        Ok(Some(found))
    }
}
