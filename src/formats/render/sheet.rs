//! A line of play as one picture, with a frame for each jump.

use super::Picture;
use super::diagram::{self, Diagram, MOVING, PEG_RADIUS, Point, TAKEN, disc};
use super::svg::{self, Anchor, INK, Svg};
use crate::base::Result;
use crate::peg::{Board, Jump, Move, Position};

const MARGIN: f64 = 30.0;
const HEADING: f64 = 70.0;
const GAP: f64 = 16.0;
const CAPTION: f64 = 24.0;
const CAPTION_WIDTH: f64 = 96.0;
const CAPTION_SIZE: f64 = 13.0;
const LABEL_SIZE: f64 = 11.0;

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
    let inset = ((CAPTION_WIDTH - diagram.width) / 2.0).max(0.0);
    let (wide, high) = (diagram.width + 2.0 * inset + gap, diagram.height + CAPTION + GAP);
    let columns = columns(positions.len(), wide / high);
    let rows = positions.len().div_ceil(columns);
    let width = (2.0 * MARGIN + columns as f64 * wide - gap).max(360.0);
    let height = HEADING + rows as f64 * high;

    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let (count, moves) = (jumps.len(), Move::group(jumps).len());
    let counts = format!(": {count} jump{} in {moves} move{}", plural(count), plural(moves));
    let room = width - 2.0 * MARGIN - svg::text_width(&counts, 17.0);
    let title = svg::fitted(board.name(), 17.0, room.max(100.0)) + &counts;
    let mut svg = Svg::new(width, height, 1.0, &title);
    svg.text((MARGIN, 26.0), 17.0, Anchor::Start, INK, &title);
    write!(svg, r#"<defs><g id="wood">"#);
    diagram.wood(&mut svg);
    writeln!(svg, "</g></defs>");

    for (index, &position) in positions.iter().enumerate() {
        let (column, row) = (index % columns, index / columns);
        let (x, y) = (MARGIN + inset + column as f64 * wide, HEADING + row as f64 * high);
        writeln!(svg, r##"<g transform="translate({x} {y})"><use xlink:href="#wood"/>"##);
        if column == 0 {
            diagram.row_labels(&mut svg, LABEL_SIZE);
        }
        if row == 0 {
            diagram.column_labels(&mut svg, LABEL_SIZE);
        }
        let caption = if let Some(&jump) = jumps.get(index) {
            diagram.pegs(&mut svg, position.toggled(jump.from()).toggled(jump.over()));
            disc(&mut svg, diagram.centre(jump.over()), PEG_RADIUS, TAKEN);
            disc(&mut svg, diagram.centre(jump.from()), PEG_RADIUS, MOVING);
            arrow(&mut svg, diagram.centre(jump.from()), diagram.centre(jump.to()), 0.0);
            format!("{}. {jump}", index + 1)
        } else {
            diagram
                .pegs(&mut svg, jumps.last().map_or(position, |last| position.toggled(last.to())));
            if let Some(last) = jumps.last() {
                let (from, to) = (diagram.centre(last.from()), diagram.centre(last.to()));
                arrow(&mut svg, from, to, PEG_RADIUS + 6.0);
                disc(&mut svg, to, PEG_RADIUS, MOVING);
            }
            diagram::ending(board, position)
        };
        let below = (diagram.width / 2.0, diagram.height + CAPTION / 2.0 + 1.0);
        svg.text(
            below,
            CAPTION_SIZE,
            Anchor::Middle,
            INK,
            &svg::fitted(&caption, CAPTION_SIZE, wide.max(170.0)),
        );
        writeln!(svg, "</g>");
    }
    Ok(svg.finish())
}

/// How many frames go in a row, for a sheet near the shape of a screen with few places to spare.
fn columns(frames: usize, frame_shape: f64) -> usize {
    let cost = |&columns: &usize| {
        let rows = frames.div_ceil(columns);
        let shape = frame_shape * columns as f64 / rows as f64;
        (shape / 1.7).ln().abs() + 2.0 * (columns * rows - frames) as f64 / frames as f64
    };
    (1..=frames).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(1)
}

/// An arrow whose head is centred `short` of `to`.
fn arrow(svg: &mut Svg, from: Point, to: Point, short: f64) {
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
    let at = |ahead: f64, aside: f64| {
        let ahead = ahead - short;
        let x = to.0 + ahead * along.0 - aside * along.1;
        format!("{x:.1} {:.1}", to.1 + ahead * along.1 + aside * along.0)
    };
    let (tail, neck) = (at(short - length, 0.0), at(-5.0, 0.0));
    let (tip, left, right) = (at(5.0, 0.0), at(-5.0, 5.0), at(-5.0, -5.0));
    writeln!(
        svg,
        r#"<path d="M{tail}L{neck}M{left}L{tip}L{right}Z" fill="{MOVING}" stroke="{MOVING}" stroke-width="3.5"/>"#
    );
}
