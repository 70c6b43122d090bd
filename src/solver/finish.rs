//! A line to the goal, or else to the fewest pegs.

use serde::Serialize;

use super::endings;
use super::inquiry::Inquiry;
use super::method::{Effort, Kind, Method, Question};
use crate::base::{Error, Result, decided};
use crate::peg::{Goal, Jump, Position};
use crate::store::lookup::{self, Decision};

/// A best finish is worth a table of a second or two.
const EFFORT: Effort = Effort { table: 3.0, ..Effort::FULL };

/// The best that can be done from a position. Each field has the same name in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finish {
    /// Where the line ends.
    pub end: Position,
    /// The line.
    pub jumps: Vec<Jump>,
    /// Whether it is proved that no line does better. It is false only for a lost position.
    pub optimal: bool,
    /// The pegs at its end.
    pub pegs_left: u32,
    /// Where it begins.
    pub position: Position,
    /// Whether it ends at the goal. If not, no line does, and this one leaves the fewest pegs that were found.
    pub solvable: bool,
}

/// How far the search for the best finish of a lost position has come.
struct Best {
    position: Position,
    line: Vec<Jump>,
    /// No line leaves fewer pegs.
    lower_bound: u32,
    /// The beam searches so far. Each has another score.
    beams: usize,
}

impl Inquiry<'_> {
    pub fn solve(&self, position: Position) -> Result<Finish> {
        let target = &self.targets.own;
        let (solvable, (jumps, optimal)) =
            match self.decide(target, position, true, Effort::FULL)? {
                Decision::Won(line) => (true, (line.unwrap_or_default(), true)),
                Decision::Lost => (false, self.best_finish(position)?),
            };
        let end = position.after_line(&jumps);
        let end = end.filter(|&end| self.goal().is_met_by(end) == solvable);
        let end = end.ok_or_else(|| Error::internal("a line did not replay"))?;
        let jumps = self.respelt(&jumps);
        Ok(Finish { end, jumps, optimal, pegs_left: end.pegs(), position, solvable })
    }

    /// The longest line that is found, and whether none is longer.
    fn best_finish(&self, position: Position) -> Result<(Vec<Jump>, bool)> {
        let target = &self.targets.own;
        let least = if self.goal() == Goal::Any { 2 } else { 1 };
        let lower_bound = target.obstacles.fewest_pegs(position, least);
        let mut best = Best { position, line: Vec::new(), lower_bound, beams: 0 };
        let question = Question { kind: &Kind::BEST_FINISH, target, position, effort: EFFORT };
        let proved =
            self.answer(question, |method| Ok(self.improve(&mut best, method)?.then_some(())));
        let optimal = decided(proved)?.is_some() || best.meets_its_bound();
        Ok((best.line, optimal))
    }

    /// Lengthens the line or raises the bound, and says whether the line is now proved best.
    fn improve(&self, best: &mut Best, method: Method) -> Result<bool> {
        let (position, target) = (best.position, &self.targets.own);
        let (line, is_proved) = match method {
            Method::Recall | Method::Cache => return Ok(false),
            Method::DepthFirst => {
                let fewest = best.lower_bound;
                let ending =
                    endings::first_line(self.board(), position, fewest, |at| at.pegs() <= fewest);
                (ending.line, ending.is_found.is_some())
            }
            Method::Layered(width) => {
                if best.lower_bound == 1 {
                    let (anywhere, effort) = (self.targets.anywhere(), Effort::afresh(width));
                    match decided(self.decide(anywhere, position, true, effort))? {
                        Some(Decision::Won(line)) => best.line = line.unwrap_or_default(),
                        Some(Decision::Lost) => {
                            best.lower_bound = target.obstacles.fewest_pegs(position, 2)
                        }
                        None => {}
                    }
                }
                if best.meets_its_bound() {
                    return Ok(true);
                }
                best.beams += 1;
                let (searcher, limits) = (self.targets.searcher()?, self.search_limits());
                searcher.longest(position, best.lower_bound, width, best.beams - 1, limits)?
            }
            Method::Table(table) => {
                best.line = lookup::longest_line(&table)?;
                return Ok(true);
            }
        };
        if line.len() > best.line.len() {
            best.line = line;
        }
        Ok(is_proved || best.meets_its_bound())
    }
}

impl Best {
    fn meets_its_bound(&self) -> bool {
        self.position.pegs() - self.line.len() as u32 <= self.lower_bound
    }
}
