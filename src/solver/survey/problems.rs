//! A board's problems: one hole is empty at the start, and one has a peg at the end.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};

use crate::base::{Count, Error, Limit, Reporter, Result, Silent, Size, Verdict};
use crate::peg::{Board, Classes, Goal, Hole, Jump, Move, Orbits, Position, Puzzle, Symmetry};
use crate::solver::certificate::Certificate;

use crate::solver::proof::Proof;
use crate::solver::questions::Solver;
use crate::store::Cache;
use crate::store::lookup::Decision;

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
    only: Option<Vec<(Hole, Hole)>>,
    all: bool,
    shortest: bool,
    counts: bool,
    cache: Cache,
    memory: Option<Size>,
    time_limit: Option<Duration>,
    reporter: Arc<dyn Reporter + Send>,
}

/// One row of a table of [`Problems`]. What was not asked for, or not found in time, is `None`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The hole that is empty at the start.
    pub vacate: Hole,
    /// The hole that has the last peg.
    pub finish: Hole,
    /// Whether it has a solution. In JSON it is `solvable`.
    #[serde(rename = "solvable", serialize_with = "is_won")]
    pub verdict: Verdict,
    /// Why it has none. In JSON it is `reason`.
    #[serde(rename = "reason")]
    pub proof: Option<Proof>,
    /// A solution: the shortest, if that was found.
    pub jumps: Option<Vec<Jump>>,
    /// How many moves that has.
    pub fewest_moves: Option<usize>,
    /// A solution in the fewest moves.
    pub moves: Option<Vec<Move>>,
    /// The number of jump sequences that solve it.
    pub solutions: Option<Count>,
    /// Why something that was asked for is missing. In JSON it is `error`.
    #[serde(rename = "error", skip_serializing_if = "Option::is_none")]
    pub undecided: Option<Error>,
}

fn is_won<S: Serializer>(verdict: &Verdict, to: S) -> Result<S::Ok, S::Error> {
    verdict.is_won().serialize(to)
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
        let (vacancy, only, all, shortest, counts, cache, memory, time_limit) = Default::default();
        Self {
            board,
            vacancy,
            only,
            all,
            shortest,
            counts,
            cache,
            memory,
            time_limit,
            reporter: Arc::new(Silent),
        }
    }

    /// Only those that start with `hole` empty.
    pub fn vacating(self, hole: impl Into<Option<Hole>>) -> Self {
        Self { vacancy: hole.into(), ..self }
    }

    /// Only those of them that have one of these pairs of a vacancy and a finish.
    pub fn only(self, pairs: Vec<(Hole, Hole)>) -> Self {
        Self { only: Some(pairs), ..self }
    }

    /// Each vacancy and finish in order, with the index of the first that is the same problem, or the same played backwards.
    /// Those with one index share their work. They get the same rows if [only](Self::only) they are run, but for the
    /// fewest moves, which those with one vacancy share.
    pub fn pairs(&self) -> Result<Vec<(Hole, Hole, usize)>> {
        let (group, mut firsts) = (Symmetry::group(&self.board, &[]), FxHashMap::default());
        let with_first = |(index, (vacate, finish))| {
            let first = *firsts.entry((vacate, finish)).or_insert(index);
            firsts.extend(group.iter().map(|turn| ((turn.hole(finish), turn.hole(vacate)), first)));
            (vacate, finish, first)
        };
        Ok(self.allowed()?.into_iter().enumerate().map(with_first).collect())
    }

    /// Whether to list those that position class rules out too.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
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
    pub fn memory(self, memory: impl Into<Option<Size>>) -> Self {
        Self { memory: memory.into(), ..self }
    }

    /// Gives that long to each verdict, each count, and the shortest solutions from each vacancy.
    /// Otherwise a verdict has about a minute, and the others as long as they take.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Tells `reporter` of long searches.
    pub fn reporter(self, reporter: Arc<dyn Reporter + Send>) -> Self {
        Self { reporter, ..self }
    }

    /// Gives each problem to `found`, in order of its vacancy and then of its finish, row by row. Of holes that are
    /// alike it takes the first.
    pub fn run<E: From<Error>>(
        &self,
        mut found: impl FnMut(Problem) -> Result<(), E>,
    ) -> Result<(), E> {
        let (group, mut reversed) = (Symmetry::group(&self.board, &[]), FxHashMap::default());
        for alike in self.allowed()?.chunk_by(|a, b| a.0 == b.0) {
            let mut waiting = Vec::new();
            for &(vacate, finish) in alike {
                let problem = match reversed.remove(&(vacate, finish)) {
                    Some(known) => known,
                    None => self.settle(vacate, finish)?,
                };
                // A short proof is found again at once, and may be of another kind from the other end.
                if problem.proof.as_ref().is_none_or(|proof| *proof == Proof::Search) {
                    let images = group.iter().map(|turn| self.reversed(&problem, turn));
                    reversed.extend(images.map(|image| ((image.vacate, image.finish), image)));
                }
                if self.shortest { waiting.push(problem) } else { found(problem)? }
            }
            self.shorten(&mut waiting)?;
            waiting.into_iter().try_for_each(&mut found)?;
        }
        Ok(())
    }

    /// The proof of what `problem`, which is one of these, says: its fewest moves, or else its verdict.
    pub fn certificate(&self, problem: &Problem) -> Result<Certificate> {
        let start = self.board.full().toggled(problem.vacate);
        let solver = self.solver(start, Goal::Position(problem.finish.into()))?;
        match (&problem.moves, &problem.jumps) {
            (Some(moves), _) => self.unhurried(solver).certificate_of_shortest(start, moves),
            (_, Some(jumps)) => Ok(solver.inquiry().of_line(start, jumps.clone())),
            _ => solver.certificate(start),
        }
    }

    /// With pegs and empty holes exchanged and played backwards, a problem's ends change places. This is the
    /// image of that under `turn`.
    fn reversed(&self, problem: &Problem, turn: &Symmetry) -> Problem {
        let jumps =
            problem.jumps.as_ref().map(|line| line.iter().rev().map(|&it| turn.jump(it)).collect());
        Problem {
            vacate: turn.hole(problem.finish),
            finish: turn.hole(problem.vacate),
            jumps,
            ..problem.clone()
        }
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
            let is_allowed =
                |&finish: &Hole| self.all || classes.of(finish.into()) == classes.of(start);
            all.extend(finishes.into_iter().filter(is_allowed).map(|finish| (vacate, finish)));
        }
        all.retain(|pair| self.only.as_ref().is_none_or(|only| only.contains(pair)));
        Ok(all)
    }

    fn solver(&self, start: Position, goal: Goal) -> Result<Solver> {
        let puzzle = Puzzle::new(self.board.clone(), start)?.with_goal(goal)?;
        let solver =
            Solver::read_only(puzzle, self.cache.clone()).with_reporter(self.reporter.clone());
        let solver = self.memory.into_iter().fold(solver, Solver::with_memory);
        Ok(solver.with_time_limit(self.time_limit))
    }

    fn unhurried(&self, solver: Solver) -> Solver {
        solver.with_time_limit(self.time_limit.unwrap_or(UNLIMITED))
    }

    /// The verdict with its line or its reason, and the count if that is asked for.
    fn settle(&self, vacate: Hole, finish: Hole) -> Result<Problem> {
        let start = self.board.full().toggled(vacate);
        let solver = self.solver(start, Goal::Position(finish.into()))?;
        let decision = solver.inquiry().decide_start();
        let verdict = Verdict::of(decision.clone().map(|it| it != Decision::Lost))?;
        let (proof, jumps, fewest_moves, moves, solutions, undecided) = Default::default();
        let mut problem = Problem {
            vacate,
            finish,
            verdict,
            proof,
            jumps,
            fewest_moves,
            moves,
            solutions,
            undecided,
        };
        let mut decision = problem.unless_undecided(decision)?;
        let is_out_of_time =
            verdict == Verdict::Undecided(Limit::Time) && self.time_limit.is_some();
        if self.counts && verdict == Verdict::Lost {
            problem.solutions = Some(Count::default());
        } else if self.counts && !is_out_of_time {
            let solver = self.unhurried(solver.clone());
            problem.solutions = problem.unless_undecided(solver.count(start))?;
            if decision.is_none() && problem.solutions.is_some() {
                problem.undecided = None;
                decision = problem.unless_undecided(solver.inquiry().decide_start())?;
            }
        }
        match decision {
            Some(Decision::Won(line)) => {
                let line = line.into_iter().flatten().map(|jump| self.board.respelt(jump));
                (problem.verdict, problem.jumps) = (Verdict::Won, Some(line.collect()));
            }
            Some(Decision::Lost) => {
                (problem.verdict, problem.proof) =
                    (Verdict::Lost, Some(solver.inquiry().proof(start)?))
            }
            None => {}
        }
        Ok(problem)
    }

    /// One search serves all that can be solved of `problems`, which have one vacancy.
    fn shorten(&self, problems: &mut [Problem]) -> Result<()> {
        let mut open = Vec::from_iter(problems.iter_mut().filter(|it| it.verdict == Verdict::Won));
        let Some(first) = open.first() else { return Ok(()) };
        let start = self.board.full().toggled(first.vacate);
        let finishes: Vec<_> = open.iter().map(|problem| problem.finish.into()).collect();
        let solver = self.unhurried(self.solver(start, Goal::Any)?);
        let ended = solver.inquiry().each_shortest(start, &finishes, &mut |goal, moves| {
            for problem in open.extract_if(.., |problem| goal == problem.finish.into()) {
                problem.jumps = Some(Move::joined(&moves));
                (problem.fewest_moves, problem.moves) = (Some(moves.len()), Some(moves.clone()));
            }
            Ok(())
        });
        open.into_iter().try_for_each(|problem| problem.unless_undecided(ended.clone()).map(drop))
    }
}

/// The first hole, row by row, of each set that the symmetries that keep `fixed` map onto each other.
fn firsts(board: &Board, fixed: &[Position]) -> Vec<Hole> {
    let (orbits, mut seen, mut holes) =
        (Orbits::new(board, fixed), FxHashSet::default(), board.holes_by_rows());
    holes.retain(|&hole| seen.insert(orbits.canonical(hole.into())));
    holes
}
