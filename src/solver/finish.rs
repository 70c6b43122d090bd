//! A line to the goal, or else to the fewest pegs.

use std::time::Duration;

use super::inquiry::Inquiry;
use super::question::Effort;
use crate::base::{Error, Result};
use crate::peg::{Goal, Jump, Position};
use crate::solver::direct::{Glance, work_of_pass};
use crate::store::lookup::{self, Verdict};

/// Where no time limit is set, a best finish is sought up to this width, and then proved by a table
/// of at most so many core-seconds.
const USUAL_WIDTH: usize = 1 << 15;
const USUAL_PRICE: f64 = 3.0;

/// From this width on, a pass takes longer than pricing a table does.
const WIDE: usize = 8192;

/// The best that can be done from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// Whether the line ends at the goal. If not, no line does, and this one leaves the fewest pegs
    /// that were found.
    pub solvable: bool,
    /// The line.
    pub jumps: Vec<Jump>,
    /// Where it ends.
    pub end: Position,
    /// Whether no line does better. It is false only for a lost position.
    pub optimal: bool,
}

/// How far the search for a best finish has come.
struct Bounds {
    line: Vec<Jump>,
    /// No line leaves fewer pegs.
    floor: u32,
}

impl Inquiry<'_> {
    pub fn solve(&self, position: Position) -> Result<Finish> {
        let verdict = self.verdict(&self.aims.own, position, true, Effort::FULL)?;
        let (solvable, Bounds { line: jumps, floor }) = match verdict {
            Some(Verdict::Won(line)) => {
                (true, Bounds { line: line.unwrap_or_default(), floor: u32::MAX })
            }
            Some(Verdict::Lost) => (false, self.best_finish(position)?),
            None => return Err(self.clock.undecided()),
        };
        let end = jumps.iter().try_fold(position, |at, &jump| at.after(jump));
        let end = end.filter(|&end| self.aims.own.puzzle().goal().is_met_by(end) == solvable);
        let end = end.ok_or_else(|| Error::internal("a line did not replay"))?;
        // A stored table's holes go by letter, whatever the puzzle's do.
        let board = self.aims.own.puzzle().board();
        let jumps = jumps.into_iter().map(|jump| board.respelt(jump)).collect();
        Ok(Finish { solvable, jumps, end, optimal: end.pegs() <= floor })
    }

    fn best_finish(&self, position: Position) -> Result<Bounds> {
        let (obstacles, puzzle) = (&self.aims.own.obstacles, self.aims.own.puzzle());
        let floor = obstacles.fewest_pegs(position, if puzzle.goal() == Goal::Any { 2 } else { 1 });
        let glance = Glance::at(puzzle.board(), position, floor, |_| true);
        let mut bounds = Bounds { line: glance.line, floor };
        match glance.is_cut_short {
            true => drop(self.clock.unless_late(self.improve(position, &mut bounds).map(Some))?),
            false => bounds.floor = position.pegs() - bounds.line.len() as u32,
        }
        Ok(bounds)
    }

    /// Lengthens the line and raises the floor, until they meet or it would take too long.
    fn improve(&self, position: Position, bounds: &mut Bounds) -> Result<()> {
        let (searcher, search) =
            (self.aims.searcher()?, self.aims.own.catalog.layers_from(position));
        let left = |line: &[Jump]| position.pegs() - line.len() as u32;
        let widest = match self.clock.time() {
            None => USUAL_WIDTH,
            Some(_) => searcher.widest(position.pegs(), self.aims.memory()),
        };
        for (attempt, width) in (0..).map(|attempt| (attempt, 8 << (2 * attempt))) {
            if bounds.floor == 1 && (32..=widest).contains(&width) {
                match self.verdict(self.aims.anywhere(), position, true, Effort::afresh(width))? {
                    Some(Verdict::Won(line)) => bounds.line = line.unwrap_or_default(),
                    Some(Verdict::Lost) => {
                        bounds.floor = self.aims.own.obstacles.fewest_pegs(position, 2)
                    }
                    None => {}
                }
            }
            if left(&bounds.line) <= bounds.floor {
                break;
            }
            let worth = if width > widest {
                USUAL_PRICE
            } else {
                2.0 * work_of_pass(width, position.pegs())
            };
            let is_whole = if width >= WIDE
                && search.entry().price()? <= worth
                && let Some(table) = search.get(Duration::MAX, &self.clock)?
            {
                bounds.line = lookup::longest_line(&table)?;
                true
            } else if width <= widest {
                let (line, is_whole) =
                    searcher
                        .longest(position, bounds.floor, width, attempt, &|| self.clock.poll())?;
                if line.len() > bounds.line.len() {
                    bounds.line = line;
                }
                is_whole
            } else {
                break;
            };
            if is_whole || left(&bounds.line) <= bounds.floor {
                bounds.floor = left(&bounds.line);
                break;
            }
        }
        Ok(())
    }
}
