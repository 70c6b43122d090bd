//! Questions about all the solutions from a position.

use super::beam::{WinningSet, work_of_pass};
use super::endings::WORK_A_POSITION;
use super::inquiry::Inquiry;
use super::method::{Effort, Kind, Method, Question};
use super::sample::{self, Sampler, Solutions};
use super::tables::having;
use super::verdicts::Hint;
use crate::base::{Count, Error, Limit, Result, Verdict, decided};
use crate::explore::WITHOUT_COUNTS;
use crate::peg::{Board, Position};
use crate::store::FileKind;

/// What a method makes of the solutions from a position.
enum Found {
    /// The position is lost.
    None,
    Some(Solutions),
    /// The counts that were asked for, and no more.
    Ways(Vec<u128>),
}

/// What is needed of them.
#[derive(Clone, Copy)]
enum Need<'a> {
    /// The ways to win from each of these, which are the position or follow it.
    Ways(&'a [Position]),
    /// Any set of winning positions that has them all.
    Cover,
    /// The winning positions that it leads to, and no others.
    Own,
}

impl Inquiry<'_> {
    pub fn count(&self, position: Position) -> Result<Count> {
        Ok(self.ways(position, &[position], Effort::FULL)?[0])
    }

    /// `None` if they are not worth what they would cost, which with full effort is an error.
    pub fn hints(&self, position: Position, effort: Effort) -> Result<Option<Vec<Hint>>> {
        let (jumps, next): (Vec<_>, Vec<_>) = self.board().successors(position).unzip();
        let ways = self.ways(position, &next, effort);
        let ways = if effort == Effort::FULL { Some(ways?) } else { decided(ways)? };
        let hint = |(jump, ways): (_, Count)| Hint {
            jump,
            solutions: Some(ways),
            solvable: Some(!ways.is_zero()),
        };
        Ok(ways.map(|ways| jumps.into_iter().zip(ways).map(hint).collect()))
    }

    pub fn sampler(
        &self,
        position: Position,
        method: sample::Method,
        seed: u64,
        effort: Effort,
    ) -> Result<Option<Sampler>> {
        let catalog = &self.targets.own.catalog;
        catalog.puzzle.board().position(position.0)?;
        let goal = catalog.puzzle.goal();
        if method == sample::Method::Stepwise {
            goal.check_is_whole("stepwise sampling")?;
        }
        // Tracing back from the goal ends wherever the table begins.
        let must_start_here =
            method == sample::Method::Stepwise && position != catalog.puzzle.start();
        let narrowed = catalog
            .given_forward()
            .filter(|table| table.info.is_narrowed() && table.info.has_counts());
        let solutions = match narrowed {
            None => self.winning(
                &Kind::SAMPLE,
                position,
                if must_start_here { Need::Own } else { Need::Cover },
                effort,
            )?,
            Some(table) if !table.view().contains(FileKind::Winning, position)? => {
                let cause = "the store has a limited width and found no solution from there, though there may be one";
                return Err(Error::undecided(Limit::Width, cause)
                    .advise("explore again with a larger --width"));
            }
            // Within a limited width, only the start is known to lead to every position.
            Some(_) if must_start_here => {
                let cause = "a store of limited width has stepwise solutions only from its start";
                return Err(Error::input(cause).advise("leave out --from"));
            }
            Some(table) => {
                self.limits()
                    .reporter()
                    .note("the store has a limited width: only solutions in it are drawn");
                Some(Solutions::Table(table.clone()))
            }
        };
        solutions
            .map(|solutions| Sampler::new(solutions, (position, goal), method, seed))
            .transpose()
    }

    /// All the solutions from the start; `None` if it has none.
    pub(super) fn solutions_of_start(&self) -> Result<Option<Solutions>> {
        self.winning(&Kind::COUNT, self.puzzle().start(), Need::Own, Effort::FULL)
    }

    fn ways(&self, position: Position, asked: &[Position], effort: Effort) -> Result<Vec<Count>> {
        match self.find(&Kind::COUNT, position, Need::Ways(asked), effort)? {
            Found::None => Ok(vec![Count::default(); asked.len()]),
            Found::Some(all) => asked.iter().map(|&at| all.ways(at)).collect(),
            Found::Ways(ways) => Ok(ways.into_iter().map(Count::from).collect()),
        }
    }

    /// `None` if `position` is lost.
    fn winning(
        &self,
        kind: &Kind,
        position: Position,
        need: Need,
        effort: Effort,
    ) -> Result<Option<Solutions>> {
        match self.find(kind, position, need, effort)? {
            Found::Some(all) if !all.ways(position)?.is_zero() => Ok(Some(all)),
            _ => Ok(None),
        }
    }

    fn find(&self, kind: &Kind, position: Position, need: Need, effort: Effort) -> Result<Found> {
        let target = &self.targets.own;
        if target.obstacles.of(self.board().position(position.0)?).is_some() {
            return Ok(Found::None);
        }
        let question = Question { kind, target, position, effort };
        match self.answer(question, |method| self.count_by(method, question, need)) {
            Err(cause) if cause.limit().is_some() && effort == Effort::FULL => {
                match self.verdict(target, position, effort)? {
                    Verdict::Lost => Ok(Found::None),
                    _ => Err(self.too_many(question, cause)),
                }
            }
            found => found,
        }
    }

    fn count_by(&self, method: Method, question: Question, need: Need) -> Result<Option<Found>> {
        let Question { target, position, .. } = question;
        let catalog = &target.catalog;
        // The table of the whole game may have this position, and earns what the others cost.
        let whole = (target.obstacles.may_be_reached(position) && !matches!(need, Need::Own))
            .then_some(&catalog.counted);
        let charge = |work| whole.inspect(|whole| whole.charge(work));
        let if_lost = || {
            Ok((self.verdict(target, position, Effort::BRIEF)? == Verdict::Lost)
                .then_some(Found::None))
        };
        let table = match (method, need) {
            (Method::Recall, Need::Own) | (Method::DepthFirst, Need::Cover | Need::Own) => None,
            (Method::Recall, _) => {
                let earned = whole
                    .map(|whole| whole.if_earned(true, || self.search_limits()))
                    .transpose()?;
                match having(earned.flatten(), position)? {
                    Some(table) => Some(table.clone()),
                    None => match catalog.latest_with(position)? {
                        // A table of the winning set is silent on most lost positions, and a verdict is cheap.
                        None if catalog.counted.open().is_some() => return if_lost(),
                        latest => latest,
                    },
                }
            }
            (Method::DepthFirst, Need::Ways(asked)) => {
                let (ways, expanded) = target.counts().ways(asked);
                charge(expanded as f64 * WORK_A_POSITION);
                return Ok(ways.map(Found::Ways));
            }
            (Method::Cache, _) => {
                match having(whole.map(|whole| whole.find()).transpose()?.flatten(), position)? {
                    Some(table) => Some(table.clone()),
                    None => match question.table().find()? {
                        None => return if_lost(),
                        own => own,
                    },
                }
            }
            (Method::Layered(width), _) => {
                let (searcher, goals) =
                    (self.targets.searcher()?, target.obstacles.goals_of(position));
                let set = WinningSet::find(
                    searcher,
                    position,
                    (&goals, self.goal().free()),
                    width,
                    self.search_limits(),
                )?;
                // Most layers are far narrower than the width.
                charge(work_of_pass(width, question.jumps()) / 4.0);
                return Ok(set.map(|set| Found::Some(Solutions::Set(set.into()))));
            }
            (Method::Table(table), _) => {
                charge(question.table().entry().price()?);
                Some(table)
            }
        };
        Ok(table.map(|table| Found::Some(Solutions::Table(table))))
    }

    /// The error for solutions that are too many. It names the table that would hold them, if one can.
    fn too_many(&self, question: Question, cause: Error) -> Error {
        const TOO_MANY: &str =
            "this needs all the solutions from that position, which are too many to go through";
        let has_table = self.board().holes().len() <= Board::MAX_TABLE_HOLES;
        match self.limits().check() {
            Err(late) => late,
            _ if has_table => question.table().entry().not_built(self.limits()),
            _ if cause.limit() == Some(Limit::Memory) => self.limits().out_of_memory(TOO_MANY),
            _ => Error::undecided(Limit::Width, TOO_MANY).advise(WITHOUT_COUNTS),
        }
    }
}
