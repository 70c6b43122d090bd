//! `sample`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context as _;
use rayon::prelude::*;

use super::context::Context;
use super::picture::{FigureFile, Manner};
use super::position::PositionArgs;
use crate::common::console::stdout;
use crate::common::output::{Inputs, OutputFile, PictureFile, format_of};
use crate::common::run::seed_or_drawn;
use lastpeg::peg::{Board, Jump, Position};
use lastpeg::record::SampleRecord;
use lastpeg::render::{Figure, Picture};
use lastpeg::solver::Method;
use lastpeg::{Limits, Reporter, Size};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("drawn").multiple(true), after_help = "\
Examples:
  lastpeg-query sample -n 1000000 --seed 1 > solutions.txt
  lastpeg-query sample -n 100 --pictures solutions
  lastpeg-query sample --from pyramid --gif pyramid.gif")]
pub struct SampleArgs {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    position: PositionArgs,

    /// How many solutions to draw
    #[arg(short, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    n: u64,

    /// The same seed gives the same solutions, on any machine [default: drawn, and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The same as POSITION
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true, conflicts_with = "position")]
    from: Option<String>,

    /// uniform: each solution equally likely; stepwise: each incoming jump, back from the goal
    #[arg(long, value_name = "uniform|stepwise", default_value_t)]
    method: Method,

    /// Also write each solution as a PNG sheet in this folder
    #[arg(long, value_name = "DIR", group = "drawn")]
    pictures: Option<PathBuf>,

    /// Write the sheets as SVG
    #[arg(long, requires = "pictures")]
    svg: bool,

    /// Also animate the first solution
    #[arg(long, value_name = "FILE", group = "drawn")]
    gif: Option<PathBuf>,

    #[command(flatten)]
    manner: Manner,
}

pub fn run(context: &Context, args: &SampleArgs) -> anyhow::Result<()> {
    let limits = &context.limits();
    let from = args
        .from
        .as_ref()
        .map_or_else(|| context.position_of(&args.position), |it| context.position(it))?;
    let album = args.pictures.as_ref().map(|folder| Album::new(folder, args)).transpose()?;
    let gif = args.gif.as_ref().map(|path| gif_file(path, &args.inputs)).transpose()?;
    let seed = seed_or_drawn(args.seed, &*context.console);
    let Some(sampler) = context.solver.sampler(from, args.method, seed)? else {
        context.console.note(&format!("{}: there is no solution from {from}", context.puzzle()));
        return Ok(());
    };
    let board = context.board();
    if let Some(file) = gif.filter(|_| args.n > 0) {
        FigureFile::Animation(file, args.manner)
            .save(context, Figure::line(board, from, &sampler.path(0)?)?)?;
    }

    // Uniform paths share their lookups with the others of their wave, so waves are large. Under a
    // time limit they begin small, and grow for as long as each is quick.
    let fitting = |memory: Size| memory.0 / 4 / (200 + 4 * u64::from(from.pegs())) + 1;
    let most = match args.method {
        Method::Uniform => 1_000_000.min(limits.given_memory().map_or(u64::MAX, fitting)),
        _ => 1000 * rayon::current_num_threads() as u64,
    };
    let most = args.n.div_ceil(args.n.div_ceil(most).max(1));
    let (mut first, mut wave) = (0, if limits.time().is_some() { most.min(256) } else { most });
    let printer = Printer::new(context, from)?;
    while first < args.n {
        let (began, count) = (Instant::now(), wave.min(args.n - first) as usize);
        limits.progress("sampling", first as f64 / args.n as f64)?;
        let paths = sampler.draw(&(first..).take(count).collect::<Vec<_>>())?;
        if began.elapsed() < QUICK_WAVE {
            wave = most.min(2 * wave);
        }
        if let Some(album) = &album {
            let jumps = |index| paths.path(index).map(|jump| board.jumps()[usize::from(jump)]);
            let figure = |index| Figure::line(board, from, &Vec::from_iter(jumps(index)));
            let draw = |index| Ok(args.manner.of(figure(index)?).sheet());
            album.add(first, count, draw, limits)?;
        }
        printer.print(count, |index| paths.path(index))?;
        first += count as u64;
    }
    Ok(())
}

/// A wave of twice the size will still end soon after the time limit.
const QUICK_WAVE: Duration = Duration::from_millis(150);

fn gif_file(path: &Path, inputs: &Inputs) -> anyhow::Result<OutputFile> {
    format_of(path, &[("gif", ())], Some(()))?;
    OutputFile::new(path, inputs)
}

/// The folder of `--pictures`.
struct Album<'a> {
    folder: &'a Path,
    args: &'a SampleArgs,
}

impl<'a> Album<'a> {
    /// Makes the folder, and checks the first name and each that is already taken.
    fn new(folder: &'a Path, args: &'a SampleArgs) -> anyhow::Result<Self> {
        let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
        let entries = entries.with_context(|| format!("cannot create {}", folder.display()))?;
        let album = Self { folder, args };
        let number_of = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
            (album.path(number) == entry.path()).then_some(number)
        };
        for number in entries.flatten().filter_map(number_of).chain([1]) {
            if (1..=args.n).contains(&number) {
                PictureFile::new(&album.path(number), &args.inputs)?;
            }
        }
        Ok(album)
    }

    fn path(&self, number: u64) -> PathBuf {
        let digits = self.args.n.to_string().len();
        let ending = if self.args.svg { "svg" } else { "png" };
        self.folder.join(format!("solution-{number:0digits$}.{ending}"))
    }

    /// Saves `count` pictures after the `first` so many. `draw` numbers them from 0.
    fn add(
        &self,
        first: u64,
        count: usize,
        draw: impl Fn(usize) -> lastpeg::Result<Picture> + Sync,
        limits: &Limits,
    ) -> anyhow::Result<()> {
        let each = if self.args.svg { Size(1) } else { draw(0)?.png_memory() };
        limits.fit("a picture", each)?;
        let at_once = (limits.memory().0 / 2 / each.0).clamp(1, 64) as usize;
        for begin in (0..count).step_by(at_once) {
            let done = (first + begin as u64) as f64 / self.args.n as f64;
            (begin..count.min(begin + at_once)).into_par_iter().try_for_each(|index| {
                limits.progress("drawing the pictures", done)?;
                let path = self.path(first + index as u64 + 1);
                PictureFile::new(&path, &self.args.inputs)?.save(&draw(index)?)
            })?;
        }
        Ok(())
    }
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
        let text = |jump: &Jump| match context.options.json {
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
        if context.options.json {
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
