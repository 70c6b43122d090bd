//! A board's problems: one hole is empty at the start, and one has a peg at the end.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::peg::{Board, Classes, Goal, Hole, Move, Position, Puzzle, Symmetry};
use crate::{Cache, Count, Error, Reporter, Result, Silent, Size, Solver};

/// What stands for no limit on time.
const UNLIMITED: Duration = Duration::from_secs(1 << 32);

/// Every vacancy and finish of a board that position class allows, up to the board's symmetries.
///
/// ```
/// use lastpeg::{Problems, peg::Puzzle};
///
/// let mut lengths = Vec::new();
/// let problems = Problems::new(Puzzle::named("triangle15")?.board().clone()).shortest(true);
/// problems.run(|problem| {
///     lengths.push(problem.moves.map(|moves| moves.len()));
///     Ok::<_, lastpeg::Error>(())
/// })?;
/// assert_eq!((lengths.len(), lengths.iter().flatten().min()), (17, Some(&9)));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Problems {
    board: Board,
    vacancy: Option<Hole>,
    shortest: bool,
    counts: bool,
    cache: Cache,
    memory: Option<Size>,
    time_limit: Option<Duration>,
    reporter: Arc<dyn Reporter + Send>,
}

/// One row of a table of [`Problems`]. What was not asked for, or not found in time, is `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The hole that is empty at the start.
    pub vacate: Hole,
    /// The hole that has the last peg.
    pub finish: Hole,
    /// Whether it has a solution.
    pub solvable: Option<bool>,
    /// A solution in the fewest moves.
    pub moves: Option<Vec<Move>>,
    /// The number of jump sequences that solve it.
    pub solutions: Option<Count>,
    /// Why something that was asked for is missing.
    pub undecided: Option<Error>,
}

impl Problem {
    /// The answer, unless it would have cost too much: then this notes why.
    fn unless_undecided<T>(&mut self, answer: Result<T>) -> Result<Option<T>> {
        match answer {
            Err(error) if error.kind().is_undecided() => self.undecided = Some(error),
            answer => return answer.map(Some),
        }
        Ok(None)
    }
}

impl Problems {
    /// The problems of `board`, each with whether it can be solved.
    pub fn new(board: Board) -> Self {
        let (vacancy, shortest, counts, cache, memory, time_limit) = Default::default();
        Self {
            board,
            vacancy,
            shortest,
            counts,
            cache,
            memory,
            time_limit,
            reporter: Arc::new(Silent),
        }
    }

    /// Only those that start with `hole` empty.
    pub fn vacating(self, hole: Hole) -> Self {
        Self { vacancy: Some(hole), ..self }
    }

    /// Whether to find a solution in the fewest moves for each, and prove it.
    pub fn shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// Whether to count the solutions of each.
    pub fn counts(self, counts: bool) -> Self {
        Self { counts, ..self }
    }

    /// Reads the tables of `cache` in place of the default one's. None are added.
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// As [`Solver::with_memory`].
    pub fn memory(self, memory: Size) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// Gives that long to each verdict, each count, and the shortest solutions from each vacancy.
    /// Otherwise a verdict has about a minute, and the others as long as they take.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Tells `reporter` of long searches.
    pub fn reporter(self, reporter: Arc<dyn Reporter + Send>) -> Self {
        Self { reporter, ..self }
    }

    /// Gives each problem to `found` as soon as it is settled, a vacancy at a time. Of holes that are
    /// alike it takes the first, row by row.
    pub fn run<E: From<Error>>(
        &self,
        mut found: impl FnMut(Problem) -> Result<(), E>,
    ) -> Result<(), E> {
        let (board, classes) = (&self.board, Classes::new(&self.board));
        let group = Symmetry::group(board, &[]);
        let vacancies = match self.vacancy {
            Some(hole) => vec![board.hole(&hole.to_string())?],
            None => firsts(board, &group),
        };
        // With pegs and empty holes exchanged and played backwards, a problem's ends change places.
        let mut settled = FxHashMap::<(Hole, Hole), Problem>::default();
        for vacate in vacancies.into_iter().filter(|_| board.holes().len() > 1) {
            let start = board.full().toggled(vacate);
            let fold = Symmetry::group(board, &[start]);
            let mut waiting = Vec::new();
            for finish in firsts(board, &fold) {
                if classes.of(finish.into()) != classes.of(start) {
                    continue;
                }
                let mut reversed = group.iter().map(|turn| (turn.hole(finish), turn.hole(vacate)));
                let problem = match reversed.find_map(|ends| settled.get(&ends)) {
                    Some(known) => Problem { vacate, finish, ..known.clone() },
                    None => self.settle(vacate, finish)?,
                };
                settled.insert((vacate, finish), problem.clone());
                match problem.solvable {
                    Some(true) if self.shortest => waiting.push(problem),
                    _ => found(problem)?,
                }
            }
            self.shorten(start, &fold, waiting, &mut found)?;
        }
        Ok(())
    }

    fn solver(&self, start: Position, goal: Goal) -> Result<Solver> {
        let puzzle = Puzzle::new(self.board.clone(), start)?.with_goal(goal)?;
        let solver =
            Solver::read_only(puzzle, self.cache.clone()).with_reporter(self.reporter.clone());
        let solver = self.memory.into_iter().fold(solver, Solver::with_memory);
        Ok(self.time_limit.into_iter().fold(solver, Solver::with_time_limit))
    }

    fn unhurried(&self, solver: Solver) -> Solver {
        solver.with_time_limit(self.time_limit.unwrap_or(UNLIMITED))
    }

    /// The verdict, and the count if that is asked for.
    fn settle(&self, vacate: Hole, finish: Hole) -> Result<Problem> {
        let start = self.board.full().toggled(vacate);
        let solver = self.solver(start, Goal::Position(finish.into()))?;
        let (solvable, moves, solutions, undecided) = Default::default();
        let mut problem = Problem { vacate, finish, solvable, moves, solutions, undecided };
        problem.solvable = problem.unless_undecided(solver.solvable(start))?;
        if self.counts {
            problem.solutions = match problem.solvable {
                Some(false) => Some(Count::default()),
                _ => problem.unless_undecided(self.unhurried(solver).count(start))?,
            };
        }
        if let Some(count) = problem.solutions {
            (problem.solvable, problem.undecided) = (Some(!count.is_zero()), None);
        }
        Ok(problem)
    }

    /// One search serves all the `waiting` problems, which start at `start` and can be solved.
    fn shorten<E: From<Error>>(
        &self,
        start: Position,
        fold: &[Symmetry],
        mut waiting: Vec<Problem>,
        found: &mut impl FnMut(Problem) -> Result<(), E>,
    ) -> Result<(), E> {
        if waiting.is_empty() {
            return Ok(());
        }
        let finishes: Vec<_> = waiting.iter().map(|problem| problem.finish.into()).collect();
        let solver = self.unhurried(self.solver(start, Goal::Any)?);
        let mut failure = None;
        let ended = solver.inquiry().each_shortest(start, &finishes, fold, &mut |goal, moves| {
            for problem in waiting.extract_if(.., |problem| goal == problem.finish.into()) {
                failure = found(Problem { moves: Some(moves.clone()), ..problem }).err();
            }
            if failure.is_some() { Err(Error::interrupted()) } else { Ok(()) }
        });
        match (failure, ended) {
            (Some(failure), _) => Err(failure),
            (_, Err(error)) if error.kind().is_undecided() => {
                (waiting.into_iter()).try_for_each(|problem| {
                    found(Problem { undecided: Some(error.clone()), ..problem })
                })
            }
            (_, ended) => Ok(ended?),
        }
    }
}

/// The first hole, row by row, of each set that `group` maps onto each other.
fn firsts(board: &Board, group: &[Symmetry]) -> Vec<Hole> {
    let order = |hole: Hole| (hole.row(), hole.column());
    let mut holes = board.holes_by_rows();
    holes.retain(|&hole| group.iter().all(|turn| order(turn.hole(hole)) >= order(hole)));
    holes
}
