//! Whether one position can reach one goal: what each method makes of that.

use super::beam::Prover;
use super::endings::{self, WORK_A_POSITION};
use super::inquiry::Inquiry;
use super::method::{Effort, Kind, Method, Question};
use super::tables::{LazyTable, having};
use super::target::Target;
use crate::base::{Error, Result};
use crate::peg::{Goal, Jump, Position};
use crate::store::lookup::{self, Decision};
use crate::store::{FileKind, Table};

/// The work of a question that no open table answers, beside that of its searches.
const LEAST_WORK: f64 = 1e-6;

impl Inquiry<'_> {
    /// Whether `position` wins; and how, if it `needs_line`.
    pub(super) fn decide(
        &self,
        target: &Target,
        position: Position,
        needs_line: bool,
        effort: Effort,
    ) -> Result<Decision> {
        let mut decider = Decider::new(self, target, position, needs_line, effort);
        if let Some(decision) = decider.evident()? {
            return Ok(decision);
        }
        let decision = self.answer(decider.question, |method| decider.attempt(method));
        target
            .catalog
            .backward
            .charge(decider.work + decider.prover.as_ref().map_or(0.0, |prover| prover.work));
        let mut decision = decision?;
        if let Decision::Won(Some(line)) = &mut decision {
            leave_out_idle_jumps(target.puzzle().goal(), position, line);
            let end = position.after_line(&*line);
            if !end.is_some_and(|end| target.puzzle().goal().is_met_by(end)) {
                return Err(Error::internal("a line did not replay"));
            }
        }
        if decider.prover.is_some() {
            target.known.note(position, &decision);
        }
        Ok(decision)
    }
}

/// A line to a partial goal may have jumps that play no part in meeting it.
fn leave_out_idle_jumps(goal: Goal, from: Position, line: &mut Vec<Jump>) {
    for idle in (0..line.len()).rev().filter(|_| goal.is_partial()) {
        let others = line.iter().enumerate().filter(|it| it.0 != idle);
        let game = others.scan(from, |at, (_, &jump)| at.after(jump).inspect(|&next| *at = next));
        if let Some(last) = Vec::from_iter(game).iter().position(|&at| goal.is_met_by(at)) {
            line.remove(idle);
            line.truncate(last + 1);
            return leave_out_idle_jumps(goal, from, line);
        }
    }
}

/// One question on its way through the methods. Each gives `None` where it can't tell.
pub(super) struct Decider<'a, 'i> {
    inquiry: &'a Inquiry<'i>,
    question: Question<'a>,
    needs_line: bool,
    /// What the searches by layers have learnt so far.
    prover: Option<Prover<'a>>,
    /// What a table of every verdict would have saved, beside the work of those.
    work: f64,
}

impl<'a, 'i> Decider<'a, 'i> {
    pub fn new(
        inquiry: &'a Inquiry<'i>,
        target: &'a Target,
        position: Position,
        needs_line: bool,
        effort: Effort,
    ) -> Self {
        let question = Question { kind: &Kind::VERDICT, target, position, effort };
        Self { inquiry, question, needs_line, prover: None, work: 0.0 }
    }

    /// By the goal itself, the number of pegs and the position class. The other methods count on this
    /// having passed the question on.
    pub fn evident(&self) -> Result<Option<Decision>> {
        let Question { target, position, .. } = self.question;
        let puzzle = target.puzzle();
        if puzzle.goal().is_met_by(puzzle.board().position(position.0)?) {
            return Ok(Some(Decision::Won(Some(Vec::new()))));
        }
        let is_lost = self.question.jumps() == 0 || target.obstacles.of(position).is_some();
        Ok(is_lost.then_some(Decision::Lost))
    }

    pub fn attempt(&mut self, method: Method) -> Result<Option<Decision>> {
        match method {
            Method::Recall => self.recall(),
            Method::DepthFirst => Ok(self.depth_first()),
            Method::Cache => self.cached(),
            Method::Layered(width) if self.prover.is_some() => self.prover()?.search(width),
            Method::Layered(width) => {
                let decision = self.prover()?.search(width)?;
                decision
                    .map_or_else(|| self.reached_but_not_winning(), |decision| Ok(Some(decision)))
            }
            Method::Table(table) => {
                lookup::verdict(&table, self.question.position, self.needs_line).map(Some)
            }
        }
    }

    fn recall(&mut self) -> Result<Option<Decision>> {
        let Question { target, position, effort, .. } = self.question;
        let catalog = &target.catalog;
        if catalog.backward.open().is_none()
            && let Some((entry, table)) = catalog.of_start()
            && lookup::covers(table, position)?
        {
            return self.read(table, entry);
        }
        if let Some(table) =
            catalog.backward.if_earned(effort.recalls, || self.inquiry.search_limits())?
        {
            return self.read(table, &catalog.backward);
        }
        self.work += LEAST_WORK;
        if let Some(table) = catalog.given_forward().filter(|table| !table.info.is_exhaustive())
            && let won @ Decision::Won(_) = lookup::verdict(table, position, self.needs_line)?
        {
            return Ok(Some(won));
        }
        if !effort.recalls {
            return Ok(None);
        }
        let decision = match catalog.latest_with(position)? {
            Some(table) => Some(lookup::verdict(&table, position, false)?),
            None => target.known.recall(target.puzzle().board(), position),
        };
        Ok(decision.filter(|decision| self.is_enough(decision)))
    }

    fn depth_first(&mut self) -> Option<Decision> {
        let (board, goal) =
            (self.question.target.puzzle().board(), self.question.target.puzzle().goal());
        let ending = endings::first_line(board, self.question.position, goal.pegs(), |end| {
            goal.is_met_by(end)
        });
        self.work += ending.expanded as f64 * WORK_A_POSITION;
        Some(if ending.is_found? { Decision::Won(Some(ending.line)) } else { Decision::Lost })
    }

    /// The cache is looked at for each question, since the user may have filled it meanwhile.
    fn cached(&self) -> Result<Option<Decision>> {
        let Question { target, position, .. } = self.question;
        let catalog = &target.catalog;
        if target.obstacles.may_be_reached(position)
            && let Some(table) = having(catalog.winning.find()?, position)?
        {
            return self.read(table, &catalog.winning);
        }
        for entry in [&catalog.backward, catalog.from(position).entry()] {
            if let Some(table) = entry.find()? {
                return self.read(table, entry);
            }
        }
        Ok(None)
    }

    /// A table that earlier questions have built gives no line, or the line would depend on them.
    fn read(&self, table: &Table, entry: &LazyTable) -> Result<Option<Decision>> {
        let with_line = self.needs_line && !entry.is_built_here();
        Ok(Some(lookup::verdict(table, self.question.position, with_line)?)
            .filter(|found| self.is_enough(found)))
    }

    fn is_enough(&self, decision: &Decision) -> bool {
        !self.needs_line || *decision != Decision::Won(None)
    }

    pub fn prover(&mut self) -> Result<&mut Prover<'a>> {
        let (inquiry, Question { target, position, .. }) = (self.inquiry, self.question);
        let searcher = inquiry.targets.searcher()?;
        let begin = || {
            Prover::new(
                searcher,
                position,
                &target.obstacles.goals_of(position),
                inquiry.search_limits(),
            )
            .with_free(target.puzzle().goal().free())
        };
        Ok(self.prover.get_or_insert_with(begin))
    }

    /// A position that a table of the winning set lacks is lost if the start leads to it. A line from
    /// the start is often found much sooner than any other proof.
    pub fn reached_but_not_winning(&self) -> Result<Option<Decision>> {
        let Question { target, position, effort, .. } = self.question;
        let (start, board) = (target.puzzle().start(), target.puzzle().board());
        let Some((_, table)) =
            target.catalog.of_start().filter(|(_, table)| table.info.winning_only)
        else {
            return Ok(None);
        };
        if position == start
            || start == board.full()
            || !target.obstacles.may_be_reached(position)
            || table.view().contains(FileKind::Winning, position)?
        {
            return Ok(None);
        }
        let mut prover = Prover::new(
            self.inquiry.targets.searcher()?,
            start,
            &[position],
            self.inquiry.search_limits(),
        );
        for width in [16, 64, 256, 1024, 4096].into_iter().filter(|&width| width <= effort.width) {
            if let Some(decision) = prover.beam(width, false)? {
                let Decision::Won(Some(line)) = decision else { break };
                return Ok((start.after_line(&line) == Some(position)).then_some(Decision::Lost));
            }
        }
        Ok(None)
    }
}
