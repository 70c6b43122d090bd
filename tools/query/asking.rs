//! The verbs that ask one thing of a position: of one, of a batch, or of each puzzle of a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::context::{Context, Options};
use crate::common::batch::answer_lines;
use crate::common::console::{Console, json_line};
use lastpeg::peg::Position;
use lastpeg::record::{OfPuzzle, PuzzleFields};
use lastpeg::{Cache, Error, Result, Solver};

// One position, or a file of them.
#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Asked {
    /// A pattern's name, a number, a grid, a file, or - for standard input [default: the start]
    #[arg(allow_hyphen_values = true)]
    position: Option<String>,

    /// Answer each position of this file; - is standard input
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,

    /// Answer each line of this file, a grid that is its own board or a JSON object
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
}

/// What one such verb asks, and how it puts the answer.
pub trait Asking: Sync {
    type Record: Serialize;

    /// How many lines of a batch are under way at once: few, if each may be a long search.
    const AT_ONCE: usize;

    fn ask(&self, solver: &Solver, position: Position) -> Result<Self::Record>;

    /// Asks only for what [`brief`](Self::brief) prints, where that is less work.
    fn ask_briefly(&self, solver: &Solver, position: Position) -> Result<Self::Record> {
        self.ask(solver, position)
    }

    fn sentence(&self, solver: &Solver, record: &Self::Record) -> Result<String>;

    /// The cells that follow the position's, each after a tab.
    fn brief(&self, record: &Self::Record, out: &mut Vec<u8>) -> io::Result<()>;
}

pub fn run<A: Asking>(options: Options, asked: &Asked, verb: &A) -> anyhow::Result<()> {
    if let Some(path) = &asked.puzzles {
        return each_puzzle(&options, path, verb);
    }
    let context = Context::new(options)?;
    let Context { solver, console, fields, options: Options { json, puzzle: flags, .. }, .. } =
        &context;
    let Some(path) = &asked.batch else {
        let position = context.position_or_start(asked.position.as_deref())?;
        let (record, text) = solver.once(|solver| {
            let record = verb.ask(solver, position)?;
            let text = if *json { String::new() } else { verb.sentence(solver, &record)? };
            Ok((record, text))
        })?;
        return context.answer(position, &record, &text);
    };
    let batch = flags.batch(context.board(), path, &**console)?.at_once(A::AT_ONCE);
    let solver = &solver.clone().on_each_thread();
    answer_lines(batch, *json, |line, out| {
        let position = flags.written(context.board(), line, &**console)?;
        write_line(verb, solver, position, json.then_some(fields), position, out)
    })
}

fn each_puzzle<A: Asking>(options: &Options, path: &Path, verb: &A) -> anyhow::Result<()> {
    if options.store.is_some() {
        anyhow::bail!(Error::input("a --store has one puzzle, so give --batch, not --puzzles"));
    }
    options.threads.apply()?;
    let (console, cache) = (Arc::new(Console::default()), Cache::default());
    let batch = options.puzzle.puzzles(path, &*console)?.at_once(A::AT_ONCE.min(4096));
    answer_lines(batch, options.json, |line, out| {
        let puzzle = options.puzzle.puzzle_on(line, &*console)?;
        let (start, fields) = (puzzle.start(), options.json.then(|| PuzzleFields::from(&puzzle)));
        let grid = if options.json { String::new() } else { puzzle.board().grid(start) };
        let solver =
            options.equip(Solver::read_only(puzzle, cache.clone()), &console).on_each_thread();
        write_line(verb, &solver, start, fields.as_ref(), grid, out)
    })
}

/// JSON that ends with the puzzle's `fields`, or without those, cells that begin with `label`.
fn write_line(
    verb: &impl Asking,
    solver: &Solver,
    position: Position,
    fields: Option<&PuzzleFields>,
    label: impl std::fmt::Display,
    out: &mut Vec<u8>,
) -> anyhow::Result<()> {
    if let Some(fields) = fields {
        let record = verb.ask(solver, position)?;
        return Ok(json_line(out, &OfPuzzle::new(record, fields))?);
    }
    write!(out, "{label}")?;
    verb.brief(&verb.ask_briefly(solver, position)?, out)?;
    Ok(writeln!(out)?)
}

/// `yes` or `no`.
pub fn yes_or_no(verdict: bool) -> &'static str {
    if verdict { "yes" } else { "no" }
}
