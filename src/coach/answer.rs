//! What a [`Game`](super::Game) answers. Each field has the same name in JSON.

use serde::Serialize;

use crate::base::Count;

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
    pub solutions: Option<Count>,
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
