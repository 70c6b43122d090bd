//! `export`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::bail;

use super::context::{Context, Which};
use crate::common::console::{binary_stdout, counted, grouped};
use crate::common::output::{Inputs, OutputFile, format_of};
use crate::common::run::seed_or_drawn;
use lastpeg::store::{Draw, Export, Format, Labelled};
use lastpeg::{Error, Limits, Reporter};

const ENDINGS: [(&str, Format); 3] =
    [("csv", Format::Csv), ("npy", Format::Npy), ("txt", Format::Csv)];

const BY_DEPTH: [&str; 4] = ["states", "transitions", "winning", "labelled"];

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query export states --depth 5 --format csv
  lastpeg-query export winning --depth 15 --out middle.csv
  lastpeg-query export transitions --depth 10 --format npy --out depth10.npy
  lastpeg-query export labelled --depth 12 -n 100000 --seed 1 --balanced --out training.csv
  lastpeg-query export bitset --out english.bits")]
pub struct ExportArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// The positions at the depth, the jumps into it, its positions that lie on a solution, a sample of its positions with their solutions, or one bit for every position of the board
    #[arg(value_parser = ["states", "transitions", "winning", "labelled", "bitset"])]
    what: String,

    /// The number of jumps from the start; in a backward search, to the goal
    #[arg(long, value_name = "D", allow_negative_numbers = true, required_if_eq_any(BY_DEPTH.map(|what| ("what", what))))]
    depth: Option<usize>,

    /// CSV with a header, or a NumPy array of uint64 [default: as the file's ending says; with none, csv]
    #[arg(long, value_parser = ["csv", "npy"])]
    format: Option<String>,

    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    which: Which,

    #[command(flatten)]
    sample: Drawing,
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Labelled positions")]
struct Drawing {
    /// How many to draw
    #[arg(
        short,
        value_name = "N",
        required_if_eq("what", "labelled"),
        allow_negative_numbers = true
    )]
    n: Option<u64>,

    /// The same seed gives the same positions, on any machine [default: drawn, and printed]
    #[arg(long, value_name = "S", requires = "n", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Let won and lost positions take turns
    #[arg(long, requires = "n")]
    balanced: bool,

    /// Draw from all positions [default: at most one of each set that are mirror images or turns of each other]
    #[arg(long, requires = "n")]
    all_images: bool,
}

pub fn run(context: &Context, args: &ExportArgs) -> anyhow::Result<()> {
    if context.options.json {
        let error = Error::input("export writes CSV, a NumPy array or a bitset, not JSON");
        bail!(error.advise("choose with --format"));
    }
    let Some(depth) = args.depth.filter(|_| args.what != "bitset") else {
        return bitset(context, args);
    };
    let limits = context.limits();
    let target = Target::new(args, limits)?;
    let format = target.format;
    let (what, columns) = match (args.what.as_str(), args.sample.n) {
        ("labelled", Some(count)) => {
            let sample = labelled(context, args, (depth, count), &limits)?;
            return target
                .write(sample.positions.len() as u64, 3, |out| sample.export(format, out));
        }
        (_, Some(_)) => bail!(Error::input("-n is for `export labelled`; the others list all")),
        ("states", _) => (Export::States, 1),
        ("winning", _) => (Export::Winning, 1),
        _ => (Export::Transitions, 2),
    };
    let store = match what {
        Export::Winning => context.winning_store(args.which)?,
        _ => context.store(args.which, depth)?,
    };
    let rows = store.export_rows(what, depth)?;
    target.write(rows, columns, |out| store.export(what, depth, format, out))
}

fn bitset(context: &Context, args: &ExportArgs) -> anyhow::Result<()> {
    if args.depth.is_some()
        || args.format.is_some()
        || args.sample.n.is_some()
        || args.which.is_given()
    {
        bail!(
            Error::input("a bitset has every position of the board, as plain bits")
                .advise("give only the puzzle and --out FILE")
        );
    }
    let (solver, path) =
        (&context.solver, args.out.as_ref().filter(|path| path.as_os_str() != "-"));
    let write = |out: &mut dyn Write| Ok(solver.write_bitset(out)??);
    let size = solver.bitset_size()?;
    let Some(path) = path else {
        if io::stdout().is_terminal() {
            bail!(Error::input("a bitset is not for a terminal").advise("give --out FILE"));
        }
        return write(&mut binary_stdout());
    };
    if format_of(path, &ENDINGS, None).is_ok() {
        let error = Error::input(format_args!(
            "a bitset is plain bits, which {} would misname",
            path.display()
        ));
        bail!(error.advise("give it another ending, such as .bits"));
    }
    let file = OutputFile::new(path, &args.inputs)?;
    file.check_room(size)?;
    file.write(write)
}

fn labelled(
    context: &Context,
    args: &ExportArgs,
    (depth, count): (usize, u64),
    limits: &Limits,
) -> anyhow::Result<Labelled> {
    let Drawing { seed, balanced, all_images, .. } = args.sample;
    let seed = seed_or_drawn(seed, &*context.console);
    let store = context.store(args.which, usize::MAX)?;
    let sample = store.labelled(Draw { depth, count, seed, balanced, all_images }, limits)?;
    if (sample.positions.len() as u64) < count {
        let found = counted(grouped(sample.positions.len()), "position");
        let images = if all_images { "" } else { " up to symmetry" };
        let kind = if balanced { ", with as many won as lost" } else { "" };
        context.console.note(&format!("depth {depth} has only {found}{images}{kind}"));
    }
    Ok(sample)
}

/// Where an export goes, and in what format.
struct Target<'a> {
    /// `None` for standard output.
    file: Option<OutputFile>,
    format: Format,
    limits: Limits<'a>,
}

impl<'a> Target<'a> {
    fn new(args: &ExportArgs, limits: Limits<'a>) -> anyhow::Result<Self> {
        let path = args.out.as_ref().filter(|path| path.as_os_str() != "-");
        let format = match (args.format.as_deref(), path) {
            (Some("npy"), _) => Format::Npy,
            (None, Some(path)) => format_of(path, &ENDINGS, Some(Format::Csv))
                .map_err(|error| error.advise("for another name, give --format csv or npy"))?,
            _ => Format::Csv,
        };
        if path.is_none() && format == Format::Npy && io::stdout().is_terminal() {
            bail!(Error::input("a .npy file is not for a terminal").advise("give --out FILE"));
        }
        let file = path.map(|path| OutputFile::new(path, &args.inputs)).transpose()?;
        Ok(Self { file, format, limits })
    }

    /// Has `export` write a table of that size. Its outer error is the store's, and its inner one the
    /// output's.
    fn write(
        self,
        rows: u64,
        columns: u64,
        export: impl FnOnce(&mut dyn Write) -> lastpeg::Result<io::Result<()>>,
    ) -> anyhow::Result<()> {
        let Self { file, format, limits } = self;
        let total = if format == Format::Npy { rows * columns * 8 } else { rows };
        let write = |out: &mut dyn Write| {
            let metered = Metered { out, format, limits, done: 0, total };
            let written = export(&mut BufWriter::with_capacity(1 << 16, metered))?;
            written.map_err(|cause| cause.downcast::<Error>().map_or_else(Into::into, Into::into))
        };
        match file {
            Some(file) => file.write(write),
            None => write(&mut binary_stdout()),
        }
    }
}

/// Reports how much of an export has passed, and stops it at the time limit.
struct Metered<'a> {
    out: &'a mut dyn Write,
    format: Format,
    limits: Limits<'a>,
    /// In lines of CSV, or bytes of an array.
    done: u64,
    total: u64,
}

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let done = self.done as f64 / self.total.max(1) as f64;
        self.limits.progress("exporting", done).map_err(io::Error::other)?;
        self.out.write_all(bytes)?;
        self.done += if self.format == Format::Npy { bytes.len() as u64 } else { lines_in(bytes) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Sums that fit a byte are made a whole vector at a time.
fn lines_in(text: &[u8]) -> u64 {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.chunks(128).map(in_chunk).map(u64::from).sum()
}
