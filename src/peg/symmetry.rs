//! The ways to map a board onto itself: on a lattice, its rotations and reflections.

use super::{Board, Hole, Jump, Lattice, Position};

/// Where each hole goes, by its place in a position's number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    holes: Vec<Hole>,
    /// For each four holes, the image of each way to fill them: its low words, and its high words.
    nibbles: [Vec<[u64; 16]>; 2],
}

impl Symmetry {
    /// The symmetries of `board` that a search folds by and that leave each of `fixed` as it is, the identity
    /// first. A board of lines may have more, which [`Orbits`](super::Orbits) knows.
    pub fn group(board: &Board, fixed: &[Position]) -> Vec<Self> {
        let keeps = |holes: &Vec<Hole>| {
            fixed.iter().all(|&at| board.pegs(at).all(|peg| at.has_peg(holes[peg.place()])))
        };
        if let Some(network) = board.network() {
            let by_place =
                |map: &Vec<usize>| map.iter().rev().map(|&image| board.holes()[image]).collect();
            return network.subgroup().iter().map(by_place).filter(keeps).map(Self::new).collect();
        }
        let is_triangular = board.lattice() == Lattice::Triangular;
        let mut cells: Vec<_> =
            board.holes().iter().rev().map(|h| (h.column() as i32, h.row() as i32)).collect();
        let corner = least(&cells);
        let mut group = Vec::<Self>::new();
        for _reflection in 0..2 {
            for _rotation in 0..if is_triangular { 6 } else { 4 } {
                let moved = least(&cells);
                let images = cells.iter().map(|&(column, row)| {
                    let (column, row) = (column - moved.0 + corner.0, row - moved.1 + corner.1);
                    board.hole_at(column as usize, row as usize)
                });
                if let Some(holes) = images.collect::<Option<Vec<_>>>()
                    && keeps(&holes)
                    && group.iter().all(|known| known.holes != holes)
                {
                    group.push(Self::new(holes));
                }
                for cell in &mut cells {
                    *cell =
                        if is_triangular { (cell.0 - cell.1, cell.0) } else { (-cell.1, cell.0) };
                }
            }
            cells.iter_mut().for_each(|cell| *cell = (cell.1, cell.0));
        }
        group
    }

    pub(super) fn new(holes: Vec<Hole>) -> Self {
        let table = |four: &[Hole], shift: u32| {
            let mut table = [0; 16];
            // Each hole doubles the ways known so far.
            for (bit, image) in four.iter().enumerate() {
                for known in 0..1 << bit {
                    table[1 << bit | known] = table[known] | (image.bit() >> shift) as u64;
                }
            }
            table
        };
        let nibbles = [0, 64].map(|shift| holes.chunks(4).map(|four| table(four, shift)).collect());
        Self { holes, nibbles }
    }

    pub fn hole(&self, hole: Hole) -> Hole {
        self.holes[hole.place()]
    }

    pub fn jump(&self, jump: Jump) -> Jump {
        Jump {
            from: self.hole(jump.from),
            over: self.hole(jump.over),
            to: self.hole(jump.to),
            ..jump
        }
    }

    /// The index of the image of each of the board's jumps.
    pub fn jumps(&self, board: &Board) -> Vec<usize> {
        let jumps = board.jumps().iter().map(|jump| {
            let holes = |jump: &Jump| [jump.from(), jump.over(), jump.to()];
            let wanted = holes(jump).map(|hole| self.hole(hole));
            board
                .jumps()
                .iter()
                .position(|image| image.from() == wanted[0] && holes(image) == wanted)
        });
        jumps.collect::<Option<_>>().expect("a symmetry maps jumps to jumps")
    }

    /// Which of `group` takes the image of each hole under this symmetry to its image under `other`.
    pub fn on_to(&self, other: &Self, group: &[Self]) -> usize {
        let leads =
            |s: &Self| self.holes.iter().map(|&hole| s.hole(hole)).eq(other.holes.iter().copied());
        group.iter().position(leads).expect("a group has its quotients")
    }

    pub fn position(&self, position: Position) -> Position {
        let (low, high) = (position.0 as u64, (position.0 >> 64) as u64);
        if self.holes.len() <= 64 {
            return Position::numbered(self.number(low));
        }
        let word =
            |tables: &Vec<_>| u128::from(image(&tables[..16], low) | image(&tables[16..], high));
        Position(word(&self.nibbles[0]) | word(&self.nibbles[1]) << 64)
    }

    /// The number of the image of the position `number`, on a board of up to 64 holes.
    #[inline]
    pub fn number(&self, number: u64) -> u64 {
        image(&self.nibbles[0], number)
    }
}

/// The image of a set of holes is the union of its nibbles' images.
#[inline]
fn image(nibbles: &[[u64; 16]], holes: u64) -> u64 {
    let tables = nibbles.iter().enumerate();
    tables.fold(0, |all, (index, table)| all | table[(holes >> (4 * index)) as usize % 16])
}

fn least(cells: &[(i32, i32)]) -> (i32, i32) {
    cells.iter().fold((i32::MAX, i32::MAX), |(c, r), cell| (c.min(cell.0), r.min(cell.1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::{MOST_SYMMETRIES, Puzzle, testing};

    #[test]
    fn a_symmetry_moves_each_peg_and_maps_jumps_to_jumps() {
        for board in testing::boards() {
            for symmetry in Symmetry::group(&board, &[]) {
                for position in testing::positions(&board, 10) {
                    let pegs = board.pegs(position).map(|peg| symmetry.hole(peg));
                    let image = symmetry.position(position);
                    assert_eq!(image, pegs.fold(Position(0), Position::toggled));
                    assert_eq!(board.successors(image).count(), board.successors(position).count());
                }
            }
        }
        assert_eq!(Symmetry::group(&testing::rectangle(Lattice::Square, 11, 11), &[]).len(), 8);
    }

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
