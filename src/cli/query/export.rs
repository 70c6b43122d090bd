//! `export`.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context as _, bail};

use super::context::{Context, Which};
use crate::cli::shared::console::stdout;
use crate::cli::shared::exit::BadInput;
use crate::cli::shared::replace::Replacement;
use crate::{Export, Format, Store};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query export states --depth 5 --format csv
  lastpeg-query export winning --depth 15 --out middle.csv
  lastpeg-query export transitions --depth 10 --format npy --out depth10.npy")]
pub struct ExportArgs {
    /// The positions at the depth, the jumps into it, or its positions that lie on a solution
    #[arg(value_parser = ["states", "transitions", "winning"])]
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
}

pub fn run(context: &Context, args: &ExportArgs) -> anyhow::Result<()> {
    if context.json {
        bail!(BadInput(
            "export writes CSV or a NumPy array, not JSON; choose with --format".to_owned()
        ));
    }
    let what = match args.what.as_str() {
        "states" => Export::States,
        "winning" => Export::Winning,
        _ => Export::Transitions,
    };
    let named = args.format.as_deref().or_else(|| args.out.as_ref()?.extension()?.to_str());
    let format = if named == Some("npy") { Format::Npy } else { Format::Csv };
    let store = match what {
        Export::Winning => context.winning_store(args.which)?,
        _ => context.store(args.which, args.depth)?,
    };
    store.export_rows(what, args.depth)?;
    let Some(path) = args.out.as_ref().filter(|path| path.as_os_str() != "-") else {
        if format == Format::Npy && io::stdout().is_terminal() {
            bail!(BadInput("a .npy file is not for a terminal; give --out FILE".to_owned()));
        }
        return Ok(store.export(what, args.depth, format, stdout())??);
    };
    let cannot_write = || format!("cannot write {}", path.display());
    let export = |file: &File| -> anyhow::Result<()> {
        let out = BufWriter::with_capacity(1 << 16, file);
        store.export(what, args.depth, format, out)?.with_context(cannot_write)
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
