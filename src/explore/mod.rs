//! Enumerating a puzzle's positions, depth by depth.

mod advice;
mod budget;
mod cached;
mod checkpoint;
mod counted;
mod distinct;
mod fault;
mod forecast;
mod games;
mod meter;
mod model;
mod outlook;
mod stored;
mod sweep;
#[cfg(test)]
mod tests;
mod unasked;
mod winning;

use std::path::PathBuf;

pub use crate::engine::search::Keep;
use crate::store::Summary;
pub(crate) use advice::WITHOUT_COUNTS;
pub(crate) use budget::{Budget, pool};
pub use fault::ExploreFault;
pub use forecast::Forecast;
pub use games::CensusDepth;
pub(crate) use games::Games;
pub(crate) use meter::Meter;
pub(crate) use winning::{BLOCKS_A_LESSON, Pruning};

use crate::base::kernel::Kernel;
use crate::base::platform::IS_NATIVE;
use crate::base::{Limits, Result, Size};
use crate::engine::search::{Forms, Width};
use crate::peg::{Classes, Direction, Puzzle};
use crate::store::{Allowance, Cache, Files, Identity, Table, Writer};

/// A search of all the positions that a puzzle's start leads to, or that lead to its goal.
///
/// ```
/// use lastpeg::{Explore, Silent};
/// use lastpeg::peg::Puzzle;
///
/// let folder = tempfile::tempdir()?;
/// let summary = Explore::new(Puzzle::named("triangle15")?).store(folder.path()).run(&Silent)?;
/// assert_eq!(summary.positions, 3016);
/// assert_eq!(summary.solutions, Some(29_760.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It runs on the current [rayon] thread pool, and its results don't depend on the number of threads.
#[derive(Clone, Debug)]
#[must_use]
pub struct Explore {
    identity: Identity,
    direction: Direction,
    destination: Destination,
    cache: Cache,
    transitions: bool,
    winning_only: bool,
    counts: bool,
    distinct: bool,
    meeting: Option<usize>,
    max_depth: usize,
    memory: Option<Size>,
    /// What the cache allows it, if a question runs it and not the user.
    unasked: Option<Allowance>,
    pins: bool,
    overrides: Overrides,
    #[cfg(test)]
    failures: Option<crate::store::testing::Failures>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Destination {
    Cache,
    Folder(PathBuf),
    /// For a table that is used once.
    Memory,
    /// Only counts are kept.
    Nowhere,
}

/// Lets tests reach, with small puzzles, what only large ones and other processors do.
#[derive(Clone, Copy, Debug, Default)]
struct Overrides {
    kernel: Option<Kernel>,
    layer_memory: Option<u64>,
    /// The room on the disk.
    disk: Option<u64>,
    forms: Option<Forms>,
    always_checkpoint: bool,
    always_prune: bool,
}

impl Explore {
    /// A whole forward search, stored with its transitions in the default [`Cache`].
    pub fn new(puzzle: Puzzle) -> Self {
        Self::with_cache(puzzle, Cache::default())
    }

    pub(crate) fn with_cache(puzzle: Puzzle, cache: Cache) -> Self {
        Self {
            identity: Identity { puzzle, width: None },
            direction: Direction::Forward,
            destination: if IS_NATIVE { Destination::Cache } else { Destination::Memory },
            cache,
            transitions: true,
            winning_only: false,
            counts: true,
            distinct: false,
            meeting: None,
            max_depth: usize::MAX,
            memory: None,
            unasked: None,
            pins: true,
            overrides: Overrides::default(),
            #[cfg(test)]
            failures: None,
        }
    }

    /// Stores the search in `folder`, which must be missing, empty, or this puzzle's store. What is
    /// there already is checked and used; what is damaged is rebuilt.
    pub fn store(self, folder: impl Into<PathBuf>) -> Self {
        Self { destination: Destination::Folder(folder.into()), ..self }
    }

    /// Counts positions and stores nothing, so the board may have more than
    /// [`MAX_TABLE_HOLES`](crate::peg::Board::MAX_TABLE_HOLES). On one that doesn't, a long run
    /// keeps a checkpoint in the cache until it ends.
    pub fn count_only(self) -> Self {
        Self { destination: Destination::Nowhere, ..self }
    }

    pub(crate) fn in_memory(self) -> Self {
        Self { destination: Destination::Memory, ..self }
    }

    /// Uses `cache` in place of the default one.
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// Whether to write transition files. Transitions are counted either way.
    pub fn transitions(self, transitions: bool) -> Self {
        Self { transitions, ..self }
    }

    /// Finds and stores only the positions that lie on a solution, by searching from both ends. That
    /// is much quicker and smaller, and answers every question about them. It can't be combined with
    /// [`backward`](Self::backward), [`max_depth`](Self::max_depth) or [`width`](Self::width). With
    /// [`count_only`](Self::count_only) the table is made in memory.
    ///
    /// ```
    /// use lastpeg::{Explore, Silent};
    /// use lastpeg::peg::Puzzle;
    ///
    /// let folder = tempfile::tempdir()?;
    /// let search = Explore::new(Puzzle::named("triangle15")?).winning_only(true);
    /// let summary = search.store(folder.path()).run(&Silent)?;
    /// assert_eq!(summary.solutions, Some(29_760.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winning_only(self, winning_only: bool) -> Self {
        Self { winning_only, ..self }
    }

    /// Whether to count the solutions from each winning position. Counts are most of a store that has
    /// only those, and a later run can add them.
    pub fn counts(self, counts: bool) -> Self {
        Self { counts, ..self }
    }

    /// Whether to count positions up to symmetry as well, as the literature does. A limited
    /// [`width`](Self::width) breaks the symmetry, and leaves those counts unknown.
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Has the two ends of a [winning-only](Self::winning_only) search meet at `depth`, and not where
    /// that is cheapest. The result is the same, so this serves as a check.
    pub fn meeting_at(self, depth: usize) -> Self {
        Self { meeting: Some(depth), ..self }
    }

    /// Searches from the goal, so that depth is the number of jumps left. Only layers are stored.
    pub fn backward(self) -> Self {
        Self { direction: Direction::Backward, ..self }
    }

    /// Stops after `depth`.
    pub fn max_depth(self, depth: usize) -> Self {
        Self { max_depth: depth, ..self }
    }

    /// Carries at most `positions` (and at least one) on from each depth.
    pub fn width(mut self, positions: u64, keep: Keep) -> Self {
        self.identity.width = Some(Width { positions: positions.max(1), keep });
        self
    }

    /// Keeps the resident size to about `memory`, with scratch files for the rest. The default is
    /// three quarters of what is available.
    pub fn memory(self, memory: Size) -> Self {
        Self { memory: Some(memory), ..self }
    }

    /// What is searched.
    pub fn puzzle(&self) -> &Puzzle {
        &self.identity.puzzle
    }

    /// Whether the search runs from the goal.
    pub fn is_backward(&self) -> bool {
        self.direction == Direction::Backward
    }

    /// The depth after which it stops, if it has one.
    pub fn depth_limit(&self) -> Option<usize> {
        (self.max_depth != usize::MAX).then_some(self.max_depth)
    }

    /// Whether it writes transition files. Only a stored search of all positions from the start can.
    pub fn writes_transitions(&self) -> bool {
        self.transitions
            && !self.winning_only
            && !self.is_backward()
            && self.destination != Destination::Nowhere
    }

    /// Whether it finds only the positions that lie on a solution.
    pub fn is_winning_only(&self) -> bool {
        self.winning_only
    }

    /// Whether it counts the solutions from each of those.
    pub fn writes_counts(&self) -> bool {
        self.counts && !self.is_backward() && self.destination != Destination::Nowhere
    }

    fn counts_distinct(&self) -> bool {
        self.distinct && self.identity.width.is_none()
    }

    fn check(&self) -> Result<()> {
        let is_cut =
            self.is_backward() || self.depth_limit().is_some() || self.identity.width.is_some();
        if self.winning_only && is_cut { Err(ExploreFault::NotWhole.into()) } else { Ok(()) }
    }

    /// What the search is expected to cost. On a large board this runs its first few depths.
    pub fn forecast(&self) -> Result<Forecast> {
        Forecast::of(&sweep::Sweep::new(&self.placed(), None)?)
    }

    /// This search, with a place for the table that a winning set needs even to be counted.
    fn placed(&self) -> Self {
        match self.destination {
            Destination::Nowhere if self.winning_only => self.clone().in_memory(),
            _ => self.clone(),
        }
    }

    /// Runs the search, or goes on from where an earlier run of it stopped. The cache never
    /// evicts a store that this has made or found.
    pub fn run<'a>(&self, limits: impl Into<Limits<'a>>) -> Result<Summary> {
        let limits = &limits.into();
        Budget::new(self.memory)?.run(|| self.summary(limits))
    }

    fn summary(&self, limits: &Limits) -> Result<Summary> {
        let puzzle = self.puzzle();
        if self.direction == Direction::Forward && !Classes::new(puzzle.board()).allow(puzzle) {
            limits.reporter().note(&format!(
                "the start's position class rules out the goal ({}), so there is no solution{}",
                puzzle.goal_name(),
                if self.winning_only { "" } else { "; exploring all the same" }
            ));
        }
        let search = self.placed();
        let (mut summary, table) = match search.destination {
            Destination::Nowhere => (counted::run(self, limits)?, None),
            _ => {
                let table = search.build(limits)?;
                (Summary::of_table(&table, self.max_depth)?, Some(table))
            }
        };
        summary.puzzle = puzzle.clone();
        if self.counts_distinct() {
            distinct::complete(self, &mut summary, table.as_ref(), limits)?;
        }
        self.trim_cache(limits);
        Ok(summary)
    }

    /// Runs a search that is stored, and opens the result.
    pub(crate) fn build(&self, limits: &Limits) -> Result<Table> {
        stored::run(self, limits)
    }

    /// Whose store this is. The cache shares a backward search among all starts.
    fn stored_identity(&self) -> Identity {
        let puzzle = match (&self.destination, self.direction) {
            (Destination::Folder(_), _) | (_, Direction::Forward) => self.puzzle().clone(),
            _ => self.puzzle().with_start(self.puzzle().board().full()),
        };
        Identity { puzzle, ..self.identity }
    }

    /// Where the store, or the checkpoint, goes.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        let purpose = match (&self.destination, self.direction) {
            _ if !IS_NATIVE => return None,
            (Destination::Memory, _) => return None,
            (Destination::Folder(folder), _) => return Some(folder.clone()),
            (Destination::Cache, _) if self.winning_only => "winning",
            (Destination::Cache, Direction::Forward) => "forward",
            (Destination::Cache, Direction::Backward) => "backward",
            (Destination::Nowhere, Direction::Forward) => "checkpoint",
            (Destination::Nowhere, Direction::Backward) => "backward-checkpoint",
        };
        // A count to some depth is another run than the whole one, and has a checkpoint of its own.
        let limit = self.depth_limit().filter(|_| self.destination == Destination::Nowhere);
        let purpose = limit.map_or(purpose.to_owned(), |depth| format!("depth{depth}-{purpose}"));
        Some(self.cache.folder(&self.stored_identity(), &purpose))
    }

    /// The files of the store or the checkpoint. In memory, each call begins anew.
    fn files(&self) -> Files {
        let files = self.folder().map_or_else(Files::in_memory, Files::in_folder);
        #[cfg(test)]
        if let Some(failures) = self.failures.as_ref().filter(|_| files.folder().is_some()) {
            return failures.of(files);
        }
        files
    }

    fn open_writer(&self, limits: &Limits) -> Result<Writer> {
        Writer::open(self.files(), &self.stored_identity(), self.unasked, limits)
    }

    /// This search, on a disk that has those failures.
    #[cfg(test)]
    pub(crate) fn failing(&self, failures: &crate::store::testing::Failures) -> Self {
        Self { failures: Some(failures.clone()), ..self.clone() }
    }
}
