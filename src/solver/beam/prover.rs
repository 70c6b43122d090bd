//! Whether one position can be won: the beam searches that are made, and what they add up to.
//!
//! Most positions that can be won are won by a very narrow beam, if a few scores are tried. A lost one
//! needs a beam that cuts nothing off, and pagoda functions make its layers small enough for that.
//!
//! Read backwards, with pegs and empty holes exchanged, a game is a game with the same jumps. So a
//! line can be sought from either end. On a row of four holes, take this game and read it so:
//!
//! ```text
//! forwards    xx.x  ->  ..xx  ->  .x..     by a1-c1, then d1-b1
//! backwards   x.xx  ->  xx..  ->  ..x.     by d1-b1, then a1-c1
//! ```
//!
//! A potential sees best what goes wrong near its goal. So a game that was lost by one of its first
//! jumps is often proved so at once from the other end, and only after millions from the better.

use rayon::prelude::*;

use super::lemma::{Claim, Grounds};
use super::pass::Pass;
use super::searcher::{Searcher, work_of_pass};
use crate::base::{Limits, Result};
use crate::engine::layered::PIECE;
use crate::engine::pagoda::{Learner, weights};
use crate::peg::Position;
use crate::store::lookup::Decision;

/// About the core-seconds that a linear program takes, for each jump of the board.
const WORK_OF_PROGRAM: f64 = 3e-6;

/// The search for a line from one position to any of some goals, which have equally many pegs.
pub struct Prover<'a> {
    searcher: &'a Searcher,
    from: u128,
    /// Those that are not yet ruled out.
    goals: Vec<u128>,
    /// One for each goal; and one for all of them, since read backwards every game has the same end.
    learners: Vec<Learner<'a>>,
    backward_learner: Option<Learner<'a>>,
    /// The forced jumps that have been taken off the start of the game, and off its end from the last on.
    first_jumps: Vec<usize>,
    last_jumps: Vec<usize>,
    /// If a certificate is wanted, what has ruled out goals so far, and the claims that rest on later ones.
    claims: Option<[Vec<Claim<'a>>; 2]>,
    /// How many scores have been tried.
    tries: usize,
    limits: Limits<'a>,
    /// An estimate of the core-seconds that it has taken.
    pub work: f64,
}

impl<'a> Prover<'a> {
    /// There is a goal, and it has fewer pegs than `from`, which has an empty hole.
    pub fn new(
        searcher: &'a Searcher,
        from: Position,
        goals: &[Position],
        limits: Limits<'a>,
    ) -> Self {
        let (from, goals) = (
            searcher.rules.word(from),
            goals.iter().map(|&goal| searcher.rules.word(goal)).collect(),
        );
        Self {
            searcher,
            from,
            goals,
            learners: Vec::new(),
            backward_learner: None,
            first_jumps: Vec::new(),
            last_jumps: Vec::new(),
            claims: None,
            tries: 0,
            limits,
            work: 0.0,
        }
    }

    /// Has it keep what a certificate needs.
    pub fn keeping_claims(self) -> Self {
        Self { claims: Some(Default::default()), ..self }
    }

    /// Why the game is lost, once it is found to be. Each claim rests only on those before it.
    pub fn into_claims(self) -> Vec<Claim<'a>> {
        let [searched, forced] = self.claims.unwrap_or_default();
        searched.into_iter().chain(forced.into_iter().rev()).collect()
    }

    /// The searches that suit `width`, until one settles the question.
    pub fn search(&mut self, width: usize) -> Result<Option<Decision>> {
        type Step<'a> = fn(&mut Prover<'a>, usize, bool) -> Result<Option<Decision>>;
        let (plain, pruned, pagoda): (Step, Step, Step) =
            (Self::beam, Self::pruned_beam, |prover, _, _| prover.pagoda());
        let forced: Step = |prover, _, _| {
            Ok(prover.take_forced_jumps().then(|| prover.pagoda()).transpose()?.flatten())
        };
        let steps = match width {
            ..=32 => &[
                (plain, 8, false),
                (plain, 16, false),
                (plain, 32, false),
                (plain, 32, true),
                (pagoda, 0, false),
                (forced, 0, false),
            ][..],
            33..=1024 => &[
                (plain, width, false),
                (plain, width / 2, true),
                (pruned, width, true),
                (pruned, width, false),
            ],
            // The other end settles a game soon or not at all, so it gets less and less of the time.
            _ => &[
                (pruned, width.min(width.saturating_mul(8192).isqrt()), true),
                (pruned, width, false),
            ],
        };
        let mut tried = steps.iter().map(|&(step, width, other_end)| step(self, width, other_end));
        tried.find_map(Result::transpose).transpose()
    }

    /// One beam search with the next score, from the better end or the other.
    pub fn beam(&mut self, width: usize, other_end: bool) -> Result<Option<Decision>> {
        let (rules, backwards) = (&self.searcher.rules, self.is_better_backwards() != other_end);
        let goal = self.goals[self.tries % self.goals.len()];
        let (from, target) = match backwards {
            true => (rules.complement(goal), rules.complement(self.from)),
            false => (self.from, goal),
        };
        let to_any = !backwards && self.goals.len() > 1;
        let passed = self.pass(vec![from], if to_any { 0 } else { target }, width).run(None)?;
        self.tries += usize::from(!other_end);
        self.work += work_of_pass(passed.positions, 1);
        let line =
            passed.line_to(rules, |end| end == target || to_any && self.goals.contains(&end))?;
        if passed.is_whole && line.is_none() {
            let goals = if to_any { self.goals.clone() } else { vec![goal] };
            self.rule_out(goals, backwards, Grounds::Search(None));
        }
        Ok(self.decision(line, backwards))
    }

    /// Rules out each goal that a pagoda function can.
    pub fn pagoda(&mut self) -> Result<Option<Decision>> {
        let rules = &self.searcher.rules;
        for goal in self.goals.clone() {
            self.limits.searching()?;
            if !self.goals.contains(&goal) {
                continue;
            }
            self.work += WORK_OF_PROGRAM * rules.jumps.len() as f64;
            if let Some(pagoda) = weights::deepest(rules, self.from, &[goal]) {
                let mut goals = self.goals.clone();
                goals.retain(|&goal| weights::refutes(rules, &pagoda, self.from, &[goal]));
                self.rule_out(goals, false, Grounds::Weights(pagoda));
            }
        }
        Ok(self.decision(None, false))
    }

    /// Beam searches that drop what their potentials show to be lost, and learn more of them. Where the
    /// rest fits the width, a goal is settled.
    pub fn pruned_beam(&mut self, width: usize, other_end: bool) -> Result<Option<Decision>> {
        let backwards = self.is_better_backwards() != other_end;
        let line =
            if backwards { self.pruned_backwards(width) } else { self.pruned_forwards(width) }?;
        Ok(self.decision(line, backwards))
    }

    /// Moves either end of the search inwards for as long as it has only one jump, and says whether it did.
    ///
    /// A potential knows its goal's pegs, but not how they came there. A last peg in the middle of a short edge
    /// can only come from the two holes behind it, and potentials for those two pegs rule out far more.
    fn take_forced_jumps(&mut self) -> bool {
        let (rules, mut has_moved) = (&self.searcher.rules, false);
        for backwards in [false, true] {
            while let claim = self.claim(&self.goals, backwards, Grounds::Successors)
                && let [from] = claim.from[..]
                && from.count_ones() > claim.to[0].count_ones() + 2
            {
                let mut jumps = Vec::new();
                rules.each_jump(from, |index, _| jumps.push(index));
                let [jump] = jumps[..] else { break };
                let (end, taken) = match backwards {
                    true => (&mut self.goals[0], &mut self.last_jumps),
                    false => (&mut self.from, &mut self.first_jumps),
                };
                *end ^= rules.flips[jump];
                taken.push(jump);
                self.claims.iter_mut().zip([claim]).for_each(|(all, claim)| all[1].push(claim));
                (self.learners, self.backward_learner, has_moved) = (Vec::new(), None, true);
            }
        }
        has_moved
    }

    /// That the start reaches none of `goals`, as a search from that end sees it.
    fn claim(&self, goals: &[u128], backwards: bool, ground: Grounds<'a>) -> Claim<'a> {
        let exchanged = |&word: &u128| self.searcher.rules.complement(word);
        match backwards {
            true => Claim {
                from: goals.iter().map(exchanged).collect(),
                to: vec![exchanged(&self.from)],
                ground,
            },
            false => Claim { from: vec![self.from], to: goals.to_vec(), ground },
        }
    }

    fn rule_out(&mut self, goals: Vec<u128>, backwards: bool, ground: Grounds<'a>) {
        self.goals.retain(|goal| !goals.contains(goal));
        let claim = self.claim(&goals, backwards, ground);
        self.claims.iter_mut().zip([claim]).for_each(|(all, claim)| all[0].push(claim));
    }

    /// Whether the end with the fewer choices is the start's, so that it is better to finish there.
    fn is_better_backwards(&self) -> bool {
        self.goals[0].count_ones() > self.searcher.rules.complement(self.from).count_ones()
    }

    fn pass(&self, from: Vec<u128>, target: u128, width: usize) -> Pass<'a> {
        let (rules, score) = (&self.searcher.rules, Some(self.searcher.score(self.tries, target)));
        Pass {
            rules,
            from,
            last_pegs: target.count_ones().max(1),
            width,
            score,
            limits: self.limits,
        }
    }

    /// Won if there is a `line`, and lost if no goal is left.
    fn decision(&self, line: Option<Vec<usize>>, backwards: bool) -> Option<Decision> {
        let Some(mut line) = line else { return self.goals.is_empty().then_some(Decision::Lost) };
        if backwards {
            line.reverse();
        }
        let line = self.first_jumps.iter().chain(&line).chain(self.last_jumps.iter().rev());
        Some(Decision::Won(Some(self.searcher.rules.line(line.copied().collect()))))
    }

    fn pruned_backwards(&mut self, width: usize) -> Result<Option<Vec<usize>>> {
        let (searcher, rules) = (self.searcher, &self.searcher.rules);
        let (from, target) = (
            self.goals.iter().map(|&goal| rules.complement(goal)).collect(),
            rules.complement(self.from),
        );
        let pass = self.pass(from, target, width);
        let passed =
            pass.run(Some(self.backward_learner.get_or_insert_with(|| searcher.learner(target))))?;
        self.work += work_of_pass(passed.positions, 1);
        let line = passed.line_to(rules, |end| end == target)?;
        if passed.is_whole && line.is_none() {
            let learner = self.backward_learner.take().map(Box::new);
            self.rule_out(self.goals.clone(), true, Grounds::Search(learner));
        }
        Ok(line)
    }

    fn pruned_forwards(&mut self, width: usize) -> Result<Option<Vec<usize>>> {
        let mut learners = std::mem::take(&mut self.learners);
        learners.retain(|learner| self.goals.contains(&learner.goal));
        if learners.is_empty() {
            learners.extend(self.goals.iter().map(|&goal| self.searcher.learner(goal)));
        }
        // A wide pass has work for every thread, and a narrow one only for its own.
        let at_once = if width <= 4 * PIECE { rayon::current_num_threads() } else { 1 };
        // Each of the goals has a part of the memory for what it learns.
        let share = Learner::share(&self.limits, learners.len());
        let mut settled = Vec::new();
        for some in learners.chunks_mut(at_once) {
            let run = |learner: &mut Learner| {
                let goal = learner.goal;
                learner.keep_within(share);
                let passed = self.pass(vec![self.from], goal, width).run(Some(learner))?;
                Ok((
                    goal,
                    passed.line_to(&self.searcher.rules, |end| end == goal)?,
                    passed.is_whole,
                    passed.positions,
                ))
            };
            for (goal, line, is_whole, positions) in
                some.par_iter_mut().map(run).collect::<Result<Vec<_>>>()?
            {
                self.work += work_of_pass(positions, 1);
                if line.is_some() {
                    return Ok(line);
                }
                settled.extend(is_whole.then_some(goal));
            }
        }
        for learner in learners {
            match settled.contains(&learner.goal) {
                true => {
                    self.rule_out(vec![learner.goal], false, Grounds::Search(Some(learner.into())))
                }
                false => self.learners.push(learner),
            }
        }
        Ok(None)
    }
}
