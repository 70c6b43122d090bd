//! One beam search down from a position, a layer for each jump.

use std::marker::PhantomData;

use super::score::Score;
use crate::base::{Error, Limits, Result};
use crate::engine::bitset::compiled_for;
use crate::engine::layered::{self, Search};
use crate::engine::pagoda::{Aim, Lanes, Learner, Rules, Word, prune};

/// What a pass is to do.
pub struct Pass<'a> {
    pub rules: &'a Rules,
    /// These have equally many pegs.
    pub from: Vec<u128>,
    /// It ends at this many pegs, or where no jump is left.
    pub last_pegs: u32,
    /// A partial goal, from whose positions no game goes on. With a `score`, the pass ends at the first that it meets.
    pub goal: Option<Aim>,
    pub width: usize,
    /// The width once a layer has been cut, and the pass can prove nothing.
    pub beam: usize,
    /// What to keep of a layer past the width. Without one, the pass ends there.
    pub score: Option<Score<'a>>,
    pub limits: Limits<'a>,
}

/// A layer of either kind of word.
pub trait Words: Send + Sync {
    fn each(&self, visit: &mut dyn FnMut(u128));
}

impl<W: Word> Words for Vec<W> {
    fn each(&self, visit: &mut dyn FnMut(u128)) {
        self.iter().for_each(|&word| visit(word.into()));
    }
}

/// What a pass found.
pub struct Passed {
    /// None is empty.
    pub layers: Vec<Box<dyn Words>>,
    /// Whether nothing was left out but what is proved lost.
    pub is_whole: bool,
    /// The positions in all its layers.
    pub positions: usize,
    /// The sum of the logarithms of the factors by which the width cut its layers.
    pub cut: f64,
}

impl Pass<'_> {
    /// Drops what `learner` can show not to reach its goal.
    pub fn run(&self, learner: Option<&mut Learner>) -> Result<Passed> {
        match self.rules.holes.len() {
            ..=64 => self.run_in::<u64>(learner),
            _ => self.run_in::<u128>(learner),
        }
    }

    #[inline(always)]
    fn ends_at<W: Word>(&self, word: W) -> bool {
        self.goal.is_some_and(|goal| goal.has(word.into()))
    }

    fn run_in<W: Word>(&self, learner: Option<&mut Learner>) -> Result<Passed> {
        let mut beam =
            Running { pass: self, learner, is_whole: true, cut: 0.0, word: PhantomData::<W> };
        let first = self.from.iter().map(|&word| (W::of(word), ())).collect();
        let jumps = self.from[0].count_ones().saturating_sub(self.last_pegs);
        let past = layered::layers(&mut beam, first, jumps, &self.limits)?;
        let positions = past.iter().map(Vec::len).sum();
        let layers = past.into_iter().map(|layer| Box::new(layer) as _).collect();
        Ok(Passed { layers, is_whole: beam.is_whole, positions, cut: beam.cut })
    }
}

/// A pass that is under way.
struct Running<'a, 'b, W> {
    pass: &'a Pass<'a>,
    learner: Option<&'a mut Learner<'b>>,
    is_whole: bool,
    cut: f64,
    word: PhantomData<W>,
}

impl<W: Word> Running<'_, '_, W> {
    /// The potentials that drop the most, and the others. The first save the dealing of what they drop,
    /// and the others see each position only once.
    fn potentials(&self) -> (&[Lanes], &[Lanes]) {
        let all = self.learner.as_ref().map_or(&[][..], |learner| &learner.potentials.vectors);
        all.split_at(all.len().min(1))
    }
}

fn drop_lost<W: Word>(rules: &Rules, by: &[Lanes], nodes: &mut Vec<(W, ())>) {
    compiled_for(
        rules.kernel,
        #[inline(always)]
        || prune(by, nodes),
    );
}

impl<W: Word> Search for Running<'_, '_, W> {
    type State = W;
    type Value = ();
    type Past = W;

    fn successors(&self, parents: &[(W, ())], _: usize) -> Result<Vec<(W, ())>> {
        self.pass.limits.searching()?;
        let (rules, mut found) = (self.pass.rules, Vec::with_capacity(12 * parents.len()));
        compiled_for(
            rules.kernel,
            #[inline(always)]
            || {
                for &(parent, ()) in parents.iter().filter(|it| !self.pass.ends_at(it.0)) {
                    rules.each_successor(parent, |word| found.push((word, ())));
                }
            },
        );
        drop_lost(rules, self.potentials().0, &mut found);
        Ok(found)
    }

    fn prune(&self, part: &mut Vec<(W, ())>) {
        drop_lost(self.pass.rules, self.potentials().1, part);
    }

    fn keep(&mut self, mut layer: Vec<(W, ())>) -> Result<Vec<(W, ())>> {
        let Pass { last_pegs, width, beam, score, limits, .. } = self.pass;
        if layer.first().is_none_or(|node| node.0.pegs() == *last_pegs) {
            return Ok(layer);
        }
        if let Some(&end) = layer.iter().find(|it| score.is_some() && self.pass.ends_at(it.0)) {
            return Ok(vec![end]);
        }
        if let Some(learner) = &mut self.learner {
            let known = learner.potentials.len();
            learner.see(&layer, |node| node.0.into(), limits)?;
            drop_lost(self.pass.rules, learner.potentials.since(known), &mut layer);
        }
        if layer.len() <= if self.is_whole { *width } else { *beam } {
            return Ok(layer);
        }
        self.is_whole = false;
        self.cut += (layer.len() as f64 / *beam as f64).ln();
        Ok(score.as_ref().map_or(Vec::new(), |score| {
            score.best(&layer, |node| node.0, *beam, self.potentials().0.first())
        }))
    }

    fn past((word, ()): (W, ())) -> W {
        word
    }
}

impl Passed {
    /// The indexes of the jumps of a line to the first position of the last layer that is `wanted`.
    pub fn line_to(
        &self,
        rules: &Rules,
        wanted: impl Fn(u128) -> bool,
    ) -> Result<Option<Vec<usize>>> {
        let (mut layers, mut line, mut end) = (self.layers.iter().rev(), Vec::new(), None);
        if let Some(last) = layers.next() {
            last.each(&mut |word| end = end.or(Some(word).filter(|&word| wanted(word))));
        }
        let Some(mut end) = end else { return Ok(None) };
        for layer in layers {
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
        Ok(Some(line))
    }
}
