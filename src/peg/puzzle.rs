//! A board with a start and a goal.

use std::fmt;

use serde::{Serialize, Serializer};

use super::named::{BOARDS, CLASSIC, NamedBoard};
use super::sized::sized;
use super::{Board, Classes, Goal, Hole, Lattice, Position};
use crate::base::{Error, Result};

/// A board with a start and a goal. The default is the English central game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    start: Position,
    goal: Goal,
}

impl Puzzle {
    /// The names that [`named`](Self::named) knows. It also takes `french` for `european`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BOARDS.iter().map(|board| board.name)
    }

    /// The first of those names: the boards that a pasted grid is likened to. A file of such a name is not
    /// read in its place.
    pub(crate) fn classic_names() -> impl Iterator<Item = &'static str> {
        Self::names().take(CLASSIC)
    }

    /// Whether `name` has the form of a size, which may be one that no board has.
    pub(crate) fn is_a_size(name: &str) -> bool {
        sized(name).is_some()
    }

    /// A named board with its own start and goal. A size is a name too: `6x5` has six columns, and `triangle66`,
    /// `hexagon91` and `diamond61` have so many holes.
    pub fn named(name: &str) -> Result<Self> {
        if let Some(found) = NamedBoard::find(name).is_none().then(|| sized(name)).flatten() {
            return found.and_then(|(board, start)| Self::new(board, start));
        }
        let named = NamedBoard::find(name).ok_or_else(|| {
            let names = Self::names().collect::<Vec<_>>().join(", ");
            Error::input(format_args!("no board is named '{name}'; there are {names}"))
        })?;
        let (board, start) = named.board_and_start();
        Self::new(board, start)
    }

    /// The puzzle from `start`, with the goal that goes with it: the centre for the central game
    /// of a named board that can end there, such as `english` and `wiegleb`, else [`Goal::Any`].
    pub fn new(board: Board, start: Position) -> Result<Self> {
        if board.position(start.0)?.pegs() == 0 {
            return Err(Error::input("the start has no pegs"));
        }
        let own_start = NamedBoard::find(board.name()).is_some_and(|named| {
            named.ends_in_vacancy && {
                let (own, own_start) = named.board_and_start();
                own_start == start && own.on(board.lattice()).is_some_and(|own| own == board)
            }
        });
        let goal = match own_start {
            true => Goal::Position(board.complement(start)),
            false => Goal::Any,
        };
        Ok(Self { board, start, goal })
    }

    /// The same board and start, with another goal.
    pub fn with_goal(self, goal: Goal) -> Result<Self> {
        Ok(Self { goal: goal.checked(&self.board)?, ..self })
    }

    /// The same puzzle, with its holes [numbered](Board::numbered) from `first`, or by letter.
    #[must_use]
    pub fn numbered(&self, first: Option<u8>) -> Self {
        Self { board: self.board.numbered(first), ..*self }
    }

    /// The same board and goal, from another position with pegs on that board.
    pub(crate) fn with_start(&self, start: Position) -> Self {
        Self { start, ..self.clone() }
    }

    /// The same start and goal, on a board with the same holes.
    pub(crate) fn on_board(&self, board: Board) -> Self {
        Self { board, ..*self }
    }

    /// The start's one empty hole, if it has just one.
    pub fn vacancy(&self) -> Option<Hole> {
        let vacant = self.board.complement(self.start);
        self.board.pegs(vacant).next().filter(|_| vacant.pegs() == 1)
    }

    /// The hole that any peg is to [reach](Goal::reach), if that is the goal.
    pub fn hole_to_reach(&self) -> Option<Hole> {
        let hole = self.board.pegs(self.goal.required()).next();
        hole.filter(|&hole| self.goal == Goal::reach(&self.board, hole))
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The start.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The goal.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The goal as it is written: `any`, a hole, or a position's number. Where that number would
    /// be taken for a hole's, it is the list of the pegs. A partial goal is a grid with `?` in its free holes.
    pub fn goal_name(&self) -> String {
        if let Goal::Partial { pegs, free } = self.goal {
            let (pegs, free) = (self.board.grid(pegs), self.board.grid(free));
            let cell = |(own, free)| if free == 'x' { '?' } else { own };
            return pegs.chars().zip(free.chars()).map(cell).collect();
        }
        let Goal::Position(goal) = self.goal else { return "any".to_owned() };
        match self.board.pegs(goal).next() {
            Some(hole) if goal.pegs() == 1 => hole.to_string(),
            _ if self.board.could_number_a_hole(&goal.to_string()) => self.board.peg_list(goal),
            _ => goal.to_string(),
        }
    }
}

/// The fields with which a record names its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PuzzleFields {
    /// The board's name.
    pub board: String,
    /// The start.
    pub start: Position,
    /// `any`, a hole, or a position's number.
    pub goal: String,
}

impl From<&Puzzle> for PuzzleFields {
    fn from(puzzle: &Puzzle) -> Self {
        Self {
            board: puzzle.board.name().to_owned(),
            start: puzzle.start,
            goal: puzzle.goal_name(),
        }
    }
}

/// As the fields `board`, `start` and `goal`, which name it. Its [`setup`](Puzzle::setup) describes it in full.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        PuzzleFields::from(self).serialize(to)
    }
}

impl Default for Puzzle {
    fn default() -> Self {
        Self::named("english").expect("the English board has a name")
    }
}

/// As in `english, d4 vacant, goal d4`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_diagonal = self.board.lattice() == Lattice::Diagonal;
        write!(f, "{}{}, ", self.board.name(), if is_diagonal { " with diagonals" } else { "" })?;
        match self.vacancy() {
            Some(hole) => write!(f, "{hole} vacant")?,
            None => write!(f, "start {}", self.start)?,
        }
        match self.hole_to_reach() {
            Some(hole) => write!(f, ", reach {hole}"),
            None => write!(f, ", goal {}", self.goal_name()),
        }
    }
}

impl Classes {
    /// The [positions](Goal::positions) of the goal of `puzzle` that the class of `position` allows.
    pub fn goals_of(&self, puzzle: &Puzzle, position: Position) -> Vec<Position> {
        let classes = self.ignoring(puzzle.goal().free());
        let (class, mut goals) = (classes.of(position), puzzle.goal().positions(puzzle.board()));
        goals.retain(|&goal| classes.of(goal) == class);
        goals
    }

    /// Whether the start of `puzzle` lies in a class in which it can be won.
    pub fn allow(&self, puzzle: &Puzzle) -> bool {
        !self.goals_of(puzzle, puzzle.start()).is_empty()
    }
}
