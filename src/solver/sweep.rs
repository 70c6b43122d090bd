//! The solution with the longest single move.

use std::sync::Mutex;

use serde::Serialize;

use super::beam::Sweeps;
use super::inquiry::Inquiry;
use super::method::{Effort, Kind, Method, Question};
use crate::base::{Error, Limits, Result, decided, lock};
use crate::peg::{Jump, LegalJumps, Move, Position};
use crate::store::lookup::Decision;
use crate::store::{FileKind, Table};

/// A solution with a long move. Each field has the same name in JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongestSweep {
    /// Where it begins.
    pub position: Position,
    /// Whether there is a solution.
    pub solvable: bool,
    /// The jumps of its longest move.
    pub longest_sweep: Option<usize>,
    /// The solution.
    pub moves: Vec<Move>,
    /// Whether it is proved that no solution has a longer move.
    pub optimal: bool,
}

impl Inquiry<'_> {
    pub fn sweep(&self, position: Position) -> Result<LongestSweep> {
        let (target, searcher, goal) = (&self.targets.own, self.targets.searcher()?, self.goal());
        let answer = |longest_sweep: Option<usize>, moves, optimal| {
            let solvable = longest_sweep.is_some();
            Ok(LongestSweep { position, solvable, longest_sweep, moves, optimal })
        };
        let Decision::Won(line) = self.decide(target, position, true, Effort::FULL)? else {
            return answer(None, Vec::new(), true);
        };
        let replayed = |line: Vec<Jump>| {
            let open = |at: Position, &jump: &Jump| at.after(jump).filter(|_| !goal.is_met_by(at));
            let end = line.iter().try_fold(position, open).filter(|&end| goal.is_met_by(end));
            end.ok_or_else(|| Error::internal("a line did not replay"))?;
            let moves = Move::group(&self.respelt(&line));
            Ok::<_, Error>((longest_of(&moves), moves))
        };
        let (mut longest, mut moves) = replayed(line.unwrap_or_default())?;
        if moves.is_empty() {
            return answer(Some(0), moves, true);
        }
        let (kind, table) =
            if goal.is_partial() { (&Kind::SWEEP_TO_PARTIAL, 0.0) } else { (&Kind::SWEEP, 3.0) };
        let question =
            Question { kind, target, position, effort: Effort { table, ..Effort::FULL } };
        let mut sweeps =
            Sweeps::new(searcher, position, &target.obstacles.goals_of(position), goal.free());
        let (bound, limits) = (sweeps.bound().min(question.jumps() as usize), self.search_limits());
        let proved = self.answer(question, |method| {
            let (line, is_whole) = match method {
                Method::Layered(width) => sweeps.pass(longest, width, limits)?,
                Method::Table(table) => {
                    (in_table(&table, self.targets.legal(), longest, &limits)?, true)
                }
                _ => (None, false),
            };
            if let Some(line) = line {
                (longest, moves) = replayed(line)?;
            }
            Ok((is_whole || longest == bound).then_some(()))
        });
        answer(Some(longest), moves, decided(proved)?.is_some())
    }
}

fn longest_of(moves: &[Move]) -> usize {
    moves.iter().map(|it| it.jumps().len()).max().unwrap_or(0)
}

/// A solution with the longest move in the winning set of `table`, if that has more than `known` jumps.
fn in_table(
    table: &Table,
    legal: &LegalJumps,
    known: usize,
    limits: &Limits,
) -> Result<Option<Vec<Jump>>> {
    let (puzzle, engine, jumps) = (table.puzzle(), table.engine()?, table.puzzle().board().jumps());
    let after = |jump: &Jump| {
        Vec::from_iter((0..jumps.len()).filter(|&next| jumps[next].from() == jump.to()))
    };
    let onward = Vec::from_iter(jumps.iter().map(after));
    // The length, the position and the jumps. Taking the greatest makes it the same on any number of threads.
    let (best, last) = (
        Mutex::new((known, Position(u128::MAX), Vec::new())),
        puzzle.start().pegs() - puzzle.goal().pegs(),
    );
    for depth in 0..last as usize {
        let known = lock(&best).0;
        if depth + known >= last as usize {
            break;
        }
        table.each_tile(FileKind::Winning, depth, |tile, _| {
            let (view, mut run, mut waiting) = (table.view(), Vec::new(), Vec::new());
            limits.searching()?;
            for position in engine.positions(&tile.tile())? {
                waiting.extend(legal.at(position).map(|jump| (position, 0, jump)));
                while let Some((before, made, jump)) = waiting.pop() {
                    let at = Position(before.0 ^ jumps[jump].holes());
                    run.truncate(made);
                    run.push(jump);
                    if made >= known {
                        if !view.contains(FileKind::Winning, at)? {
                            continue;
                        }
                        let mut best = lock(&best);
                        *best = (made + 1, position, run.clone()).max(best.clone());
                    }
                    let next = onward[jump].iter().filter(|&&next| at.after(jumps[next]).is_some());
                    waiting.extend(next.map(|&next| (at, made + 1, next)));
                }
            }
            Ok(())
        })?;
    }
    let ((_, position, run), view) = (lock(&best).clone(), table.view());
    if run.is_empty() {
        return Ok(None);
    }
    let end = run.iter().fold(position, |at, &jump| Position(at.0 ^ jumps[jump].holes()));
    let rest = view.line(FileKind::Winning, end)?.unwrap_or_default();
    let run = run.into_iter().map(|jump| jumps[jump]);
    Ok(Some(
        view.line_to(FileKind::Winning, position)?.into_iter().chain(run).chain(rest).collect(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::Explore;
    use crate::peg::testing;
    use crate::plain::peg::Plain;
    use crate::solver::Solver;

    #[test]
    fn the_longest_sweep_is_that_of_a_plain_search() {
        let whole = (0..30).map(|seed| testing::small_puzzle(seed, 4));
        for (puzzle, asked) in whole.chain((0..25).map(|seed| testing::partial_puzzle(seed, 4))) {
            let (solver, mut plain) = (Solver::from(puzzle.clone()), Plain::new(&puzzle));
            for &at in asked.iter().step_by(3) {
                let found = solver.sweep(at).unwrap();
                let longest = plain.moves(at).map(|moves| moves.longest_sweep as usize);
                assert_eq!((found.longest_sweep, found.optimal), (longest, true), "{puzzle}, {at}");
                assert_eq!(longest_of(&found.moves), longest.unwrap_or(0));
                assert_eq!(
                    puzzle.goal().is_met_by(testing::replayed(at, &found.moves)),
                    found.solvable
                );
            }
        }
    }

    #[test]
    fn a_table_has_the_same() {
        let random = (0..20).map(|seed| testing::small_puzzle(seed, 4).0);
        for puzzle in random.chain(testing::symmetric_puzzles()) {
            let Some(longest) = Plain::new(&puzzle).moves(puzzle.start()) else { continue };
            let (limits, legal) = (Limits::default(), LegalJumps::new(puzzle.board()));
            let search = Explore::new(puzzle.clone()).winning_only(true).in_memory();
            let (table, longest) = (search.build(&limits).unwrap(), longest.longest_sweep as usize);
            let line = in_table(&table, &legal, 0, &limits).unwrap().unwrap_or_default();
            let moves = Move::group(&line);
            assert!(puzzle.goal().is_met_by(testing::replayed(puzzle.start(), &moves)));
            assert_eq!(
                (longest_of(&moves), in_table(&table, &legal, longest, &limits).unwrap()),
                (longest, None)
            );
        }
    }
}
