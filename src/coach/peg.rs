//! The coach of peg solitaire.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::game::{Effort, FEW_SECONDS, Rules, names};
use super::{
    BoardHole, BoardPlan, CoachFault, Continuation, LayerSize, LegalMove, Listener, Mark, NewLevel,
    Pattern, Prospect, Reason, State, Wanted,
};
use crate::base::{Count, Result};
use crate::explore::Explore;
use crate::peg::{Board, Hole, Jump, Lattice, Position, Puzzle};
use crate::solver::{Hint, Levels, Method, Solver, Supply, Want};
use crate::store::Cache;

/// The time limit of a question's first try. A solver that has none may stop for a minute to build
/// a table that its questions have paid for between them. With one, that takes a quarter of it.
const FIRST_TRY: Duration = Duration::from_secs(8);

/// A puzzle is small if its table is expected to take at most so many core-seconds, as the English
/// central game's does. Then it is built for the counts and the chart.
const SMALL: f64 = 2.0;

/// How long counts that nobody asked for are sought in any other puzzle.
const COUNTING: Duration = Duration::from_millis(300);

/// The jumps of a level whose size is left open, on a board with room for them.
const USUAL_JUMPS: u32 = 9;

/// A position in a game of some puzzle. Clones share what they learn.
#[derive(Clone)]
pub struct Pegs {
    solver: Solver,
    is_small: Arc<OnceLock<bool>>,
    position: Position,
}

impl Pegs {
    pub fn start(puzzle: Puzzle, cache: Cache) -> Self {
        let position = puzzle.start();
        Self::at(Solver::new(puzzle, cache), position)
    }

    pub fn at(solver: Solver, position: Position) -> Self {
        Self { solver, is_small: Arc::default(), position }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    fn solver(&self, listener: &Arc<dyn Listener>) -> Solver {
        self.solver.clone().with_reporter(listener.clone())
    }

    /// Gives `question` a [first try](FIRST_TRY) and then, unless that `settles` it, all the time
    /// that a solver has. One with a time limit of its own has just that.
    fn ask<T>(
        &self,
        listener: &Arc<dyn Listener>,
        question: impl Fn(&Solver, Position) -> Result<T>,
        settles: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let solver = self.solver(listener);
        if solver.time_limit().is_some() {
            return question(&solver, self.position);
        }
        match feasible(question(&solver.clone().with_time_limit(FIRST_TRY), self.position))? {
            Some(answer) if settles(&answer) => Ok(answer),
            first => question(&solver, self.position)
                .or_else(|error| first.filter(|_| error.limit().is_some()).ok_or(error)),
        }
    }

    /// The ways to win after each jump, where they are worth `effort`.
    fn counts(&self, effort: Effort, listener: &Arc<dyn Listener>) -> Result<Option<Vec<Hint>>> {
        let (solver, want) = match effort {
            Effort::Verdicts => return Ok(None),
            Effort::AtHand if self.is_small()? => (self.solver(listener), Want::IfAtHand),
            Effort::AtHand => (self.solver(listener).with_time_limit(COUNTING), Want::IfAtHand),
            Effort::Build => (self.solver(listener), Want::IfFeasible),
        };
        Ok(feasible(solver.inquiry().hints(self.position, want))?.flatten())
    }

    /// A uniformly random solution, where there is one and they are not too many.
    fn drawn(&self, seed: u64, listener: &Arc<dyn Listener>) -> Result<Option<Vec<Jump>>> {
        let solver = self.solver(listener);
        let sampler =
            solver.inquiry().sampler(self.position, Method::Uniform, seed, Want::IfFeasible);
        feasible(sampler)?.flatten().map(|sampler| sampler.path(0)).transpose()
    }

    /// The search that makes the puzzle's table, on a board that can have one.
    fn search(&self) -> Option<Explore> {
        let explore = || Explore::with_cache(self.puzzle().clone(), self.solver.cache().clone());
        (self.puzzle().board().holes().len() <= Board::MAX_TABLE_HOLES).then(explore)
    }

    fn is_small(&self) -> Result<bool> {
        if let Some(&is_small) = self.is_small.get() {
            return Ok(is_small);
        }
        let forecast = self.search().map(|search| search.transitions(false).rough_forecast());
        let is_small =
            forecast.transpose()?.is_some_and(|forecast| forecast.core_seconds() <= SMALL);
        Ok(*self.is_small.get_or_init(|| is_small))
    }

    fn is_cached(&self) -> Result<bool> {
        Ok(self.search().map(|search| search.cached()).transpose()?.flatten().is_some())
    }

    /// The legal jumps, in the order of their names.
    fn jumps(&self) -> Vec<Jump> {
        let mut jumps: Vec<_> =
            self.puzzle().board().successors(self.position).map(|(jump, _)| jump).collect();
        jumps.sort_by_key(|jump| (jump.from().column(), jump.from().row()));
        jumps
    }
}

/// `None` in place of an error that says only that the answer would cost too much.
fn feasible<T>(answer: Result<T>) -> Result<Option<T>> {
    answer.map(Some).or_else(|error| if error.limit().is_some() { Ok(None) } else { Err(error) })
}

impl Rules for Pegs {
    fn strategies(&self) -> Vec<&'static str> {
        vec!["random", "shortest"]
    }

    fn state(&self) -> State {
        let legal = |jump: Jump| LegalMove {
            name: jump.to_string(),
            from: jump.from().to_string(),
            over: Some(jump.over().to_string()),
            to: jump.to().to_string(),
        };
        State {
            stock: None,
            pieces: names(self.puzzle().board().pegs(self.position)),
            won: self.puzzle().goal().is_met_by(self.position),
            legal: self.jumps().into_iter().map(legal).collect(),
        }
    }

    fn written(&self) -> String {
        self.position.to_string()
    }

    fn after(&self, text: &str) -> Result<(String, Arc<dyn Rules>)> {
        let jump = self.puzzle().board().jump(text)?;
        let Some(position) = self.position.after(jump) else {
            let empty = [jump.from(), jump.over()].into_iter().find(|&h| !self.position.has_peg(h));
            return Err(CoachFault::IllegalJump { jump, hole: empty.unwrap_or(jump.to()) }.into());
        };
        Ok((jump.to_string(), Arc::new(Self { position, ..self.clone() })))
    }

    fn prospect(&self, listener: Arc<dyn Listener>) -> Result<Prospect> {
        let obstacle = self.solver.obstacle(self.position).map(|obstacle| obstacle.to_string());
        Ok(Prospect { solvable: self.ask(&listener, Solver::solvable, |_| true)?, obstacle })
    }

    fn reason(&self, listener: Arc<dyn Listener>) -> Result<Option<Reason>> {
        let proof = self.ask(&listener, Solver::proof, |_| true)?;
        Ok(proof.map(|proof| Reason::of_proof(&proof, self.puzzle(), self.position)))
    }

    fn marks(&self, effort: Effort, listener: Arc<dyn Listener>) -> Result<Vec<Mark>> {
        let mark = |jump: Jump, solvable: Option<bool>| {
            let solutions = (solvable == Some(false)).then(Count::default);
            Mark { name: jump.to_string(), solvable, solutions }
        };
        let tell = |found: crate::solver::Mark| listener.mark(&mark(found.jump, found.solvable));
        let are_decided =
            |all: &Vec<crate::solver::Mark>| all.iter().all(|one| one.solvable.is_some());
        let found = match effort {
            Effort::Verdicts => {
                let solver = self.solver(&listener).with_time_limit(FEW_SECONDS);
                feasible(solver.marks(self.position, tell))?.unwrap_or_default()
            }
            _ => self.ask(&listener, |solver, at| solver.marks(at, tell), are_decided)?,
        };
        // Counting is harder than deciding, so it comes after, and only if that has succeeded.
        let has_ways = are_decided(&found) && found.iter().any(|one| one.solvable == Some(true));
        let counts = if has_ways { self.counts(effort, &listener)? } else { None };
        let whole = |jump: Jump| {
            let mark =
                mark(jump, found.iter().find(|one| one.jump == jump).and_then(|one| one.solvable));
            let counted = counts.iter().flatten().find(|hint| hint.jump == jump);
            Mark { solutions: counted.map(|hint| hint.solutions).or(mark.solutions), ..mark }
        };
        Ok(self.jumps().into_iter().map(whole).collect())
    }

    fn solution(
        &self,
        strategy: Option<&str>,
        seed: u64,
        listener: Arc<dyn Listener>,
    ) -> Result<Continuation> {
        if self.puzzle().goal().is_met_by(self.position) {
            let moves = Vec::new();
            return Ok(Continuation { moves, solvable: Some(true), optimal: true, uniform: None });
        }
        if !self.prospect(listener.clone())?.solvable {
            // A time limit would all be spent on proving the finish the best.
            let finish = self.solver(&listener).solve(self.position)?;
            let (moves, optimal) = (names(finish.jumps), finish.optimal);
            return Ok(Continuation { moves, solvable: Some(false), optimal, uniform: None });
        }
        let chosen = match strategy {
            Some("shortest") => (self.solver(&listener).shortest(self.position)?)
                .map(|moves| moves.iter().flat_map(|run| run.jumps()).copied().collect()),
            Some(_) => self.drawn(seed, &listener)?,
            None => None,
        };
        let uniform = (strategy == Some("random")).then_some(chosen.is_some());
        let jumps = match chosen {
            Some(jumps) => jumps,
            None => self.ask(&listener, Solver::solve, |_| true)?.jumps,
        };
        Ok(Continuation { moves: names(jumps), solvable: Some(true), optimal: true, uniform })
    }

    fn level(&self, wanted: &Wanted, seed: u64, listener: Arc<dyn Listener>) -> Result<NewLevel> {
        let (puzzle, holes) = (self.puzzle(), self.puzzle().board().holes().len() as u32);
        let usual = (puzzle.goal().pegs() + USUAL_JUMPS.min(holes / 2)).min(holes);
        let levels =
            Levels::new(puzzle, wanted.pegs.unwrap_or(usual)).seed(seed).unique(wanted.unique);
        let difficulty = wanted.difficulty.as_deref().map(str::parse).transpose()?;
        let (levels, supply) = difficulty
            .into_iter()
            .fold(levels, Levels::difficulty)
            .take(1, &*listener as &dyn crate::base::Reporter)?;
        let level =
            levels.first().ok_or(CoachFault::NoLevel { is_sure: supply == Supply::NoMore })?;
        Ok(NewLevel {
            game: level.puzzle.setup(),
            grid: puzzle.board().grid(level.puzzle.start()),
            pegs: names(puzzle.board().pegs(level.puzzle.start())),
            solutions: level.solutions.to_string(),
            unique: level.unique,
            random_win: level.random_win,
            jumps: names(&level.jumps),
        })
    }

    fn layers(&self, effort: Effort, listener: Arc<dyn Listener>) -> Result<Vec<LayerSize>> {
        if effort == Effort::AtHand && !self.is_small()? && !self.is_cached()? {
            return Ok(Vec::new());
        }
        let store = self.solver(&listener).store(|explore| explore)?;
        let layers = store.summary()?.layers.into_iter().enumerate();
        Ok(layers
            .map(|(depth, layer)| LayerSize {
                depth,
                positions: layer.positions,
                winning: layer.winning,
            })
            .collect())
    }
}

impl BoardPlan {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let point = |hole| board.point(hole).map(|axis| (100.0 * axis).round() as u32);
        let hole = |&hole: &Hole| BoardHole {
            name: hole.to_string(),
            column: hole.column(),
            row: hole.row(),
            point: (board.lattice() == Lattice::Lines).then(|| point(hole)),
        };
        let has_lines = matches!(board.lattice(), Lattice::Diagonal | Lattice::Lines);
        let lines = board.lines().filter(|_| has_lines);
        let pattern = |(name, pegs): (_, Position)| Pattern { name, start: pegs.to_string() };
        Self {
            lattice: board.lattice().to_string(),
            holes: board.holes().iter().map(hole).collect(),
            lines: lines.map(|line| line.map(|hole| hole.to_string())).collect(),
            goal: puzzle.goal().position().map(|goal| names(board.pegs(goal))),
            boards: Puzzle::names().collect(),
            patterns: board.patterns().into_iter().map(pattern).collect(),
        }
    }
}
