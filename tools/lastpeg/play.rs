//! `lastpeg play`.

use anyhow::bail;

use crate::common::console::{Console, counted};
use crate::common::puzzle::PuzzleArgs;
use crate::terminal::{self, Ink, Level, Notation, Patch};
use lastpeg::Cache;
use lastpeg::coach::{Game, Reason, State};
use lastpeg::peg::{Board, Hole, Lattice, Position, Puzzle};
use lastpeg::render::{labels_text, text_places};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lastpeg play
  lastpeg play --board triangle15 --coach moves
  printf 'd2-d4\\nhint\\nfinish shortest\\n' | lastpeg play")]
pub struct PlayArgs {
    /// What the coach says after each move
    #[arg(long, value_name = "LEVEL", default_value = "verdict")]
    coach: Level,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &PlayArgs) -> anyhow::Result<()> {
    let puzzle = args.puzzle.resolve(None, &Console::default())?;
    let title = format!("Peg solitaire: {puzzle}");
    terminal::play(&title, Game::peg(puzzle.clone(), Cache::default()), &puzzle, args.coach)
}

/// The columns that the row numbers take.
const GUTTER: usize = 4;

impl Notation for Puzzle {
    fn help(&self) -> String {
        let (jump, run) = match self.board().jumps().first() {
            Some(jump) if self.board().lattice() == Lattice::Lines => {
                (jump.to_string(), String::new())
            }
            _ if self.board().first_number().is_some() => {
                ("4-1".into(), ", or a run of jumps, as in 6-4-11".into())
            }
            _ => ("d2-d4".into(), ", or a run of jumps, as in d7-d5-f5".into()),
        };
        format!(
            "\
Jump a peg over its neighbour into the empty hole beyond, and the neighbour is
taken off. Type the two holes, as in {jump}{run}.
One hole will do if only one jump starts or ends there. A ring marks the goal."
        )
    }

    fn summary(&self, state: &State) -> String {
        counted(state.pieces.len(), "peg")
    }

    fn spots(&self, state: &State, _width: usize) -> Vec<Patch> {
        let (board, goal) = (self.board(), self.goal().required());
        let (columns, rows) = board.extent();
        // A triangle's columns lean, so their letters go underneath, where one more row would be.
        let leans = board.lattice() == Lattice::Triangular;
        let (top, letters_line) = if leans { (0, rows) } else { (1, 0) };
        let is_numbered = board.first_number().is_some();
        let digits = if is_numbered { board.holes().len().to_string().len() } else { 0 };
        let pitch = if leans { (3 + digits).next_multiple_of(2) } else { 3 + digits };
        let across = |column: usize, row: usize| {
            GUTTER + pitch * column + if leans { pitch / 2 * (rows - row) } else { 0 }
        };
        let places = (board.lattice() == Lattice::Lines).then(|| text_places(board, 3));
        let holes = board.holes().iter().enumerate().map(|(index, &hole)| {
            let is_goal = goal.has_peg(hole);
            let (sign, ink) = match (state.pieces.contains(&hole.to_string()), is_goal) {
                (true, false) => (" ● ", Ink::Yellow),
                (true, true) => (" ◉ ", Ink::Yellow),
                (false, false) => (" · ", Ink::Plain),
                (false, true) => (" ○ ", Ink::Plain),
            };
            let (column, line) = match places.as_ref().map(|places| &places[index]) {
                Some((line, column, label)) => (column + label.chars().count(), *line),
                None => (across(hole.column(), hole.row()), top + hole.row()),
            };
            Patch { column, line, text: sign.to_owned(), ink }
        });
        let label = |column, line, text| Patch { column, line, text, ink: Ink::Faint };
        if let Some(places) = &places {
            return holes
                .chain(
                    places.iter().map(|(line, column, name)| label(*column, *line, name.clone())),
                )
                .collect();
        } else if is_numbered {
            let number = |hole: &Hole| {
                let column = across(hole.column(), hole.row()) - digits;
                label(column, top + hole.row(), format!("{hole:>digits$}"))
            };
            return holes.chain(board.holes().iter().map(number)).collect();
        }
        let numbers = (0..rows).map(|row| label(0, top + row, format!("{:3}", row + 1)));
        let letters = (0..columns).filter_map(|column| {
            let name = board.holes().iter().find(|hole| hole.column() == column)?.to_string();
            let letters = name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
            Some(label(across(column, rows) + 1, letters_line, letters))
        });
        holes.chain(numbers).chain(letters).collect()
    }

    fn spot(&self, _: &State, name: &str) -> Option<usize> {
        self.board().holes().iter().position(|hole| hole.to_string() == name)
    }

    fn read(&self, state: &State, text: &str) -> anyhow::Result<Vec<String>> {
        let board = self.board();
        if board.lattice() == Lattice::Lines {
            // A name may have spaces, so the text is cut up only if it is not one jump or one hole.
            return match (board.jump(text), board.hole(text)) {
                (Ok(jump), _) => Ok(vec![jump.to_string()]),
                (_, Ok(hole)) => Ok(vec![only_jump(state, &hole.to_string())?]),
                (Err(error), _) => {
                    let jumps = text
                        .split_whitespace()
                        .map(|word| board.jump(word).map(|jump| jump.to_string()));
                    jumps.collect::<lastpeg::Result<_>>().map_err(|_| error.into())
                }
            };
        }
        let words = text.split([' ', '\t', ',', ';']).map(|word| holes_in(board, word));
        let mut runs = words.collect::<lastpeg::Result<Vec<_>>>()?;
        runs.retain(|run| !run.is_empty());
        // Holes that stand alone pair up, as in `d2 d4` and `d2 - d4`.
        if runs.iter().all(|run| run.len() == 1) {
            match runs.concat()[..] {
                [hole] => return Ok(vec![only_jump(state, &hole.to_string())?]),
                ref holes => runs = holes.chunks(2).map(<[Hole]>::to_vec).collect(),
            }
        }
        if runs.is_empty() || runs.iter().any(|run| run.len() == 1) {
            bail!("a jump is two holes, as in d2-d4");
        }
        let pairs = runs.iter().flat_map(|run| run.windows(2));
        pairs.map(|pair| Ok(board.jump(&format!("{}-{}", pair[0], pair[1]))?.to_string())).collect()
    }

    fn labelled(&self, state: &State, reason: &Reason) -> Vec<String> {
        let holes = self.board().holes().iter().copied();
        let empty = holes.filter(|hole| !state.pieces.contains(&hole.to_string()));
        let pegs = empty.fold(self.board().full(), Position::toggled);
        let drawing = labels_text(self.board(), pegs, reason.labels());
        let key = "The pegs are in brackets.";
        drawing.lines().chain([key]).map(str::to_owned).collect()
    }
}

/// The holes that a word such as `d7-d5-f5` or `d2d4` names.
fn holes_in(board: &Board, word: &str) -> lastpeg::Result<Vec<Hole>> {
    let signs: Vec<_> = word.chars().collect();
    let names = signs.chunk_by(|a, b| !a.is_ascii_digit() || b.is_ascii_digit());
    let names = names.map(String::from_iter);
    names
        .map(|name| name.trim_start_matches(['-', '–', '—', '>', '→', ':']).to_owned())
        .filter(|name| !name.is_empty())
        .map(|name| board.hole(&name))
        .collect()
}

fn only_jump(state: &State, hole: &str) -> anyhow::Result<String> {
    let jumps = state.legal.iter().filter(|jump| jump.from == hole || jump.to == hole);
    let jumps: Vec<_> = jumps.map(|jump| &jump.name[..]).collect();
    match jumps[..] {
        [only] => Ok(only.to_owned()),
        [] => bail!("no jump starts or ends at {hole}"),
        _ => bail!("{hole} has several jumps: {}", jumps.join(" ")),
    }
}
