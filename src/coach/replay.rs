//! A game with all that it takes to draw it. Each field has the same name in JSON.

use serde::Serialize;

use super::answer::State;
use super::game::Game;
use super::question::Deal;
use crate::accordion::{Row, RuleSet, Solver};
use crate::base::words::names;
use crate::peg::{Hole, Lattice, Position, Puzzle, Setup};

/// A game, with all that it takes to draw it at any move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Replay {
    /// The start, in its usual spelling.
    game: Start,
    /// The guesses that were made in reading it.
    notes: Vec<String>,
    strategies: Vec<&'static str>,
    moves: Vec<String>,
    /// The start, and the state after each move.
    states: Vec<State>,
    #[serde(flatten)]
    board: Option<BoardPlan>,
    #[serde(flatten)]
    cards: Option<CardPlan>,
}

impl Replay {
    pub(super) fn of_pegs(game: &Game, puzzle: &Puzzle, notes: Vec<String>) -> Self {
        Self {
            board: Some(BoardPlan::of(puzzle)),
            ..Self::of(game, Start::Peg(puzzle.setup()), notes)
        }
    }

    pub(super) fn of_cards(game: &Game, row: &Row, deal: Deal, notes: Vec<String>) -> Self {
        Self { cards: Some(CardPlan::of(row)), ..Self::of(game, Start::Accordion(deal), notes) }
    }

    fn of(game: &Game, start: Start, notes: Vec<String>) -> Self {
        let (moves, states) = (game.moves().to_vec(), game.states().to_vec());
        let strategies = game.strategies();
        Self { game: start, notes, strategies, moves, states, board: None, cards: None }
    }
}

/// How a game starts, as a later question can give it back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Start {
    Peg(Setup),
    Accordion(Deal),
}

/// The rules of a game of cards, and the other games that a player might choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct CardPlan {
    /// From how many piles a classic strategy plays perfectly.
    endgame: usize,
    /// The rules in two sentences.
    aim: String,
    /// Whether a move names a matching pair, in either order.
    pairs: bool,
    /// In Accordion's Revenge, the card to end on.
    last: Option<String>,
    /// The name and the title of each game.
    games: Vec<(&'static str, &'static str)>,
}

impl CardPlan {
    fn of(row: &Row) -> Self {
        Self {
            endgame: Solver::DEFAULT_ENDGAME,
            aim: row.rules_in_words(),
            pairs: row.rules().has_pairs(),
            last: row.last().map(|card| card.to_string()),
            games: RuleSet::ALL.iter().map(|rules| (rules.name(), rules.title())).collect(),
        }
    }
}

/// A peg board and its goal, and the other boards and starts that a player might choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct BoardPlan {
    /// The lattice's name.
    lattice: Lattice,
    /// Every hole.
    holes: Vec<BoardHole>,
    /// The holes of each line, where the lattice has diagonals or there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<[Hole; 3]>,
    /// The holes that must have pegs at the end; `None` for one peg anywhere.
    goal: Option<Vec<String>>,
    /// The holes that a partial goal leaves open.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    free: Vec<String>,
    /// The names of the named boards.
    boards: Vec<&'static str>,
    /// The named starts that fit this board.
    patterns: Vec<Pattern>,
}

impl BoardPlan {
    fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let point = |hole| board.point(hole).map(|axis| (100.0 * axis).round() as u32);
        let hole = |&hole: &Hole| BoardHole {
            name: hole.to_string(),
            column: hole.column(),
            row: hole.row(),
            point: (board.lattice() == Lattice::Lines).then(|| point(hole)),
        };
        let has_lines = matches!(board.lattice(), Lattice::Diagonal | Lattice::Lines);
        let lines = board.lines().filter(|_| has_lines);
        let pattern = |(name, start)| Pattern { name, start };
        Self {
            lattice: board.lattice(),
            holes: board.holes().iter().map(hole).collect(),
            lines: lines.collect(),
            goal: puzzle.goal().fixed().first().map(|&goal| names(board.pegs(goal))),
            free: names(board.pegs(puzzle.goal().free())),
            boards: Puzzle::names().collect(),
            patterns: board.patterns().into_iter().map(pattern).collect(),
        }
    }
}

/// A hole, and its place in the grid, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct BoardHole {
    /// As in `d4`.
    name: String,
    /// From the left.
    column: usize,
    /// From the top.
    row: usize,
    /// On a board of lines, where to draw it: to the right and down, with 100 between the closest two.
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<[u32; 2]>,
}

/// A start that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Pattern {
    /// As in `cross`.
    name: &'static str,
    /// Its position's number.
    start: Position,
}
