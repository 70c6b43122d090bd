//! Reasons for a "no" that take no search.

use std::fmt;

use serde_with::SerializeDisplay;

use crate::peg::{Classes, Position, Puzzle};

/// A short reason why a position can't be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay)]
#[non_exhaustive]
pub enum Obstacle {
    /// It has fewer pegs than the goal.
    TooFewPegs,
    /// No jump is legal.
    NoJump,
    /// No jump changes a position's class, and the goal lies in another.
    WrongClass,
}

impl Obstacle {
    /// As it is printed.
    pub fn words(self) -> &'static str {
        match self {
            Self::TooFewPegs => "too few pegs",
            Self::NoJump => "no jump left",
            Self::WrongClass => "wrong position class",
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words())
    }
}

/// Finds the [`Obstacle`] in any position of one puzzle.
pub struct Obstacles {
    puzzle: Puzzle,
    classes: Classes,
    start_class: u128,
    /// The classes as far as the goal tells them apart, and those of them that it has.
    seen_by_goal: Classes,
    goal_classes: Vec<u128>,
}

impl Obstacles {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::with_classes(puzzle, Classes::new(puzzle.board()))
    }

    /// Those of another puzzle on the same board.
    pub fn toward(&self, puzzle: &Puzzle) -> Self {
        Self::with_classes(puzzle, self.classes.clone())
    }

    fn with_classes(puzzle: &Puzzle, classes: Classes) -> Self {
        let seen_by_goal = classes.ignoring(puzzle.goal().free()).into_owned();
        let goal_classes = seen_by_goal.among(&puzzle.goal().positions(puzzle.board()));
        let start_class = classes.of(puzzle.start());
        Self { puzzle: puzzle.clone(), classes, start_class, seen_by_goal, goal_classes }
    }

    pub fn of(&self, position: Position) -> Option<Obstacle> {
        self.given(position, self.puzzle.board().successors(position).next().is_some())
    }

    /// The same, for a caller that has a quicker way to tell whether `position` has a jump.
    #[inline]
    pub fn given(&self, position: Position, has_jump: bool) -> Option<Obstacle> {
        if self.puzzle.goal().is_met_by(position) {
            None
        } else if position.pegs() < self.puzzle.goal().pegs() {
            Some(Obstacle::TooFewPegs)
        } else if !has_jump {
            Some(Obstacle::NoJump)
        } else {
            (!self.has_a_goal_s_class(position)).then_some(Obstacle::WrongClass)
        }
    }

    pub fn has_a_goal_s_class(&self, position: Position) -> bool {
        self.goal_classes.contains(&self.seen_by_goal.of(position))
    }

    /// The goals in the class of `position`.
    pub fn goals_of(&self, position: Position) -> Vec<Position> {
        self.classes.goals_of(&self.puzzle, position)
    }

    /// Every position of a partial goal that has the class of `position`, unless it has too many free holes to list them.
    pub fn all_goals_of(&self, position: Position) -> Option<Vec<Position>> {
        const MOST_FREE: u32 = 12;
        let (goal, class) = (self.puzzle.goal(), self.classes.of(position));
        let free = Some(goal.free()).filter(|free| free.pegs() <= MOST_FREE)?.0;
        let subsets = std::iter::successors(Some(free), |pegs| Some(pegs.checked_sub(1)? & free));
        let all = subsets.map(|pegs| Position(goal.required().0 | pegs));
        Some(all.filter(|&goal| self.classes.of(goal) == class).collect())
    }

    /// No game from `position` ends with at least `least` pegs and fewer than this, by their class.
    pub fn fewest_pegs(&self, position: Position, least: u32) -> u32 {
        let holes = self.puzzle.board().holes().iter();
        let alone: Vec<_> = holes.map(|&hole| self.classes.of(hole.into())).collect();
        // The class of some pegs is the XOR of the classes of each.
        let class = self.classes.of(position);
        let has_partner = |index: usize| alone[..index].contains(&(class ^ alone[index]));
        match least {
            ..=1 if alone.contains(&class) => 1,
            ..=2 if (0..alone.len()).any(has_partner) => 2,
            _ => least.max(3),
        }
    }

    /// False if its pegs or its class show that the start does not lead to `position`.
    pub fn may_be_reached(&self, position: Position) -> bool {
        let start = self.puzzle.start();
        position == start
            || position.pegs() < start.pegs() && self.classes.of(position) == self.start_class
    }
}
