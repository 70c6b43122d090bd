//! Why a position is lost, in a form that a player can check.

use std::fmt;

use serde_with::SerializeDisplay;

use super::inquiry::Inquiry;
use crate::base::{Error, Result};
use crate::peg::{Hole, Obstacle, Position};

/// Heavier weights are no short proof.
const HEAVIEST: i32 = 99;

/// Why a position can't be won.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay)]
#[non_exhaustive]
pub enum Proof {
    /// A reason that takes no search.
    Obstacle(Obstacle),
    /// A pagoda function.
    Weights(Weights),
    /// An exhaustive search, or a table.
    Search,
}

/// An obstacle's words, `pagoda function` or `exhaustive search`.
impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Obstacle(obstacle) => obstacle.words(),
            Self::Weights(_) => "pagoda function",
            Self::Search => "exhaustive search",
        })
    }
}

/// A pagoda function: a weight for each hole, such that no jump raises the total
/// under the pegs. The position weighs less than every goal of its class, so it reaches none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Weights {
    /// Each hole with its weight, in the board's order.
    pub holes: Vec<(Hole, i32)>,
    /// What the position weighs.
    pub total: i32,
    /// What the lightest of `goals` weighs.
    pub needed: i32,
    /// The goals that the position's class allows. A partial goal has its lightest position here, with empty free holes.
    pub goals: Vec<Position>,
}

impl Inquiry<'_> {
    /// [`Proof::Search`] stands for no shorter proof, whether or not the position is lost.
    pub fn proof(&self, position: Position) -> Result<Proof> {
        let (obstacles, board) = (&self.targets.own.obstacles, self.board());
        if let Some(obstacle) = obstacles.of(position) {
            return Ok(Proof::Obstacle(obstacle));
        }
        let goals = obstacles.goals_of(position);
        let found = self.targets.searcher()?.weights(position, &goals, self.goal().free());
        let is_short = |holes: &Vec<(Hole, i32)>| holes.iter().all(|hole| hole.1.abs() <= HEAVIEST);
        let Some(mut holes) = found.filter(is_short) else { return Ok(Proof::Search) };
        holes.sort_by_key(|(hole, _)| (hole.column(), hole.row()));

        let weight =
            |at: Position| holes.iter().filter(|h| at.has_peg(h.0)).map(|h| h.1).sum::<i32>();
        let (total, needed) = (weight(position), goals.iter().map(|&goal| weight(goal)).min());
        let mut jumps =
            board.jumps().iter().map(|j| [j.from(), j.over(), j.to()].map(|h| weight(h.into())));
        match needed
            .filter(|&needed| total < needed && jumps.all(|[from, over, to]| from + over >= to))
        {
            Some(needed) => Ok(Proof::Weights(Weights { holes, total, needed, goals })),
            None => Err(Error::internal("a pagoda function did not hold")),
        }
    }
}
