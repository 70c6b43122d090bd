//! A game of Accordion: the row before each move, one under another.

use std::sync::Arc;

use tiny_skia::PathBuilder;

use super::drawing::{Anchor, Colour, Drawing, Pen};
use super::picture::Picture;
use crate::accordion::{Move, Row};
use crate::base::Result;
use crate::base::words::counted;

const CARD_WIDTH: f32 = 32.0;
const CARD_HEIGHT: f32 = 23.0;
const ACROSS: f32 = CARD_WIDTH + 3.0;
/// Leaves room above each row for its arrow.
const DOWN: f32 = CARD_HEIGHT + 14.0;
const MARGIN: f32 = 20.0;
const LEFT: f32 = MARGIN + 28.0;
const TOP: f32 = MARGIN + 48.0;
/// Wide enough for the heading.
const LEAST_WIDTH: usize = 480;
const A_LETTER: usize = 11;

const TABLE: Colour = 0xf6f7f8;
const BLACK: Colour = 0x1b1f24;
const RED: Colour = 0xc4161c;
const GREY: Colour = 0x687078;
const BLUE: Colour = 0x1463b8;

impl Picture {
    /// Draws a game of Accordion from `row`. Fails if a move is not legal.
    ///
    /// ```
    /// use lastpeg::accordion::Row;
    /// use lastpeg::render::Picture;
    ///
    /// let row: Row = "7C 7H".parse()?;
    /// assert!(Picture::accordion(&row, &["7H>7C".parse()?])?.svg().contains("won in 1 move"));
    /// # Ok::<(), lastpeg::Error>(())
    /// ```
    pub fn accordion(row: &Row, moves: &[Move]) -> Result<Self> {
        let least =
            LEAST_WIDTH + A_LETTER * row.rules().title().len().saturating_sub("Accordion".len());
        let width = (LEFT + row.piles() as f32 * ACROSS + MARGIN).max(least as f32);
        let height = TOP + moves.len() as f32 * DOWN + CARD_HEIGHT + MARGIN;
        let mut drawing = Drawing::new((width, height), (LEFT, TOP));
        let (mut row, faces) = (*row, Faces::new());
        for (&played, number) in moves.iter().zip(1..) {
            let next = row.play(played)?;
            faces.lay_out(&mut drawing, &row, Some((played, &next)));
            mark(&mut drawing, &row, played, number);
            row = next;
            drawing.origin.1 += DOWN;
        }
        faces.lay_out(&mut drawing, &row, None);
        let count = counted(moves.len(), "move");
        let result = match row.is_won() {
            true => format!("won in {count}"),
            false => format!("{} left after {count}", counted(row.piles(), "pile")),
        };
        let title = format!("{}: {result}", row.rules().title());
        drawing.origin = (MARGIN, MARGIN);
        drawing.text((0.0, 9.0), 20.0, Anchor::Start, BLACK, &title);
        Ok(Self::new(drawing, title, 1.0).on(TABLE))
    }
}

/// A blank card for each part that one can have in a move.
struct Faces {
    resting: Arc<Drawing>,
    moving: Arc<Drawing>,
    covered: Arc<Drawing>,
}

impl Faces {
    fn new() -> Self {
        Self {
            resting: blank_card(0xffffff, 0xc3c8ce),
            moving: blank_card(0xd3e7ff, BLUE),
            covered: blank_card(0xffedb8, 0xb98200),
        }
    }

    /// Draws `row`, before a move that leaves the next one.
    fn lay_out(&self, drawing: &mut Drawing, row: &Row, step: Option<(Move, &Row)>) {
        for (place, &top) in row.cards().iter().enumerate() {
            let face = match step {
                Some((_, next)) if next.place(top).is_none() => &self.covered,
                Some((Move { card, onto }, _)) if card == top || onto == top => &self.moving,
                _ => &self.resting,
            };
            let left = place as f32 * ACROSS;
            drawing.copy(face, (left + 0.5, 0.5));
            let ink = if top.suit().is_red() { RED } else { BLACK };
            let name = format!("{}{}", top.rank(), top.suit().sign());
            drawing.text((left + CARD_WIDTH / 2.0 + 0.5, 12.1), 14.0, Anchor::Middle, ink, &name);
        }
    }
}

/// Its outline runs through the middles of pixels, and so is sharp.
fn blank_card(fill: Colour, outline: Colour) -> Arc<Drawing> {
    let (right, bottom, round) = (CARD_WIDTH, CARD_HEIGHT, 4.0);
    let mut path = PathBuilder::new();
    path.move_to(0.0, round);
    path.quad_to(0.0, 0.0, round, 0.0);
    path.line_to(right - round, 0.0);
    path.quad_to(right, 0.0, right, round);
    path.line_to(right, bottom - round);
    path.quad_to(right, bottom, right - round, bottom);
    path.line_to(round, bottom);
    path.quad_to(0.0, bottom, 0.0, bottom - round);
    path.close();
    let mut card = Drawing::new((right + 1.0, bottom + 1.0), (0.5, 0.5));
    card.path(path, Some(fill), Some(Pen::solid(outline, 1.0)));
    Arc::new(card)
}

/// The move's number, and over the row a bracket that joins a pair, or an arrow for a pile that moves.
fn mark(drawing: &mut Drawing, row: &Row, played: Move, number: usize) {
    let middle = |card| Some(row.place(card)? as f32 * ACROSS + CARD_WIDTH / 2.0);
    let Some((from, to)) = middle(played.card).zip(middle(played.onto)) else { return };
    drawing.text((-9.0, 11.8), 12.0, Anchor::End, GREY, &number.to_string());
    let (bend, top, is_pair) = (8f32.copysign(to - from), -9.0, row.rules().has_pairs());
    let mut path = PathBuilder::new();
    path.move_to(from, 0.0);
    path.quad_to(from, top, from + bend, top);
    path.line_to(to - bend, top);
    path.quad_to(to, top, to, if is_pair { 0.0 } else { -4.0 });
    drawing.path(path, None, Some(Pen::solid(BLUE, 1.5)));
    if !is_pair {
        drawing.polygon(&[(to, 1.0), (to - 4.0, -5.0), (to + 4.0, -5.0)], BLUE, None);
    }
}
