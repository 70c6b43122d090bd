//! Whether one position can reach one goal, on its way up the ladder.

use web_time::Instant;

use super::aim::{Aim, Aims};
use super::clock::Clock;
use super::ladder::Rung;
use crate::base::{Error, Result};
use crate::peg::Position;
use crate::solver::direct::{Decision, Hunt, Poll};
use crate::store::lookup::Verdict;

/// How far a question is pursued. It is measured in width and not in time, so that the same
/// question comes to the same end on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub widest: usize,
    /// Whether what earlier questions have found may settle it.
    pub recalls: bool,
}

impl Effort {
    pub const FULL: Self = Self::up_to(usize::MAX);

    pub const fn up_to(widest: usize) -> Self {
        Self { widest, recalls: true }
    }

    /// For an answer that may stay unknown, and should do so whatever was asked before.
    pub const fn afresh(widest: usize) -> Self {
        Self { widest, recalls: false }
    }
}

/// A position, with all that a rung may use to judge it.
pub struct Question<'a> {
    pub position: Position,
    pub needs_line: bool,
    pub effort: Effort,
    pub aim: &'a Aim,
    pub aims: &'a Aims,
    pub clock: &'a Clock<'a>,
    pub poll: Poll<'a>,
    /// When no open table was found to have the answer.
    pub renting_since: Option<Instant>,
    pub hunt: Option<Hunt<'a>>,
}

impl<'a> Question<'a> {
    /// `None` if no rung settles it in time.
    pub fn climb(mut self, rungs: &[Rung]) -> Result<Option<Verdict>> {
        let clock = self.clock;
        let mut tried = rungs.iter().map(|rung| clock.unless_late(rung(&mut self)));
        let verdict = tried.find_map(Result::transpose).transpose()?;
        if let Some(since) = self.renting_since {
            self.aim.catalog.backward.pay(since.elapsed());
        }
        if let Some(Verdict::Won(Some(line))) = &verdict {
            let end = line.iter().try_fold(self.position, |at, &jump| at.after(jump));
            if !end.is_some_and(|end| self.aim.puzzle().goal().is_met_by(end)) {
                return Err(Error::internal("a line did not replay"));
            }
        }
        if let Some(verdict) = verdict.as_ref().filter(|_| self.hunt.is_some()) {
            self.aim.known.note(self.position, verdict);
        }
        Ok(verdict)
    }

    /// How many jumps a solution has.
    pub fn jumps(&self) -> u32 {
        self.position.pegs().saturating_sub(self.aim.puzzle().goal().pegs())
    }

    /// Takes one more step in the search of this position, which goes on from rung to rung.
    pub fn hunt(
        &mut self,
        step: impl FnOnce(&mut Hunt<'a>) -> Result<Option<Decision>>,
    ) -> Result<Option<Verdict>> {
        let (searcher, &mut Self { position, aim, poll, .. }) = (self.aims.searcher()?, &mut *self);
        let begin = || Hunt::new(searcher, position, &aim.obstacles.goals_of(position), poll);
        Ok(step(self.hunt.get_or_insert_with(begin))?.map(|outcome| match outcome {
            Decision::Won(line) => Verdict::Won(Some(line)),
            Decision::Lost => Verdict::Lost,
        }))
    }

    /// `verdict`, unless it lacks a line that is needed.
    pub fn if_enough(&self, verdict: Verdict) -> Option<Verdict> {
        (!self.needs_line || verdict != Verdict::Won(None)).then_some(verdict)
    }
}
