//! The description of a search: what it finds, how far it goes, and where it is kept.

use std::path::{Path, PathBuf};

use crate::base::kernel::Kernel;
use crate::base::platform::IS_NATIVE;
use crate::base::{Error, Limits, Result, Size};
use crate::engine::search::{Forms, Keep, Width};
use crate::peg::{Direction, Puzzle};
use crate::store::{
    Allowance, Cache, Files, Identity, Summary, TableInfo, Tenure, Writer, unfinished,
};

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
    pub(super) identity: Identity,
    pub(super) direction: Direction,
    pub(super) destination: Destination,
    pub(super) cache: Cache,
    pub(super) transitions: bool,
    pub(super) winning_only: bool,
    pub(super) counts: bool,
    pub(super) distinct: bool,
    pub(super) verdicts: bool,
    pub(super) meeting: Option<usize>,
    pub(super) max_depth: usize,
    pub(super) memory: Option<Size>,
    /// What the cache allows it, if a question runs it and not the user.
    pub(super) unasked: Option<Allowance>,
    pub(super) pins: bool,
    pub(super) overrides: Overrides,
    #[cfg(test)]
    pub(super) failures: Option<crate::store::testing::Failures>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Destination {
    Cache,
    Folder(PathBuf),
    /// For a table that is used once.
    Memory,
    /// Only counts are kept.
    Nowhere,
}

/// Lets tests reach, with small puzzles, what only large ones and other processors do.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Overrides {
    pub(super) kernel: Option<Kernel>,
    pub(super) layer_memory: Option<u64>,
    /// The room on the disk.
    pub(super) disk: Option<u64>,
    pub(super) forms: Option<Forms>,
    /// The depth from which it runs on matrices, and the most holes of a part.
    pub(super) matrices: Option<(usize, u32)>,
    pub(super) always_checkpoint: bool,
    pub(super) always_prune: bool,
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
            verdicts: false,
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

    /// The search that is running in `folder`, or was stopped there: the same puzzle, direction, limits on
    /// width and depth, and files. `None` if the folder has no unfinished store.
    pub fn resuming(folder: impl AsRef<Path>) -> Option<Self> {
        let (summary, info) = unfinished(folder.as_ref())?;
        let mut search = Self::new(summary.puzzle).store(folder.as_ref());
        search.identity.width = summary.width.map(|(positions, keep)| Width { positions, keep });
        // A run that was stopped at its very start has said no more.
        let Some(info) = info else { return Some(search) };
        Some(Self {
            direction: if summary.backward { Direction::Backward } else { Direction::Forward },
            transitions: info.transitions,
            winning_only: info.winning_only,
            counts: info.has_counts(),
            verdicts: info.verdicts,
            max_depth: info.max_depth.unwrap_or(usize::MAX),
            ..search
        })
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

    /// Searches [from the goal](Self::backward), and also stores a table of verdicts: one bit for each position
    /// of the classes that can win. [`Solver::verdicts`](crate::Solver::verdicts) reads it where it lies.
    pub fn table(self) -> Self {
        Self { verdicts: true, ..self.backward() }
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

    /// The [memory limit](Limits::with_memory) for forecasts, and for a run whose own limits set none.
    pub fn memory(self, memory: Size) -> Self {
        Self { memory: Some(memory), ..self }
    }

    pub(crate) fn given_memory(&self) -> Option<Size> {
        self.memory
    }

    /// What is searched.
    pub fn puzzle(&self) -> &Puzzle {
        &self.identity.puzzle
    }

    /// Whether the search runs from the goal.
    pub(super) fn is_backward(&self) -> bool {
        self.direction == Direction::Backward
    }

    /// The depth after which it stops, if it has one.
    pub(super) fn depth_limit(&self) -> Option<usize> {
        (self.max_depth != usize::MAX).then_some(self.max_depth)
    }

    /// Whether it writes transition files. Only a stored search of all positions from the start can.
    pub(super) fn writes_transitions(&self) -> bool {
        self.transitions
            && !self.winning_only
            && !self.is_backward()
            && self.destination != Destination::Nowhere
    }

    /// Whether it counts the solutions from each winning position.
    pub(super) fn writes_counts(&self) -> bool {
        self.counts && !self.is_backward() && self.destination != Destination::Nowhere
    }

    pub(super) fn counts_distinct(&self) -> bool {
        self.distinct && self.identity.width.is_none()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.winning_only || self.is_backward() {
            self.puzzle().goal().check_is_whole("a search from the goal")?;
        }
        let is_cut = self.depth_limit().is_some() || self.identity.width.is_some();
        if self.verdicts && (is_cut || self.destination == Destination::Nowhere) {
            return Err(Error::input(
                "a table of verdicts needs a stored search, at every depth and width",
            ));
        }
        if self.winning_only && (is_cut || self.is_backward()) {
            return Err(Error::input(
                "a search of the winning positions alone runs from both ends, at every depth and width",
            ));
        }
        Ok(())
    }

    /// This search as it is to run within `limits`: with their memory, if they set any, and with a place
    /// for the table that a winning set needs even to be counted.
    pub(super) fn within(&self, limits: &Limits) -> Self {
        let search = Self { memory: limits.given_memory().or(self.memory), ..self.clone() };
        match self.destination {
            Destination::Nowhere if self.winning_only => search.in_memory(),
            _ => search,
        }
    }

    /// What a count has found. `may_win` is false if the goal is known not to be among its positions.
    pub(super) fn summary_of_count(&self, info: &TableInfo, may_win: bool) -> Summary {
        let mut summary =
            Summary::of_info(&self.identity, self.direction, info, self.max_depth, may_win);
        for (layer, facts) in summary.layers.iter_mut().zip(&info.depths) {
            layer.distinct = facts.distinct.filter(|_| self.counts_distinct());
        }
        summary
    }

    /// Whether an earlier run has left anything.
    pub(crate) fn has_begun(&self) -> bool {
        self.folder().is_some_and(|folder| Writer::has_begun(&folder))
    }

    /// Whose store this is. The cache shares a backward search among all starts.
    pub(super) fn stored_identity(&self) -> Identity {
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
    pub(super) fn files(&self) -> Files {
        let files = self.folder().map_or_else(Files::in_memory, Files::in_folder);
        #[cfg(test)]
        if let Some(failures) = self.failures.as_ref().filter(|_| files.folder().is_some()) {
            return failures.of(files);
        }
        files
    }

    pub(super) fn open_writer(&self, limits: &Limits) -> Result<Writer> {
        let tenure = match self.destination {
            Destination::Folder(_) => Tenure::Named,
            _ => self.unasked.map_or(Tenure::Cached, Tenure::Unasked),
        };
        Writer::open(self.files(), &self.stored_identity(), tenure, limits)
    }
}
