//! Questions about the fewest moves: which search answers them, and for how long it may run.

use std::collections::BTreeSet;

use super::counting::{NARROWEST, WIDEST};
use super::inquiry::{BRIEF, Inquiry};
use super::question::Effort;
use crate::base::kernel::Kernel;
use crate::base::{Result, Size};
use crate::explore::{Budget, pool};
use crate::peg::{Board, Move, Position, Symmetry};
use crate::solver::catalog::IF_NEEDED;
use crate::solver::direct::WinningSet;
use crate::solver::fewest::{Beam, Ground, Meeting, Regions, Shortest};
use crate::store::lookup::Verdict;

/// A solution with few moves, and how few there may be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortSolution {
    /// The moves.
    pub moves: Vec<Move>,
    /// No solution has fewer moves than this.
    pub lower_bound: usize,
}

impl ShortSolution {
    /// Whether it is proved to have the fewest moves.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound
    }

    pub(crate) fn proved(moves: Vec<Move>) -> Self {
        Self { lower_bound: moves.len(), moves }
    }
}

impl Inquiry<'_> {
    pub fn shortest(&self, start: Position) -> Result<Option<Vec<Move>>> {
        let Some(goals) = self.goals(start)? else { return Ok(None) };
        if let Some(found) = self.in_set(start, &goals, NARROWEST)? {
            return Ok(found);
        }
        if !self.solvable(start)? {
            return Ok(None);
        }
        if self.is_wide() {
            return self.in_widening_sets(start, &goals).map(Some);
        }
        let ground = self.ground(start, &goals)?;
        let mut meeting = Meeting::new(&ground, self.aims.searcher()?);
        let mut found = self.clock.unless_late(meeting.first(&self.clock.strict()))?;
        // A game whose table would take minutes is seen through: this takes less.
        let table = self.aims.own.catalog.from(start);
        if found.is_none()
            && self.clock.time().is_none()
            && (table.entry().find()?.is_some() || table.entry().fits(10 * IF_NEEDED)?)
        {
            found = meeting.first(&self.clock)?;
        }
        found
            .map(|found| Some(found.moves))
            .ok_or_else(|| self.clock.unproved(meeting.lower_bound()))
    }

    /// Gives `found` a shortest solution to each of `goals`, the shortest first. They can all be
    /// reached from `start`.
    pub fn each_shortest(
        &self,
        start: Position,
        goals: &[Position],
        found: &mut dyn FnMut(Position, Vec<Move>) -> Result<()>,
    ) -> Result<()> {
        if self.is_wide() || goals.contains(&start) {
            return (goals.iter())
                .try_for_each(|&goal| found(goal, self.in_widening_sets(start, &[goal])?));
        }
        let fold = Symmetry::group(self.aims.own.puzzle().board(), &[start]);
        let images =
            goals.iter().flat_map(|&goal| fold.iter().map(move |turn| turn.position(goal)));
        let images: Vec<_> = images.collect::<BTreeSet<_>>().into_iter().collect();
        let (ground, mut open) = (self.ground(start, &images)?, goals.to_vec());
        let (mut meeting, clock) = (Meeting::new(&ground, self.aims.searcher()?), &self.clock);
        while !open.is_empty() {
            let lower_bound = meeting.lower_bound();
            let unproved = || clock.unproved(lower_bound);
            let round = clock.unless_late(meeting.round(clock))?.ok_or_else(unproved)?;
            for goal in open.extract_if(.., |goal| round.reached.contains(goal)) {
                let shortest = clock.unless_late(round.shortest(&[goal], clock).map(Some))?;
                found(goal, shortest.ok_or_else(unproved)?.moves)?;
            }
        }
        Ok(())
    }

    pub fn short_solution(&self, start: Position, width: u64) -> Result<Option<ShortSolution>> {
        let (aim, clock, width) = (&self.aims.own, &self.clock, width.max(1));
        let Some(goals) = self.goals(start)? else { return Ok(None) };
        if let Some(found) = self.in_set(start, &goals, NARROWEST)? {
            return Ok(found.map(ShortSolution::proved));
        }
        let mut beam = Beam::new(aim.puzzle().board(), start, &goals, width, self.budget()?.0)?;
        let line = |effort| -> Result<_> {
            Ok(self.verdict(aim, start, true, effort)?.map(|verdict| match verdict {
                Verdict::Won(line) => line,
                Verdict::Lost => None,
            }))
        };
        // The ladder has its minute before the beam has used it up.
        match line(BRIEF)?.map_or_else(|| line(Effort::up_to(1 << 16)), |known| Ok(Some(known)))? {
            Some(None) => return Ok(None),
            known => known.flatten().into_iter().try_for_each(|line| beam.offer(line))?,
        }
        let mut lower_bound = beam.lower_bound();
        clock.unless_late(beam.search(clock).map(Some))?;
        let Some(jumps) = beam.best().map_or_else(
            || line(Effort::FULL)?.ok_or_else(|| clock.undecided()),
            |line| Ok(Some(line)),
        )?
        else {
            return Ok(None);
        };
        let respelt: Vec<_> =
            jumps.iter().map(|&jump| aim.puzzle().board().respelt(jump)).collect();
        let mut moves = Move::group(&respelt);
        if !self.is_wide() {
            // The proof gets about as long as the beam has had.
            let (ground, work) =
                (self.ground(start, &goals)?, width.saturating_mul(jumps.len() as u64 * 16));
            let mut meeting = Meeting::new(&ground, self.aims.searcher()?);
            let shorter =
                clock.unless_late(meeting.first_within(moves.len() as u32, work, clock))?;
            (moves, lower_bound) =
                (shorter.map_or(moves, |found| found.moves), meeting.lower_bound());
        }
        Ok(Some(ShortSolution { moves, lower_bound: lower_bound as usize }))
    }

    /// The goals in the class of `start`; `None` if it is lost for a short reason.
    fn goals(&self, start: Position) -> Result<Option<Vec<Position>>> {
        let aim = &self.aims.own;
        let obstacle = aim.obstacles.of(aim.puzzle().board().wide_position(start.0)?);
        Ok(obstacle.is_none().then(|| aim.obstacles.goals_of(start)))
    }

    fn is_wide(&self) -> bool {
        self.aims.own.puzzle().board().holes().len() > Board::MAX_TABLE_HOLES
    }

    fn budget(&self) -> Result<Budget> {
        Budget::new(self.aims.places.memory)
    }

    fn ground(&self, start: Position, goals: &[Position]) -> Result<Ground> {
        let pool = pool(self.budget()?.for_layers(), self.aims.places.cache.root());
        Ok(Ground::new(self.aims.own.puzzle().board(), start, goals, Kernel::selected()?, &pool))
    }

    /// The answer, if the winning set is found at that width.
    fn in_set(
        &self,
        start: Position,
        goals: &[Position],
        width: usize,
    ) -> Result<Option<Option<Vec<Move>>>> {
        let (searcher, clock) = (self.aims.searcher()?, &self.clock);
        let answer =
            WinningSet::find(searcher, start, goals, width, &|| clock.poll()).and_then(|set| {
                let shortest = |set: WinningSet| match set.ways(start).is_zero() {
                    true => Ok(None),
                    false => Shortest::in_set(&set, clock).map(|found| Some(found.moves)),
                };
                set.map(shortest).transpose()
            });
        clock.unless_late(answer)
    }

    /// For a game that can be won, on a board too large for tiles.
    fn in_widening_sets(&self, start: Position, goals: &[Position]) -> Result<Vec<Move>> {
        // A winning set takes several times the memory of the pass that finds it.
        let fitting = self.aims.searcher()?.widest(start.pegs(), Size(self.budget()?.0.0 / 3));
        let widest = fitting.min(if self.clock.time().is_none() { WIDEST } else { usize::MAX });
        let widths = std::iter::successors(Some(NARROWEST), |width| Some(4 * width));
        for width in widths.take_while(|&width| width <= widest && !self.clock.is_late()) {
            if let Some(Some(moves)) = self.in_set(start, goals, width)? {
                return Ok(moves);
            }
        }
        let board = self.aims.own.puzzle().board();
        Err(self.clock.unproved(Regions::new(board, start, goals).bound(start, goals)))
    }
}
