//! All the positions on the solutions from one position, found without a table.

use rustc_hash::FxHashMap;

use super::pass::{Pass, Words};
use super::searcher::Searcher;
use crate::base::{Count, Limits, Result, Size};
use crate::engine::layered::{self, Search};
use crate::engine::pagoda::{Aim, Rules};
use crate::peg::{Board, Jump, Position};

/// A pass up to this wide is done for all goals at once, and learns nothing.
const PLAIN: usize = 1024;

/// What a winning position takes, in a hash table that has just grown and in the lists that it came from.
const BYTES_A_POSITION: u64 = 320;

/// The positions that a start leads to and that lead to a goal, each with its ways to win.
pub struct WinningSet {
    pub board: Board,
    pub start: Position,
    /// The fewest pegs first, and then in falling order, as a board lists its holes.
    pub positions: Vec<Position>,
    ways: FxHashMap<Position, Count>,
}

impl WinningSet {
    /// `None` if what can't be ruled out of some layer is more than `width`. The `goals` have
    /// equally many pegs, and no more than `start`. With `free` holes there is one, which is partial.
    pub fn find(
        searcher: &Searcher,
        start: Position,
        (goals, free): (&[Position], Position),
        width: usize,
        limits: Limits,
    ) -> Result<Option<Self>> {
        let (rules, mut ways) = (&searcher.rules, FxHashMap::<_, Count>::default());
        let last_pegs = goals.first().map_or(start.pegs(), |goal| goal.pegs());
        let goals: Vec<_> = goals.iter().map(|&goal| rules.word(goal)).collect();
        let aim = |pegs| Aim { pegs, free: rules.word(free) };
        let pass = Pass {
            rules,
            from: vec![rules.word(start)],
            last_pegs,
            goal: goals.first().filter(|_| free.0 != 0).map(|&goal| aim(goal)),
            width,
            beam: width,
            score: None,
            limits,
        };
        for ends in goals.chunks(if width <= PLAIN { goals.len().max(1) } else { 1 }) {
            let passed =
                pass.run((width > PLAIN).then(|| searcher.learner(aim(ends[0]))).as_mut())?;
            if !passed.is_whole {
                return Ok(None);
            }
            let (reached, found, free) = (passed.layers, ways.len(), rules.word(free));
            let mut back = Backwards { rules, reached, ends: (ends, free), found, limits };
            let mut last = Vec::new();
            while last.is_empty() && !back.reached.is_empty() {
                last = back.keep(Vec::new())?;
            }
            let steps = back.reached.len() as u32;
            for (word, more) in
                layered::layers(&mut back, last, steps, &limits)?.into_iter().flatten()
            {
                let sum = ways.entry(rules.position(word)).or_default();
                *sum = sum.plus(more)?;
            }
        }
        let mut positions: Vec<_> = ways.keys().copied().collect();
        positions.sort_unstable_by_key(|position| (position.pegs(), !position.0));
        Ok(Some(Self { board: rules.board.clone(), start, positions, ways }))
    }

    /// The ways to win from a position that the start leads to.
    pub fn ways(&self, position: Position) -> Count {
        self.ways.get(&position).copied().unwrap_or_default()
    }

    /// Each winning jump in the board's order, with where it leads and the ways to win from there.
    pub fn steps(&self, position: Position) -> impl Iterator<Item = (Jump, Position, Count)> + '_ {
        let winning = |(jump, next)| Some((jump, next, *self.ways.get(&next)?));
        self.board.successors(position).filter_map(winning)
    }

    /// The goals that the start leads to, unless they are partial.
    pub fn goals(&self) -> &[Position] {
        self.positions.chunk_by(|a, b| a.pegs() == b.pegs()).next().unwrap_or_default()
    }
}

/// Counts the ways back from the goals, through the layers that a pass has reached.
struct Backwards<'a> {
    rules: &'a Rules,
    /// The last is that of the next layer to be kept.
    reached: Vec<Box<dyn Words>>,
    /// The goals, and their free holes.
    ends: (&'a [u128], u128),
    /// How many winning positions there are so far.
    found: usize,
    limits: Limits<'a>,
}

impl Search for Backwards<'_> {
    type State = u128;
    type Value = Count;
    type Past = (u128, Count);

    fn successors(&self, parents: &[(u128, Count)], _: usize) -> Result<Vec<(u128, Count)>> {
        self.limits.searching()?;
        let before = |&(word, ways): &(u128, Count)| {
            self.rules.predecessors(word).map(move |step| (step.1, ways))
        };
        Ok(parents.iter().flat_map(before).collect())
    }

    fn merge(&self, kept: &mut Count, other: &Count) -> Result<()> {
        *kept = kept.plus(*other)?;
        Ok(())
    }

    fn keep(&mut self, layer: Vec<(u128, Count)>) -> Result<Vec<(u128, Count)>> {
        let (places, mut kept): (FxHashMap<_, _>, _) =
            (layer.iter().map(|node| node.0).zip(0..).collect(), Vec::new());
        if let Some(reached) = self.reached.pop() {
            reached.each(&mut |word| match self.ends.0.contains(&(word & !self.ends.1)) {
                true => kept.push((word, 1.into())),
                false => kept.extend(places.get(&word).map(|&place: &usize| layer[place])),
            });
        }
        self.found += kept.len();
        if self.found > 4 * PLAIN {
            self.limits.fit("the winning positions", Size(self.found as u64 * BYTES_A_POSITION))?;
        }
        Ok(kept)
    }

    fn past(node: (u128, Count)) -> (u128, Count) {
        node
    }
}
