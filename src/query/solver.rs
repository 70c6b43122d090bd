//! Questions about any position of a puzzle's board.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::sample::{Method, Sampler};
use super::source::{IF_NEEDED, IF_QUICK, Source};
use super::store::Store;
use crate::peg::{Classes, Direction, Goal, Jump, Move, Position, Puzzle};
use crate::store::{Cache, FileKind, Table};
use crate::{Count, Error, ErrorKind, Explore, Reporter, Result, Silent, lock};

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
    puzzle: Puzzle,
    cache: Cache,
    reporter: Arc<dyn Reporter + Send>,
    classes: Classes,
    start_class: u64,
    goal_classes: Vec<u64>,
    forward: Source,
    backward: Source,
    /// The store that the user named. Even one of limited width can show that a position wins.
    store: Option<Store>,
    /// The latest search from a position that the tables lack. It serves for the rest of that game.
    latest: Mutex<Option<Arc<Table>>>,
    anywhere: OnceLock<Box<Solver>>,
}

/// A short reason why a position can't be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It has fewer pegs than the goal.
    TooFewPegs,
    /// No jump is legal.
    NoJump,
    /// No jump changes a position's class, and the goal lies in another.
    WrongClass,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooFewPegs => "too few pegs",
            Self::NoJump => "no jump left",
            Self::WrongClass => "wrong position class",
        })
    }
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

enum Verdict {
    Lost,
    AtGoal,
    /// The table's winning set, or its backward layers, have the position.
    Winnable(Arc<Table>),
}

impl Solver {
    /// A solver that keeps its tables in `cache`.
    pub fn new(puzzle: Puzzle, cache: Cache) -> Self {
        let explore = Explore::new(puzzle.clone()).cache(cache.clone()).transitions(false);
        let classes = Classes::new(puzzle.board());
        Self {
            start_class: classes.of(puzzle.start()),
            goal_classes: classes.of_goal(&puzzle),
            classes,
            puzzle,
            cache,
            reporter: Arc::new(Silent),
            forward: Source::new(explore.clone()),
            backward: Source::new(explore.backward()),
            store: None,
            latest: Mutex::default(),
            anywhere: OnceLock::new(),
        }
    }

    /// Reads from `store` whatever it has. It must have this puzzle's board and start, and is never
    /// written to.
    pub fn with_store(mut self, store: Store) -> Result<Self> {
        if store.puzzle().with_start(self.puzzle.start()) != *store.puzzle()
            || store.puzzle().board() != self.puzzle.board()
        {
            return Err(store.is_not_of(&self.puzzle));
        }
        self.forward.offer(store.table(Direction::Forward));
        self.backward.offer(store.table(Direction::Backward));
        self.store = Some(store);
        Ok(self)
    }

    /// Tells `reporter` of the tables that are built.
    #[must_use]
    pub fn with_reporter(self, reporter: Arc<dyn Reporter + Send>) -> Self {
        Self { reporter, ..self }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether the goal can be reached from `position`.
    pub fn solvable(&self, position: Position) -> Result<bool> {
        Ok(!matches!(self.verdict(position)?, Verdict::Lost))
    }

    /// Why `position` can't be won, where that takes no search.
    pub fn obstacle(&self, position: Position) -> Option<Obstacle> {
        if self.puzzle.goal().is_met_by(position) {
            None
        } else if position.pegs() < self.puzzle.goal().pegs() {
            Some(Obstacle::TooFewPegs)
        } else if self.puzzle.board().successors(position).next().is_none() {
            Some(Obstacle::NoJump)
        } else {
            let class = self.classes.of(position);
            (!self.goal_classes.contains(&class)).then_some(Obstacle::WrongClass)
        }
    }

    /// Whether `position` can be reached from the start; `None` if it would take long to tell.
    pub fn reachable(&self, position: Position) -> Result<Option<bool>> {
        self.puzzle.board().position(position.0)?;
        if position == self.puzzle.start() || !self.may_be_reachable(position) {
            return Ok(Some(position == self.puzzle.start()));
        }
        let table = self.forward.get(IF_QUICK, &*self.reporter)?;
        table.map(|table| table.view().contains(FileKind::Layer, position)).transpose()
    }

    /// Whether `position` can end with one peg in any hole at all; `None` if it would take long to
    /// tell.
    pub fn can_end_anywhere(&self, position: Position) -> Result<Option<bool>> {
        let make = || {
            let puzzle = self.puzzle.clone().with_goal(Goal::Any).expect("any board has that goal");
            let solver = Self::new(puzzle, self.cache.clone()).with_reporter(self.reporter.clone());
            solver.backward.offer(self.store.as_ref().and_then(|s| s.table(Direction::Backward)));
            Box::new(solver)
        };
        let solver = self.anywhere.get_or_init(make);
        let verdict = match solver.evident(position)? {
            None => solver.worked_out(position, IF_QUICK)?,
            evident => evident,
        };
        Ok(verdict.map(|verdict| !matches!(verdict, Verdict::Lost)))
    }

    /// A line to the goal, or else to the fewest pegs possible.
    pub fn solve(&self, position: Position) -> Result<Finish> {
        let (solvable, jumps) = match self.verdict(position)? {
            Verdict::AtGoal => (true, Vec::new()),
            Verdict::Winnable(table) => {
                (true, table.view().line(table.winning_kind(), position)?.unwrap_or_default())
            }
            Verdict::Lost => (false, self.longest_line(position)?),
        };
        let end = jumps.iter().try_fold(position, |at, &jump| at.after(jump));
        let end = end.filter(|&end| self.puzzle.goal().is_met_by(end) == solvable);
        Ok(Finish {
            solvable,
            end: end.ok_or_else(|| Error::internal("a line did not replay"))?,
            jumps,
        })
    }

    /// The number of jump sequences from `position` to the goal.
    pub fn count(&self, position: Position) -> Result<Count> {
        if self.puzzle.goal().is_met_by(position) {
            return self.puzzle.board().position(position.0).map(|_| 1.into());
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
        self.puzzle.board().successors(position).map(hint).collect()
    }

    /// A solution from `position` in the fewest moves, if it has any.
    pub fn shortest(&self, position: Position) -> Result<Option<Vec<Move>>> {
        let table = self.counted(position)?;
        table.map(|table| super::shortest::solution(&table, position, &*self.reporter)).transpose()
    }

    /// Draws solutions from `position`; `None` if it has none. A [`Store`] of limited width gives
    /// those that it found.
    pub fn sampler(
        &self,
        position: Position,
        method: Method,
        seed: u64,
    ) -> Result<Option<Sampler>> {
        self.puzzle.board().position(position.0)?;
        let table = match self.own_forward().filter(|table| table.info.is_narrowed()) {
            Some(table) if table.view().contains(FileKind::Winning, position)? => {
                self.reporter.note("the store has a limited width: only solutions in it are drawn");
                // Within a limited width, only the start is known to lead to every position.
                if method == Method::Stepwise && position != self.puzzle.start() {
                    return Err(Error::input("a store of limited width has no stepwise --from"));
                }
                Some(table.clone())
            }
            Some(_) => {
                let cause = "the store has a limited width and found no solution from there, though \
                             there may be one; explore again with a larger --width";
                return Err(Error::new(ErrorKind::NotBuilt, cause));
            }
            // Tracing back from the goal ends wherever the table begins.
            None if method == Method::Stepwise && position != self.puzzle.start() => {
                self.solvable(position)?.then(|| self.search_from(position)).transpose()?
            }
            None => self.counted(position)?,
        };
        table.map(|table| Sampler::new(table, position, method, seed)).transpose()
    }

    /// The store of the search that `describe` makes of a plain [`Explore`] of the puzzle: the one
    /// given to [`with_store`](Self::with_store) or the cache's, which is built if need be.
    pub fn store(&self, describe: impl FnOnce(Explore) -> Explore) -> Result<Store> {
        let plain = Explore::new(self.puzzle.clone()).cache(self.cache.clone()).transitions(false);
        let source = Source::new(describe(plain));
        for direction in Direction::BOTH {
            source.offer(self.store.as_ref().and_then(|store| store.table(direction)));
        }
        Ok(Store::of_table(source.require(&*self.reporter)?.clone()))
    }

    fn may_be_reachable(&self, position: Position) -> bool {
        position.pegs() < self.puzzle.start().pegs()
            && self.classes.of(position) == self.start_class
    }

    fn own_forward(&self) -> Option<&Arc<Table>> {
        let table = self.store.as_ref()?.table(Direction::Forward)?;
        (*table.puzzle() == self.puzzle).then_some(table)
    }

    fn verdict(&self, position: Position) -> Result<Verdict> {
        if let Some(verdict) = self.looked_up(position)? {
            return Ok(verdict);
        }
        self.worked_out(position, IF_NEEDED)?.ok_or_else(|| match position == self.puzzle.start() {
            true => self.forward.not_built(),
            false => self.backward.not_built(),
        })
    }

    fn evident(&self, position: Position) -> Result<Option<Verdict>> {
        if self.puzzle.goal().is_met_by(self.puzzle.board().position(position.0)?) {
            return Ok(Some(Verdict::AtGoal));
        }
        Ok(self.obstacle(position).map(|_| Verdict::Lost))
    }

    /// What is evident, or known to a forward search.
    fn looked_up(&self, position: Position) -> Result<Option<Verdict>> {
        if let Some(verdict) = self.evident(position)? {
            return Ok(Some(verdict));
        }
        if let Some(table) = self.own_forward().filter(|table| !table.info.is_exhaustive())
            && table.view().contains(FileKind::Winning, position)?
        {
            return Ok(Some(Verdict::Winnable(table.clone())));
        }
        self.table_with(position)?.map(|table| Self::read_verdict(&table, position)).transpose()
    }

    /// The verdict of the backward table, or of a search from `position`, whichever is sooner had.
    fn worked_out(&self, position: Position, patience: Duration) -> Result<Option<Verdict>> {
        let mut searching = None;
        for patience in [IF_QUICK, patience] {
            if let Some(table) = self.backward.get(patience, &*self.reporter)? {
                return Self::read_verdict(table, position).map(Some);
            }
            if searching.is_none() {
                searching = Some(self.explore_from(position).forecast()?.time);
            }
            if searching <= Some(patience) {
                return Self::read_verdict(&self.search_from(position)?, position).map(Some);
            }
        }
        Ok(None)
    }

    fn read_verdict(table: &Arc<Table>, position: Position) -> Result<Verdict> {
        let wins = table.view().contains(table.winning_kind(), position)?;
        Ok(if wins { Verdict::Winnable(table.clone()) } else { Verdict::Lost })
    }

    /// An exhaustive forward search that has `position`, among those at hand or quickly built.
    fn table_with(&self, position: Position) -> Result<Option<Arc<Table>>> {
        let in_reach = position == self.puzzle.start() || self.may_be_reachable(position);
        let forward = if in_reach { self.forward.get(IF_QUICK, &*self.reporter)? } else { None };
        let latest = || lock(&self.latest).clone();
        for table in forward.cloned().into_iter().chain(std::iter::once_with(latest).flatten()) {
            if table.view().contains(FileKind::Layer, position)? {
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    /// A table with exact counts for `position` and all that follows it; `None` if it is lost.
    fn counted(&self, position: Position) -> Result<Option<Arc<Table>>> {
        let verdict = match self.looked_up(position)? {
            None => self.worked_out(position, IF_QUICK)?,
            known => known,
        };
        let table = match verdict {
            Some(Verdict::Lost) => return Ok(None),
            Some(Verdict::Winnable(table)) if table.has_exact_counts() => table,
            _ => self.table_with(position)?.map_or_else(|| self.search_from(position), Ok)?,
        };
        Ok(table.view().contains(FileKind::Winning, position)?.then_some(table))
    }

    fn explore_from(&self, position: Position) -> Explore {
        Explore::new(self.puzzle.with_start(position)).cache(self.cache.clone()).transitions(false)
    }

    /// The exhaustive search that starts at `position`.
    fn search_from(&self, position: Position) -> Result<Arc<Table>> {
        if position == self.puzzle.start() {
            return self.forward.require(&*self.reporter).cloned();
        }
        let explore = self.explore_from(position);
        let table = if explore.forecast()?.time <= IF_NEEDED && !explore.has_begun() {
            Arc::new(explore.in_memory().build(&*self.reporter)?)
        } else {
            Source::new(explore).require(&*self.reporter)?.clone()
        };
        *lock(&self.latest) = Some(table.clone());
        Ok(table)
    }

    /// A line to the fewest pegs possible.
    fn longest_line(&self, position: Position) -> Result<Vec<Jump>> {
        let board = self.puzzle.board();
        if board.successors(position).next().is_none() {
            return Ok(Vec::new());
        }
        let table = self.search_from(position)?;
        let (view, last) = (table.view(), table.info.depths.len() - 1);
        let file = table.required_file(FileKind::Layer, last)?;
        let mut at = table.frame(&file, FileKind::Layer, last, 0)?.tiles[0].list(&table.slicing)[0];
        let mut line = Vec::new();
        while at != position {
            let before = view.first_in(FileKind::Layer, board.predecessors(at))?;
            let (jump, before) = before.ok_or_else(|| table.contradiction(FileKind::Layer, at))?;
            line.insert(0, jump);
            at = before;
        }
        Ok(line)
    }
}
