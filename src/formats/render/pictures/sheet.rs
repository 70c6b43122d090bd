//! A figure as one picture, with a board for each of its panels.

use std::sync::Arc;

use super::diagram::Diagram;
use super::drawing::{Anchor, Drawing, fitted, text_width, wrapped};
use super::figure::Figure;
use super::picture::Picture;
use crate::base::words::counted;
use crate::peg::Move;

const MARGIN: f32 = 30.0;
const HEADING: f32 = 70.0;
const GAP: f32 = 16.0;
/// The height of a line of a caption.
const LINE: f32 = 17.0;
const CAPTION_WIDTH: f32 = 96.0;
const CAPTION_SIZE: f32 = 13.0;
const LABEL_SIZE: f32 = 11.0;

/// A sheet of so few boards is drawn at twice the size.
const FEW: usize = 4;

impl Figure<'_> {
    /// All of it side by side.
    pub fn sheet(&self) -> Picture {
        let (panels, diagram) = (self.panels(), Diagram::new(self.board, self.is_mono));
        // The pieces of a board must lie closer to each other than to those of the next.
        let gap = GAP + diagram.widest_gap();
        let inset = ((CAPTION_WIDTH - diagram.width) / 2.0).max(0.0).round();
        let wide = diagram.width + 2.0 * inset + gap;
        let captions =
            Vec::from_iter(panels.iter().map(|it| wrapped(&it.caption, CAPTION_SIZE, wide)));
        let lines = captions.iter().map(Vec::len).max().unwrap_or(1);
        let high = diagram.height + 7.0 + lines as f32 * LINE + GAP;
        let columns = columns(panels.len(), wide / high);
        let rest = self.title.as_ref().map_or_else(
            || {
                let moves = counted(Move::group(&self.jumps).len(), "move");
                format!(": {} in {moves}", counted(self.jumps.len(), "jump"))
            },
            |title| format!(": {title}"),
        );
        let least = 100.0 + text_width(&rest, 17.0);
        let room = (columns as f32 * wide - gap).max(least);
        let title = fitted(self.board.name(), 17.0, room - least + 100.5) + &rest;
        let (words, bottom) = (
            wrapped(&self.words, CAPTION_SIZE, room),
            HEADING + panels.len().div_ceil(columns) as f32 * high,
        );
        let height = bottom + words.len() as f32 * LINE + if words.is_empty() { 0.0 } else { GAP };
        let mut drawing = Drawing::new((room + 2.0 * MARGIN, height), (MARGIN, 0.0));
        drawing.text((0.0, 26.0), 17.0, Anchor::Start, diagram.inks.text, &title);
        for (line, nth) in words.iter().zip(0u16..) {
            drawing.text(
                (0.0, bottom + f32::from(nth) * LINE),
                CAPTION_SIZE,
                Anchor::Start,
                diagram.inks.text,
                line,
            );
        }
        // The names of the outermost holes may reach past the wood.
        let size = (diagram.width + 2.0 * MARGIN, diagram.height + 2.0 * MARGIN);
        let mut wood = Drawing::new(size, (MARGIN, MARGIN));
        diagram.wood(&mut wood);
        let wood = Arc::new(wood);

        for (index, (panel, caption)) in panels.iter().zip(captions).enumerate() {
            let (column, row) = (index % columns, index / columns);
            drawing.origin = (MARGIN + inset + column as f32 * wide, HEADING + row as f32 * high);
            drawing.copy(&wood, (0.0, 0.0));
            if column == 0 {
                diagram.row_labels(&mut drawing, LABEL_SIZE);
            }
            if row == 0 {
                diagram.column_labels(&mut drawing, LABEL_SIZE);
            }
            diagram.panel(&mut drawing, panel);
            diagram.rings(&mut drawing, self.rings);
            for (line, nth) in caption.iter().zip(0u16..) {
                let below = (diagram.width / 2.0, diagram.height + 13.0 + f32::from(nth) * LINE);
                drawing.text(below, CAPTION_SIZE, Anchor::Middle, diagram.inks.text, line);
            }
        }
        Picture::new(drawing, title, if panels.len() <= FEW { 2.0 } else { 1.0 })
    }
}

/// How many boards go in a row, for a sheet near the shape of a screen with few places to spare.
fn columns(panels: usize, panel_shape: f32) -> usize {
    let cost = |&columns: &usize| {
        let rows = panels.div_ceil(columns);
        let shape = panel_shape * columns as f32 / rows as f32;
        (shape / 1.7).ln().abs() + 2.0 * (columns * rows - panels) as f32 / panels as f32
    };
    (1..=panels).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(1)
}
