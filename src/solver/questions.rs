//! The solver, and the questions that it answers.

use std::sync::Arc;
use std::time::Duration;

use super::certificate::Certificate;
use super::fewest::ShortSolution;
use super::finish::Finish;
use super::fool::DeadEnd;
use super::inquiry::{Inquiry, USUAL_TIME};
use super::method::Effort;
use super::proof::Proof;
use super::sample::{Method, Sampler};
use super::sweep::LongestSweep;
use super::tables::Places;
use super::target::Targets;
use super::verdicts::Hint;
use crate::base::{Count, Error, ErrorKind, Limits, Reporter, Result, Silent, Size};
use crate::explore::Explore;
use crate::peg::{Move, Obstacle, Position, Puzzle};
use crate::store::{Cache, Store};

/// Answers questions about any position of a puzzle's board, reachable from its start or not.
///
/// Every answer is exact. Whether a position can be won is found by searching from it, in
/// milliseconds as a rule, or looked up where the [`Cache`] has a table. Counts and samples
/// need all the solutions, and may build a table. A question that is not settled in a
/// minute or so, or within the [time limit](Self::with_time_limit), fails with
/// [`Undecided`](ErrorKind::Undecided).
///
/// Clones share their tables and what they have learnt.
///
/// ```
/// use lastpeg::Solver;
/// use lastpeg::peg::Puzzle;
///
/// let puzzle = Puzzle::named("triangle15")?;
/// let solver = Solver::from(puzzle.clone());
/// assert!(solver.solvable(puzzle.start())?);
/// assert_eq!(solver.count(puzzle.start())?, 29_760.into());
/// assert_eq!(solver.solve(puzzle.start())?.jumps.len(), 13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    pub(super) targets: Arc<Targets>,
    pub(super) reporter: Arc<dyn Reporter + Send>,
    time_limit: Option<Duration>,
    /// How many questions share the memory.
    at_once: u64,
}

/// A solver that writes no file. It uses the default [`Cache`]'s tables, and keeps any that it builds in memory.
impl From<Puzzle> for Solver {
    fn from(puzzle: Puzzle) -> Self {
        Self::read_only(puzzle, Cache::default())
    }
}

impl Solver {
    /// A solver that finds and keeps its tables in `cache`.
    pub fn new(puzzle: Puzzle, cache: Cache) -> Self {
        Self::of(puzzle, Places { cache, given: None, memory: None, stores: true, pins: true })
    }

    /// A solver that uses the tables of `cache`, and keeps any that it builds in memory.
    pub fn read_only(puzzle: Puzzle, cache: Cache) -> Self {
        Self::of(puzzle, Places { cache, given: None, memory: None, stores: false, pins: true })
    }

    fn of(puzzle: Puzzle, places: Places) -> Self {
        Self {
            targets: Targets::new(puzzle, places).into(),
            reporter: Arc::new(Silent),
            time_limit: None,
            at_once: 1,
        }
    }

    /// Reads from `store` whatever it has. It must have this puzzle's board and start, and is never
    /// written to.
    pub fn with_store(self, store: Store) -> Result<Self> {
        if store.puzzle().with_start(self.puzzle().start()) != *store.puzzle()
            || store.puzzle().board() != self.puzzle().board()
        {
            return Err(store.is_not_of(self.puzzle()));
        }
        let places = Places { given: Some(store), ..self.targets.places.clone() };
        let targets = Targets::new(self.puzzle().clone(), places);
        Ok(Self { targets: targets.into(), ..self })
    }

    /// Tells `reporter` of long searches and of the tables that are built.
    #[must_use]
    pub fn with_reporter(self, reporter: Arc<dyn Reporter + Send>) -> Self {
        Self { reporter, ..self }
    }

    /// Gives each question that long, be it more than the usual minute or less.
    #[must_use]
    pub fn with_time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Keeps each search to about `memory`, with scratch files for the rest where it can use them. The
    /// default is three quarters of what is available. The solver forgets what it has learnt.
    #[must_use]
    pub fn with_memory(self, memory: Size) -> Self {
        let places = Places { memory: Some(memory), ..self.targets.places.clone() };
        Self { targets: Targets::new(self.puzzle().clone(), places).into(), ..self }
    }

    /// For questions that are asked on every thread at once. Each one's searches get a share of the memory.
    #[must_use]
    pub fn on_each_thread(self) -> Self {
        Self { at_once: rayon::current_num_threads() as u64, ..self }
    }

    /// What `question` makes of a fresh solver like this one. This is for a program that has only one:
    /// the cache's tables open sooner, since they are not made to outlast their removal. If one does
    /// go meanwhile, `question` is asked again.
    pub fn once<T>(&self, question: impl Fn(&Self) -> Result<T>) -> Result<T> {
        question(&self.hasty()).or_else(|error| {
            let is_cached = self.targets.places.given.is_none();
            if is_cached && Self::may_be_a_removal(&error) { question(self) } else { Err(error) }
        })
    }

    /// A fresh solver like this one, whose tables are not made to outlast their removal.
    pub(crate) fn hasty(&self) -> Self {
        let places = Places { pins: false, ..self.targets.places.clone() };
        Self { targets: Targets::new(self.puzzle().clone(), places).into(), ..self.clone() }
    }

    pub(crate) fn may_be_a_removal(error: &Error) -> bool {
        matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Io)
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.targets.own.puzzle()
    }

    /// Whether the goal can be reached from `position`.
    pub fn solvable(&self, position: Position) -> Result<bool> {
        self.inquiry().solvable(position)
    }

    /// Why `position` can't be won, where that takes no search.
    pub fn obstacle(&self, position: Position) -> Option<Obstacle> {
        self.targets.own.obstacles.of(position)
    }

    /// Why `position` can't be won, as shortly as can be; `None` if it can.
    pub fn proof(&self, position: Position) -> Result<Option<Proof>> {
        let inquiry = self.inquiry();
        (!inquiry.solvable(position)?).then(|| inquiry.proof(position)).transpose()
    }

    /// An obstacle or a pagoda function that shows `position` to be lost, if there is one. This makes no
    /// search.
    pub fn short_proof(&self, position: Position) -> Result<Option<Proof>> {
        self.puzzle().board().position(position.0)?;
        Ok(Some(self.inquiry().proof(position)?).filter(|proof| *proof != Proof::Search))
    }

    /// The verdict on `position` with a proof: a line, or what rules out every goal. Fails as undecided if its
    /// file would pass 200 MB.
    pub fn certificate(&self, position: Position) -> Result<Certificate> {
        self.inquiry().certificate(position)
    }

    /// The same for the claim that `moves`, which are a [shortest](Self::shortest) solution, are the fewest.
    pub fn certificate_of_shortest(
        &self,
        position: Position,
        moves: &[Move],
    ) -> Result<Certificate> {
        self.inquiry().certificate_of_shortest(position, moves)
    }

    /// Whether `position` can be reached from the start; `None` if it would take long to tell.
    pub fn reachable(&self, position: Position) -> Result<Option<bool>> {
        self.inquiry().reachable(position)
    }

    /// If no game from the start leads to `position`, each position one hole away that a game is known to lead to.
    /// `None` too for a pattern or a start, which is a puzzle of its own.
    pub fn near(&self, position: Position) -> Result<Option<Vec<super::Near>>> {
        self.inquiry().near(position)
    }

    /// Whether `position` can end with one peg in any hole at all; `None` if it would take long to
    /// tell.
    pub fn can_end_anywhere(&self, position: Position) -> Result<Option<bool>> {
        self.inquiry().can_end_anywhere(position)
    }

    /// A line to the goal, or else to the fewest pegs. On a large board that is the fewest found in
    /// a second or so, or within the time limit, and [`Finish::optimal`] says whether it is proved.
    pub fn solve(&self, position: Position) -> Result<Finish> {
        self.inquiry().solve(position)
    }

    /// A game from `position` that gets stuck with the most pegs, whatever the goal. On a large board that is the most
    /// found in a second or so, or within the time limit, and [`DeadEnd::optimal`] says whether it is proved.
    pub fn fool(&self, position: Position) -> Result<DeadEnd> {
        self.inquiry().fool(position)
    }

    /// A solution from `position` with the longest single move. On a large board that is the longest
    /// found in some seconds, or within the time limit, and [`LongestSweep::optimal`] says whether it is proved.
    pub fn sweep(&self, position: Position) -> Result<LongestSweep> {
        self.inquiry().sweep(position)
    }

    /// Each legal jump, and whether it keeps the win. Each is also given to `found` as soon as it is
    /// decided, the easiest first. This fails only if none is decided.
    pub fn marks(&self, position: Position, found: impl Fn(Hint)) -> Result<Vec<Hint>> {
        self.inquiry().marks(position, Effort::FULL, &found)
    }

    /// The number of jump sequences from `position` to the goal.
    pub fn count(&self, position: Position) -> Result<Count> {
        self.inquiry().count(position)
    }

    /// Each legal jump, with the number of ways to win after it. [`marks`](Self::marks) is much
    /// quicker.
    pub fn hints(&self, position: Position) -> Result<Vec<Hint>> {
        Ok(self.inquiry().hints(position, Effort::FULL)?.unwrap_or_default())
    }

    /// A solution from `position` in the fewest moves, if it has any.
    pub fn shortest(&self, position: Position) -> Result<Option<Vec<Move>>> {
        self.inquiry().shortest(position)
    }

    /// A short solution from `position`, if it has any, for where the shortest would take too long to
    /// prove. The search carries `width` positions on from each depth, and takes time in proportion:
    /// it has no limit but the one that is [set](Self::with_time_limit).
    ///
    /// ```
    /// use lastpeg::{Cache, Solver};
    /// use lastpeg::peg::Puzzle;
    ///
    /// let puzzle = Puzzle::named("european")?;
    /// let solver = Solver::read_only(puzzle.clone(), Cache::default());
    /// let short = solver.short_solution(puzzle.start(), 300)?.expect("it can be won");
    /// assert!(short.lower_bound <= 20 && 20 <= short.moves.len());
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn short_solution(&self, position: Position, width: u64) -> Result<Option<ShortSolution>> {
        self.inquiry().short_solution(position, width)
    }

    /// Draws solutions from `position`; `None` if it has none. A [`Store`] of limited width gives
    /// those that it found.
    pub fn sampler(
        &self,
        position: Position,
        method: Method,
        seed: u64,
    ) -> Result<Option<Sampler>> {
        self.inquiry().sampler(position, method, seed, Effort::FULL)
    }

    /// The store of the search that `describe` makes of a plain [`Explore`] of the puzzle: the one
    /// given to [`with_store`](Self::with_store) or the cache's, which is built if need be.
    pub fn store(&self, describe: impl FnOnce(Explore) -> Explore) -> Result<Store> {
        let (catalog, inquiry) = (&self.targets.own.catalog, self.inquiry());
        catalog
            .described(describe, inquiry.patience(USUAL_TIME), inquiry.limits())
            .map(Store::of_table)
    }

    /// Begins questions that share one time limit.
    pub(crate) fn inquiry(&self) -> Inquiry<'_> {
        let share = self.targets.places.memory.map(|memory| Size(memory.0 / self.at_once));
        Inquiry::new(&self.targets, &*self.reporter, self.time_limit, share)
    }

    /// The same, as a part of some work that has those `limits`.
    pub(super) fn inquiry_within<'a>(&'a self, limits: &Limits<'a>) -> Inquiry<'a> {
        Inquiry::within(&self.targets, limits)
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.targets.places.cache
    }

    pub(crate) fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }
}
