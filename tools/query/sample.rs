//! `sample`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context as _;
use rayon::prelude::*;

use super::context::Context;
use crate::common::console::stdout;
use crate::common::run::seed_or_drawn;
use lastpeg::peg::{Board, Jump, Position};
use lastpeg::record::SampleRecord;
use lastpeg::render::{animation, sheet};
use lastpeg::solver::Method;
use lastpeg::{Reporter, Size};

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

    // Uniform paths share their lookups with the others of their wave.
    let fitting = |memory: Size| memory.0 / 4 / (200 + 4 * u64::from(from.pegs())) + 1;
    let most = match (&args.pictures, args.method) {
        (Some(_), _) => 8 * rayon::current_num_threads() as u64,
        (None, Method::Uniform) => 320_000.min(context.limits.memory.map_or(u64::MAX, fitting)),
        (None, _) => 1000 * rayon::current_num_threads() as u64,
    };
    let wave = args.n.div_ceil(args.n.div_ceil(most).max(1)).max(1);
    let printer = Printer::new(context, from)?;
    for first in (0..args.n).step_by(wave as usize) {
        let count = wave.min(args.n - first) as usize;
        let paths = sampler.draw(&(first..).take(count).collect::<Vec<_>>())?;
        let path = |index: usize| paths.path(index);
        if let Some(folder) = &args.pictures {
            let (board, digits) = (context.board(), args.n.to_string().len());
            let ending = if args.svg { "svg" } else { "png" };
            (0..count).into_par_iter().try_for_each(|index| {
                let jumps: Vec<_> =
                    path(index).map(|jump| board.jumps()[usize::from(jump)]).collect();
                let number = first + index as u64 + 1;
                sheet(board, from, &jumps)?
                    .save(&folder.join(format!("solution-{number:0digits$}.{ending}")))
            })?;
        }
        printer.print(count, path)?;
    }
    Ok(())
}

/// Room for the longest jump on a lattice, `iv256-iv254`, with its quotes and a separator.
const NAME_BYTES: usize = 16;

/// Writes paths from pieces that are spelt out beforehand, since millions are printed a second.
struct Printer {
    /// Each jump with its separator.
    texts: Vec<String>,
    /// The same padded, each with its length, if they all fit.
    names: Option<Vec<([u8; NAME_BYTES], usize)>>,
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Printer {
    fn new(context: &Context, from: Position) -> io::Result<Self> {
        let text = |jump: &Jump| match context.json {
            true => format!("{},", serde_json::Value::from(jump.to_string())),
            false => format!("{jump} "),
        };
        let texts: Vec<_> = context.board().jumps().iter().map(text).collect();
        let padded = |text: &String| {
            let mut padded = [0; NAME_BYTES];
            padded.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
            Some((padded, text.len()))
        };
        let (mut before, mut after) = (Vec::new(), b"\n".to_vec());
        if context.json {
            context.write_json(&mut before, SampleRecord::new(from, Vec::new()))?;
            after = before.split_off(r#"{"jumps":["#.len());
        }
        Ok(Self { names: texts.iter().map(padded).collect(), texts, before, after })
    }

    /// Some pieces are spelt while those before are written.
    fn print<P: Iterator<Item = u16>>(
        &self,
        count: usize,
        path: impl Fn(usize) -> P + Sync,
    ) -> io::Result<()> {
        const PIECE: usize = 1024;
        let write = |texts: &[Vec<u8>]| {
            let mut out = stdout();
            texts.iter().try_for_each(|text| out.write_all(text)).and_then(|()| out.flush())
        };
        let mut texts = vec![Vec::new(); 4 * rayon::current_num_threads()];
        let mut next = texts.clone();
        for first in (0..count).step_by(PIECE * texts.len()) {
            let spell = |(piece, text)| {
                self.spell((first + piece * PIECE..count).take(PIECE).map(&path), text);
            };
            rayon::join(|| write(&texts), || next.par_iter_mut().enumerate().for_each(spell)).0?;
            std::mem::swap(&mut texts, &mut next);
        }
        write(&texts)
    }

    fn spell(&self, paths: impl Iterator<Item = impl Iterator<Item = u16>>, text: &mut Vec<u8>) {
        let mut line = [0; Board::MAX_HOLES * NAME_BYTES];
        text.clear();
        for path in paths {
            let Some(names) = &self.names else {
                text.extend_from_slice(&self.before);
                let begins = text.len();
                text.extend(path.flat_map(|jump| self.texts[usize::from(jump)].as_bytes()));
                text.truncate(begins.max(text.len().saturating_sub(1)));
                text.extend_from_slice(&self.after);
                continue;
            };
            let mut end = 0;
            for (padded, len) in path.map(|jump| &names[usize::from(jump)]) {
                line[end..][..NAME_BYTES].copy_from_slice(padded);
                end += len;
            }
            for part in [&self.before, &line[..end.saturating_sub(1)], &self.after] {
                text.extend_from_slice(part);
            }
        }
    }
}
