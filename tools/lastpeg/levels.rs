//! `lastpeg levels`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::common::console::{Console, colour, counted, grouped, json_line, odds, stdout};
use crate::common::output::{Inputs, OutputFile, format_of};
use crate::common::puzzle::PuzzleArgs;
use crate::common::run::{LimitArgs, seed_or_drawn};
use lastpeg::formats::names;
use lastpeg::peg::Puzzle;
use lastpeg::record::LevelRecord;
use lastpeg::render::{board_text, level_sheet};
use lastpeg::solver::{Difficulty, Level, Supply};
use lastpeg::{Error, Levels, Reporter};

/// A sheet of more would be a book.
const MOST_ON_A_SHEET: u64 = 10_000;

#[derive(clap::Args)]
#[command(
    mut_arg("vacate", |flag| flag.hide(true)),
    mut_arg("start", |flag| flag.hide(true)),
    mut_arg("reach", |flag| flag.hide(true)),
    after_help = "\
Examples:
  lastpeg levels --pegs 8 -n 3
  lastpeg levels --pegs 5-16 -n 60 --seed 1
  lastpeg levels --pegs 12 -n 1000 --seed 1 --difficulty hard --json
  lastpeg levels --board triangle21 --pegs 7 -n 12 --unique --sheet puzzles.html"
)]
pub struct LevelsArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// The pegs of each; or a range of them, for levels in order of difficulty
    #[arg(long, value_name = "N|A-B", allow_negative_numbers = true, value_parser = range)]
    pegs: [u32; 2],

    /// How many to make
    #[arg(short, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    n: u64,

    /// The same seed gives the same levels, on any machine [default: drawn, and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Only those with one solution, up to the order of its jumps
    #[arg(long)]
    unique: bool,

    /// Only that third of the levels of these sizes, by the chance that a careful player wins
    #[arg(long, value_name = "easy|medium|hard")]
    difficulty: Option<Difficulty>,

    /// Also write them as an .html file to print, with the solutions on pages of their own
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,

    #[command(flatten)]
    pub limits: LimitArgs,

    /// Print one JSON object a level
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &LevelsArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let limits = args.limits.begin(&console);
    let puzzle = args.puzzle.resolve(None, &console)?;
    let sheet = args.sheet.as_deref().map(|path| args.sheet_file(path)).transpose()?;
    let seed = seed_or_drawn(args.seed, &console);
    let levels =
        Levels::new(&puzzle, args.pegs[0]).up_to(args.pegs[1]).seed(seed).unique(args.unique);

    let levels = args.difficulty.into_iter().fold(levels, Levels::difficulty);
    let (mut out, mut made, mut kept) = (stdout(), 0u64, Vec::new());
    let supply = levels.each(args.n, limits, |level| {
        made += 1;
        match args.json {
            true => json_line(&mut out, &LevelRecord::from(&level))?,
            false => write!(out, "{}{}", if made > 1 { "\n" } else { "" }, text(&level, made))?,
        }
        kept.extend(sheet.is_some().then_some(level));
        anyhow::Ok(out.flush()?)
    })?;
    if let Some(file) = sheet.filter(|_| made > 0) {
        let title = format!("Peg solitaire: {}, seed {seed}", args.kind(&puzzle, made));
        file.write(|out| Ok(level_sheet(&title, &kept, out)?))?;
    }
    let (found, verb) = (args.kind(&puzzle, made), if made == 1 { "is" } else { "are" });
    match supply {
        Supply::Enough => {}
        Supply::NoMore if made == 0 => console.note(&format!("there are {found}")),
        Supply::NoMore => console.note(&format!("there {verb} only {found}, up to symmetry")),
        _ => bail!("found {found}; there may be more, but the positions are too many to try all"),
    }
    Ok(())
}

fn range(text: &str) -> Result<[u32; 2], &'static str> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    let both = least.trim().parse().ok().zip(most.trim().parse().ok());
    both.map(Into::into).ok_or("it is a number of pegs, or a range such as 6-12")
}

impl LevelsArgs {
    /// As in `3 hard levels of 8 pegs on english, goal d4`.
    fn kind(&self, puzzle: &Puzzle, count: u64) -> String {
        let grade = self.difficulty.map_or(String::new(), |grade| format!("{grade} "));
        let noun = format!("{grade}{}level", if self.unique { "unique " } else { "" });
        let levels = counted(if count == 0 { "no".to_owned() } else { grouped(count) }, &noun);
        let (board, goal) = (puzzle.board().name(), puzzle.goal_name());
        let pegs = match self.pegs {
            [least, most] if least < most => format!("{least} to {most} pegs"),
            [pegs, _] => counted(pegs, "peg"),
        };
        format!("{levels} of {pegs} on {board}, goal {goal}")
    }

    fn sheet_file(&self, path: &Path) -> anyhow::Result<OutputFile> {
        format_of(path, &[("html", ()), ("htm", ())], None)
            .map_err(|error| error.advise("a sheet is a page to print, so name it .html"))?;
        if self.n > MOST_ON_A_SHEET {
            let most = grouped(MOST_ON_A_SHEET);
            bail!(Error::input(format_args!("a sheet has at most {most} levels")));
        }
        OutputFile::new(path, &self.inputs)
    }
}

fn text(level: &Level, number: u64) -> String {
    let Level { puzzle, jumps, solutions, random_win, careful_win, unique, .. } = level;
    let board = board_text(puzzle.board(), puzzle.start(), None, colour());
    let order = if *unique && *solutions != 1.into() { ", all with the same jumps" } else { "" };
    format!(
        "Level {number}: {puzzle}\n\n{}\n\n{}{order}; random play wins 1 in {}, and careful play 1 in {}\n{}\n",
        board.trim_end(),
        counted(grouped(solutions), "solution"),
        odds(*random_win),
        odds(*careful_win),
        names(jumps).join(" ")
    )
}
