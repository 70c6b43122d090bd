//! Questions that share one time limit, and the verdicts that they are made of.

use super::aim::{Aim, Aims};
use super::clock::Clock;
use super::ladder::{LADDER, Rung};
use super::question::{Effort, Question};
use crate::base::Result;
use crate::peg::{Jump, Position};
use crate::solver::catalog::{IF_NEEDED, IF_QUICK, having};
use crate::store::FileKind;
use crate::store::lookup::Verdict;

/// For what only adds to an answer: some hundredths of a second.
pub(super) const BRIEF: Effort = Effort::afresh(128);

/// A jump that is marked with one of these is not kept waiting by a harder one.
const ROUNDS: [Effort; 5] = [
    Effort::up_to(32),
    Effort::up_to(1024),
    Effort::up_to(8192),
    Effort::up_to(1 << 18),
    Effort::FULL,
];

/// A legal jump, and whether it keeps the win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The jump.
    pub jump: Jump,
    /// Whether the goal can be reached after it; `None` if that was not decided in time.
    pub solvable: Option<bool>,
}

/// The questions of one record, or of one call of a [`Solver`](super::Solver), which documents them.
pub struct Inquiry<'a> {
    pub(super) aims: &'a Aims,
    pub(super) clock: Clock<'a>,
}

impl Inquiry<'_> {
    pub(super) fn verdict(
        &self,
        aim: &Aim,
        position: Position,
        needs_line: bool,
        effort: Effort,
    ) -> Result<Option<Verdict>> {
        self.climb(LADDER, aim, position, needs_line, effort)
    }

    pub(super) fn climb(
        &self,
        rungs: &[Rung],
        aim: &Aim,
        position: Position,
        needs_line: bool,
        effort: Effort,
    ) -> Result<Option<Verdict>> {
        let (Self { aims, clock }, poll) = (self, &|| self.clock.poll());
        let (renting_since, hunt) = (None, None);
        Question { position, needs_line, effort, aim, aims, clock, poll, renting_since, hunt }
            .climb(rungs)
    }

    pub(super) fn wins(
        &self,
        aim: &Aim,
        position: Position,
        effort: Effort,
    ) -> Result<Option<bool>> {
        Ok(self.verdict(aim, position, false, effort)?.map(|verdict| verdict != Verdict::Lost))
    }

    pub fn solvable(&self, position: Position) -> Result<bool> {
        self.wins(&self.aims.own, position, Effort::FULL)?.ok_or_else(|| self.clock.undecided())
    }

    /// Whether the start can be won, if a search of about a second tells.
    pub fn start_wins_readily(&self) -> Result<Option<bool>> {
        self.wins(&self.aims.own, self.aims.own.puzzle().start(), Effort::up_to(1 << 16))
    }

    /// Whether a start that is not readily settled can be won. It is most likely lost, which its winning
    /// set shows much sooner than its forecast says, since that can't foresee the pruning.
    pub fn start_wins_at_length(&self) -> Result<bool> {
        let (aim, patience) = (&self.aims.own, self.clock.patience(5 * IF_NEEDED));
        match self.clock.unless_late(aim.catalog.winning.get(patience, &self.clock)) {
            Err(error) if !error.limit().is_some() => Err(error),
            // If the table is open, the ladder finds it.
            _ => self.solvable(aim.puzzle().start()),
        }
    }

    pub fn reachable(&self, position: Position) -> Result<Option<bool>> {
        let Aim { obstacles, catalog, .. } = &self.aims.own;
        let (start, board) = (catalog.puzzle.start(), catalog.puzzle.board());
        let is_start = board.wide_position(position.0)? == start;
        if is_start || start == board.full() || !obstacles.may_be_reached(position) {
            return Ok(Some(is_start));
        }
        let (mirrored, image) = (self.aims.mirrored(), board.complement(position));
        let forward = match mirrored.catalog.backward.open() {
            None => catalog.find_forward()?,
            Some(_) => catalog.forward.open(),
        };
        if forward.is_some() {
            return Ok(Some(having(forward, position)?.is_some()));
        }
        if let Some((_, table)) = catalog.of_start()
            && table.view().contains(FileKind::Winning, position)?
        {
            return Ok(Some(true));
        }
        match self.wins(mirrored, image, BRIEF)? {
            None if catalog.forward.fits(IF_QUICK)? => self.wins(mirrored, image, Effort::FULL),
            wins => Ok(wins),
        }
    }

    pub fn can_end_anywhere(&self, position: Position) -> Result<Option<bool>> {
        let aim = self.aims.anywhere();
        let is_quick = || -> Result<bool> {
            Ok(aim.catalog.backward.fits(IF_QUICK)?
                || aim.catalog.from(position).entry().fits(IF_QUICK)?)
        };
        match self.wins(aim, position, BRIEF)? {
            None if is_quick()? => self.wins(aim, position, Effort::FULL),
            wins => Ok(wins),
        }
    }

    pub fn marks(&self, position: Position, found: &dyn Fn(Mark)) -> Result<Vec<Mark>> {
        let (aim, board) = (&self.aims.own, self.aims.own.puzzle().board());
        let steps: Vec<_> = board.successors(board.wide_position(position.0)?).collect();
        let mut marks: Vec<_> =
            steps.iter().map(|&(jump, _)| Mark { jump, solvable: None }).collect();
        for effort in ROUNDS {
            // Where no jump wins, one proof serves for all.
            let has_win = marks.iter().any(|mark| mark.solvable == Some(true));
            let is_lost = !has_win && self.wins(aim, position, effort)? == Some(false);
            for (mark, &(_, next)) in
                marks.iter_mut().zip(&steps).filter(|(m, _)| m.solvable.is_none())
            {
                mark.solvable = if is_lost { Some(false) } else { self.wins(aim, next, effort)? };
                mark.solvable.inspect(|_| found(*mark));
            }
            if marks.iter().all(|mark| mark.solvable.is_some()) || self.clock.is_late() {
                break;
            }
        }
        match marks.is_empty() || marks.iter().any(|mark| mark.solvable.is_some()) {
            true => Ok(marks),
            false => Err(self.clock.undecided()),
        }
    }
}
