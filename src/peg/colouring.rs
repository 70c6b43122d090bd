//! The colourings that show two positions to be of different classes.

use super::class::{Classes, colours};
use super::{Board, Hole, Lattice, Position, Puzzle};

/// Three sets of holes, whose counts of pegs a jump turns all from odd to even or back, or else leaves all as they
/// are. On the square and triangular lattices these are the diagonals, taken in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colouring(pub(crate) [Position; 3]);

impl Colouring {
    /// Few that together rule out each goal of `puzzle` that is not in the class of `position`.
    pub fn of_loss(puzzle: &Puzzle, position: Position) -> Vec<Self> {
        let (board, goal) = (puzzle.board(), puzzle.goal());
        Self::telling(board, position, &goal.positions(board), goal.free())
    }

    /// Few that together tell `position` from each of `goals` that is of another class, whatever the `free` holes have.
    fn telling(board: &Board, position: Position, goals: &[Position], free: Position) -> Vec<Self> {
        let (mut found, mut goals) = (Vec::new(), goals.to_vec());
        // In each of two sets the parity never changes, and so nor does it in what just one of them has.
        let pair = |a: u128, b: u128| Self([a & !b, b & !a, a & b].map(Position));
        let (colours, parities) =
            (colours(board), Vec::from_iter(Classes::new(board).ignoring(free).parities()));
        let with = |bit: u32| -> u128 {
            let holes = board.holes().iter().filter(|hole| colours[hole.place()] >> bit & 1 == 1);
            holes.map(|hole| hole.bit()).sum()
        };
        let has_diagonals = matches!(board.lattice(), Lattice::Square | Lattice::Triangular);
        let diagonals = [0, 2].map(|bit| pair(with(bit), with(bit + 1)));
        let others = parities.chunks(2).map(|two| pair(two[0].0, two.get(1).map_or(0, |it| it.0)));
        let is_of_use = |one: &Self| has_diagonals && one.counts(free) == [0; 3];
        let all = Vec::from_iter(diagonals.into_iter().filter(is_of_use).chain(others));
        let tells = |one: &Self, goal: &Position| one.unlike(position) != one.unlike(*goal);
        while let Some(next) = all.iter().find(|one| goals.iter().any(|goal| tells(one, goal))) {
            goals.retain(|goal| !tells(next, goal));
            found.push(next.clone());
        }
        found
    }

    /// The colour of `hole`, from 0 to 2, if it has one.
    pub fn of(&self, hole: Hole) -> Option<usize> {
        self.0.iter().position(|set| set.has_peg(hole))
    }

    /// The pegs of `position` on each colour.
    pub fn counts(&self, position: Position) -> [u32; 3] {
        self.0.map(|set| (set.0 & position.0).count_ones())
    }

    /// The colour whose count is the only odd or the only even one. No jump changes which that is.
    pub fn unlike(&self, position: Position) -> Option<usize> {
        let odd = self.counts(position).map(|count| count % 2);
        (0..3).find(|&colour| {
            odd[colour] != odd[(colour + 1) % 3] && odd[colour] != odd[(colour + 2) % 3]
        })
    }

    /// Whether each jump of `board` has one hole of each colour.
    pub fn is_balanced(&self, board: &Board) -> bool {
        board.jumps().iter().all(|jump| self.counts(Position(jump.holes())) == [1; 3])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::testing;

    #[test]
    fn colourings_tell_a_position_from_every_other_class_and_no_jump_changes_them() {
        let mut told = 0;
        for board in testing::boards() {
            let (classes, positions) = (Classes::new(&board), testing::positions(&board, 12));
            for &position in &positions {
                let all = Colouring::telling(&board, position, &positions, Position(0));
                let marks = |at| Vec::from_iter(all.iter().map(|one| one.unlike(at)));
                for &other in &positions {
                    assert_eq!(
                        marks(other) == marks(position),
                        classes.of(other) == classes.of(position)
                    );
                }
                assert!(board.successors(position).all(|(_, next)| marks(next) == marks(position)));
                told += all.len();
            }
        }
        assert!(told > 100);
    }
}
