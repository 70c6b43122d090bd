//! The set of positions at which a game is won.

use super::{Board, Hole, Position};
use crate::base::{Error, Result};

/// Where a game must end: at the first position that meets the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One peg, anywhere.
    Any,
    /// Exactly this position. A hole converts to the position with one peg there.
    Position(Position),
    /// Any position that differs from one only in some holes.
    Partial {
        /// The holes that must have a peg.
        pegs: Position,
        /// The holes that may have a peg or not. All the others must be empty.
        free: Position,
    },
}

impl Goal {
    /// A peg in `hole`, whatever the rest of `board` has.
    ///
    /// ```
    /// use lastpeg::peg::{Goal, Puzzle};
    ///
    /// let soldiers: Puzzle = "_._/_._/xxx/_x_/_x_".parse()?;
    /// let goal = Goal::reach(soldiers.board(), soldiers.board().hole("b2")?);
    /// let solver = lastpeg::Solver::from(soldiers.clone().with_goal(goal)?);
    /// assert_eq!(solver.solve(soldiers.start())?.jumps.len(), 1);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn reach(board: &Board, hole: Hole) -> Self {
        Self::Partial { pegs: hole.into(), free: board.complement(hole.into()) }
    }

    /// Whether a game that stands at `position` has been won.
    pub fn is_met_by(self, position: Position) -> bool {
        match self {
            Self::Any => position.pegs() == 1,
            Self::Position(goal) => position == goal,
            Self::Partial { pegs, free } => position.0 & !free.0 == pegs.0,
        }
    }

    /// The fewest pegs with which a game can meet it. Only a partial goal may leave more.
    pub fn pegs(self) -> u32 {
        self.required().pegs().max(1)
    }

    /// The one position that meets the goal, if only one does.
    pub fn position(self) -> Option<Position> {
        match self {
            Self::Position(goal) => Some(goal),
            _ => None,
        }
    }

    /// The holes that must have a peg.
    pub fn required(self) -> Position {
        match self {
            Self::Any => Position(0),
            Self::Position(pegs) | Self::Partial { pegs, .. } => pegs,
        }
    }

    /// The holes of a partial goal that may have a peg or not. Other goals have none.
    pub fn free(self) -> Position {
        match self {
            Self::Partial { free, .. } => free,
            _ => Position(0),
        }
    }

    /// Whether it has [free](Self::free) holes.
    pub fn is_partial(self) -> bool {
        matches!(self, Self::Partial { .. })
    }

    /// Whether it is met only with a last peg.
    pub fn is_one_peg(self) -> bool {
        self.pegs() == 1 && !self.is_partial()
    }

    /// Every position of `board` that meets the goal, and has no peg in a free hole.
    pub(crate) fn positions(self, board: &Board) -> Vec<Position> {
        match self {
            Self::Any => board.holes().iter().map(|&hole| hole.into()).collect(),
            _ => vec![self.required()],
        }
    }

    /// A symmetry keeps the goal if it keeps each of these.
    pub(crate) fn fixed(self) -> Vec<Position> {
        match self {
            Self::Any => Vec::new(),
            Self::Position(goal) => vec![goal],
            Self::Partial { pegs, free } => vec![pegs, free],
        }
    }

    /// The goal in its plainest form, if a game on `board` can have it.
    pub(super) fn checked(self, board: &Board) -> Result<Self> {
        let (pegs, free) = (board.position(self.required().0)?, board.position(self.free().0)?);
        match self {
            Self::Any => Ok(self),
            _ if free == board.full() => Err(Error::input("every position meets that goal")),
            _ if pegs.0 & free.0 != 0 => {
                Err(Error::input("a hole of the goal is both full and free"))
            }
            _ if free.0 != 0 => Ok(self),
            _ if pegs.0 == 0 => {
                Err(Error::input("the goal has no pegs, but a game always keeps one"))
            }
            _ => Ok(Self::Position(pegs)),
        }
    }

    /// Fails for a partial goal, with which `what` can't be had.
    pub(crate) fn check_is_whole(self, what: &str) -> Result<()> {
        match self.is_partial() {
            true => Err(Error::input(format_args!(
                "{what} needs a goal with a fixed number of pegs, which --reach and ? don't give"
            ))),
            false => Ok(()),
        }
    }
}
