//! `lastpeg levels`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::common::console::{Console, counted, grouped, json_line, odds, stdout};
use crate::common::exit::BadInput;
use crate::common::puzzle::{PuzzleArgs, colour};
use crate::common::replace::Replacement;
use crate::common::run::{LimitArgs, seed_or_drawn};
use crate::common::summary::strings;
use lastpeg::peg::Puzzle;
use lastpeg::record::LevelRecord;
use lastpeg::render::{board_text, level_sheet};
use lastpeg::solver::{Difficulty, Level, Supply};
use lastpeg::{Levels, Reporter};

/// A sheet of more would be a book.
const MOST_ON_A_SHEET: u64 = 10_000;

#[derive(clap::Args)]
#[command(
    mut_arg("vacate", |flag| flag.hide(true)),
    mut_arg("start", |flag| flag.hide(true)),
    after_help = "\
Examples:
  lastpeg levels --pegs 8 -n 3
  lastpeg levels --pegs 12 -n 1000 --seed 1 --difficulty hard --json
  lastpeg levels --board triangle21 --pegs 7 -n 12 --unique --sheet puzzles.html"
)]
pub struct LevelsArgs {
    /// The pegs of each
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pegs: u32,

    /// How many to make
    #[arg(short, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    n: u64,

    /// The same seed gives the same levels, on any machine [default: drawn, and printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Only those with one solution, up to the order of its jumps
    #[arg(long)]
    unique: bool,

    /// Only that third of the levels of this size, by the chance that random play wins
    #[arg(long, value_name = "easy|medium|hard")]
    difficulty: Option<Difficulty>,

    /// Also write them as an .html file to print, with the solutions on pages of their own
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,

    /// Print one JSON object a level
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &LevelsArgs) -> anyhow::Result<()> {
    let console = Console::default();
    let puzzle = args.puzzle.resolve(None, &console)?;
    let sheet = args.sheet.as_deref().map(|path| begin_sheet(path, args.n)).transpose()?;
    let seed = seed_or_drawn(args.seed, &console);
    let levels = Levels::new(&puzzle, args.pegs).seed(seed).unique(args.unique);
    let levels = args.difficulty.into_iter().fold(levels, Levels::difficulty);
    let levels = args.limits.memory.into_iter().fold(levels, Levels::memory);

    let (mut out, mut made, mut kept) = (stdout(), 0u64, Vec::new());
    let supply = levels.each(args.n, args.limits.begin(&console), |level| {
        made += 1;
        match args.json {
            true => json_line(&mut out, &LevelRecord::from(&level))?,
            false => write!(out, "{}{}", if made > 1 { "\n" } else { "" }, text(&level, made))?,
        }
        kept.extend(sheet.is_some().then_some(level));
        anyhow::Ok(out.flush()?)
    })?;
    if let Some((mut new, path)) = sheet.zip(args.sheet.as_ref()).filter(|_| made > 0) {
        let title = format!("Peg solitaire: {}, seed {seed}", args.kind(&puzzle, made));
        let written = new.file.write_all(level_sheet(&title, &kept).as_bytes());
        (written.and_then(|()| new.commit())).with_context(|| cannot_write(path))?;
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

impl LevelsArgs {
    /// As in `3 hard levels of 8 pegs on english, goal d4`.
    fn kind(&self, puzzle: &Puzzle, count: u64) -> String {
        let grade = self.difficulty.map_or(String::new(), |grade| format!("{grade} "));
        let noun = format!("{grade}{}level", if self.unique { "unique " } else { "" });
        let levels = counted(if count == 0 { "no".to_owned() } else { grouped(count) }, &noun);
        let (board, goal) = (puzzle.board().name(), puzzle.goal_name());
        format!("{levels} of {} on {board}, goal {goal}", counted(self.pegs, "peg"))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// The file is opened first, so that no long search ends in a fault of its name.
fn begin_sheet(path: &Path, count: u64) -> anyhow::Result<Replacement> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        bail!(BadInput(format!(
            "a sheet is a page to print: name it .html, not {}",
            path.display()
        )));
    } else if count > MOST_ON_A_SHEET {
        bail!(BadInput(format!("a sheet has at most {} levels", grouped(MOST_ON_A_SHEET))));
    }
    let target = std::fs::canonicalize(path).unwrap_or(path.to_owned());
    Replacement::of(target).with_context(|| cannot_write(path))
}

fn text(level: &Level, number: u64) -> String {
    let Level { puzzle, jumps, solutions, random_win, unique, .. } = level;
    let board = board_text(puzzle.board(), puzzle.start(), None, colour());
    let order = if *unique && *solutions != 1.into() { ", all with the same jumps" } else { "" };
    format!(
        "Level {number}: {puzzle}\n\n{}\n\n{}{order}; random play wins 1 in {}\n{}\n",
        board.trim_end(),
        counted(grouped(solutions), "solution"),
        odds(*random_win),
        strings(jumps).join(" ")
    )
}
