//! A line of play as one picture, with a frame for each jump.

use std::sync::Arc;

use super::diagram::{self, Diagram, MOVING, PEG_RADIUS, TAKEN};
use super::drawing::{Anchor, Drawing, INK, Pen, Point, fitted, text_width};
use super::picture::Picture;
use crate::base::Result;
use crate::base::words::counted;
use crate::peg::{Board, Jump, Move, Position};

const MARGIN: f32 = 30.0;
const HEADING: f32 = 70.0;
const GAP: f32 = 16.0;
const CAPTION: f32 = 24.0;
const CAPTION_WIDTH: f32 = 96.0;
const CAPTION_SIZE: f32 = 13.0;
const LABEL_SIZE: f32 = 11.0;

/// The position before each jump with that jump marked, and then the end. It is an error if a jump
/// is not legal.
///
/// ```
/// let puzzle = lastpeg::peg::Puzzle::default();
/// let jumps = [puzzle.board().jump("d2-d4")?, puzzle.board().jump("f3-d3")?];
/// let sheet = lastpeg::render::sheet(puzzle.board(), puzzle.start(), &jumps)?;
/// assert!(sheet.svg().contains("2. f3-d3"));
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn sheet(board: &Board, start: Position, jumps: &[Jump]) -> Result<Picture> {
    let positions = diagram::played(board, start, jumps)?;
    let diagram = Diagram::new(board);
    // The pieces of a board must lie closer to each other than to those of the next frame.
    let gap = GAP + diagram.widest_gap();
    let inset = ((CAPTION_WIDTH - diagram.width) / 2.0).max(0.0).round();
    let (wide, high) = (diagram.width + 2.0 * inset + gap, diagram.height + CAPTION + GAP);
    let columns = columns(positions.len(), wide / high);
    let rows = positions.len().div_ceil(columns);
    let width = (2.0 * MARGIN + columns as f32 * wide - gap).max(360.0);
    let height = HEADING + rows as f32 * high;

    let (count, moves) = (counted(jumps.len(), "jump"), counted(Move::group(jumps).len(), "move"));
    let counts = format!(": {count} in {moves}");
    let room = width - 2.0 * MARGIN - text_width(&counts, 17.0);
    let title = fitted(board.name(), 17.0, room.max(100.0)) + &counts;
    let mut drawing = Drawing::new((width, height), (0.0, 0.0));
    drawing.text((MARGIN, 26.0), 17.0, Anchor::Start, INK, &title);
    // The names of the outermost holes may reach past the wood.
    let room = (diagram.width + 2.0 * MARGIN, diagram.height + 2.0 * MARGIN);
    let mut wood = Drawing::new(room, (MARGIN, MARGIN));
    diagram.wood(&mut wood);
    let wood = Arc::new(wood);

    for (index, &position) in positions.iter().enumerate() {
        let (column, row) = (index % columns, index / columns);
        drawing.origin = (MARGIN + inset + column as f32 * wide, HEADING + row as f32 * high);
        drawing.copy(&wood, (0.0, 0.0));
        if column == 0 {
            diagram.row_labels(&mut drawing, LABEL_SIZE);
        }
        if row == 0 {
            diagram.column_labels(&mut drawing, LABEL_SIZE);
        }
        let caption = if let Some(&jump) = jumps.get(index) {
            diagram.pegs(&mut drawing, position.toggled(jump.from()).toggled(jump.over()));
            drawing.disc(diagram.centre(jump.over()), PEG_RADIUS, TAKEN);
            drawing.disc(diagram.centre(jump.from()), PEG_RADIUS, MOVING);
            arrow(&mut drawing, diagram.centre(jump.from()), diagram.centre(jump.to()), 0.0);
            format!("{}. {jump}", index + 1)
        } else {
            diagram.pegs(
                &mut drawing,
                jumps.last().map_or(position, |last| position.toggled(last.to())),
            );
            if let Some(last) = jumps.last() {
                let (from, to) = (diagram.centre(last.from()), diagram.centre(last.to()));
                arrow(&mut drawing, from, to, PEG_RADIUS + 6.0);
                drawing.disc(to, PEG_RADIUS, MOVING);
            }
            diagram::ending(board, position)
        };
        let below = (diagram.width / 2.0, diagram.height + CAPTION / 2.0 + 1.0);
        let caption = fitted(&caption, CAPTION_SIZE, wide.max(170.0));
        drawing.text(below, CAPTION_SIZE, Anchor::Middle, INK, &caption);
    }
    Ok(Picture::new(drawing, title, 1.0))
}

/// How many frames go in a row, for a sheet near the shape of a screen with few places to spare.
fn columns(frames: usize, frame_shape: f32) -> usize {
    let cost = |&columns: &usize| {
        let rows = frames.div_ceil(columns);
        let shape = frame_shape * columns as f32 / rows as f32;
        (shape / 1.7).ln().abs() + 2.0 * (columns * rows - frames) as f32 / frames as f32
    };
    (1..=frames).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(1)
}

/// An arrow whose head is centred `short` of `to`.
fn arrow(drawing: &mut Drawing, from: Point, to: Point, short: f32) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let at = |ahead: f32, aside: f32| {
        let ahead = ahead - short;
        (to.0 + ahead * along.0 - aside * along.1, to.1 + ahead * along.1 + aside * along.0)
    };
    let pen = Pen::solid(MOVING, 3.5);
    drawing.lines([[at(short - length, 0.0), at(-5.0, 0.0)]], pen);
    drawing.polygon(&[at(-5.0, 5.0), at(5.0, 0.0), at(-5.0, -5.0)], MOVING, Some(pen));
}
