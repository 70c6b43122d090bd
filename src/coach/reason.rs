//! Why a game is lost, in a player's words.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::words::counted;
use crate::formats::record::names;
use crate::peg::{Classes, Goal, Obstacle, Position, Puzzle};
use crate::solver::Near;
use crate::solver::{Proof, Weights};

/// The most holes that a sentence lists.
const LISTED: usize = 6;

/// Why a game can't be won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// What sort of proof there is.
    pub kind: ReasonKind,
    /// The proof as a clause that a player can follow. Its wording may change.
    pub words: String,
    /// For [`Class`](ReasonKind::Class) and a goal of one peg: the holes in which the last peg is
    /// not ruled out.
    pub finishes: Vec<String>,
    /// For [`Weights`](ReasonKind::Weights): each hole's weight, where that is not zero.
    pub weights: BTreeMap<String, i64>,
    #[serde(skip)]
    pagoda: Option<Weights>,
}

/// The sorts of [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Nothing can move.
    NoMove,
    /// There are fewer pegs than the goal has.
    TooFewPegs,
    /// No jump changes a position's class, and the goal lies in another.
    Class,
    /// No jump raises the total weight of the pegs, and the goal weighs more.
    Weights,
    /// Every line was tried.
    Search,
}

impl Reason {
    fn new(kind: ReasonKind, words: impl Into<String>) -> Self {
        let (finishes, weights, pagoda) = Default::default();
        Self { kind, words: words.into(), finishes, weights, pagoda }
    }

    /// The [`weights`](Self::weights) as [`weights_text`](crate::formats::render::weights_text) takes them.
    pub fn pagoda(&self) -> Option<&Weights> {
        self.pagoda.as_ref()
    }

    /// `proof`, which is of `position`, in a player's words.
    pub fn of_proof(proof: &Proof, puzzle: &Puzzle, position: Position) -> Self {
        match proof {
            Proof::Obstacle(obstacle) => Self::of_obstacle(*obstacle, puzzle, position),
            Proof::Weights(weights) => Self::of_weights(weights, puzzle),
            Proof::Search => Self::search(),
        }
    }

    pub(super) fn no_move() -> Self {
        Self::new(ReasonKind::NoMove, "no move is left")
    }

    pub(super) fn search() -> Self {
        Self::new(ReasonKind::Search, "every way of playing on was tried")
    }

    fn of_obstacle(obstacle: Obstacle, puzzle: &Puzzle, position: Position) -> Self {
        match obstacle {
            Obstacle::NoJump => Self::no_move(),
            Obstacle::WrongClass => Self::of_class(puzzle, position),
            Obstacle::TooFewPegs => {
                let (has, needs) = (position.pegs(), counted(puzzle.goal().pegs() as usize, "peg"));
                let words = format!("the goal needs {needs}, and the board has only {has}");
                Self::new(ReasonKind::TooFewPegs, words)
            }
        }
    }

    fn of_weights(pagoda: &Weights, puzzle: &Puzzle) -> Self {
        let Weights { holes, total, needed, goals } = pagoda;
        let goal = match puzzle.goal() {
            Goal::Any => {
                let finishes = names(goals.iter().flat_map(|&goal| puzzle.board().pegs(goal)));
                format!("the last peg could only end in {}, and needs at least", listed(&finishes))
            }
            Goal::Position(_) => "the goal needs".to_owned(),
        };
        let words = format!(
            "no jump raises the total of the numbers under the pegs, which is {total}, but {goal} {needed}"
        );
        let weights = holes.iter().filter(|(_, weight)| *weight != 0);
        let weights = weights.map(|&(hole, weight)| (hole.to_string(), weight.into())).collect();
        Self { weights, pagoda: Some(pagoda.clone()), ..Self::new(ReasonKind::Weights, words) }
    }

    fn of_class(puzzle: &Puzzle, position: Position) -> Self {
        let unlike = |other| {
            let words = format!("no jump changes the pegs' odd-and-even pattern, and {other}");
            Self::new(ReasonKind::Class, words)
        };
        if puzzle.goal().pegs() > 1 {
            return unlike("the goal has another");
        }
        let classes = Classes::new(puzzle.board());
        let holes = puzzle.board().holes().iter();
        let finishes = names(holes.filter(|&&h| classes.of(h.into()) == classes.of(position)));
        if finishes.is_empty() {
            return unlike("one peg alone never has it");
        }
        let list = listed(&finishes);
        let goal = puzzle.goal_name();
        let words = format!("the last peg could only end in {list}, never in {goal}");
        Self { finishes, ..Self::new(ReasonKind::Class, words) }
    }
}

/// As in `a1, b2 or c3`.
fn listed(holes: &[String]) -> String {
    match holes {
        [] | [_] => holes.concat(),
        [first @ .., last] if first.len() < LISTED => format!("{} or {last}", first.join(", ")),
        all => {
            let (first, more) = all.split_at(LISTED - 1);
            format!("{} or {} other holes", first.join(", "), more.len())
        }
    }
}

/// Says that no game from the start of `puzzle` leads to a position, and which of its holes may be wrong.
pub fn near_words(puzzle: &Puzzle, near: &[Near]) -> String {
    let start = puzzle.vacancy().map_or(String::new(), |hole| format!(", with {hole} empty,"));
    let each = near.iter().map(|&Near { hole, position, solvable, .. }| {
        let verdict = match solvable {
            Some(true) => "it can then be won",
            Some(false) => "it is then lost",
            None => "it is then undecided",
        };
        format!("{} peg in {hole} ({verdict})", if position.has_peg(hole) { "a" } else { "no" })
    });
    let mended = match Vec::from_iter(each).join(", or with ") {
        _ if near.is_empty() => {
            "If it was copied from a board, more than one hole may be wrong.".to_owned()
        }
        each => format!("One hole may have been copied wrongly: a game can reach it with {each}."),
    };
    format!("No game from the start{start} leads to this position. {mended}")
}
