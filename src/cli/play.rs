//! `lastpeg play`.

use anyhow::bail;

use crate::cli::coach::{Game, Pegs, Tables};
use crate::cli::shared::console::Console;
use crate::cli::shared::puzzle::PuzzleArgs;
use crate::cli::terminal::{self, Ink, Level, Patch, Shown};
use crate::peg::{Board, Hole, Jump, Lattice};

/// Play peg solitaire in the terminal, with a coach
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg play
  lastpeg play --board triangle15 --coach moves
  printf 'd2-d4\\nhint\\nfinish shortest\\n' | lastpeg play")]
pub struct PlayArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What the coach says after each move
    #[arg(long, value_name = "LEVEL", default_value = "verdict")]
    coach: Level,
}

pub fn run(args: &PlayArgs) -> anyhow::Result<()> {
    let puzzle = args.puzzle.resolve(None, &Console::default())?;
    let title = format!("Peg solitaire: {puzzle}");
    terminal::play(&title, Pegs::start(Tables::new(puzzle)), args.coach)
}

/// The columns that the row numbers take.
const GUTTER: usize = 4;

impl Shown for Pegs {
    const HELP: &'static str = "\
Jump a peg over its neighbour into the empty hole beyond, and the neighbour is
taken off. Type the two holes, as in d2-d4, or a run of jumps, as in d7-d5-f5.
One hole will do if only one jump starts or ends there. A ring marks the goal.";

    fn summary(&self) -> String {
        let pegs = self.position.pegs();
        format!("{pegs} peg{}", if pegs == 1 { "" } else { "s" })
    }

    fn spots(&self, _width: usize) -> Vec<Patch> {
        let (board, goal) = (self.puzzle().board(), self.puzzle().goal().position());
        let (columns, rows) = board.extent();
        // A triangle's columns lean, so their letters go underneath, where one more row would be.
        let leans = board.lattice() == Lattice::Triangular;
        let (top, letters_line) = if leans { (0, rows) } else { (1, 0) };
        let across = |column: usize, row: usize| {
            GUTTER + if leans { 4 * column + 2 * (rows - row) } else { 3 * column }
        };
        let holes = board.holes().iter().map(|&hole| {
            let is_goal = goal.is_some_and(|goal| goal.has_peg(hole));
            let (sign, ink) = match (self.position.has_peg(hole), is_goal) {
                (true, false) => (" ● ", Ink::Yellow),
                (true, true) => (" ◉ ", Ink::Yellow),
                (false, false) => (" · ", Ink::Plain),
                (false, true) => (" ○ ", Ink::Plain),
            };
            let (column, line) = (across(hole.column(), hole.row()), top + hole.row());
            Patch { column, line, text: sign.to_owned(), ink }
        });
        let label = |column, line, text| Patch { column, line, text, ink: Ink::Faint };
        let numbers = (0..rows).map(|row| label(0, top + row, format!("{:3}", row + 1)));
        let letters = (0..columns).filter_map(|column| {
            let name = board.holes().iter().find(|hole| hole.column() == column)?.to_string();
            let letters = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
            Some(label(across(column, rows) + 1, letters_line, letters))
        });
        holes.chain(numbers).chain(letters).collect()
    }

    fn ends(&self, jump: Jump) -> (usize, usize) {
        let holes = self.puzzle().board().holes();
        let index = |hole| holes.iter().position(|&own| own == hole).expect("it is on the board");
        (index(jump.from()), index(jump.to()))
    }

    fn read(&self, text: &str) -> anyhow::Result<Vec<Jump>> {
        let board = self.puzzle().board();
        let words = text.split([' ', '\t', ',', ';']).map(|word| holes_in(board, word));
        let mut runs = words.collect::<crate::Result<Vec<_>>>()?;
        runs.retain(|run| !run.is_empty());
        // Holes that stand alone pair up, as in `d2 d4` and `d2 - d4`.
        if runs.iter().all(|run| run.len() == 1) {
            match runs.concat()[..] {
                [hole] => return Ok(vec![only_jump(self, hole)?]),
                ref holes => runs = holes.chunks(2).map(<[Hole]>::to_vec).collect(),
            }
        }
        if runs.is_empty() || runs.iter().any(|run| run.len() == 1) {
            bail!("a jump is two holes, as in d2-d4");
        }
        let pairs = runs.iter().flat_map(|run| run.windows(2));
        pairs.map(|pair| Ok(board.jump(&format!("{}-{}", pair[0], pair[1]))?)).collect()
    }
}

/// The holes that a word such as `d7-d5-f5` or `d2d4` names.
fn holes_in(board: &Board, word: &str) -> crate::Result<Vec<Hole>> {
    let signs: Vec<_> = word.chars().collect();
    let names = signs.chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit());
    let names = names.map(String::from_iter);
    names
        .map(|name| name.trim_start_matches(['-', '–', '—', '>', '→', ':']).to_owned())
        .filter(|name| !name.is_empty())
        .map(|name| board.hole(&name))
        .collect()
}

fn only_jump(game: &Pegs, hole: Hole) -> anyhow::Result<Jump> {
    let mut jumps = game.moves();
    jumps.retain(|jump| jump.from() == hole || jump.to() == hole);
    match jumps[..] {
        [only] => Ok(only),
        [] => bail!("no jump starts or ends at {hole}"),
        _ => bail!("{hole} has several jumps: {}", terminal::listed(&jumps)),
    }
}
