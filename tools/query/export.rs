//! `export`.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context as _, bail};

use super::context::{Context, Which};
use crate::common::console::{counted, grouped, stdout};
use crate::common::exit::BadInput;
use crate::common::replace::Replacement;
use crate::common::run::seed_or_drawn;
use lastpeg::store::{Export, Format, Labelled};
use lastpeg::{Reporter, Store};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query export states --depth 5 --format csv
  lastpeg-query export winning --depth 15 --out middle.csv
  lastpeg-query export transitions --depth 10 --format npy --out depth10.npy
  lastpeg-query export labelled --depth 12 -n 100000 --seed 1 --balanced --out training.csv")]
pub struct ExportArgs {
    /// The positions at the depth, the jumps into it, its positions that lie on a solution, or a sample of its positions with their solutions
    #[arg(value_parser = ["states", "transitions", "winning", "labelled"])]
    what: String,

    /// The number of jumps from the start; in a backward search, to the goal
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    depth: usize,

    /// CSV with a header, or a NumPy array of uint64 [default: npy for a .npy file, else csv]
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

#[derive(clap::Args)]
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
}

/// Writes the export. The outer error is the store's, and the inner one the output's.
type Writing<'a> = &'a dyn Fn(&mut dyn Write) -> lastpeg::Result<io::Result<()>>;

pub fn run(context: &Context, args: &ExportArgs) -> anyhow::Result<()> {
    if context.json {
        bail!(BadInput(
            "export writes CSV or a NumPy array, not JSON; choose with --format".to_owned()
        ));
    }
    let named = args.format.as_deref().or_else(|| args.out.as_ref()?.extension()?.to_str());
    let format = if named == Some("npy") { Format::Npy } else { Format::Csv };
    let what = match (args.what.as_str(), args.sample.n) {
        ("labelled", Some(count)) => {
            let sample = labelled(context, args, count)?;
            return write(args, format, &|out| sample.export(format, out));
        }
        (_, Some(_)) => bail!(BadInput("-n is for `export labelled`; the others list all".into())),
        ("states", _) => Export::States,
        ("winning", _) => Export::Winning,
        _ => Export::Transitions,
    };
    let store = match what {
        Export::Winning => context.winning_store(args.which)?,
        _ => context.store(args.which, args.depth)?,
    };
    store.export_rows(what, args.depth)?;
    write(args, format, &|out| store.export(what, args.depth, format, out))
}

fn labelled(context: &Context, args: &ExportArgs, count: u64) -> anyhow::Result<Labelled> {
    let (console, depth, balanced) = (&*context.console, args.depth, args.sample.balanced);
    let seed = seed_or_drawn(args.sample.seed, console);
    let store = context.store(args.which, usize::MAX)?;
    let sample = store.labelled(
        lastpeg::store::Draw { depth, count, seed, balanced, all_images: true },
        console,
    )?;
    if (sample.positions.len() as u64) < count {
        let found = counted(grouped(sample.positions.len()), "position");
        let kind = if balanced { ", with as many won as lost" } else { "" };
        console.note(&format!("depth {depth} has only {found}{kind}"));
    }
    Ok(sample)
}

fn write(args: &ExportArgs, format: Format, writing: Writing) -> anyhow::Result<()> {
    let Some(path) = args.out.as_ref().filter(|path| path.as_os_str() != "-") else {
        if format == Format::Npy && io::stdout().is_terminal() {
            bail!(BadInput("a .npy file is not for a terminal; give --out FILE".to_owned()));
        }
        return Ok(writing(&mut stdout())??);
    };
    let cannot_write = || format!("cannot write {}", path.display());
    let export = |file: &File| -> anyhow::Result<()> {
        writing(&mut BufWriter::with_capacity(1 << 16, file))?.with_context(cannot_write)
    };
    if path.exists() && !path.is_file() {
        return export(&File::create(path).with_context(cannot_write)?);
    }
    let target = fs::canonicalize(path).unwrap_or(path.clone());
    if Store::is_store_file(&target) {
        bail!(BadInput(format!("{} is part of a store; give another --out", path.display())));
    }
    let new = Replacement::of(target).with_context(cannot_write)?;
    export(&new.file)?;
    new.commit().with_context(cannot_write)
}
