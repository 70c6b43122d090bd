//! The verbs that ask one thing of a position: of one, of a batch, or of each puzzle of a file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::context::{Context, Options};
use super::picture::{self, Picturing};
use super::position::PositionArgs;
use super::steps::Steps;
use crate::common::batch::{Form, answer_lines, answer_runs};
use crate::common::console::{Console, json_line, print_csv};
use crate::common::output::{CertificateFile, Inputs};
use lastpeg::coach::near_words;
use lastpeg::peg::{Jump, Position};
use lastpeg::record::{CsvRow, OfPuzzle, PuzzleFields, Tabular};
use lastpeg::render::Figure;
use lastpeg::solver::{Certificate, Near};
use lastpeg::{Cache, Error, Result, Solver};

#[derive(clap::Args)]
pub struct Asked {
    #[command(flatten)]
    source: Source,

    /// Print CSV: a header, and a row for each answer
    #[arg(long)]
    csv: bool,
}

// `--certificate`. It comes first among a verb's arguments, for its `inputs`.
#[derive(clap::Args)]
pub struct Certifying {
    #[command(flatten)]
    inputs: Inputs,

    /// Write a proof of the answer, which tools/check/check.py checks
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "puzzles"])]
    certificate: Option<PathBuf>,
}

impl Certifying {
    pub fn file(&self) -> anyhow::Result<Option<CertificateFile>> {
        self.certificate.as_ref().map(|path| CertificateFile::new(path, &self.inputs)).transpose()
    }
}

// The arguments of a verb whose answer is a line.
#[derive(clap::Args)]
pub struct LineArgs {
    #[command(flatten)]
    pub picturing: Picturing,
    #[command(flatten)]
    pub asked: Asked,
    #[command(flatten)]
    pub steps: Steps,
}

impl LineArgs {
    pub fn run<A: Asking>(&self, options: Options, verb: fn(Steps) -> A) -> anyhow::Result<()> {
        run(options, &self.asked, &verb(self.steps), Some(&self.picturing), None)
    }
}

// One position, or a file of them.
#[derive(clap::Args)]
struct Source {
    #[command(flatten)]
    position: PositionArgs,

    /// Answer each position of this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    batch: Option<PathBuf>,

    /// Answer each puzzle of this file, a grid that is its own board or a JSON object
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "batch"])]
    puzzles: Option<PathBuf>,
}

/// A record, and the positions that may have been meant in its place.
#[derive(Serialize)]
struct WithNear<R> {
    #[serde(flatten)]
    record: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    near: Option<Vec<Near>>,
}

/// What one such verb asks, and how it puts the answer.
pub trait Asking: Sync {
    type Record: Serialize + Tabular;

    /// How many lines of a batch are under way at once: few, if each may be a long search.
    const AT_ONCE: usize;

    /// Whether the JSON of a single position has the field `near`.
    const HAS_NEAR: bool = false;

    fn ask(&self, solver: &Solver, position: Position) -> Result<Self::Record>;

    /// Whether the answer is that the position is lost.
    fn is_lost(&self, record: &Self::Record) -> bool;

    /// Asks only for what [`brief`](Self::brief) prints, where that is less work.
    fn ask_briefly(&self, solver: &Solver, position: Position) -> Result<Self::Record> {
        self.ask(solver, position)
    }

    /// The records of all `positions`, if they are at hand together. They may be [brief](Self::ask_briefly).
    fn look_up(
        &self,
        _solver: &Solver,
        _positions: Vec<Position>,
        _is_brief: bool,
    ) -> Result<Option<impl Iterator<Item = Self::Record>>> {
        Ok(None::<std::iter::Empty<_>>)
    }

    fn certificate(
        &self,
        solver: &Solver,
        position: Position,
        _record: &Self::Record,
    ) -> Result<Certificate> {
        solver.certificate(position)
    }

    /// The jumps to draw. Without them, the verdict is drawn.
    fn line(&self, _record: &Self::Record) -> Option<Vec<Jump>> {
        None
    }

    fn sentence(&self, solver: &Solver, record: &Self::Record) -> Result<String>;

    /// The cells that follow the position's, each after a tab.
    fn brief(&self, record: &Self::Record, out: &mut Vec<u8>) -> io::Result<()>;
}

/// Asks `verb`, which may also have a picture to make and a certificate.
pub fn run<A: Asking>(
    options: Options,
    Asked { source, csv }: &Asked,
    verb: &A,
    picturing: Option<&Picturing>,
    certifying: Option<&Certifying>,
) -> anyhow::Result<()> {
    options.check_csv(*csv)?;
    let drawn = picturing.map(Picturing::file).transpose()?.flatten();
    if drawn.is_some() && (source.batch.is_some() || source.puzzles.is_some()) {
        anyhow::bail!(Error::input(
            "a --picture has one answer, so give a position and not a file of them"
        ));
    }
    if let Some(path) = &source.puzzles {
        let columns = [&["grid", "goal"], A::Record::COLUMNS].concat();
        let form = if *csv { Form::Csv(&columns) } else { Form::json_if(options.json) };
        return each_puzzle(&options, path, form, verb);
    }
    let context = Context::new(options)?;
    let Context { solver, console, fields, options: Options { json, puzzle: flags, .. }, .. } =
        &context;
    let Some(path) = &source.batch else {
        let position = context.position_of(&source.position)?;
        let file = certifying.map(Certifying::file).transpose()?.flatten();
        let (record, text) = solver.once(|solver| {
            let record = verb.ask(solver, position)?;
            let is_told = if *json { A::HAS_NEAR } else { !*csv && verb.is_lost(&record) };
            let near = if is_told { solver.near(position)? } else { None };
            let first = near
                .as_ref()
                .map_or(String::new(), |near| near_words(solver.puzzle(), position, near) + "\n\n");
            let text =
                if *json || *csv { first } else { first + &verb.sentence(solver, &record)? };
            Ok((WithNear { record, near }, text))
        })?;
        match csv {
            true => print_csv(std::slice::from_ref(&record.record))?,
            false => context.answer(position, &record, &text)?,
        }
        if let Some(file) = drawn {
            let figure = match verb.line(&record.record) {
                Some(jumps) => Figure::line(context.board(), position, &jumps)?,
                None => picture::verdict(&context, position)?,
            };
            file.save(&context, figure)?;
        }
        return file
            .map_or(Ok(()), |file| file.save(verb.certificate(solver, position, &record.record)));
    };
    let batch = flags.batch(context.board(), path, &**console)?.at_once(A::AT_ONCE);
    let form = if *csv { Form::Csv(A::Record::COLUMNS) } else { Form::json_if(*json) };
    let solver = &solver.clone().on_each_thread();
    answer_runs(batch, form, |lines| {
        let read = |line: &&str| flags.written(context.board(), line, &**console);
        let read: Vec<_> = lines.iter().map(read).collect();
        let positions = read.iter().flatten().copied().collect();
        let mut found = verb.look_up(solver, positions, matches!(form, Form::Text))?;
        let mut read = read.into_iter();
        Ok(move |_: &str, out: &mut Vec<u8>| {
            let position = read.next().expect("each line has been read")?;
            let record = found.as_mut().and_then(Iterator::next);
            let record = record.map_or_else(|| ask(verb, solver, position, form), Ok)?;
            if let Form::Text = form {
                out.extend_from_slice(
                    itoa::Buffer::new().format(position.wide_number()).as_bytes(),
                );
            }
            Ok(end_line(verb, &record, fields, form, out)?)
        })
    })
}

fn each_puzzle<A: Asking>(
    options: &Options,
    path: &Path,
    form: Form,
    verb: &A,
) -> anyhow::Result<()> {
    if options.store.is_some() {
        anyhow::bail!(Error::input("a --store has one puzzle, so give --batch, not --puzzles"));
    }
    options.threads.apply()?;
    let (console, cache) = (Arc::new(Console::default()), Cache::default());
    let batch = options.puzzle.puzzles(path, &*console)?.at_once(A::AT_ONCE.min(4096));
    answer_lines(batch, form, |line, out| {
        let puzzle = options.puzzle.puzzle_on(line, &*console)?;
        let (start, fields) = (puzzle.start(), PuzzleFields::from(&puzzle));
        match form {
            Form::Text => out.extend(puzzle.board().grid(start).bytes()),
            Form::Csv(_) => {
                _ = CsvRow::new(out).text(puzzle.board().grid(start)).text(&fields.goal)
            }
            Form::Json => {}
        }
        let solver =
            options.equip(Solver::read_only(puzzle, cache.clone()), &console).on_each_thread();
        Ok(end_line(verb, &ask(verb, &solver, start, form)?, &fields, form, out)?)
    })
}

fn ask<A: Asking>(verb: &A, solver: &Solver, position: Position, form: Form) -> Result<A::Record> {
    if let Form::Text = form {
        verb.ask_briefly(solver, position)
    } else {
        verb.ask(solver, position)
    }
}

/// Writes `record` after any cells that say what was asked. JSON says that by the puzzle's `fields`.
fn end_line<A: Asking>(
    verb: &A,
    record: &A::Record,
    fields: &PuzzleFields,
    form: Form,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    match form {
        Form::Text => verb.brief(record, out).map(|()| out.push(b'\n'))?,
        Form::Json => json_line(out, &OfPuzzle::new(record, fields))?,
        Form::Csv(_) => CsvRow::new(out).record(record).truth(None).end(),
    }
    Ok(())
}

/// `yes` or `no`.
pub fn yes_or_no(verdict: bool) -> &'static str {
    if verdict { "yes" } else { "no" }
}
