//! `sample`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Context as _;
use lastpeg::peg::{Jump, Position};
use lastpeg::render::{animation, sheet};
use lastpeg::{Method, Reporter};
use rayon::prelude::*;
use serde_json::json;

use crate::context::Context;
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
    let threads = rayon::current_num_threads() as u64;
    let share = match (&args.pictures, args.method) {
        (Some(_), _) => 8,
        (None, Method::Uniform) => (1 << 19) / threads.max(8),
        (None, _) => 1 << 10,
    };
    let share = share.min(args.n.div_ceil(threads)).max(1);
    let printer = Printer::new(context, args, from)?;
    let draw = |first: u64| -> anyhow::Result<Vec<Vec<u8>>> {
        let end = first.saturating_add(share * threads).min(args.n);
        let starts: Vec<_> = (first..end).step_by(share as usize).collect();
        let lines =
            |&start: &u64| printer.lines(start, &sampler.paths(start..end.min(start + share))?);
        starts.par_iter().with_max_len(1).map(lines).collect()
    };
    let write = |parts: Vec<Vec<u8>>| {
        let mut out = stdout();
        parts.iter().try_for_each(|part| out.write_all(part)).and_then(|()| out.flush())
    };
    let mut waiting = Vec::new();
    for first in (0..args.n).step_by((share * threads) as usize) {
        let (written, drawn) = rayon::join(|| write(waiting), || draw(first));
        written?;
        waiting = drawn?;
    }
    Ok(write(waiting)?)
}

/// Room for the longest jump, `iv256-iv254`, with its quotes and a separator.
const NAME_BYTES: usize = 16;

/// Writes paths from pieces that are spelt out beforehand, since millions are printed a second.
struct Printer<'a> {
    context: &'a Context,
    args: &'a Args,
    from: Position,
    /// Each jump with its separator, padded, and the length of that.
    names: Vec<([u8; NAME_BYTES], usize)>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl<'a> Printer<'a> {
    fn new(context: &'a Context, args: &'a Args, from: Position) -> anyhow::Result<Self> {
        let name = |jump: &Jump| {
            let text = if context.json { format!("\"{jump}\",") } else { format!("{jump} ") };
            let mut padded = [0; NAME_BYTES];
            padded[..text.len()].copy_from_slice(text.as_bytes());
            (padded, text.len())
        };
        let (mut before, mut after) = (Vec::new(), b"\n".to_vec());
        if context.json {
            context.write_json(&mut before, json!({"jumps": [], "position": from.to_string()}))?;
            after = before.split_off(r#"{"jumps":["#.len());
        }
        let names = context.board().jumps().iter().map(name).collect();
        Ok(Self { context, args, from, names, before, after })
    }

    /// The output for `paths`, the first of which has that index. Saves their pictures on the way.
    fn lines(&self, first: u64, paths: &[Vec<u16>]) -> anyhow::Result<Vec<u8>> {
        let longest = self.names.iter().map(|name| name.1).max().unwrap_or(0);
        let line = self.before.len() + self.from.pegs() as usize * longest + self.after.len();
        let mut out = Vec::with_capacity(paths.len() * line + NAME_BYTES);
        for (index, path) in (first..).zip(paths) {
            out.extend_from_slice(&self.before);
            for (padded, len) in path.iter().map(|&jump| &self.names[usize::from(jump)]) {
                out.extend_from_slice(padded);
                out.truncate(out.len() - NAME_BYTES + len);
            }
            out.truncate(out.len() - usize::from(!path.is_empty()));
            out.extend_from_slice(&self.after);
            if let Some(folder) = &self.args.pictures {
                let (board, digits) = (self.context.board(), self.args.n.to_string().len());
                let jumps: Vec<_> =
                    path.iter().map(|&jump| board.jumps()[usize::from(jump)]).collect();
                let ending = if self.args.svg { "svg" } else { "png" };
                let name = format!("solution-{:0digits$}.{ending}", index + 1);
                sheet(board, self.from, &jumps)?.save(&folder.join(name))?;
            }
        }
        Ok(out)
    }
}
