//! What every verb starts from: the puzzle, its solver, and the form of the answer.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use serde::Serialize;

use super::position::PositionArgs;
use crate::common::console::{Console, colour, json_line, stdout};
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::{LimitArgs, Threads};
use lastpeg::peg::{Board, Position, Puzzle};
use lastpeg::record::{OfPuzzle, PuzzleFields};
use lastpeg::render::board_text;
use lastpeg::{Cache, ErrorKind, Explore, Limits, Reporter, Solver, Store};

#[derive(clap::Args)]
pub struct Options {
    /// Read this store, and take the puzzle from it [default: the cache]
    #[arg(long, value_name = "DIR", global = true)]
    pub store: Option<PathBuf>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    pub threads: Threads,

    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

impl Options {
    pub fn check_csv(&self, csv: bool) -> lastpeg::Result<()> {
        match csv && self.json {
            true => Err(lastpeg::Error::input("give --csv or --json, not both")),
            false => Ok(()),
        }
    }

    /// `solver`, with the limits on time and memory, and reporting to `console`.
    pub fn equip(&self, solver: Solver, console: &Arc<Console>) -> Solver {
        let solver = self.limits.memory.into_iter().fold(solver, Solver::with_memory);
        solver.with_reporter(console.clone()).with_time_limit(self.limits.time)
    }
}

// Which of a puzzle's searches is meant.
#[derive(clap::Args, Clone, Copy)]
pub struct Which {
    /// The search from the goal, not the one from the start
    #[arg(long)]
    backward: bool,

    /// The search of the winning positions alone
    #[arg(long, conflicts_with = "backward")]
    winning_only: bool,
}

impl Which {
    pub fn is_given(self) -> bool {
        self.backward || self.winning_only
    }

    pub fn apply(self, explore: Explore) -> Explore {
        if self.backward { explore.backward() } else { explore.winning_only(self.winning_only) }
    }
}

pub struct Context {
    pub solver: Solver,
    pub console: Arc<Console>,
    pub fields: PuzzleFields,
    /// The `--store`, whose goal may not be the puzzle's.
    pub given: Option<Store>,
    pub options: Options,
}

impl Context {
    pub fn new(options: Options) -> anyhow::Result<Self> {
        options.threads.apply()?;
        let console = Arc::new(Console::default());
        let open = |folder| Store::open(folder, options.limits.begin(&*console));
        let store = options.store.as_ref().map(open).transpose()?;
        let puzzle = options.puzzle.resolve(store.as_ref().map(Store::puzzle), &*console)?;
        let mut solver = options.equip(Solver::new(puzzle.clone(), Cache::default()), &console);
        if let Some(store) = store.clone() {
            solver = solver.with_store(store)?;
        }
        if let Some(store) = store.as_ref().filter(|store| *store.puzzle() != puzzle) {
            let (stored, asked) = (store.puzzle().goal_name(), puzzle.goal_name());
            console.note(&format!("the store's goal is {stored}, but this puzzle's is {asked}"));
        }
        Ok(Self { solver, console, fields: (&puzzle).into(), given: store, options })
    }

    /// The limits of work that begins now.
    pub fn limits(&self) -> Limits<'_> {
        self.options.limits.begin(&*self.console)
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    pub fn board(&self) -> &Board {
        self.puzzle().board()
    }

    pub fn position(&self, argument: &str) -> anyhow::Result<Position> {
        self.options.puzzle.position(self.board(), argument, &*self.console)
    }

    /// The position given, or else the start.
    pub fn position_of(&self, arguments: &PositionArgs) -> anyhow::Result<Position> {
        arguments.text(self.board())?.map_or(Ok(self.puzzle().start()), |text| self.position(&text))
    }

    /// The `--store`; without one, the cache's, built to `depth` at least.
    pub fn store(&self, which: Which, depth: usize) -> anyhow::Result<Store> {
        let depth = if which.winning_only { usize::MAX } else { depth };
        self.described(which, |explore| which.apply(explore.max_depth(depth)))
    }

    /// The same, for the winning set.
    pub fn winning_store(&self, which: Which) -> anyhow::Result<Store> {
        if which.backward {
            bail!(lastpeg::Error::input(
                "a backward search has no winning set; leave out --backward"
            ));
        }
        self.described(which, |explore| explore.winning_only(true).counts(false))
    }

    fn described(
        &self,
        which: Which,
        describe: impl FnOnce(Explore) -> Explore,
    ) -> anyhow::Result<Store> {
        let given = self.given.as_ref().filter(|store| store.puzzle() == self.puzzle());
        let given = given.and_then(|store| match which.backward {
            true => store.backward(),
            false => Some(store.clone()),
        });
        Ok(given.map_or_else(|| self.solver.store(describe), Ok)?)
    }

    /// As much of the search as the cache has, be it only the winning set.
    pub fn cached(&self, which: Which) -> lastpeg::Result<Option<Store>> {
        let search = which.apply(Explore::new(self.puzzle().clone()));
        match search.cached()? {
            None if !which.backward => search.winning_only(true).cached(),
            found => Ok(found),
        }
    }

    /// The whole search; where that would take too long, as much of it as the cache has.
    pub fn whole_store(&self, which: Which) -> anyhow::Result<Store> {
        self.store(which, usize::MAX).or_else(|error| {
            let too_long = error.downcast_ref().map(lastpeg::Error::kind)
                == Some(ErrorKind::Undecided(lastpeg::Limit::Time));
            too_long.then(|| self.cached(which)).transpose()?.flatten().ok_or(error)
        })
    }

    /// Writes `record` as a line of JSON that names the puzzle.
    pub fn write_json(&self, out: &mut impl Write, record: impl Serialize) -> io::Result<()> {
        json_line(out, &OfPuzzle::new(record, &self.fields))
    }

    /// Prints `record` with `--json`. Otherwise prints the puzzle, `position` as it was read, and
    /// `text`.
    pub fn answer(
        &self,
        position: Position,
        record: impl Serialize,
        text: &str,
    ) -> anyhow::Result<()> {
        let mut out = stdout();
        if self.options.json {
            self.write_json(&mut out, record)?;
        } else {
            let board = board_text(self.board(), position, None, colour());
            writeln!(out, "{}\n\n{}\n\n{}", self.puzzle(), board.trim_end(), text.trim_end())?;
        }
        Ok(out.flush()?)
    }
}
