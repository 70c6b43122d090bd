//! Peg solitaire in requests and answers.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::Server;
use super::question::Opening;
use crate::cli::coach::{Asker, Pegs, Tables, lock};
pub use crate::peg::Setup;
use crate::peg::{Board, Hole, Jump, Position, Puzzle};

fn names(board: &Board, position: Position) -> Vec<String> {
    board.pegs(position).map(|hole| hole.to_string()).collect()
}

impl Opening for Setup {
    type Game = Pegs;

    fn open(&self, server: &Server) -> anyhow::Result<(Pegs, Value)> {
        let mut notes = Vec::new();
        let puzzle = self.resolve(&mut notes)?;
        let (board, game) = (puzzle.board(), puzzle.setup());
        let notes: Vec<_> = notes.iter().map(ToString::to_string).collect();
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
