//! What a picture shows, whatever its format.

use std::sync::Arc;

use tiny_skia::{Path, PathBuilder, Transform};

/// Across and down, in the drawing's units.
pub(super) type Point = (f32, f32);

/// As in `0xrrggbb`.
pub(super) type Colour = u32;

pub(super) const PAPER: Colour = 0xffffff;
pub(super) const INK: Colour = 0x22303c;
pub(super) const FAINT_INK: Colour = 0x6f7a85;

/// Draws lines with round ends and corners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of the dashes and the gaps in turn; none for a solid line.
    pub dashes: &'static [f32],
}

impl Pen {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

/// Which part of a line of text lies at its place.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Disc {
        centre: Point,
        radius: f32,
        fill: Colour,
    },
    Path {
        path: Path,
        fill: Option<Colour>,
        pen: Option<Pen>,
    },
    /// One line, with `at` on its baseline.
    Text {
        at: Point,
        size: f32,
        anchor: Anchor,
        fill: Colour,
        text: String,
    },
    /// A drawing that comes many times, and need be made only once. `at` is its top left corner.
    Copy {
        of: Arc<Drawing>,
        at: Point,
    },
}

/// Items on a clear ground, each over those before it.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub size: Point,
    /// What the places of the next items are measured from.
    pub origin: Point,
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn new(size: Point, origin: Point) -> Self {
        Self { size, origin, items: Vec::new() }
    }

    fn placed(&self, (x, y): Point) -> Point {
        (self.origin.0 + x, self.origin.1 + y)
    }

    pub fn disc(&mut self, centre: Point, radius: f32, fill: Colour) {
        self.items.push(Item::Disc { centre: self.placed(centre), radius, fill });
    }

    /// A path of fewer than two points draws nothing.
    pub fn path(&mut self, path: PathBuilder, fill: Option<Colour>, pen: Option<Pen>) {
        let shift = Transform::from_translate(self.origin.0, self.origin.1);
        let path = path.finish().and_then(|path| path.transform(shift));
        self.items.extend(path.map(|path| Item::Path { path, fill, pen }));
    }

    /// A line through the points of each run.
    pub fn lines(&mut self, runs: impl IntoIterator<Item: AsRef<[Point]>>, pen: Pen) {
        let mut path = PathBuilder::new();
        runs.into_iter().for_each(|run| trace(&mut path, run.as_ref()));
        self.path(path, None, Some(pen));
    }

    pub fn polygon(&mut self, corners: &[Point], fill: Colour, pen: Option<Pen>) {
        let mut path = PathBuilder::new();
        trace(&mut path, corners);
        path.close();
        self.path(path, Some(fill), pen);
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32, fill: Option<Colour>, pen: Pen) {
        let mut path = PathBuilder::new();
        path.push_circle(x, y, radius);
        self.path(path, fill, Some(pen));
    }

    /// One line of text, centred vertically on `y`.
    pub fn text(&mut self, (x, y): Point, size: f32, anchor: Anchor, fill: Colour, text: &str) {
        let at = self.placed((x, y + size * 0.35));
        self.items.push(Item::Text { at, size, anchor, fill, text: legible(text) });
    }

    /// Draws `other` with its origin at that place.
    pub fn copy(&mut self, other: &Arc<Self>, (x, y): Point) {
        let at = self.placed((x - other.origin.0, y - other.origin.1));
        self.items.push(Item::Copy { of: other.clone(), at });
    }
}

fn trace(path: &mut PathBuilder, points: &[Point]) {
    if let [first, rest @ ..] = points {
        path.move_to(first.0, first.1);
        rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    }
}

/// `text` with one space for each run of spaces, as SVG shows it. A board's name is a file's name, so
/// it may even hold what XML forbids, and that counts as space.
pub(super) fn legible(text: &str) -> String {
    let is_space = |c: char| c.is_control() || matches!(c, ' ' | '\u{fffe}' | '\u{ffff}');
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// About how wide `text` is at that font size, erring on the wide side.
pub(super) fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * size * 0.6
}

/// `text`, cut short if it is wider than `room`.
pub(super) fn fitted(text: &str, size: f32, room: f32) -> String {
    if text_width(text, size) <= room {
        return text.to_owned();
    }
    let kept = (room / text_width("m", size)) as usize;
    text.chars().take(kept.saturating_sub(1)).chain(['…']).collect()
}

/// `text` in lines that fit `room`, broken after spaces and hyphens.
pub(super) fn wrapped(text: &str, size: f32, room: f32) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_inclusive([' ', '-']) {
        match lines.last_mut() {
            Some(line) if text_width(line, size) + text_width(word.trim_end(), size) <= room => {
                *line += word
            }
            _ => lines.push(fitted(word, size, room)),
        }
    }
    lines
}
