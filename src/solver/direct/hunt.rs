//! Whether one position can be won: the passes that are made, and what they add up to.

use super::Searcher;
use super::expand::{PIECE, Poll};
use super::score::{Score, TASTES, Taste};
use super::sweep::{Pass, Swept};
use crate::base::Result;
use crate::engine::pagoda::Learner;
use crate::engine::pagoda::weights;
use crate::peg::{Jump, Position};
use rayon::prelude::*;

/// What a search has settled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    Won(Vec<Jump>),
    Lost,
}

/// The search for a line from one position to any of some goals, which have equally many pegs.
///
/// Read backwards with pegs and empty holes exchanged, a game is a game with the same jumps. So a
/// line can be sought from either end.
pub struct Hunt<'a> {
    searcher: &'a Searcher,
    from: u128,
    /// Those that are not yet ruled out.
    goals: Vec<u128>,
    /// One for each goal; and one for all of them, since read backwards every game has the same end.
    learners: Vec<Learner<'a>>,
    backward_learner: Option<Learner<'a>>,
    /// Whether the layers of the last [`sift`](Self::sift) grew so slowly that they would soon peak.
    pub is_nearly_whole: bool,
    tries: usize,
    poll: Poll<'a>,
}

impl<'a> Hunt<'a> {
    /// There is a goal, and it has fewer pegs than `from`, which has an empty hole.
    pub fn new(searcher: &'a Searcher, from: Position, goals: &[Position], poll: Poll<'a>) -> Self {
        let rules = &searcher.rules;
        let goals = goals.iter().map(|&goal| rules.word(goal)).collect();
        Self {
            searcher,
            from: rules.word(from),
            goals,
            learners: Vec::new(),
            backward_learner: None,
            is_nearly_whole: false,
            tries: 0,
            poll,
        }
    }

    /// How many goals are not yet ruled out.
    pub fn goals_left(&self) -> usize {
        self.goals.len()
    }

    /// Whether the end with the fewer choices is the start's, so that it is better to finish there.
    fn is_better_backwards(&self) -> bool {
        self.goals[0].count_ones() > self.searcher.rules.complement(self.from).count_ones()
    }

    /// The start and the goal of the way to `goal`, read in either direction.
    fn ends(&self, goal: u128, backwards: bool) -> (u128, u128) {
        let rules = &self.searcher.rules;
        if backwards {
            (rules.complement(goal), rules.complement(self.from))
        } else {
            (self.from, goal)
        }
    }

    fn pass(&self, (from, target): (u128, u128), width: usize, taste: Taste) -> Pass<'a> {
        let Searcher { rules, geometry, .. } = self.searcher;
        let score = Some(Score::new(rules, geometry, taste, target));
        Pass {
            rules,
            from: vec![from],
            last_pegs: target.count_ones().max(1),
            width,
            score,
            poll: self.poll,
        }
    }

    fn won(&self, mut line: Vec<usize>, backwards: bool) -> Decision {
        if backwards {
            line.reverse();
        }
        Decision::Won(self.searcher.rules.line(line))
    }

    /// One narrow search, with the next score, from the better end or the other.
    pub fn narrow(&mut self, width: usize, other_end: bool) -> Result<Option<Decision>> {
        let backwards = self.is_better_backwards() != other_end;
        let goal = self.goals[self.tries % self.goals.len()];
        let (from, target) = self.ends(goal, backwards);
        let to_any = !backwards && self.goals.len() > 1;
        let taste = TASTES[self.tries % TASTES.len()];
        self.tries += usize::from(!other_end);
        let swept = self.pass((from, if to_any { 0 } else { target }), width, taste).run(None)?;
        if let Some(end) = swept.end(|end| end == target || to_any && self.goals.contains(&end)) {
            return Ok(Some(self.won(swept.line_to(&self.searcher.rules, end)?, backwards)));
        }
        if swept.is_whole {
            self.goals.retain(|&other| other != goal && !to_any);
        }
        Ok(self.goals.is_empty().then_some(Decision::Lost))
    }

    /// Rules out each goal that a resource count can.
    pub fn count_resources(&mut self) -> Result<Option<Decision>> {
        let rules = &self.searcher.rules;
        for goal in self.goals.clone() {
            (self.poll)()?;
            if self.goals.contains(&goal)
                && let Some(pagoda) = weights::deepest(rules, self.from, &[goal])
            {
                self.goals.retain(|&goal| !weights::refutes(rules, &pagoda, self.from, &[goal]));
            }
        }
        Ok(self.goals.is_empty().then_some(Decision::Lost))
    }

    /// Searches that drop what their potentials show to be lost, and learn more of them. Where the rest
    /// fits the width, a goal is settled.
    ///
    /// A potential sees best what goes wrong near its goal. So a game that was lost by one of its first
    /// jumps is often proved so at once from the other end, and only after millions from the better.
    pub fn sift(&mut self, width: usize, other_end: bool) -> Result<Option<Decision>> {
        let backwards = self.is_better_backwards() != other_end;
        let outcome =
            if backwards { self.sift_backwards(width) } else { self.sift_forwards(width) };
        Ok(match outcome? {
            Sifted::Line(line) => Some(self.won(line, backwards)),
            Sifted::Largest(largest) => {
                self.is_nearly_whole = largest <= width.saturating_mul(7) / 2;
                self.goals.is_empty().then_some(Decision::Lost)
            }
        })
    }

    fn learner(&self, goal: u128) -> Learner<'a> {
        Learner::new(&self.searcher.rules, self.searcher.sharpener(), goal)
    }

    fn line(&self, swept: &Swept, target: u128) -> Result<Option<Vec<usize>>> {
        let end = swept.end(|end| end == target);
        end.map(|end| swept.line_to(&self.searcher.rules, end)).transpose()
    }

    fn sift_backwards(&mut self, width: usize) -> Result<Sifted> {
        let (rules, taste) = (&self.searcher.rules, TASTES[self.tries % TASTES.len()]);
        let (ends, target) = (self.ends(self.goals[0], true), rules.complement(self.from));
        let from = self.goals.iter().map(|&goal| rules.complement(goal)).collect();
        let mut learner = self.backward_learner.take().unwrap_or_else(|| self.learner(target));
        let swept = Pass { from, ..self.pass(ends, width, taste) }.run(Some(&mut learner))?;
        self.backward_learner = Some(learner);
        let line = self.line(&swept, target)?;
        self.goals.retain(|_| line.is_some() || !swept.is_whole);
        Ok(line.map_or(Sifted::Largest(swept.largest), Sifted::Line))
    }

    fn sift_forwards(&mut self, width: usize) -> Result<Sifted> {
        let taste = TASTES[self.tries % TASTES.len()];
        let mut learners = std::mem::take(&mut self.learners);
        learners.retain(|learner| self.goals.contains(&learner.goal));
        if learners.is_empty() {
            learners.extend(self.goals.iter().map(|&goal| self.learner(goal)));
        }
        let run = |learner: &mut Learner| {
            let goal = learner.goal;
            let swept = self.pass((self.from, goal), width, taste).run(Some(learner))?;
            Ok((goal, self.line(&swept, goal)?, (!swept.is_whole).then_some(swept.largest)))
        };
        let (mut left, mut largest) = (Vec::new(), 0);
        // A wide pass has work for every thread, and a narrow one only for its own.
        let at_once = if width <= 4 * PIECE { rayon::current_num_threads() } else { 1 };
        for some in learners.chunks_mut(at_once) {
            for (goal, line, cut) in some.par_iter_mut().map(run).collect::<Result<Vec<_>>>()? {
                if let Some(line) = line {
                    return Ok(Sifted::Line(line));
                }
                left.extend(cut.map(|_| goal));
                largest = largest.max(cut.unwrap_or(0));
            }
        }
        (self.goals, self.learners) = (left, learners);
        Ok(Sifted::Largest(largest))
    }
}

/// What the passes of one width found.
enum Sifted {
    Line(Vec<usize>),
    /// No line, and at most so many positions in a layer.
    Largest(usize),
}
