//! The shape of a board: its holes, and the jumps between them.

use std::fmt;
use std::num::NonZeroU8;
use std::sync::Arc;

use serde::Serialize;

use super::hole::MAX_SPAN;
use super::network::Network;
use super::{Hole, Jump, Position};
use crate::base::{Error, Result};

/// The grid on which a board's holes lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lattice {
    /// Jumps run along rows and columns.
    Square,
    /// Jumps also run along the line a1, b2, c3.
    Triangular,
    /// Jumps run along rows, columns and both diagonals.
    Diagonal,
    /// There is no grid: the board was read as a list of holes, and of the lines that jumps run along.
    Lines,
}

impl Lattice {
    /// The steps (columns, rows) along which jumps run. Their order is that of [`Board::jumps`].
    pub(super) fn directions(self) -> &'static [(i32, i32)] {
        const STEPS: [(i32, i32); 8] =
            [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];
        match self {
            Self::Square => &STEPS[..4],
            Self::Triangular => &STEPS[..6],
            Self::Diagonal => &STEPS,
            Self::Lines => &[],
        }
    }

    /// Whether its holes lie on squares.
    pub(crate) fn is_squared(self) -> bool {
        matches!(self, Self::Square | Self::Diagonal)
    }
}

/// `square`, `triangular`, `diagonal` or `lines`.
impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A set of holes on a lattice, or joined by lines. Cheap to clone. Boards of one shape are equal whatever their names.
#[derive(Clone, Debug)]
pub struct Board(Arc<Geometry>);

#[derive(Debug)]
struct Geometry {
    name: String,
    lattice: Lattice,
    holes: Vec<Hole>,
    jumps: Vec<Jump>,
    /// For each jump, the bits of its three holes, and of the one that it lands in.
    masks: Vec<(u128, u128)>,
    network: Option<Arc<Network>>,
}

const _: () = assert!(Board::MAX_HOLES <= u128::BITS as usize, "a position has a bit a hole");

impl Board {
    /// The most holes that a board may have.
    pub const MAX_HOLES: usize = 128;

    /// The most holes of a board whose search can be stored as a table.
    pub const MAX_TABLE_HOLES: usize = 64;

    /// The board with a hole at each `(column, row)`.
    pub fn new(
        name: &str,
        lattice: Lattice,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self::check_holes(cells.len())?;
        cells
            .iter()
            .try_for_each(|&(column, row)| Self::check_span(column.max(row).saturating_add(1)))?;
        let holes: Vec<_> = (cells.iter().zip((0..cells.len()).rev()))
            .map(|(&(column, row), place)| Hole {
                column: column as u8,
                row: row as u8,
                place: place as u8,
                label: None,
                name: None,
            })
            .collect();
        let along = |from: Hole, (right, down): (i32, i32), steps: i32| {
            let column = usize::try_from(i32::from(from.column) + right * steps).ok()?;
            let row = usize::try_from(i32::from(from.row) + down * steps).ok()?;
            cells.binary_search(&(column, row)).ok().map(|index| holes[index])
        };
        let mut jumps = Vec::new();
        for &step in lattice.directions() {
            jumps.extend(holes.iter().filter_map(|&from| {
                Some(Jump {
                    from,
                    over: along(from, step, 1)?,
                    to: along(from, step, 2)?,
                    has_twin: false,
                })
            }));
        }
        Ok(Self::assembled(name, lattice, holes, jumps, None))
    }

    /// Fails unless a board may have so many holes.
    pub(crate) fn check_holes(holes: usize) -> Result<()> {
        match holes {
            0 => Err(Error::input("the board has no holes")),
            1..=Self::MAX_HOLES => Ok(()),
            _ => Err(Error::input(format_args!(
                "the board has {holes} holes; the largest accepted has {}",
                Self::MAX_HOLES
            ))),
        }
    }

    /// Fails unless a board may span so many rows or columns.
    pub(crate) fn check_span(span: usize) -> Result<()> {
        if span > MAX_SPAN {
            return Err(Error::input(format_args!(
                "the board spans more than {MAX_SPAN} rows or columns"
            )));
        }
        Ok(())
    }

    pub(super) fn assembled(
        name: &str,
        lattice: Lattice,
        holes: Vec<Hole>,
        jumps: Vec<Jump>,
        network: Option<Arc<Network>>,
    ) -> Self {
        let masks = jumps.iter().map(|jump| (jump.holes(), jump.to.bit())).collect();
        Self(Arc::new(Geometry {
            name: crate::base::words::one_line(name),
            lattice,
            holes,
            jumps,
            masks,
            network,
        }))
    }

    /// This board under another name.
    pub(crate) fn renamed(&self, name: &str) -> Self {
        let Geometry { lattice, holes, jumps, network, .. } = &*self.0;
        Self::assembled(name, *lattice, holes.clone(), jumps.clone(), network.clone())
    }

    /// This board on `lattice`, if that is its own, or only adds or takes away the diagonal jumps.
    pub(crate) fn on(&self, lattice: Lattice) -> Option<Self> {
        if lattice == self.lattice() {
            return Some(self.clone());
        }
        let cells = self.holes().iter().map(|hole| (hole.column(), hole.row()));
        let other = (lattice.is_squared() && self.lattice().is_squared())
            .then(|| Self::new(self.name(), lattice, cells));
        Some(other?.ok()?.numbered(self.first_number()))
    }

    /// What a board of lines has in place of a lattice.
    pub(super) fn network(&self) -> Option<&Network> {
        self.0.network.as_deref()
    }

    /// Where `hole` lies, to the right and downwards, with about 1 between neighbours.
    pub(crate) fn point(&self, hole: Hole) -> [f32; 2] {
        let (column, row) = (hole.column() as f32, hole.row() as f32);
        match self.network() {
            Some(network) => network.points()[hole.column()],
            None if self.lattice() == Lattice::Triangular => [column - row / 2.0, row * 0.875],
            None => [column, row],
        }
    }

    /// This board with its holes called by number: row by row from the top left, from `first`, which
    /// is 0 or 1. With `None` they go by letter and number again. It is equal to this board, and has
    /// the same positions.
    ///
    /// ```
    /// let board = lastpeg::peg::Puzzle::named("triangle15")?.board().numbered(Some(1));
    /// assert_eq!(board.jump("a3-a1")?.to_string(), "4-1");
    /// assert_eq!(board.hole("13")?, board.hole("c5")?);
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    #[must_use]
    pub fn numbered(&self, first: Option<u8>) -> Self {
        if first == self.first_number() {
            return self.clone();
        }
        let mut holes = self.holes().to_vec();
        let index = |hole: Hole| self.holes().len() - 1 - hole.place();
        for (hole, after_first) in self.holes_by_rows().into_iter().zip(0..) {
            let label = first.and_then(|first| NonZeroU8::new(first.min(1) + after_first + 1));
            holes[index(hole)].label = label;
        }
        let own = |hole| holes[index(hole)];
        let jump = |j: &Jump| Jump { from: own(j.from), over: own(j.over), to: own(j.to), ..*j };
        let jumps = self.jumps().iter().map(jump).collect();
        Self::assembled(self.name(), self.lattice(), holes, jumps, self.0.network.clone())
    }

    /// The number of the first hole, if the holes are [numbered](Self::numbered).
    pub fn first_number(&self) -> Option<u8> {
        self.holes()[0].number()?;
        self.holes().iter().filter_map(|hole| hole.number()).min()
    }

    /// `jump`, which is of an equal board, with its holes called as on this one.
    pub fn respelt(&self, jump: Jump) -> Jump {
        let own = |hole: Hole| {
            let own = self.holes().iter().nth_back(hole.place());
            own.copied().filter(|&own| own == hole).unwrap_or(hole)
        };
        Jump { from: own(jump.from), over: own(jump.over), to: own(jump.to), ..jump }
    }

    /// The holes, row by row and left to right.
    pub(crate) fn holes_by_rows(&self) -> Vec<Hole> {
        let mut holes = self.holes().to_vec();
        holes.sort_by_key(|hole| hole.row());
        holes
    }

    /// The number of holes in each row that has any.
    pub(crate) fn row_lengths(&self) -> Vec<usize> {
        self.holes_by_rows().chunk_by(|a, b| a.row() == b.row()).map(<[_]>::len).collect()
    }

    /// What output calls the board.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The lattice.
    pub fn lattice(&self) -> Lattice {
        self.0.lattice
    }

    /// The holes, column by column and top to bottom.
    pub fn holes(&self) -> &[Hole] {
        &self.0.holes
    }

    /// Every jump, by direction (left, right, up, down, up-left, down-right, up-right, down-left) and then
    /// by the hole that it starts from; on a board of lines, each line forwards and then backwards. Stores and seeded paths depend on this order.
    pub fn jumps(&self) -> &[Jump] {
        &self.0.jumps
    }

    /// The three holes of each line that jumps run along, once.
    pub(crate) fn lines(&self) -> impl Iterator<Item = [Hole; 3]> + '_ {
        let jumps = self.jumps().iter().filter(|jump| jump.from.place() > jump.to.place());
        jumps.map(|jump| [jump.from, jump.over, jump.to])
    }

    /// The number of columns, and of rows, up to the last that has a hole.
    pub fn extent(&self) -> (usize, usize) {
        let past = |of: fn(Hole) -> usize| self.holes().iter().map(|&hole| of(hole) + 1).max();
        (past(Hole::column).unwrap_or(0), past(Hole::row).unwrap_or(0))
    }

    /// The hole in that column and row, both from 0.
    pub fn hole_at(&self, column: usize, row: usize) -> Option<Hole> {
        let found = self.holes().binary_search_by_key(&(column, row), |h| (h.column(), h.row()));
        found.ok().map(|index| self.holes()[index])
    }

    /// The position with a peg in every hole.
    pub fn full(&self) -> Position {
        Position(u128::MAX >> (u128::BITS as usize - self.holes().len()))
    }

    /// `position` with its pegs and its empty holes exchanged.
    pub(crate) fn complement(&self, position: Position) -> Position {
        Position(self.full().0 ^ position.0)
    }

    /// The position with that number, if the board has one.
    pub fn position(&self, number: u128) -> Result<Position> {
        if number > self.full().0 {
            return Err(self.too_large(&number.to_string()));
        }
        Ok(Position(number))
    }

    /// The error for a `number`, which may be in quotes, that has more bits than the board has holes.
    pub(crate) fn too_large(&self, number: &str) -> Error {
        let (holes, full) = (self.holes().len(), self.full());
        let error = Error::input(format_args!(
            "{number} is too large: positions of the {holes}-hole board end at {full}"
        ));
        match number.contains(|digit| matches!(digit, '3'..='9')) {
            true => error,
            false => error.advise("if its digits are cells, name them as in --symbols 102"),
        }
    }

    /// Each legal jump, with the position that it leads to.
    pub fn successors(&self, position: Position) -> impl Iterator<Item = (Jump, Position)> + '_ {
        self.flips(position, !position.0)
    }

    /// Makes each jump of whose three holes `odd_one` has just the last: the empty holes for a jump
    /// that is made, and the pegs for one that is taken back.
    #[inline]
    fn flips(&self, position: Position, odd_one: u128) -> impl Iterator<Item = (Jump, Position)> {
        let masks = self.0.masks.iter().zip(self.jumps());
        let open = masks.filter(move |((holes, to), _)| odd_one & holes == *to);
        open.map(move |((holes, _), &jump)| (jump, Position(position.0 ^ holes)))
    }

    /// Each jump that can have been the last, with the position that it came from.
    pub(crate) fn predecessors(
        &self,
        position: Position,
    ) -> impl Iterator<Item = (Jump, Position)> + '_ {
        self.flips(position, position.0)
    }

    /// The jumps to `position` at that `depth`, traced back through the layers of a search. `has` tells whether the
    /// layer at some depth has a position.
    pub(crate) fn line_to(
        &self,
        mut position: Position,
        depth: usize,
        has: impl Fn(usize, Position) -> Result<bool>,
    ) -> Result<Vec<Jump>> {
        let mut line = Vec::new();
        for depth in (0..depth).rev() {
            let step = |step: (Jump, Position)| has(depth, step.1).map(|has| has.then_some(step));
            let step = self.predecessors(position).map(step).find_map(Result::transpose);
            let (jump, before) =
                step.ok_or_else(|| Error::internal("a position came from nowhere"))??;
            line.insert(0, jump);
            position = before;
        }
        Ok(line)
    }

    /// The holes that hold a peg.
    pub fn pegs(&self, position: Position) -> impl Iterator<Item = Hole> + '_ {
        self.holes().iter().copied().filter(move |&hole| position.has_peg(hole))
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.lattice() == other.lattice()
            && self.holes() == other.holes()
            && self.network() == other.network()
    }
}

impl Eq for Board {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::peg::testing::{boards, positions};

    #[test]
    fn jumps_follow_the_rules_hole_by_hole_on_boards_of_every_size() {
        for board in boards() {
            assert_eq!(board.full().pegs() as usize, board.holes().len());
            for position in positions(&board, 50) {
                let peg = |hole: Hole| position.wide_number() >> hole.place() & 1 == 1;
                let plain = |pegs: [bool; 3]| -> Vec<_> {
                    let holes = board.jumps().iter().map(|&j| (j, [j.from, j.over, j.to]));
                    let open = holes.filter(|(_, holes)| holes.map(peg) == pegs);
                    open.map(|(j, holes)| (j, holes.into_iter().fold(position, Position::toggled)))
                        .collect()
                };
                let each = |step: fn(Position, Jump) -> Option<Position>| -> Vec<_> {
                    board.jumps().iter().filter_map(|&j| Some((j, step(position, j)?))).collect()
                };
                let (onward, back) = (plain([true, true, false]), plain([false, false, true]));
                assert_eq!(board.successors(position).collect::<Vec<_>>(), onward);
                assert_eq!(board.predecessors(position).collect::<Vec<_>>(), back);
                assert_eq!((each(Position::after), each(Position::before)), (onward, back));
            }
        }
    }

    #[test]
    fn the_largest_board_has_every_number() {
        let row = |holes| Board::new("row", Lattice::Square, (0..holes).map(|column| (column, 0)));
        assert_eq!(row(128).unwrap().position(u128::MAX).unwrap().pegs(), 128);
        assert!(row(127).unwrap().position(1 << 127).is_err());
        assert!(row(129).is_err());
    }
}
