//! The rotations and reflections that map a board onto itself.

use super::{Board, Hole, Lattice, Position};

/// A board has at most the twelve symmetries of a hexagon.
pub(crate) const MOST_SYMMETRIES: usize = 12;

/// Where each hole goes, by its place in a position's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    holes: Vec<Hole>,
    /// For each four holes, the image of each way to fill them.
    nibbles: Vec<[u64; 16]>,
}

impl Symmetry {
    /// The symmetries of `board` that leave each of `fixed` as it is, the identity first.
    pub fn group(board: &Board, fixed: &[Position]) -> Vec<Self> {
        let mut cells: Vec<_> =
            board.holes().iter().rev().map(|h| (h.column() as i32, h.row() as i32)).collect();
        let corner = least(&cells);
        let mut group = Vec::new();
        for _reflection in 0..2 {
            // Twelve rotations bring either lattice back to where it began.
            for _rotation in 0..12 {
                let moved = least(&cells);
                let images = cells.iter().map(|&(column, row)| {
                    let (column, row) = (column - moved.0 + corner.0, row - moved.1 + corner.1);
                    board.hole_at(column as usize, row as usize)
                });
                if let Some(symmetry) = images.collect::<Option<_>>().map(Self::new)
                    && fixed.iter().all(|&position| symmetry.position(position) == position)
                    && !group.contains(&symmetry)
                {
                    group.push(symmetry);
                }
                for cell in &mut cells {
                    *cell = match board.lattice() {
                        Lattice::Square => (-cell.1, cell.0),
                        Lattice::Triangular => (cell.0 - cell.1, cell.0),
                    };
                }
            }
            cells.iter_mut().for_each(|cell| *cell = (cell.1, cell.0));
        }
        group
    }

    fn new(holes: Vec<Hole>) -> Self {
        let image = |four: &[Hole], nibble: usize| {
            super::places(nibble as u64).filter_map(|place| Some(four.get(place)?.bit())).sum()
        };
        let nibbles = holes.chunks(4).map(|four| std::array::from_fn(|n| image(four, n))).collect();
        Self { holes, nibbles }
    }

    pub fn hole(&self, hole: Hole) -> Hole {
        self.holes[hole.place()]
    }

    /// No two holes have one image, so the nibbles' images add without carries.
    pub fn position(&self, position: Position) -> Position {
        let nibbles = self.nibbles.iter().enumerate();
        Position(
            nibbles.map(|(index, table)| table[(position.0 >> (4 * index)) as usize % 16]).sum(),
        )
    }
}

fn least(cells: &[(i32, i32)]) -> (i32, i32) {
    cells.iter().fold((i32::MAX, i32::MAX), |(c, r), cell| (c.min(cell.0), r.min(cell.1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::Puzzle;

    #[test]
    fn groups_have_their_known_sizes() {
        for (name, of_board, of_start) in
            [("english", 8, 8), ("european", 8, 1), ("asymmetric", 2, 2), ("triangle15", 6, 2)]
        {
            let puzzle = Puzzle::named(name).unwrap();
            assert_eq!(Symmetry::group(puzzle.board(), &[]).len(), of_board, "{name}");
            assert_eq!(Symmetry::group(puzzle.board(), &[puzzle.start()]).len(), of_start);
        }
        let (hexagon, _) = Board::from_grid("", Lattice::Triangular, "xx/xxx/_xx").unwrap();
        assert_eq!(Symmetry::group(&hexagon, &[]).len(), MOST_SYMMETRIES);
    }
}
