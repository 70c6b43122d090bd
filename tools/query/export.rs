//! `export`.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context as _, bail};
use lastpeg::{Export, Format};

use crate::context::{Context, Which};
use crate::shared::console::stdout;
use crate::shared::exit::BadInput;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query export states --depth 5 --format csv
  lastpeg-query export transitions --depth 10 --format npy --out depth10.npy")]
pub struct Args {
    /// The positions at the depth, or the jumps into it
    #[arg(value_parser = ["states", "transitions"])]
    what: String,

    /// The number of jumps from the start
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    depth: usize,

    /// CSV with a header, or a NumPy array of uint64
    #[arg(long, value_parser = ["csv", "npy"], default_value = "csv")]
    format: String,

    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    which: Which,
}

pub fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let what = if args.what == "states" { Export::States } else { Export::Transitions };
    let format = if args.format == "csv" { Format::Csv } else { Format::Npy };
    let store = context.store(args.which, args.depth)?;
    store.export_rows(what, args.depth)?;
    let Some(path) = args.out.as_ref().filter(|path| path.as_os_str() != "-") else {
        if format == Format::Npy && io::stdout().is_terminal() {
            bail!(BadInput("a .npy file is not for a terminal; give --out FILE".to_owned()));
        }
        return Ok(store.export(what, args.depth, format, stdout())??);
    };
    let cannot_write = || format!("cannot write {}", path.display());
    let out = BufWriter::with_capacity(1 << 16, File::create(path).with_context(cannot_write)?);
    let result = store.export(what, args.depth, format, out).map_err(anyhow::Error::from);
    result.and_then(|written| written.with_context(cannot_write)).inspect_err(|_| {
        // Half a file would pass for a whole one.
        if fs::symlink_metadata(path).is_ok_and(|data| data.is_file()) {
            drop(fs::remove_file(path));
        }
    })
}
