//! Answers as data. Each field has the same name in JSON.

use serde::{Serialize, Serializer};

use super::{Deal, Game, Reason, Review};
use crate::accordion::{Row, RuleSet};
use crate::base::Count;
use crate::peg::Setup;

/// The answer to an [`Ask`](super::Ask). Its JSON has the fields alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Answer {
    /// The game replayed.
    Game(Box<Replay>),
    /// From [`Game::prospect`].
    Solvable(Prospect),
    /// From [`Game::reason`].
    #[non_exhaustive]
    Reason {
        /// `None` if the game can be won.
        reason: Option<Reason>,
    },
    /// From [`Game::marks`].
    #[non_exhaustive]
    Hints {
        /// One for each legal move.
        hints: Vec<Mark>,
    },
    /// From [`Game::last_winnable`].
    #[non_exhaustive]
    LastWinnable {
        /// How many of the moves to keep; `None` if the start was lost.
        after: Option<usize>,
    },
    /// From [`Game::solution`].
    Solution(Continuation),
    /// Where the game went wrong.
    Review(Box<Review>),
    /// A new puzzle.
    Level(Box<NewLevel>),
    /// How many positions follow the puzzle's start.
    #[non_exhaustive]
    Layers {
        /// One for each depth.
        layers: Vec<LayerSize>,
    },
}

/// A game, with all that it takes to draw it at any move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The start, in its usual spelling.
    pub game: Described,
    /// The guesses that were made in reading it.
    pub notes: Vec<String>,
    /// From [`Game::strategies`].
    pub strategies: Vec<&'static str>,
    /// The moves, in their usual spelling.
    pub moves: Vec<String>,
    /// The start, and the state after each move.
    pub states: Vec<State>,
    /// In Accordion, from how many piles a classic strategy plays perfectly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endgame: Option<usize>,
    /// In peg solitaire, the board. In JSON its fields stand beside the others.
    #[serde(flatten)]
    pub board: Option<BoardPlan>,
    /// In a game of cards, its rules. Their fields too stand beside the others.
    #[serde(flatten)]
    pub cards: Option<CardPlan>,
}

/// The rules of a game of cards, and the other games that a player might choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CardPlan {
    /// The rules in two sentences.
    pub aim: String,
    /// Whether a move names a matching pair, in either order.
    pub pairs: bool,
    /// In Accordion's Revenge, the card to end on.
    pub last: Option<String>,
    /// The name and the title of each game.
    pub games: Vec<(&'static str, &'static str)>,
}

impl CardPlan {
    pub(super) fn of(row: &Row) -> Self {
        Self {
            aim: row.rules_in_words(),
            pairs: row.rules().has_pairs(),
            last: row.last().map(|card| card.to_string()),
            games: RuleSet::ALL.iter().map(|rules| (rules.name(), rules.title())).collect(),
        }
    }
}

impl Replay {
    pub(super) fn of(start: Described, game: &Game) -> Self {
        Self {
            game: start,
            notes: Vec::new(),
            strategies: game.strategies(),
            moves: game.moves().to_vec(),
            states: game.states().to_vec(),
            endgame: None,
            board: None,
            cards: None,
        }
    }
}

/// How a game starts, as a later question can give it back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Described {
    /// A peg puzzle.
    Peg(Setup),
    /// A deal of Accordion.
    Accordion(Deal),
}

/// A peg board and its goal, and the other boards and starts that a player might choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardPlan {
    /// The lattice's name.
    pub lattice: String,
    /// Every hole.
    pub holes: Vec<BoardHole>,
    /// The holes of each line, where the lattice has diagonals or there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<[String; 3]>,
    /// The holes that must have pegs at the end; `None` for one peg anywhere.
    pub goal: Option<Vec<String>>,
    /// The names of the named boards.
    pub boards: Vec<&'static str>,
    /// The named starts that fit this board.
    pub patterns: Vec<Pattern>,
}

/// A hole, and its place in the grid, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoardHole {
    /// As in `d4`.
    pub name: String,
    /// From the left.
    pub column: usize,
    /// From the top.
    pub row: usize,
    /// On a board of lines, where to draw it: to the right and down, with 100 between the closest two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point: Option<[u32; 2]>,
}

/// A start that has a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// As in `cross`.
    pub name: &'static str,
    /// Its position's number.
    pub start: String,
}

/// What a player sees between two moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct State {
    /// The holes that have pegs, or the top cards from the left.
    pub pieces: Vec<String>,
    /// Whether the game is won.
    pub won: bool,
    /// The moves that can be played.
    pub legal: Vec<LegalMove>,
    /// In a game that is dealt card by card, how many are still to come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock: Option<usize>,
}

/// A move, and the holes or cards that it joins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LegalMove {
    /// As in `d2-d4` or `7H>7C`. In JSON it is `move`.
    #[serde(rename = "move")]
    pub name: String,
    /// What moves.
    pub from: String,
    /// The peg that a jump takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over: Option<String>,
    /// Where it goes.
    pub to: String,
}

/// Whether a game can still be won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Prospect {
    /// The verdict.
    pub solvable: bool,
    /// Why not, where that takes no search.
    pub obstacle: Option<String>,
}

/// What comes of a legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub name: String,
    /// Whether the game can be won after it; `None` if that is unknown.
    pub solvable: Option<bool>,
    /// In how many ways, if they were counted. In JSON it is a decimal string.
    #[serde(serialize_with = "in_digits")]
    pub solutions: Option<Count>,
}

fn in_digits<S: Serializer>(count: &Option<Count>, serializer: S) -> Result<S::Ok, S::Error> {
    count.map(|count| count.to_string()).serialize(serializer)
}

/// A line that the program played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Continuation {
    /// The moves that follow those of the game.
    pub moves: Vec<String>,
    /// True if the line wins, false if no line does, and `None` if only the strategy has failed.
    pub solvable: Option<bool>,
    /// Whether it is proved that no line ends better.
    pub optimal: bool,
    /// For a win by the `random` strategy of peg solitaire: whether every solution was as likely.
    /// If they are too many for that, the line is the first that was found, whatever the seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uniform: Option<bool>,
}

/// A [`Level`](crate::solver::Level), as a later question can give it back.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NewLevel {
    /// The puzzle.
    pub game: Setup,
    /// Its start as a grid.
    pub grid: String,
    /// The holes that have pegs.
    pub pegs: Vec<String>,
    /// The number of its solutions, in decimal.
    pub solutions: String,
    /// Whether they all have the same jumps.
    pub unique: bool,
    /// The chance that random play wins.
    pub random_win: f64,
    /// One solution.
    pub jumps: Vec<String>,
}

// A chance is never NaN.
impl Eq for NewLevel {}

/// The positions that so many jumps can lead to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LayerSize {
    /// The number of jumps.
    pub depth: usize,
    /// How many positions there are.
    pub positions: u64,
    /// How many of them can be won.
    pub winning: Option<u64>,
}
