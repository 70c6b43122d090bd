//! Questions about the fewest moves.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::beam::WinningSet;
use super::fewest::{Beam, Ground, Meeting, Regions, ShortSolution, Shortest};
use super::inquiry::{Inquiry, USUAL_TIME};
use super::method::{Effort, Kind, Method, NARROW, Question};
use crate::base::kernel::Kernel;
use crate::base::{Error, Limit, Result, decided};
use crate::engine::bitset::Pool;
use crate::explore::{Budget, pool};
use crate::peg::{Board, Move, Position, Symmetry};
use crate::store::lookup::Decision;

impl Inquiry<'_> {
    pub fn shortest(&self, start: Position) -> Result<Option<Vec<Move>>> {
        let Some(goals) = self.goals(start)? else { return Ok(None) };
        if self.goal().is_partial() {
            let Some(mut short) = self.first_to_partial(start)? else { return Ok(None) };
            let proved = self.shorten(start, &mut short, u64::MAX, &self.search_limits());
            return proved
                .map_err(|it| unproved(it, short.lower_bound as u32))
                .map(|()| Some(short.moves));
        }
        if let Some(found) = decided(self.in_set(start, &goals, NARROW))?.flatten() {
            return Ok(found);
        }
        if !self.solvable(start)? {
            return Ok(None);
        }
        if self.is_wide() {
            return self.in_widening_sets(start, &goals).map(Some);
        }
        let ground = self.ground(start, &goals)?;
        let mut meeting = Meeting::new(&ground, self.targets.searcher()?);
        let mut found = meeting.first(&self.search_limits());
        // A game whose table would take minutes is seen through: this takes less.
        let table = self.targets.own.catalog.from(start);
        if found
            .as_ref()
            .is_err_and(|error| error.limit() == Some(Limit::Time) && self.time.is_none())
            && (table.find()?.is_some() || table.entry().fits(11 * USUAL_TIME, self.limits())?)
        {
            found = meeting.first(self.limits());
        }
        Ok(Some(found.map_err(|cause| unproved(cause, meeting.lower_bound()))?.moves))
    }

    /// Gives `found` a shortest solution to each of `goals`, the shortest first. They can all be
    /// reached from `start`.
    pub(super) fn each_shortest(
        &self,
        start: Position,
        goals: &[Position],
        found: &mut dyn FnMut(Position, Vec<Move>) -> Result<()>,
    ) -> Result<()> {
        if self.is_wide() || goals.contains(&start) {
            return (goals.iter())
                .try_for_each(|&goal| found(goal, self.in_widening_sets(start, &[goal])?));
        }
        let fold = Symmetry::group(self.board(), &[start]);
        let images =
            goals.iter().flat_map(|&goal| fold.iter().map(move |turn| turn.position(goal)));
        let images: Vec<_> = images.collect::<BTreeSet<_>>().into_iter().collect();
        let (ground, mut open) = (self.ground(start, &images)?, goals.to_vec());
        let (mut meeting, limits) =
            (Meeting::new(&ground, self.targets.searcher()?), self.limits());
        while !open.is_empty() {
            let lower_bound = meeting.lower_bound();
            let unproved = |cause| unproved(cause, lower_bound);
            let round = meeting.round(limits).map_err(unproved)?;
            let round =
                round.ok_or_else(|| Error::internal("a won game has no shortest solution"))?;
            for goal in open.extract_if(.., |goal| round.reached.contains(goal)) {
                found(goal, round.shortest(&[goal], limits).map_err(unproved)?.moves)?;
            }
        }
        Ok(())
    }

    pub fn short_solution(&self, start: Position, width: u64) -> Result<Option<ShortSolution>> {
        let (target, limits, width) = (&self.targets.own, self.limits(), width.max(1));
        let Some(goals) = self.goals(start)? else { return Ok(None) };
        if self.goal().is_partial() {
            return self.short_to_partial(start, width);
        }
        if let Some(found) = decided(self.in_set(start, &goals, NARROW))?.flatten() {
            return Ok(found.map(ShortSolution::proved));
        }
        let mut beam = Beam::new(self.board(), start, &goals, width, limits)?;
        // Any line will do to begin with, in case the time is up before the beam has one.
        match decided(self.decide(target, start, true, Effort::up_to(1 << 16)))? {
            Some(Decision::Lost) => return Ok(None),
            Some(Decision::Won(Some(line))) => beam.offer(line)?,
            _ => {}
        }
        decided(beam.search(limits))?;
        let jumps = match beam.best() {
            Some(line) => line,
            None => match self.decide(target, start, true, Effort::FULL)? {
                Decision::Won(line) => line.unwrap_or_default(),
                Decision::Lost => return Ok(None),
            },
        };

        let (mut moves, mut lower_bound) = (Move::group(&self.respelt(&jumps)), beam.lower_bound());
        if !self.is_wide() {
            // The proof gets about as much work as the beam has had.
            let (ground, work) =
                (self.ground(start, &goals)?, width.saturating_mul(jumps.len() as u64 * 16));
            let mut meeting = Meeting::new(&ground, self.targets.searcher()?);
            let shorter =
                decided(meeting.first_within(moves.len() as u32, work, limits))?.flatten();
            (moves, lower_bound) =
                (shorter.map_or(moves, |found| found.moves), meeting.lower_bound());
        }
        Ok(Some(ShortSolution { moves, lower_bound: lower_bound as usize }))
    }

    /// The goals in the class of `start`; `None` if it is lost for a short reason.
    fn goals(&self, start: Position) -> Result<Option<Vec<Position>>> {
        let target = &self.targets.own;
        let obstacle = target.obstacles.of(self.board().position(start.0)?);
        Ok(obstacle.is_none().then(|| target.obstacles.goals_of(start)))
    }

    pub(super) fn is_wide(&self) -> bool {
        self.board().holes().len() > Board::MAX_TABLE_HOLES
    }

    pub(super) fn pool(&self) -> Arc<Pool> {
        pool(
            Budget::of(self.limits().given_memory()).for_layers(),
            self.targets.places.cache.root(),
        )
    }

    fn ground(&self, start: Position, goals: &[Position]) -> Result<Ground> {
        Ok(Ground::new(self.board(), start, goals, Kernel::selected()?, &self.pool()))
    }

    /// The answer, if the winning set is found at that width.
    fn in_set(
        &self,
        start: Position,
        goals: &[Position],
        width: usize,
    ) -> Result<Option<Option<Vec<Move>>>> {
        let limits = self.search_limits();
        let shortest = |set: WinningSet| match set.ways(start).is_zero() {
            true => Ok(None),
            false => Shortest::in_set(&set, &limits).map(|found| Some(found.moves)),
        };
        WinningSet::find(self.targets.searcher()?, start, (goals, Position(0)), width, limits)?
            .map(shortest)
            .transpose()
    }

    /// For a game that can be won, on a board too large for tiles.
    fn in_widening_sets(&self, start: Position, goals: &[Position]) -> Result<Vec<Move>> {
        let target = &self.targets.own;
        let question =
            Question { kind: &Kind::COUNT, target, position: start, effort: Effort::FULL };
        let found = self.answer(question, |method| match method {
            Method::Layered(width) => Ok(self.in_set(start, goals, width)?.flatten()),
            _ => Ok(None),
        });
        found.map_err(|cause| {
            unproved(cause, Regions::new(self.board(), start, goals).bound(start, goals))
        })
    }
}

/// What is known of the fewest moves, if the `cause` of giving them up is a limit.
fn unproved(cause: Error, lower_bound: u32) -> Error {
    let Some(advice) = cause.limit().and(cause.advice()) else { return cause };
    let advice = format!("`shortest --width 10000` finds a short one, and {advice}");
    let reword = |cause: &str| {
        format!(
            "a solution has at least {lower_bound} moves, but the fewest can't be proved: {cause}"
        )
    };
    cause.reworded(reword).advise(advice)
}
