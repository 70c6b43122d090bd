//! Reasons for a "no" that take no search.

use std::fmt;

use crate::peg::{Classes, Position, Puzzle};

/// A short reason why a position can't be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// It has fewer pegs than the goal.
    TooFewPegs,
    /// No jump is legal.
    NoJump,
    /// No jump changes a position's class, and the goal lies in another.
    WrongClass,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooFewPegs => "too few pegs",
            Self::NoJump => "no jump left",
            Self::WrongClass => "wrong position class",
        })
    }
}

/// Finds the [`Obstacle`] in any position of one puzzle.
pub struct Obstacles {
    puzzle: Puzzle,
    classes: Classes,
    start_class: u128,
    goal_classes: Vec<u128>,
}

impl Obstacles {
    pub fn new(puzzle: &Puzzle) -> Self {
        let classes = Classes::new(puzzle.board());
        let (start_class, goal_classes) = (classes.of(puzzle.start()), classes.of_goal(puzzle));
        Self { puzzle: puzzle.clone(), classes, start_class, goal_classes }
    }

    pub fn of(&self, position: Position) -> Option<Obstacle> {
        if self.puzzle.goal().is_met_by(position) {
            None
        } else if position.pegs() < self.puzzle.goal().pegs() {
            Some(Obstacle::TooFewPegs)
        } else if self.puzzle.board().successors(position).next().is_none() {
            Some(Obstacle::NoJump)
        } else {
            let class = self.classes.of(position);
            (!self.goal_classes.contains(&class)).then_some(Obstacle::WrongClass)
        }
    }

    /// False if its pegs or its class show that the start does not lead to `position`.
    pub fn may_be_reached(&self, position: Position) -> bool {
        let start = self.puzzle.start();
        position == start
            || position.pegs() < start.pegs() && self.classes.of(position) == self.start_class
    }
}
