//! A board and its pegs, as drawn in sheets and animations.

use super::drawing::{Anchor, Colour, Drawing, FAINT_INK, INK, Pen, Point};
use crate::base::words::counted;
use crate::base::{Error, Result};
use crate::formats::render::places::label;
use crate::formats::render::terminal::column_name;
use crate::peg::{Board, Hole, Jump, Lattice, Position};

/// The distance between neighbouring holes.
const PITCH: f32 = 24.0;
pub(super) const PEG_RADIUS: f32 = 8.5;
/// From the outermost holes to the edge of the wood.
const RIM: f32 = 15.0;

/// Between the closest holes of a board of lines, which have their names between them.
const WIDE_PITCH: f32 = 34.0;

const WOOD: Colour = 0xf1e2c6;
const HOLE: Colour = 0xcbb48a;
const PEG: Colour = 0x2f4a63;
pub(super) const MOVING: Colour = 0xdc4a1b;
pub(super) const TAKEN: Colour = 0x9fb1c1;

/// Where a board's holes are drawn. The wood's top left corner is the origin.
pub(super) struct Diagram<'a> {
    board: &'a Board,
    /// How far each row lies to the left of the one above it, and how far below.
    row_step: Point,
    first: Point,
    pub width: f32,
    pub height: f32,
}

impl<'a> Diagram<'a> {
    pub fn new(board: &'a Board) -> Self {
        let row_step = match board.lattice() {
            // 21 is within a quarter of a unit of an equilateral triangle's height, and keeps the
            // rows on whole pixels.
            Lattice::Triangular => (PITCH / 2.0, 21.0),
            _ => (0.0, PITCH),
        };
        let mut diagram = Self { board, row_step, first: (0.0, 0.0), width: 0.0, height: 0.0 };
        let span = |of: fn(Point) -> f32| {
            let all = board.holes().iter().map(|&hole| of(diagram.centre(hole)));
            all.fold((f32::MAX, f32::MIN), |(least, most), at| (least.min(at), most.max(at)))
        };
        let ((left, right), (top, bottom)) = (span(|point| point.0), span(|point| point.1));
        diagram.first = (RIM - left, RIM - top);
        (diagram.width, diagram.height) = (right - left + 2.0 * RIM, bottom - top + 2.0 * RIM);
        diagram
    }

    pub fn centre(&self, hole: Hole) -> Point {
        if self.board.lattice() == Lattice::Lines {
            let [x, y] = self.board.point(hole).map(|axis| (axis * WIDE_PITCH).round());
            return (self.first.0 + x, self.first.1 + y);
        }
        let (column, row) = (hole.column() as f32, hole.row() as f32);
        (
            self.first.0 + column * PITCH - row * self.row_step.0,
            self.first.1 + row * self.row_step.1,
        )
    }

    /// The width of the longest run of columns without a hole.
    pub fn widest_gap(&self) -> f32 {
        let steps = self.board.holes().windows(2).map(|pair| pair[1].column() - pair[0].column());
        steps.max().unwrap_or(0).saturating_sub(1) as f32 * PITCH
    }

    /// The wood: a broad stroke along every straight run of holes.
    pub fn wood(&self, drawing: &mut Drawing) {
        let steps: &[_] = match self.board.lattice() {
            Lattice::Square => &[(1, 0), (0, 1)],
            Lattice::Triangular => &[(1, 0), (0, 1), (1, 1)],
            _ => return self.grooved_wood(drawing),
        };
        let mut runs = Vec::new();
        for &(right, down) in steps {
            let next = |hole: &Hole| self.board.hole_at(hole.column() + right, hole.row() + down);
            let continues = |hole: Hole| self.board.holes().iter().any(|h| next(h) == Some(hole));
            for &first in self.board.holes().iter().filter(|&&hole| !continues(hole)) {
                let last = std::iter::successors(Some(first), next).last().unwrap_or(first);
                if last != first || down == 0 {
                    runs.push([self.centre(first), self.centre(last)]);
                }
            }
        }
        drawing.lines(runs, Pen::solid(WOOD, 2.0 * RIM));
    }

    /// Wood with a groove along each line, for a board whose outline does not show its jumps.
    fn grooved_wood(&self, drawing: &mut Drawing) {
        let grooves = || self.board.lines().map(|line| line.map(|hole| self.centre(hole)));
        let dots = self.board.holes().iter().map(|&hole| [self.centre(hole); 3]);
        drawing.lines(grooves().chain(dots), Pen::solid(WOOD, 2.0 * RIM));
        drawing.lines(grooves(), Pen::solid(HOLE, 1.2));
        if self.board.lattice() == Lattice::Lines {
            for &hole in self.board.holes() {
                let (x, y) = self.centre(hole);
                drawing.text((x, y - PEG_RADIUS - 4.5), 7.5, Anchor::Middle, INK, &label(hole));
            }
        }
    }

    /// A peg in each hole of `position`, and the other holes empty.
    pub fn pegs(&self, drawing: &mut Drawing, position: Position) {
        for &hole in self.board.holes() {
            let (radius, fill) =
                if position.has_peg(hole) { (PEG_RADIUS, PEG) } else { (3.5, HOLE) };
            drawing.disc(self.centre(hole), radius, fill);
        }
    }

    /// Numbers down the left side: the row's, or on a numbered board that of its first hole.
    pub fn row_labels(&self, drawing: &mut Drawing, size: f32) {
        for line in self.lines(Hole::row) {
            let y = self.centre(line[0]).1;
            let number = line[0].number().map_or(line[0].row() + 1, usize::from);
            drawing.text((-4.0, y), size, Anchor::End, FAINT_INK, &number.to_string());
        }
    }

    /// Letters along the top. A triangle's columns lean, so each has its letter at its upper end.
    pub fn column_labels(&self, drawing: &mut Drawing, size: f32) {
        for line in self.lines(Hole::column).into_iter().filter(|line| line[0].number().is_none()) {
            let (x, y) = self.centre(line[0]);
            let at =
                if self.board.lattice().is_squared() { (x, -8.0) } else { (x + 14.0, y - 19.5) };
            drawing.text(at, size, Anchor::Middle, FAINT_INK, &column_name(line[0].column()));
        }
    }

    /// The rows or the columns. A board of lines has neither.
    fn lines(&self, of: fn(Hole) -> usize) -> Vec<Vec<Hole>> {
        let mut holes = self.board.holes().to_vec();
        holes.retain(|_| self.board.lattice() != Lattice::Lines);
        holes.sort_by_key(|&hole| of(hole));
        holes.chunk_by(|&a, &b| of(a) == of(b)).map(<[_]>::to_vec).collect()
    }
}

/// `start` and the position after each jump.
pub(super) fn played(board: &Board, start: Position, jumps: &[Jump]) -> Result<Vec<Position>> {
    let mut positions = vec![board.position(start.wide_number())?];
    for (done, &jump) in jumps.iter().enumerate() {
        let next = positions[done].after(jump).filter(|_| board.jumps().contains(&jump));
        let illegal =
            || Error::input(format_args!("jump {}, {jump}, is not legal there", done + 1));
        positions.push(next.ok_or_else(illegal)?);
    }
    Ok(positions)
}

/// How a line ends, as in `last peg d4` or `3 pegs left`.
pub(super) fn ending(board: &Board, end: Position) -> String {
    match board.pegs(end).next() {
        Some(hole) if end.pegs() == 1 => format!("last peg {hole}"),
        _ => format!("{} left", counted(end.pegs(), "peg")),
    }
}
