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
//! A potential sees best what goes wrong near its target. Backwards the target is the position that is asked
//! about, so a game that has just been lost is often proved so at once from there, and only after millions forwards.

use super::lemma::{Claim, Grounds};
use super::pass::Pass;
use super::searcher::{Searcher, work_of_pass};
use crate::base::{Limits, Result};
use crate::engine::pagoda::{Aim, Learner, weights};
use crate::peg::Position;
use crate::store::lookup::Decision;

/// About the core-seconds that a linear program takes, for each jump of the board.
const WORK_OF_PROGRAM: f64 = 3e-6;

/// A beam that can only find a win is this much narrower than a search that may be a proof.
const NARROWING: usize = 32;

/// From this width on, an end that has only a few jumps gets narrow searches after each.
const SPLITTING: usize = 1 << 19;
const FEW_JUMPS: usize = 4;
const NARROW: [usize; 4] = [32, 128, 1024, 8192];

/// The search for a line from one position to any of some goals, which have equally many pegs.
pub struct Prover<'a> {
    searcher: &'a Searcher,
    from: u128,
    /// Those that are not yet ruled out.
    goals: Vec<u128>,
    /// The free holes of a partial goal. Its positions are too many to start from, so it is only sought forwards.
    free: u128,
    /// The search forwards, and the search backwards.
    sides: [Side<'a>; 2],
    /// If a certificate is wanted, what has ruled out goals so far, and the claims that rest on later ones.
    claims: Option<[Vec<Claim<'a>>; 2]>,
    /// How many scores have been tried.
    tries: usize,
    limits: Limits<'a>,
    /// An estimate of the core-seconds that it has taken.
    pub work: f64,
}

/// What is known of the search from one end.
#[derive(Default)]
struct Side<'a> {
    /// The forced jumps that have been made from this end.
    forced: Vec<usize>,
    learner: Option<Box<Learner<'a>>>,
    /// The logarithm of the width that would cut nothing off, as its last pass suggests.
    need: Option<f64>,
}

impl<'a> Prover<'a> {
    /// There is a goal, and it has fewer pegs than `from`, which has an empty hole.
    pub fn new(
        searcher: &'a Searcher,
        from: Position,
        goals: &[Position],
        limits: Limits<'a>,
    ) -> Self {
        let goals = goals.iter().map(|&goal| searcher.rules.word(goal)).collect();
        Self::between(searcher, searcher.rules.word(from), goals, limits)
    }

    fn between(searcher: &'a Searcher, from: u128, goals: Vec<u128>, limits: Limits<'a>) -> Self {
        Self {
            searcher,
            from,
            goals,
            free: 0,
            sides: Default::default(),
            claims: None,
            tries: 0,
            limits,
            work: 0.0,
        }
    }

    /// Makes its one goal a partial one.
    pub fn with_free(self, free: Position) -> Self {
        Self { free: self.searcher.rules.word(free), ..self }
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
        if width >= SPLITTING
            && self.free == 0
            && self.take_forced_jumps(&NARROW)?
            && let Some(decision) = self.search_each(&NARROW)?
        {
            return Ok(Some(decision));
        }
        type Step<'a> = fn(&mut Prover<'a>, usize, bool) -> Result<Option<Decision>>;
        let (plain, pruned): (Step, Step) = (Self::beam, Self::pruned_beam);
        let pagoda: Step = |prover, _, _| prover.pagoda();
        let forced: Step =
            |prover, _, _| if prover.take_forced_jumps(&[])? { prover.pagoda() } else { Ok(None) };
        // The end that seems nearer to a proof gets most of the work. The other's beam may still find a win.
        let [ahead, behind] = self.sides.each_ref().map(|side| side.need);
        let backwards = ahead.zip(behind).map_or(!self.is_better_backwards(), |(a, b)| b < a);
        let less = (width / NARROWING).max(width.min(128));
        let both = [(pruned, width, backwards), (pruned, less, !backwards)];
        let steps = match width {
            ..=32 if self.free != 0 => {
                [vec![(plain, 16, false); 2], vec![(pagoda, 0, false)], vec![(plain, 32, false); 8]]
                    .concat()
            }
            _ if self.free != 0 => {
                [vec![(plain, less, false); 6], vec![(pruned, width, false)]].concat()
            }
            ..=32 => vec![
                (plain, 8, false),
                (plain, 16, false),
                (plain, 32, false),
                (plain, 32, true),
                (pagoda, 0, false),
                (forced, 0, false),
            ],
            33..=1024 => [[(plain, width, false), (plain, width / 2, true)], both].concat(),
            _ => both.to_vec(),
        };
        let mut tried = steps.into_iter().map(|(step, width, end)| step(self, width, end));
        tried.find_map(Result::transpose).transpose()
    }

    /// Searches at each of `widths` in turn.
    pub fn search_each(&mut self, widths: &[usize]) -> Result<Option<Decision>> {
        widths.iter().map(|&width| self.search(width)).find_map(Result::transpose).transpose()
    }

    /// One beam search with the next score, from the end that is better for a beam or from the other.
    pub fn beam(&mut self, width: usize, other_end: bool) -> Result<Option<Decision>> {
        let backwards = self.is_better_backwards() != other_end;
        let goals = if backwards {
            vec![self.goals[self.tries % self.goals.len()]]
        } else {
            self.goals.clone()
        };
        let decision = self.pass(goals, [width; 2], backwards, None);
        self.tries += usize::from(!other_end);
        Ok(decision?.0)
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
            if let Some(pagoda) = weights::deepest(rules, self.from, &[goal], self.free) {
                let mut goals = self.goals.clone();
                goals.retain(|&goal| {
                    weights::refutes(rules, &pagoda, self.from, &[goal], self.free)
                });
                self.rule_out(goals, false, Grounds::Weights(pagoda));
            }
        }
        Ok(self.goals.is_empty().then_some(Decision::Lost))
    }

    /// A search that drops what its potentials show to be lost, and learns more of them. If the rest fits the
    /// width, it settles the question. Otherwise it goes on as a narrower beam.
    ///
    /// A potential is for one target. Backwards that is the start, however many goals there are.
    pub fn pruned_beam(&mut self, width: usize, backwards: bool) -> Result<Option<Decision>> {
        let (side, beam) = (usize::from(backwards), width.min(1024).max(width / NARROWING));
        let mut learner = self.sides[side].learner.take();
        if let [target] = self.claim(&self.goals, backwards, Grounds::Successors).to[..] {
            learner.get_or_insert_with(|| {
                self.searcher.learner(Aim { pegs: target, free: self.free }).into()
            });
        }
        let (decision, cut) = self.pass(self.goals.clone(), [width, beam], backwards, learner)?;
        // A layer that is cut has lost its worst positions, which would soon have been dropped in any case.
        self.sides[side].need = Some((beam as f64).ln() + cut / 2.0);
        Ok(decision)
    }

    /// Moves either end of the search inwards for as long as it has only one jump that searches of those `widths` don't
    /// prove lost. Says whether it did.
    ///
    /// A potential knows its target's pegs, but not how they came there. A last peg in the middle of a short edge
    /// can only come from the two holes behind it, and potentials for those two pegs rule out far more.
    fn take_forced_jumps(&mut self, widths: &[usize]) -> Result<bool> {
        let (rules, mut has_moved) = (&self.searcher.rules, false);
        for backwards in [false, true] {
            while let claim = self.claim(&self.goals, backwards, Grounds::Successors)
                && let [from] = claim.from[..]
                && from.count_ones() > claim.to[0].count_ones() + 2
            {
                let mut jumps = Vec::new();
                rules.each_jump(from, |index, _| jumps.push(index));
                let (mut open, mut proved) = (Vec::new(), Vec::new());
                for &jump in &jumps {
                    let mut after =
                        Self::between(self.searcher, self.from, self.goals.clone(), self.limits);
                    after.claims = self.claims.as_ref().map(|_| Default::default());
                    *after.end(backwards) ^= rules.flips[jump];
                    let is_tried = (2..=FEW_JUMPS).contains(&jumps.len()) && open.len() < 2;
                    let is_lost = is_tried && after.search_each(widths)? == Some(Decision::Lost);
                    self.work += after.work;
                    if is_lost { proved.push((jump, after)) } else { open.push(jump) }
                }
                // If all are lost, so is the game, which the search after the last of them will show again.
                let last = proved.pop_if(|_| open.is_empty());
                open.extend(last.map(|it| it.0));
                let [jump] = open[..] else { break };
                *self.end(backwards) ^= rules.flips[jump];
                self.sides[usize::from(backwards)].forced.push(jump);
                self.sides[usize::from(!backwards)].learner = None;
                has_moved = true;
                if let Some([searched, forced]) = &mut self.claims {
                    searched.extend(proved.into_iter().flat_map(|it| it.1.into_claims()));
                    forced.push(claim);
                }
            }
        }
        Ok(has_moved)
    }

    /// The start; or the goal, which is the only one.
    fn end(&mut self, backwards: bool) -> &mut u128 {
        if backwards { &mut self.goals[0] } else { &mut self.from }
    }

    /// Whether the end with the fewer choices is the start's, so that it is better for a beam to finish there.
    fn is_better_backwards(&self) -> bool {
        self.free == 0
            && self.goals[0].count_ones() > self.searcher.rules.complement(self.from).count_ones()
    }

    /// That the start reaches none of `goals`, as a search from that end sees it.
    fn claim(&self, goals: &[u128], backwards: bool, ground: Grounds<'a>) -> Claim<'a> {
        let exchanged = |&word: &u128| self.searcher.rules.complement(word);
        match backwards {
            true => Claim {
                from: goals.iter().map(exchanged).collect(),
                to: vec![exchanged(&self.from)],
                free: 0,
                ground,
            },
            false => Claim { from: vec![self.from], to: goals.to_vec(), free: self.free, ground },
        }
    }

    fn rule_out(&mut self, goals: Vec<u128>, backwards: bool, ground: Grounds<'a>) {
        self.goals.retain(|goal| !goals.contains(goal));
        let claim = self.claim(&goals, backwards, ground);
        if let Some([searched, _]) = &mut self.claims {
            searched.push(claim);
        }
    }

    /// One pass between the start and `goals`: what it decides, and [how much it cut](super::pass::Passed::cut).
    fn pass(
        &mut self,
        goals: Vec<u128>,
        [width, beam]: [usize; 2],
        backwards: bool,
        mut learner: Option<Box<Learner<'a>>>,
    ) -> Result<(Option<Decision>, f64)> {
        let (rules, Claim { from, to, .. }) =
            (&self.searcher.rules, self.claim(&goals, backwards, Grounds::Successors));
        let aim = Aim { pegs: if to.len() == 1 { to[0] } else { 0 }, free: self.free };
        let score = Some(self.searcher.score(self.tries, aim));
        let pass = Pass {
            rules,
            from,
            last_pegs: to[0].count_ones(),
            goal: (self.free != 0).then_some(aim),
            width,
            beam,
            score,
            limits: self.limits,
        };
        let passed = pass.run(learner.as_deref_mut())?;
        self.work += work_of_pass(passed.positions, 1);
        if let Some(mut line) = passed.line_to(rules, |end| to.contains(&(end & !self.free)))? {
            if backwards {
                line.reverse();
            }
            let line =
                self.sides[0].forced.iter().chain(&line).chain(self.sides[1].forced.iter().rev());
            return Ok((
                Some(Decision::Won(Some(rules.line(line.copied().collect())))),
                passed.cut,
            ));
        } else if passed.is_whole {
            self.rule_out(goals, backwards, Grounds::Search(learner));
        } else if learner.is_some() {
            self.sides[usize::from(backwards)].learner = learner;
        }
        Ok((self.goals.is_empty().then_some(Decision::Lost), passed.cut))
    }
}
