//! A board's problems: one hole is empty at the start, and one has a peg at the end.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Count, Error, Limit, Reporter, Result, Silent, Size, Verdict};
use crate::peg::{Board, Classes, Goal, Hole, Move, Orbits, Position, Puzzle, Symmetry};
use crate::solver::questions::Solver;
use crate::store::Cache;

/// What stands for no limit on time.
const UNLIMITED: Duration = Duration::from_secs(1 << 32);

/// Every vacancy and finish of a board that position class allows, up to the board's symmetries.
///
/// ```
/// use lastpeg::Problems;
/// use lastpeg::peg::Puzzle;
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
    pub verdict: Verdict,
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
            Err(error) if error.limit().is_some() => self.undecided = Some(error),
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

    /// Gives each problem to `found` as soon as it is settled: a vacancy at a time, and last those whose
    /// verdicts are hard. Of holes that are alike it takes the first, row by row.
    pub fn run<E: From<Error>>(
        &self,
        mut found: impl FnMut(Problem) -> Result<(), E>,
    ) -> Result<(), E> {
        let (group, mut left) = (Symmetry::group(&self.board, &[]), self.allowed()?);
        // With pegs and empty holes exchanged and played backwards, a problem's ends change places.
        let mut settled = FxHashMap::<(Hole, Hole), Problem>::default();
        for is_hard in [false, true] {
            for alike in std::mem::take(&mut left).chunk_by(|a, b| a.0 == b.0) {
                let mut waiting = Vec::new();
                for &(vacate, finish) in alike {
                    let mut reversed =
                        group.iter().map(|turn| (turn.hole(finish), turn.hole(vacate)));
                    let problem = match reversed.find_map(|ends| settled.get(&ends)) {
                        Some(known) => Some(Problem { vacate, finish, ..known.clone() }),
                        None => self.settle(vacate, finish, is_hard)?,
                    };
                    settled.extend(problem.clone().map(|problem| ((vacate, finish), problem)));
                    match problem {
                        None => left.push((vacate, finish)),
                        Some(problem) if self.shortest && problem.verdict == Verdict::Won => {
                            waiting.push(problem)
                        }
                        Some(problem) => found(problem)?,
                    }
                }
                self.shorten(waiting, &mut found)?;
            }
        }
        Ok(())
    }

    /// Each vacancy and finish.
    fn allowed(&self) -> Result<Vec<(Hole, Hole)>> {
        let (board, classes, mut all) = (&self.board, Classes::new(&self.board), Vec::new());
        let vacancies = match self.vacancy {
            Some(hole) => vec![board.hole(&hole.to_string())?],
            None => firsts(board, &[]),
        };
        for vacate in vacancies.into_iter().filter(|_| board.holes().len() > 1) {
            let (start, finishes) = (board.full().toggled(vacate), firsts(board, &[vacate.into()]));
            let is_allowed = |&finish: &Hole| classes.of(finish.into()) == classes.of(start);
            all.extend(finishes.into_iter().filter(is_allowed).map(|finish| (vacate, finish)));
        }
        Ok(all)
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

    /// The verdict, and the count if that is asked for. `None` if it turns out to be hard.
    fn settle(&self, vacate: Hole, finish: Hole, is_hard: bool) -> Result<Option<Problem>> {
        let start = self.board.full().toggled(vacate);
        let solver = self.solver(start, Goal::Position(finish.into()))?;
        let wins = if is_hard {
            solver.inquiry().start_wins_at_length()
        } else {
            solver.inquiry().start_wins_readily()
        };
        let (verdict, undecided) = (Verdict::of(wins.clone())?, wins.err());
        let mut problem =
            Problem { vacate, finish, verdict, moves: None, solutions: None, undecided };
        match problem.undecided.as_ref().and_then(Error::limit) {
            Some(Limit::Time) if self.time_limit.is_some() => return Ok(Some(problem)),
            Some(_) if !is_hard => return Ok(None),
            _ => {}
        }
        if self.counts {
            problem.solutions = match problem.verdict {
                Verdict::Lost => Some(Count::default()),
                _ => problem.unless_undecided(self.unhurried(solver).count(start))?,
            };
        }
        if let Some(count) = problem.solutions {
            (problem.verdict, problem.undecided) = ((!count.is_zero()).into(), None);
        }
        Ok(Some(problem))
    }

    /// One search serves all the `waiting` problems, which have one vacancy and can be solved.
    fn shorten<E: From<Error>>(
        &self,
        mut waiting: Vec<Problem>,
        found: &mut impl FnMut(Problem) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(first) = waiting.first() else { return Ok(()) };
        let start = self.board.full().toggled(first.vacate);
        let finishes: Vec<_> = waiting.iter().map(|problem| problem.finish.into()).collect();
        let solver = self.unhurried(self.solver(start, Goal::Any)?);
        let mut failure = None;
        let ended = solver.inquiry().each_shortest(start, &finishes, &mut |goal, moves| {
            for problem in waiting.extract_if(.., |problem| goal == problem.finish.into()) {
                failure = found(Problem { moves: Some(moves.clone()), ..problem }).err();
            }
            if failure.is_some() { Err(Error::interrupted()) } else { Ok(()) }
        });
        match (failure, ended) {
            (Some(failure), _) => Err(failure),
            (_, Err(error)) if error.limit().is_some() => {
                (waiting.into_iter()).try_for_each(|problem| {
                    found(Problem { undecided: Some(error.clone()), ..problem })
                })
            }
            (_, ended) => Ok(ended?),
        }
    }
}

/// The first hole, row by row, of each set that the symmetries that keep `fixed` map onto each other.
fn firsts(board: &Board, fixed: &[Position]) -> Vec<Hole> {
    let (orbits, mut seen, mut holes) =
        (Orbits::new(board, fixed), FxHashSet::default(), board.holes_by_rows());
    holes.retain(|&hole| seen.insert(orbits.canonical(hole.into())));
    holes
}
