//! `sample`.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Context as _;
use lastpeg::peg::{Jump, Position};
use lastpeg::render::{animation, sheet};
use lastpeg::{Method, Reporter, Sampler};
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::context::{Context, as_text};
use crate::shared::console::stdout;
use crate::shared::run::seed_or_drawn;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query sample -n 1000000 --seed 1 > solutions.txt
  lastpeg-query sample -n 100 --pictures solutions
  lastpeg-query sample --from pyramid --gif pyramid.gif")]
pub struct Args {
    /// How many solutions to draw
    #[arg(short, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    n: u64,

    /// The same seed gives the same solutions, on any machine [default: drawn, and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Play on from this position [default: the start]
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,

    /// uniform: each solution equally likely; stepwise: each incoming jump, back from the goal
    #[arg(long, value_name = "uniform|stepwise", default_value_t)]
    method: Method,

    /// Also write each solution as a PNG sheet in this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,

    /// Write the sheets as SVG
    #[arg(long, requires = "pictures")]
    svg: bool,

    /// Also animate the first solution
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(serialize_with = "each_as_text")]
    jumps: &'a [Jump],
    #[serde(serialize_with = "as_text")]
    position: Position,
}

fn each_as_text<S: Serializer>(jumps: &[Jump], to: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Text(#[serde(serialize_with = "as_text")] Jump);
    to.collect_seq(jumps.iter().copied().map(Text))
}

pub fn run(context: &Context, args: &Args) -> anyhow::Result<()> {
    let from = context.position_or_start(args.from.as_deref())?;
    let seed = seed_or_drawn(args.seed, &*context.console);
    let Some(sampler) = context.solver.sampler(from, args.method, seed)? else {
        context.console.note(&format!("{}: there is no solution from {from}", context.puzzle()));
        return Ok(());
    };
    if let Some(folder) = &args.pictures {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
    }
    if let Some(file) = args.gif.as_ref().filter(|_| args.n > 0) {
        let gif = animation(context.board(), from, &sampler.path(0)?)?;
        fs::write(file, gif).with_context(|| format!("cannot write {}", file.display()))?;
    }

    // Threads draw one wave of paths while the wave before is written.
    let share = if args.pictures.is_some() { 1 } else { 512 };
    let wave = share * 8 * rayon::current_num_threads() as u64;
    let draw = |first: u64| -> anyhow::Result<Vec<Vec<u8>>> {
        let end = first.saturating_add(wave).min(args.n);
        let starts: Vec<_> = (first..end).step_by(share as usize).collect();
        let lines =
            |&start: &u64| lines(context, args, &sampler, from, start..end.min(start + share));
        starts.par_iter().with_max_len(1).map(lines).collect()
    };
    let write = |parts: Vec<Vec<u8>>| {
        let mut out = stdout();
        parts.iter().try_for_each(|part| out.write_all(part)).and_then(|()| out.flush())
    };
    let mut waiting = Vec::new();
    for first in (0..args.n).step_by(wave as usize) {
        let (written, drawn) = rayon::join(|| write(waiting), || draw(first));
        written?;
        waiting = drawn?;
    }
    Ok(write(waiting)?)
}

/// The output for the paths with those indexes, whose pictures are saved on the way.
fn lines(
    context: &Context,
    args: &Args,
    sampler: &Sampler,
    position: Position,
    indexes: Range<u64>,
) -> anyhow::Result<Vec<u8>> {
    let mut out = Vec::new();
    for index in indexes {
        let jumps = &sampler.path(index)?;
        if context.json {
            context.write_json(&mut out, Record { jumps, position })?;
        } else {
            for (number, jump) in jumps.iter().enumerate() {
                out.extend((number > 0).then_some(b' '));
                write!(out, "{jump}")?;
            }
            out.push(b'\n');
        }
        if let Some(folder) = &args.pictures {
            let (digits, ending) = (args.n.to_string().len(), if args.svg { "svg" } else { "png" });
            let name = format!("solution-{:0digits$}.{ending}", index + 1);
            sheet(context.board(), position, jumps)?.save(&folder.join(name))?;
        }
    }
    Ok(out)
}
