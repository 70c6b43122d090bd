//! A beam search for a solution that has a sweep, which is a long move.
//!
//! A line is followed in three parts: before its sweep, during it, and after. Each length of sweep so far, in each of the
//! last two parts, gets a beam of its own, since the positions that a long one leaves would lose to any others.
//!
//! Long sweeps come late in a game, when the pegs stand apart. So the search runs [backwards](super::prover), where they
//! come first. It runs forwards only to a partial goal.

use std::marker::PhantomData;

use super::score::Score;
use super::searcher::Searcher;
use crate::base::{Error, Limits, Result, Size};
use crate::engine::bitset::compiled_for;
use crate::engine::layered::{self, AT_REST, Search};
use crate::engine::pagoda::{Aim, Learner, Rules, Word};
use crate::peg::{Jump, Position};

/// Stands for the hole of the sweeping peg once its move is over. Before that begins, it is at rest.
const DONE: u8 = AT_REST - 1;

/// A position, the hole of the sweeping peg, and the jumps of its sweep.
type Swept<W> = ((W, u8), u8);

/// The searches for one question, which share what they learn.
pub struct Sweeps<'a> {
    searcher: &'a Searcher,
    from: Vec<u128>,
    aim: Aim,
    learner: Learner<'a>,
    /// By bit, a bound on the jumps of a move that passes through that hole.
    most: Vec<u8>,
    tries: usize,
}

impl<'a> Sweeps<'a> {
    /// As for a [`Prover`](super::Prover).
    pub fn new(
        searcher: &'a Searcher,
        start: Position,
        goals: &[Position],
        free: Position,
    ) -> Self {
        let rules = &searcher.rules;
        let exchanged = |&position: &Position| rules.complement(rules.word(position));
        let (from, aim) = match rules.word(free) {
            0 => (goals.iter().map(exchanged).collect(), exchanged(&start).into()),
            free => (vec![rules.word(start)], Aim { pegs: rules.word(goals[0]), free }),
        };
        let most = (0..rules.holes.len()).map(|hole| most_jumps(rules, hole)).collect();
        Self { searcher, from, aim, learner: searcher.learner(aim), most, tries: 0 }
    }

    /// No move on the board has more jumps.
    pub fn bound(&self) -> usize {
        self.most.iter().copied().max().unwrap_or(0).into()
    }

    /// The solution with the longest sweep of more than `known` jumps that beams of that `width` find, and whether
    /// they cut nothing off.
    pub fn pass(
        &mut self,
        known: usize,
        width: usize,
        limits: Limits,
    ) -> Result<(Option<Vec<Jump>>, bool)> {
        self.tries += 1;
        match self.searcher.rules.holes.len() {
            ..=64 => self.pass_in::<u64>(known as u8, width, limits),
            _ => self.pass_in::<u128>(known as u8, width, limits),
        }
    }

    fn pass_in<W: Word>(
        &mut self,
        known: u8,
        width: usize,
        limits: Limits,
    ) -> Result<(Option<Vec<Jump>>, bool)> {
        let (rules, score) = (&self.searcher.rules, self.searcher.score(self.tries - 1, self.aim));
        let first = self.from.iter().map(|&word| ((W::of(word), AT_REST), 0)).collect();
        let jumps = self.from[0].count_ones() - self.aim.pegs.count_ones().max(1);
        let mut pass = Sweeping {
            of: self,
            score,
            known,
            width,
            limits,
            kept: 0,
            is_whole: true,
            word: PhantomData,
        };
        let past = layered::layers(&mut pass, first, jumps, &limits)?;
        let ends = past
            .iter()
            .enumerate()
            .flat_map(|(depth, layer)| layer.iter().map(move |&it| (depth, it)));
        let ends =
            ends.filter(|(_, ((word, _), run))| *run > known && pass.of.aim.has((*word).into()));
        let Some((depth, mut node)) = ends.max_by_key(|end| end.1.1) else {
            return Ok((None, pass.is_whole));
        };
        let mut line = Vec::new();
        for layer in past[..depth].iter().rev() {
            let mut near = layer.iter().filter(|parent| (parent.0.0 ^ node.0.0).pegs() == 3);
            let step = near.find_map(|&parent| {
                let mut found = None;
                pass.each_step(parent, |jump, next| {
                    found = found.or((next == node).then_some(jump))
                });
                Some((found?, parent))
            });
            let jump;
            (jump, node) = step.ok_or_else(|| Error::internal("a position came from nowhere"))?;
            line.push(jump);
        }
        if pass.of.aim.free != 0 {
            line.reverse();
        }
        Ok((Some(rules.line(line)), pass.is_whole))
    }
}

/// A move is a trail in the graph of the holes that its peg can land in, and takes each peg only once. A trail leaves out an
/// edge at all but two of the holes that have an odd number.
fn most_jumps(rules: &Rules, hole: usize) -> u8 {
    let from = |holes: u128| rules.jumps.iter().filter(move |jump| holes >> jump[0] & 1 == 1);
    let wider = |&holes: &u128| {
        Some(from(holes).fold(holes, |all, jump| all | 1 << jump[2])).filter(|&all| all != holes)
    };
    let holes = std::iter::successors(Some(1 << hole), wider).last().unwrap_or(0);
    let [taken, odd] = from(holes)
        .fold([0u128; 2], |[taken, odd], jump| [taken | 1 << jump[1], odd ^ 1 << jump[0]]);
    let trail =
        (from(holes).count() as u32 / 2).saturating_sub(odd.count_ones().saturating_sub(2) / 2);
    taken.count_ones().min(trail) as u8
}

/// A pass that is under way.
struct Sweeping<'a, 'b, W> {
    of: &'a mut Sweeps<'b>,
    score: Score<'b>,
    known: u8,
    width: usize,
    limits: Limits<'a>,
    /// The nodes of all layers so far.
    kept: usize,
    is_whole: bool,
    word: PhantomData<W>,
}

impl<W: Word> Sweeping<'_, '_, W> {
    /// Calls `visit` with each jump's index and a node that it leads to.
    #[inline(always)]
    fn each_step(&self, ((word, hole), run): Swept<W>, mut visit: impl FnMut(usize, Swept<W>)) {
        let Sweeps { searcher, aim, most, .. } = &*self.of;
        if aim.has(word.into()) {
            return;
        }
        searcher.rules.each_jump(
            word,
            #[inline(always)]
            |jump, next| {
                let [from, _, to] = searcher.rules.jumps[jump].map(|bit| bit as u8);
                let (first, last) = if aim.free == 0 { (to, from) } else { (from, to) };
                let left = (next.pegs() - aim.pegs.count_ones()) as u8;
                if (hole == AT_REST || hole == first)
                    && most[usize::from(last)].min(run + 1 + left) > self.known
                {
                    visit(jump, ((next, last), run + 1));
                }
                if run > self.known {
                    visit(jump, ((next, DONE), run));
                } else if hole == AT_REST && left > self.known {
                    visit(jump, ((next, AT_REST), 0));
                }
            },
        );
    }
}

impl<W: Word> Search for Sweeping<'_, '_, W> {
    type State = (W, u8);
    type Value = u8;
    type Past = Swept<W>;

    fn successors(&self, parents: &[Swept<W>], _: usize) -> Result<Vec<Swept<W>>> {
        self.limits.searching()?;
        let mut found = Vec::new();
        compiled_for(
            self.of.searcher.rules.kernel,
            #[inline(always)]
            || {
                parents
                    .iter()
                    .for_each(|&parent| self.each_step(parent, |_, node| found.push(node)));
            },
        );
        Ok(found)
    }

    fn merge(&self, kept: &mut u8, other: &u8) -> Result<()> {
        *kept = (*kept).max(*other);
        Ok(())
    }

    /// A sweep that is too short is of use only if it can go on.
    fn prune(&self, part: &mut Vec<Swept<W>>) {
        let Sweeps { searcher, learner, aim, .. } = &*self.of;
        let is_open = |&((word, hole), run): &Swept<W>| {
            let mut is_of_use = hole == AT_REST || run > self.known;
            if !is_of_use {
                let end = if aim.free == 0 { 2 } else { 0 };
                searcher.rules.each_jump(word, |jump, _| {
                    is_of_use |= searcher.rules.jumps[jump][end] == usize::from(hole)
                });
            }
            is_of_use && learner.potentials.passes(word)
        };
        compiled_for(
            searcher.rules.kernel,
            #[inline(always)]
            || part.retain(is_open),
        );
    }

    fn keep(&mut self, mut layer: Vec<Swept<W>>) -> Result<Vec<Swept<W>>> {
        // A width doesn't tell how many beams there will be. The newest layer is there up to four times over, and
        // a vector may have twice the room that it uses.
        let nodes = 2 * (self.kept + 4 * layer.len());
        self.limits.fit("a wider search", Size((nodes * size_of::<Swept<W>>()) as u64))?;
        let learnt = self.of.learner.potentials.len();
        self.of.learner.see(&layer, |node| node.0.0.into(), &self.limits)?;
        if self.of.learner.potentials.len() > learnt {
            self.prune(&mut layer);
        }
        let mut beams = vec![Vec::new(); 1 << u8::BITS];
        for node @ ((_, hole), run) in layer {
            beams[2 * usize::from(run) + usize::from(hole == DONE)].push(node);
        }
        for beam in beams.iter_mut().filter(|beam| beam.len() > self.width) {
            self.is_whole = false;
            *beam = self.score.best(
                beam,
                |node| node.0.0,
                self.width,
                self.of.learner.potentials.vectors.first(),
            );
        }
        self.kept += beams.iter().map(Vec::len).sum::<usize>();
        Ok(beams.concat())
    }

    fn past(node: Swept<W>) -> Swept<W> {
        node
    }
}
