//! Peg solitaire in requests and answers.

use std::sync::{Arc, Mutex};

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Server;
use super::question::Opening;
use crate::cli::coach::{Asker, Pegs, Tables, lock};
use crate::cli::shared::exit::BadInput;
use crate::cli::shared::puzzle::is_like_a_hole;
use crate::peg::{Board, Goal, Hole, Jump, Lattice, Position, Puzzle, Reading};

/// What a pasted board is called. A command that names it works once the grid is in such a file.
const PASTED: &str = "board.txt";

/// The flags of PUZZLE, with text in place of files.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Setup {
    board: Option<String>,
    lattice: Option<String>,
    start: Option<String>,
    goal: Option<String>,
    peg: Option<char>,
}

impl Setup {
    /// The puzzle, and the guesses that were made in reading it.
    fn puzzle(&self) -> anyhow::Result<(Puzzle, Vec<String>)> {
        let mut notes = Vec::new();
        let lattice = self.lattice.as_deref().map(str::parse).transpose()?;
        let text = self.board.as_deref().unwrap_or("english");
        let (board, mut start) = match Puzzle::named(text.trim()) {
            Ok(named) => (named.board().clone(), named.start()),
            Err(error) if is_word(text) => return Err(error.into()),
            Err(_) => {
                let reading =
                    Board::read(PASTED, text, lattice.unwrap_or(Lattice::Square), self.peg);
                noted(reading.context("board")?, &mut notes)
            }
        };
        if lattice.is_some_and(|lattice| lattice != board.lattice()) {
            bail!(BadInput(format!("the board {} is {}", board.name(), board.lattice())));
        }
        let mut position = |text: &str| -> crate::Result<Position> {
            Ok(noted(board.read_position(text, self.peg)?, &mut notes))
        };
        if let Some(text) = &self.start {
            start = position(text).context("start")?;
        }
        let puzzle = Puzzle::new(board.clone(), start)?;
        let goal = match self.goal.as_deref() {
            None => puzzle.goal(),
            Some(text) if text.trim().eq_ignore_ascii_case("any") => Goal::Any,
            Some(text) => Goal::Position(match board.hole(text) {
                Ok(hole) => hole.into(),
                Err(error) if is_like_a_hole(text) => return Err(error).context("goal"),
                Err(_) => position(text).context("goal")?,
            }),
        };
        Ok((puzzle.with_goal(goal)?, notes))
    }
}

/// Whether `text` is a misspelt name rather than a grid of one row.
fn is_word(text: &str) -> bool {
    text.chars().all(char::is_alphanumeric) && text.contains(|c| !"xXoOpP01".contains(c))
}

fn noted<T>(reading: Reading<T>, notes: &mut Vec<String>) -> T {
    notes.extend(reading.note);
    reading.value
}

fn names(board: &Board, position: Position) -> Vec<String> {
    board.pegs(position).map(|hole| hole.to_string()).collect()
}

impl Opening for Setup {
    type Game = Pegs;

    fn open(&self, server: &Server) -> anyhow::Result<(Pegs, Value)> {
        let (puzzle, notes) = self.puzzle()?;
        let (board, start) = (puzzle.board(), puzzle.start());
        let mut game = json!({"board": board.name(), "start": start.to_string()});
        game["goal"] = puzzle.goal_name().into();
        if board.name() == PASTED {
            game["board"] = board.grid(start).into();
            game["lattice"] = board.lattice().to_string().into();
        }
        let hole = |h: &Hole| json!({"name": h.to_string(), "column": h.column(), "row": h.row()});
        let pattern =
            |(name, pegs): (_, Position)| json!({"name": name, "start": pegs.to_string()});
        let about = json!({
            "game": game,
            "notes": notes,
            "lattice": board.lattice().to_string(),
            "holes": board.holes().iter().map(hole).collect::<Value>(),
            "goal": puzzle.goal().position().map(|goal| names(board, goal)),
            "boards": Puzzle::names().collect::<Value>(),
            "patterns": board.patterns().into_iter().map(pattern).collect::<Value>(),
        });
        Ok((Pegs::start(server.puzzles.tables(puzzle)), about))
    }

    fn read_move(state: &Pegs, text: &str) -> crate::Result<Jump> {
        state.puzzle().board().jump(text)
    }

    fn pieces(state: &Pegs) -> Vec<String> {
        names(state.puzzle().board(), state.position)
    }

    fn ends(jump: Jump) -> Value {
        let [from, over, to] = [jump.from(), jump.over(), jump.to()].map(|hole| hole.to_string());
        json!({"from": from, "over": over, "to": to})
    }

    fn layers(start: &Pegs, asker: &Asker) -> anyhow::Result<Value> {
        let layers = start.tables.whole(asker)?.summary()?.layers.into_iter().zip(0..);
        let layers = layers.map(|(layer, depth)| {
            json!({"depth": depth, "positions": layer.positions, "winning": layer.winning})
        });
        Ok(layers.collect())
    }
}

/// The tables of the last few puzzles, kept open. The latest is last.
#[derive(Default)]
pub struct Recent(Mutex<Vec<Arc<Tables>>>);

impl Recent {
    const KEPT: usize = 4;

    fn tables(&self, puzzle: Puzzle) -> Arc<Tables> {
        let mut recent = lock(&self.0);
        let is_same = |own: &Puzzle| *own == puzzle && own.board().name() == puzzle.board().name();
        let tables = match recent.iter().position(|tables| is_same(tables.puzzle())) {
            Some(index) => recent.remove(index),
            None => Tables::new(puzzle),
        };
        if recent.len() == Self::KEPT {
            recent.remove(0);
        }
        recent.push(tables.clone());
        tables
    }
}
