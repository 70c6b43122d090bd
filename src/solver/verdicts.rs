//! The questions that are made of verdicts.

use serde::Serialize;

use super::inquiry::{Inquiry, USUAL_TIME};
use super::method::{Effort, NARROW, WIDE};
use super::tables::{QUICK, having};
use super::target::Target;
use crate::base::{Count, Result, Verdict, decided};
use crate::peg::{Jump, Position};
use crate::store::FileKind;
use crate::store::lookup::Decision;

/// Several positions are all tried with each of these in turn, so that a hard one keeps no easy one waiting.
pub const ROUNDS: [Effort; 5] = [
    Effort::up_to(32),
    Effort::up_to(NARROW),
    Effort::up_to(WIDE),
    Effort::up_to(1 << 18),
    Effort::FULL,
];

/// A legal jump, and what comes of it. Each field has the same name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The jump.
    pub jump: Jump,
    /// The ways to win after it, if they were counted.
    pub solutions: Option<Count>,
    /// Whether the goal can be reached after it, if that was decided.
    pub solvable: Option<bool>,
}

impl Inquiry<'_> {
    pub(super) fn wins(&self, target: &Target, position: Position, effort: Effort) -> Result<bool> {
        Ok(self.decide(target, position, false, effort)? != Decision::Lost)
    }

    pub(super) fn verdict(
        &self,
        target: &Target,
        position: Position,
        effort: Effort,
    ) -> Result<Verdict> {
        Verdict::of(self.wins(target, position, effort))
    }

    pub fn own_verdict(&self, position: Position, effort: Effort) -> Result<Verdict> {
        self.verdict(&self.targets.own, position, effort)
    }

    pub fn solvable(&self, position: Position) -> Result<bool> {
        self.wins(&self.targets.own, position, Effort::FULL)
    }

    /// Whether the start can be won, and how. One that a search of some seconds leaves open is most likely lost,
    /// which its winning set shows much sooner than its forecast says, since that can't foresee the pruning.
    pub(super) fn decide_start(&self) -> Result<Decision> {
        let target = &self.targets.own;
        let decide = |effort| self.decide(target, target.puzzle().start(), true, effort);
        if let Some(decision) = decided(decide(Effort::up_to(1 << 19)))? {
            return Ok(decision);
        }
        self.limits().check()?;
        decided(target.catalog.winning.get(self.patience(6 * USUAL_TIME), self.limits()))?;
        decide(Effort::FULL)
    }

    pub fn reachable(&self, position: Position) -> Result<Option<bool>> {
        let Target { obstacles, catalog, .. } = &self.targets.own;
        let (start, board) = (catalog.puzzle.start(), catalog.puzzle.board());
        let is_start = board.position(position.0)? == start;
        if is_start || start == board.full() || !obstacles.may_be_reached(position) {
            return Ok(Some(is_start));
        }
        let mirrored = self.targets.mirrored();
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
        self.wins_if_quick(mirrored, board.complement(position), || catalog.forward.price())
    }

    pub fn can_end_anywhere(&self, position: Position) -> Result<Option<bool>> {
        let target = self.targets.anywhere();
        let price = || {
            Ok(target.catalog.backward.price()?.min(target.catalog.from(position).entry().price()?))
        };
        self.wins_if_quick(target, position, price)
    }

    /// A verdict that only adds to an answer. It is pursued only if the `price` of a table shows that
    /// it can't take long.
    pub(super) fn wins_if_quick(
        &self,
        target: &Target,
        position: Position,
        price: impl Fn() -> Result<f64>,
    ) -> Result<Option<bool>> {
        match decided(self.wins(target, position, Effort::BRIEF))? {
            None if price()? <= QUICK => decided(self.wins(target, position, Effort::FULL)),
            wins => Ok(wins),
        }
    }

    /// With `most` effort for each jump.
    pub fn marks(
        &self,
        position: Position,
        most: Effort,
        found: &dyn Fn(Hint),
    ) -> Result<Vec<Hint>> {
        let (target, board) = (&self.targets.own, self.board());
        let steps: Vec<_> = board.successors(board.position(position.0)?).collect();
        let open = |&(jump, _): &(Jump, _)| Hint { jump, solutions: None, solvable: None };
        let is_open = |mark: &Hint| mark.solvable.is_none();
        let (mut marks, mut cause): (Vec<_>, _) = (steps.iter().map(open).collect(), None);
        for effort in ROUNDS.into_iter().filter(|effort| effort.width <= most.width) {
            // Where no jump wins, one proof serves for all.
            let has_win = marks.iter().any(|mark| mark.solvable == Some(true));
            let is_lost = !has_win && self.verdict(target, position, effort)? == Verdict::Lost;
            for (mark, &(_, next)) in marks.iter_mut().zip(&steps).filter(|(mark, _)| is_open(mark))
            {
                let wins = if is_lost { Ok(false) } else { self.wins(target, next, effort) };
                mark.solvable = decided(wins.clone())?;
                match wins {
                    Ok(_) => found(*mark),
                    Err(error) => cause = Some(error),
                }
            }
            if !marks.iter().any(is_open) || decided(self.search_limits().check())?.is_none() {
                break;
            }
        }
        match cause.filter(|_| marks.iter().all(is_open)) {
            Some(cause) => Err(self.search_limits().check().err().unwrap_or(cause)),
            None => Ok(marks),
        }
    }
}
