//! Why a game is lost, in a player's words.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::words::{counted, names};
use crate::peg::{Classes, Colouring, Goal, Obstacle, Position, Puzzle};
use crate::solver::{Near, Proof, Weights};

/// The most holes that a sentence lists.
const LISTED: usize = 6;

/// The colours of each colouring. A proof that takes more is too long to show.
const LETTERS: [[char; 3]; 4] =
    [['A', 'B', 'C'], ['D', 'E', 'F'], ['G', 'H', 'I'], ['J', 'K', 'L']];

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
    /// For [`Class`](ReasonKind::Class): each hole's letter in each colouring of the proof.
    pub colours: BTreeMap<String, String>,
    /// For [`Class`](ReasonKind::Class): sentences that count the pegs on those colours, and say what follows.
    pub counts: Vec<String>,
    #[serde(skip)]
    labels: BTreeMap<String, String>,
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
        let (finishes, weights, colours, counts, labels) = Default::default();
        Self { kind, words: words.into(), finishes, weights, colours, counts, labels }
    }

    /// The weights or the colours, for [`labels_text`](crate::formats::render::labels_text) to draw.
    pub fn labels(&self) -> &BTreeMap<String, String> {
        &self.labels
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
            Goal::Partial { .. } => "the goal needs at least".to_owned(),
        };
        let words = format!(
            "no jump raises the total of the numbers under the pegs, which is {total}, but {goal} {needed}"
        );
        let weights = holes.iter().filter(|(_, weight)| *weight != 0);
        let weights = weights.map(|&(hole, weight)| (hole.to_string(), weight.into())).collect();
        let labels =
            holes.iter().map(|(hole, weight)| (hole.to_string(), weight.to_string())).collect();
        Self { weights, labels, ..Self::new(ReasonKind::Weights, words) }
    }

    fn of_class(puzzle: &Puzzle, position: Position) -> Self {
        let (board, goal, classes) = (puzzle.board(), puzzle.goal(), Classes::new(puzzle.board()));
        let holes = board.holes().iter().filter(|_| goal.is_one_peg());
        let finishes = names(holes.filter(|&&h| classes.of(h.into()) == classes.of(position)));
        let words = match &finishes[..] {
            _ if !goal.is_one_peg() => "the goal is of another position class".to_owned(),
            [] => "no hole is left for a last peg".to_owned(),
            some => format!(
                "the last peg could only end in {}, never in {}",
                listed(some),
                puzzle.goal_name()
            ),
        };
        let (all, mut colours) =
            (Colouring::of_loss(puzzle, position), BTreeMap::<_, String>::new());
        let mut counts = Vec::new();
        for (colouring, letters) in all.iter().zip(LETTERS).filter(|_| all.len() <= LETTERS.len()) {
            counts.push(in_colours(puzzle, position, colouring, letters));
            for &hole in board.holes() {
                let letter = colouring.of(hole).map(|colour| letters[colour]);
                letter.inspect(|&it| colours.entry(hole.to_string()).or_default().push(it));
            }
        }
        Self {
            finishes,
            labels: colours.clone(),
            colours,
            counts,
            ..Self::new(ReasonKind::Class, words)
        }
    }
}

/// Two sentences that say what one colouring shows.
fn in_colours(
    puzzle: &Puzzle,
    position: Position,
    colouring: &Colouring,
    letters: [char; 3],
) -> String {
    let (each, [a, b, c]) = (|[a, b, c]: [u32; 3]| format!("{a}, {b} and {c}"), letters);
    let rule = match colouring.is_balanced(puzzle.board()) {
        true => format!("Every jump changes the pegs on {a}, on {b} and on {c} by one each"),
        false => format!(
            "A jump changes the pegs on {a}, on {b} and on {c} all by odd or all by even numbers"
        ),
    };
    let goal = puzzle.goal();
    let outcome = match ((!goal.is_one_peg()).then(|| goal.required()), colouring.unlike(position))
    {
        (Some(goal), _) => {
            format!("they never come to the goal's {}", each(colouring.counts(goal)))
        }
        (_, None) => {
            "they stay all odd or all even, and a last peg can stand on none of them".to_owned()
        }
        (_, Some(colour)) => format!(
            "{0} stays the only odd or the only even one, and a last peg must stand on {0}",
            letters[colour]
        ),
    };
    format!("{rule}. They number {}, so {outcome}.", each(colouring.counts(position)))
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

/// Says that no game from the start of `puzzle` leads to `position`, which of its holes may be wrong, and from
/// which other vacancies its class allows a game to have come.
pub fn near_words(puzzle: &Puzzle, position: Position, near: &[Near]) -> String {
    let (board, classes) = (puzzle.board(), Classes::new(puzzle.board()));
    let others = board.holes_by_rows().into_iter().filter(|&hole| {
        let start = board.full().toggled(hole);
        start != puzzle.start() && classes.of(start) == classes.of(position)
    });
    let elsewhere = match listed(&names(others)) {
        holes if holes.is_empty() || puzzle.vacancy().is_none() => String::new(),
        holes => format!(" Or the game may have begun with {holes} empty."),
    };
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
    format!("No game from the start{start} leads to this position. {mended}{elsewhere}")
}
