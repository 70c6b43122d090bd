//! Questions about any position of a puzzle's board.

mod fault;
mod ladder;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use fault::SolverFault;
use ladder::Question;

use crate::catalog::{Catalog, IF_NEEDED, IF_QUICK};
use crate::peg::{Jump, Move, Position, Puzzle};
use crate::query::lookup::{self, Verdict};
use crate::query::{Method, Obstacle, Obstacles, Sampler, Store, shortest};
use crate::store::{Cache, FileKind, Table};
use crate::{Count, Error, ErrorKind, Explore, Reporter, Result, Silent};

/// Answers questions about any position of a puzzle's board, reachable from its start or not.
///
/// Every answer is exact. A table that is missing is built in the [`Cache`] if that takes under a
/// minute or so; otherwise the error is [`NotBuilt`](ErrorKind::NotBuilt) and names the command.
///
/// ```
/// use lastpeg::{Cache, Solver, peg::Puzzle};
///
/// let folder = tempfile::tempdir()?;
/// let puzzle = Puzzle::named("triangle15")?;
/// let solver = Solver::new(puzzle.clone(), Cache::at(folder.path()));
/// assert!(solver.solvable(puzzle.start())?);
/// assert_eq!(solver.count(puzzle.start())?, 29_760.into());
/// assert_eq!(solver.solve(puzzle.start())?.jumps.len(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    obstacles: Obstacles,
    catalog: Catalog,
    reporter: Arc<dyn Reporter + Send>,
    anywhere: OnceLock<(Obstacles, Catalog)>,
}

/// The best that can be done from a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finish {
    /// Whether the line ends at the goal. If not, it leaves the fewest pegs possible.
    pub solvable: bool,
    /// The line.
    pub jumps: Vec<Jump>,
    /// Where it ends.
    pub end: Position,
}

/// A legal jump, and what comes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The jump.
    pub jump: Jump,
    /// The ways to win after it; zero if it loses.
    pub solutions: Count,
}

impl Solver {
    /// A solver that keeps its tables in `cache`.
    pub fn new(puzzle: Puzzle, cache: Cache) -> Self {
        let (obstacles, catalog) = (Obstacles::new(&puzzle), Catalog::new(puzzle, cache));
        Self { obstacles, catalog, reporter: Arc::new(Silent), anywhere: OnceLock::new() }
    }

    /// Reads from `store` whatever it has. It must have this puzzle's board and start, and is never
    /// written to.
    pub fn with_store(mut self, store: Store) -> Result<Self> {
        if store.puzzle().with_start(self.puzzle().start()) != *store.puzzle()
            || store.puzzle().board() != self.puzzle().board()
        {
            return Err(store.is_not_of(self.puzzle()));
        }
        self.catalog.give(store);
        Ok(self)
    }

    /// Tells `reporter` of the tables that are built.
    #[must_use]
    pub fn with_reporter(self, reporter: Arc<dyn Reporter + Send>) -> Self {
        Self { reporter, ..self }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.catalog.puzzle
    }

    /// Whether the goal can be reached from `position`.
    pub fn solvable(&self, position: Position) -> Result<bool> {
        Ok(!matches!(self.verdict(position)?, Verdict::Lost))
    }

    /// Why `position` can't be won, where that takes no search.
    pub fn obstacle(&self, position: Position) -> Option<Obstacle> {
        self.obstacles.of(position)
    }

    /// Whether `position` can be reached from the start; `None` if it would take long to tell.
    pub fn reachable(&self, position: Position) -> Result<Option<bool>> {
        self.puzzle().board().wide_position(position.0)?;
        if position == self.puzzle().start() || !self.obstacles.may_be_reached(position) {
            return Ok(Some(position == self.puzzle().start()));
        }
        let table = self.catalog.forward.get(IF_QUICK, &*self.reporter)?;
        table.map(|table| table.view().contains(FileKind::Layer, position)).transpose()
    }

    /// Whether `position` can end with one peg in any hole at all; `None` if it would take long to
    /// tell.
    pub fn can_end_anywhere(&self, position: Position) -> Result<Option<bool>> {
        let (obstacles, catalog) = self.anywhere.get_or_init(|| {
            let catalog = self.catalog.to_any_hole();
            (Obstacles::new(&catalog.puzzle), catalog)
        });
        let question = Question { obstacles, catalog, ..self.question(position, IF_QUICK) };
        let verdict = question.climb(ladder::WITHOUT_START)?;
        Ok(verdict.map(|verdict| !matches!(verdict, Verdict::Lost)))
    }

    /// A line to the goal, or else to the fewest pegs possible.
    pub fn solve(&self, position: Position) -> Result<Finish> {
        let (solvable, jumps) = match self.verdict(position)? {
            Verdict::AtGoal => (true, Vec::new()),
            Verdict::Winnable(table) => {
                (true, table.view().line(table.winning_kind(), position)?.unwrap_or_default())
            }
            Verdict::Lost if self.puzzle().board().successors(position).next().is_none() => {
                (false, Vec::new())
            }
            Verdict::Lost => (false, lookup::longest_line(&*self.search_from(position)?)?),
        };
        let end = jumps.iter().try_fold(position, |at, &jump| at.after(jump));
        let end = end.filter(|&end| self.puzzle().goal().is_met_by(end) == solvable);
        Ok(Finish {
            solvable,
            end: end.ok_or_else(|| Error::internal("a line did not replay"))?,
            jumps,
        })
    }

    /// The number of jump sequences from `position` to the goal.
    pub fn count(&self, position: Position) -> Result<Count> {
        if self.puzzle().goal().is_met_by(position) {
            return self.puzzle().board().wide_position(position.0).map(|_| 1.into());
        }
        self.counted(position)?.map_or(Ok(Count::default()), |table| table.view().paths(position))
    }

    /// Each legal jump, with the number of ways to win after it.
    pub fn hints(&self, position: Position) -> Result<Vec<Hint>> {
        let table = self.counted(position)?;
        let view = table.as_deref().map(Table::view);
        let hint = |(jump, next)| {
            let solutions = view.as_ref().map_or(Ok(Count::default()), |view| view.paths(next))?;
            Ok(Hint { jump, solutions })
        };
        self.puzzle().board().successors(position).map(hint).collect()
    }

    /// A solution from `position` in the fewest moves, if it has any.
    pub fn shortest(&self, position: Position) -> Result<Option<Vec<Move>>> {
        let table = self.counted(position)?;
        table.map(|table| shortest::solution(&table, position, &*self.reporter)).transpose()
    }

    /// Draws solutions from `position`; `None` if it has none. A [`Store`] of limited width gives
    /// those that it found.
    pub fn sampler(
        &self,
        position: Position,
        method: Method,
        seed: u64,
    ) -> Result<Option<Sampler>> {
        self.puzzle().board().wide_position(position.0)?;
        let table = match self.catalog.given_forward().filter(|table| table.info.is_narrowed()) {
            Some(table) if table.view().contains(FileKind::Winning, position)? => {
                self.reporter.note("the store has a limited width: only solutions in it are drawn");
                // Within a limited width, only the start is known to lead to every position.
                if method == Method::Stepwise && position != self.puzzle().start() {
                    return Err(Error::of(ErrorKind::Input, SolverFault::StepwiseWithinWidth));
                }
                Some(table.clone())
            }
            Some(_) => return Err(Error::of(ErrorKind::NotBuilt, SolverFault::NoneWithinWidth)),
            // Tracing back from the goal ends wherever the table begins.
            None if method == Method::Stepwise && position != self.puzzle().start() => {
                self.solvable(position)?.then(|| self.search_from(position)).transpose()?
            }
            None => self.counted(position)?,
        };
        table.map(|table| Sampler::new(table, position, method, seed)).transpose()
    }

    /// The store of the search that `describe` makes of a plain [`Explore`] of the puzzle: the one
    /// given to [`with_store`](Self::with_store) or the cache's, which is built if need be.
    pub fn store(&self, describe: impl FnOnce(Explore) -> Explore) -> Result<Store> {
        self.catalog.described(describe, &*self.reporter).map(Store::of_table)
    }

    fn question(&self, position: Position, patience: Duration) -> Question<'_> {
        let Self { obstacles, catalog, reporter, .. } = self;
        Question { position, obstacles, catalog, patience, reporter: &**reporter }
    }

    fn verdict(&self, position: Position) -> Result<Verdict> {
        let verdict = self.question(position, IF_NEEDED).climb(ladder::ALL)?;
        verdict.ok_or_else(|| match position == self.puzzle().start() {
            true => self.catalog.forward.not_built(),
            false => self.catalog.backward.not_built(),
        })
    }

    /// A table with exact counts for `position` and all that follows it; `None` if it is lost.
    fn counted(&self, position: Position) -> Result<Option<Arc<Table>>> {
        let table = match self.question(position, IF_QUICK).climb(ladder::ALL)? {
            Some(Verdict::Lost) => return Ok(None),
            Some(Verdict::Winnable(table)) if table.has_exact_counts() => table,
            _ => {
                let in_reach = self.obstacles.may_be_reached(position);
                let known = self.catalog.with(position, in_reach, &*self.reporter)?;
                known.map_or_else(|| self.search_from(position), Ok)?
            }
        };
        Ok(table.view().contains(FileKind::Winning, position)?.then_some(table))
    }

    fn search_from(&self, position: Position) -> Result<Arc<Table>> {
        self.catalog.search_from(position, &*self.reporter)
    }
}
