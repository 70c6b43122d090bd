//! `sample`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context as _;
use rayon::prelude::*;

use super::context::Context;
use crate::cli::shared::console::stdout;
use crate::cli::shared::run::seed_or_drawn;
use crate::peg::{Board, Jump, Position};
use crate::record::SampleRecord;
use crate::render::{animation, sheet};
use crate::{Method, Reporter};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg-query sample -n 1000000 --seed 1 > solutions.txt
  lastpeg-query sample -n 100 --pictures solutions
  lastpeg-query sample --from pyramid --gif pyramid.gif")]
pub struct SampleArgs {
    /// Play on from this position [default: the start]
    #[arg(allow_hyphen_values = true, conflicts_with = "from")]
    position: Option<String>,

    /// How many solutions to draw
    #[arg(short, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    n: u64,

    /// The same seed gives the same solutions, on any machine [default: drawn, and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The same as POSITION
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

pub fn run(context: &Context, args: &SampleArgs) -> anyhow::Result<()> {
    let from = context.position_or_start(args.position.as_deref().or(args.from.as_deref()))?;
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
    let most = match (&args.pictures, args.method) {
        (Some(_), _) => 8,
        (None, Method::Uniform) => 400_000 / threads.max(8),
        (None, _) => 1000,
    };
    let waves = args.n.div_ceil(most * threads).max(1);
    let share = args.n.div_ceil(waves).div_ceil(threads).max(1);
    let draw = |first: u64| -> anyhow::Result<Vec<Vec<u16>>> {
        let paths = sampler.paths(first..first.saturating_add(share).min(args.n))?;
        if let Some(folder) = &args.pictures {
            for (path, number) in paths.iter().zip(first + 1..) {
                let board = context.board();
                let jumps: Vec<_> =
                    path.iter().map(|&jump| board.jumps()[usize::from(jump)]).collect();
                let (digits, ending) =
                    (args.n.to_string().len(), if args.svg { "svg" } else { "png" });
                sheet(board, from, &jumps)?
                    .save(&folder.join(format!("solution-{number:0digits$}.{ending}")))?;
            }
        }
        Ok(paths)
    };
    let printer = Printer::new(context, from)?;
    let (mut firsts, mut waiting) = ((0..args.n).step_by(share as usize), Vec::new());
    loop {
        let wave: Vec<_> = firsts.by_ref().take(threads as usize).collect();
        let (written, drawn) = rayon::join(
            || printer.print(waiting.into_iter().flatten()),
            || {
                wave.par_iter()
                    .with_max_len(1)
                    .map(|&first| draw(first))
                    .collect::<Result<Vec<_>, _>>()
            },
        );
        written?;
        waiting = drawn?;
        if wave.is_empty() {
            return Ok(());
        }
    }
}

/// Room for the longest jump, `iv256-iv254`, with its quotes and a separator.
const NAME_BYTES: usize = 16;

/// Writes paths from pieces that are spelt out beforehand, since millions are printed a second.
struct Printer {
    /// Each jump with its separator, padded, and the length of that.
    names: Vec<([u8; NAME_BYTES], usize)>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Printer {
    fn new(context: &Context, from: Position) -> io::Result<Self> {
        let name = |jump: &Jump| {
            let text = if context.json { format!("\"{jump}\",") } else { format!("{jump} ") };
            let mut padded = [0; NAME_BYTES];
            padded[..text.len()].copy_from_slice(text.as_bytes());
            (padded, text.len())
        };
        let (mut before, mut after) = (Vec::new(), b"\n".to_vec());
        if context.json {
            context.write_json(&mut before, SampleRecord::new(from, Vec::new()))?;
            after = before.split_off(r#"{"jumps":["#.len());
        }
        Ok(Self { names: context.board().jumps().iter().map(name).collect(), before, after })
    }

    fn print(&self, paths: impl Iterator<Item = Vec<u16>>) -> io::Result<()> {
        let (mut out, mut line) = (stdout(), [0; Board::MAX_HOLES * NAME_BYTES]);
        for path in paths {
            let mut end = 0;
            for (padded, len) in path.iter().map(|&jump| &self.names[usize::from(jump)]) {
                line[end..][..NAME_BYTES].copy_from_slice(padded);
                end += len;
            }
            out.write_all(&self.before)?;
            out.write_all(&line[..end.saturating_sub(1)])?;
            out.write_all(&self.after)?;
        }
        out.flush()
    }
}
