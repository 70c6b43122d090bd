//! A board and its pegs, as drawn in sheets and animations.

use super::drawing::{Anchor, Colour, Drawing, FAINT_INK, INK, PAPER, Pen, Point};
use super::figure::Panel;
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

/// The colour of each part.
pub(super) struct Inks {
    pub text: Colour,
    faint: Colour,
    wood: Colour,
    hole: Colour,
    peg: Colour,
    pub moving: Colour,
    taken: Colour,
    /// Those of a colouring's letters.
    tints: [Colour; 3],
    /// What goes round the wood and a peg that is taken, where their colours don't show.
    outline: Option<Pen>,
}

const COLOURED: Inks = Inks {
    text: INK,
    faint: FAINT_INK,
    wood: 0xf1e2c6,
    hole: 0xcbb48a,
    peg: 0x2f4a63,
    moving: 0xdc4a1b,
    taken: 0x9fb1c1,
    tints: [0xf6b26b, 0x8fc7f0, 0xa9dba4],
    outline: None,
};

const MONO: Inks = Inks {
    text: 0,
    faint: 0,
    wood: PAPER,
    hole: 0x909090,
    peg: 0,
    moving: 0,
    taken: PAPER,
    tints: [PAPER; 3],
    outline: Some(Pen::solid(0, 1.0)),
};

/// Where a board's holes are drawn. The wood's top left corner is the origin.
pub(super) struct Diagram<'a> {
    board: &'a Board,
    pub inks: &'static Inks,
    /// How far each row lies to the left of the one above it, and how far below.
    row_step: Point,
    first: Point,
    pub width: f32,
    pub height: f32,
}

impl<'a> Diagram<'a> {
    pub fn new(board: &'a Board, is_mono: bool) -> Self {
        let inks = if is_mono { &MONO } else { &COLOURED };
        let row_step = match board.lattice() {
            // 21 is within a quarter of a unit of an equilateral triangle's height, and keeps the
            // rows on whole pixels.
            Lattice::Triangular => (PITCH / 2.0, 21.0),
            _ => (0.0, PITCH),
        };
        let mut diagram =
            Self { board, inks, row_step, first: (0.0, 0.0), width: 0.0, height: 0.0 };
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
        self.planks(drawing, &runs);
    }

    fn planks<const N: usize>(&self, drawing: &mut Drawing, runs: &[[Point; N]]) {
        let edge = self.inks.outline.map(|pen| Pen { width: 2.0 * (RIM + pen.width), ..pen });
        for pen in edge.into_iter().chain([Pen::solid(self.inks.wood, 2.0 * RIM)]) {
            drawing.lines(runs, pen);
        }
    }

    /// Wood with a groove along each line, for a board whose outline does not show its jumps.
    fn grooved_wood(&self, drawing: &mut Drawing) {
        let grooves = || self.board.lines().map(|line| line.map(|hole| self.centre(hole)));
        let dots = self.board.holes().iter().map(|&hole| [self.centre(hole); 3]);
        self.planks(drawing, &Vec::from_iter(grooves().chain(dots)));
        drawing.lines(grooves(), Pen::solid(self.inks.hole, 1.2));
        if self.board.lattice() == Lattice::Lines {
            for &hole in self.board.holes() {
                let (x, y) = self.centre(hole);
                drawing.text(
                    (x, y - PEG_RADIUS - 4.5),
                    7.5,
                    Anchor::Middle,
                    self.inks.text,
                    &label(hole),
                );
            }
        }
    }

    /// A peg in each hole of `position`, and the other holes empty.
    pub fn pegs(&self, drawing: &mut Drawing, position: Position) {
        for &hole in self.board.holes() {
            let (radius, fill) = if position.has_peg(hole) {
                (PEG_RADIUS, self.inks.peg)
            } else {
                (3.5, self.inks.hole)
            };
            drawing.disc(self.centre(hole), radius, fill);
        }
    }

    /// A ring round each of `holes`.
    pub fn rings(&self, drawing: &mut Drawing, holes: Position) {
        for hole in self.board.pegs(holes) {
            drawing.circle(
                self.centre(hole),
                PEG_RADIUS + 2.3,
                None,
                Pen::solid(self.inks.moving, 1.6),
            );
        }
    }

    /// The peg that a jump takes, at so much of its size.
    pub fn taken(&self, drawing: &mut Drawing, jump: Jump, share: f32) {
        let (centre, radius) = (self.centre(jump.over()), PEG_RADIUS * share);
        self.inks.outline.inspect(|pen| drawing.disc(centre, radius + 0.3, pen.colour));
        drawing.disc(
            centre,
            radius - self.inks.outline.map_or(0.0, |pen| pen.width),
            self.inks.taken,
        );
    }

    /// The pegs of `panel`, with its arrows and labels.
    pub fn panel(
        &self,
        drawing: &mut Drawing,
        Panel { position, run, landed, labels, .. }: &Panel,
    ) {
        let moving = run.first().map(|jump| jump.from()).or(landed.map(Jump::to));
        let taking_part = run.iter().map(|jump| jump.over()).chain(moving);
        self.pegs(drawing, taking_part.fold(*position, Position::toggled));
        run.iter().for_each(|&jump| self.taken(drawing, jump, 1.0));
        for &jump in run.iter().chain(landed) {
            self.arrow(
                drawing,
                jump,
                if Some(jump.to()) == moving { PEG_RADIUS + 6.0 } else { 0.0 },
            );
        }
        moving.inspect(|&hole| drawing.disc(self.centre(hole), PEG_RADIUS, self.inks.moving));
        for &hole in self.board.holes().iter().filter(|_| !labels.is_empty()) {
            let Some(label) = labels.get(&hole.to_string()) else { continue };
            let letter = label.bytes().next().filter(u8::is_ascii_uppercase);
            let tint = letter.map_or(PAPER, |it| self.inks.tints[usize::from(it - b'A') % 3]);
            let (centre, has_peg) = (self.centre(hole), position.has_peg(hole));
            drawing.disc(centre, PEG_RADIUS + if letter.is_some() { 2.5 } else { 0.5 }, tint);
            if has_peg {
                drawing.disc(centre, PEG_RADIUS, self.inks.peg);
            }
            let (size, ink) = (
                10f32.min(24.0 / label.len() as f32),
                if has_peg { PAPER } else { self.inks.text },
            );
            drawing.text(centre, size, Anchor::Middle, ink, label);
        }
    }

    /// An arrow along `jump`, whose head is centred `short` of its end.
    fn arrow(&self, drawing: &mut Drawing, jump: Jump, short: f32) {
        let (from, to) = (self.centre(jump.from()), self.centre(jump.to()));
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |ahead: f32, aside: f32| {
            let ahead = ahead - short;
            (to.0 + ahead * along.0 - aside * along.1, to.1 + ahead * along.1 + aside * along.0)
        };
        let pen = Pen::solid(self.inks.moving, 3.5);
        drawing.lines([[at(short - length, 0.0), at(-5.0, 0.0)]], pen);
        drawing.polygon(&[at(-5.0, 5.0), at(5.0, 0.0), at(-5.0, -5.0)], pen.colour, Some(pen));
    }

    /// Numbers down the left side: the row's, or on a numbered board that of its first hole.
    pub fn row_labels(&self, drawing: &mut Drawing, size: f32) {
        for line in self.lines(Hole::row) {
            let y = self.centre(line[0]).1;
            let number = line[0].number().map_or(line[0].row() + 1, usize::from);
            drawing.text((-4.0, y), size, Anchor::End, self.inks.faint, &number.to_string());
        }
    }

    /// Letters along the top. A triangle's columns lean, so each has its letter at its upper end.
    pub fn column_labels(&self, drawing: &mut Drawing, size: f32) {
        for line in self.lines(Hole::column).into_iter().filter(|line| line[0].number().is_none()) {
            let (x, y) = self.centre(line[0]);
            let at =
                if self.board.lattice().is_squared() { (x, -8.0) } else { (x + 14.0, y - 19.5) };
            drawing.text(at, size, Anchor::Middle, self.inks.faint, &column_name(line[0].column()));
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
