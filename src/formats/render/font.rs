//! Lettering as outlines, from the font in the program.

use std::sync::LazyLock;

use tiny_skia::PathBuilder;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

static FONT: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(include_bytes!("../../../assets/lastpeg.ttf"), 0)
        .expect("the embedded font is whole")
});

/// The box that stands for a character that the font lacks.
const MISSING: GlyphId = GlyphId(0);

/// The outline of one line of text on the baseline `y`. `before` is the share of its width that
/// lies to the left of `x`. As in SVG, a run of spaces is one, and those at the ends are none.
pub(super) fn lettering(text: &str, (x, y): (f32, f32), size: f32, before: f32) -> PathBuilder {
    let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let glyphs: Vec<_> = text.chars().map(|c| FONT.glyph_index(c).unwrap_or(MISSING)).collect();
    let scale = size / f32::from(FONT.units_per_em());
    let advance = |(place, &glyph): (usize, &GlyphId)| {
        let kerning = glyphs.get(place + 1).and_then(|&next| kerning(glyph, next)).unwrap_or(0);
        scale * (f32::from(FONT.glyph_hor_advance(glyph).unwrap_or(0)) + f32::from(kerning))
    };
    let advances: Vec<_> = glyphs.iter().enumerate().map(advance).collect();
    let x = x - before * advances.iter().sum::<f32>();
    let mut pen = Pen { path: PathBuilder::new(), x, y, scale };
    for (&glyph, advance) in glyphs.iter().zip(advances) {
        FONT.outline_glyph(glyph, &mut pen);
        pen.x += advance;
    }
    pen.path
}

/// What the font adds to the advance of `left` before `right`. It kerns by classes of glyphs.
fn kerning(left: GlyphId, right: GlyphId) -> Option<i16> {
    let lookups = FONT.tables().gpos?.lookups.into_iter();
    lookups.flat_map(|lookup| lookup.subtables.into_iter()).find_map(|table| match table {
        PositioningSubtable::Pair(PairAdjustment::Format2 { coverage, classes, matrix })
            if coverage.contains(left) =>
        {
            Some(matrix.get((classes.0.get(left), classes.1.get(right)))?.0.x_advance)
        }
        _ => None,
    })
}

/// Traces a glyph, whose y runs upwards, with its origin at `x` and `y`.
struct Pen {
    path: PathBuilder,
    x: f32,
    y: f32,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (self.x + self.scale * x, self.y - self.scale * y)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str, before: f32) -> (f32, f32) {
        let bounds = lettering(text, (0.0, 0.0), 100.0, before).finish().unwrap().bounds();
        (bounds.left(), bounds.right())
    }

    #[test]
    fn text_is_kerned_anchored_and_spaced() {
        // The two letters are as wide as each other, and a V tucks in under an A.
        assert!(span("AV", 0.0).1 < span("VV", 0.0).1 - 5.0);
        let (left, right) = span("HH", 0.5);
        assert!((left + right).abs() < 0.1 && span("HH", 1.0).1 < 0.0);
        assert_eq!(span("  a   b ", 0.5), span("a b", 0.5));
    }
}
