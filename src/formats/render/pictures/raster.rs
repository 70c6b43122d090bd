//! A drawing as pixels. `tiny-skia` paints the shapes, and `ab_glyph` the letters.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontRef, ScaleFont};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Shader, Stroke, StrokeDash,
    Transform,
};

use super::drawing::{Anchor, Colour, Drawing, Item, Pen, Point};

/// It has one weight, with ASCII, Latin-1 and ♠ ♥ ♦ ♣ → ← – — … ✓.
static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("../../../../assets/lastpeg.ttf"))
        .expect("the embedded font is whole")
});

/// The pixels across and down that a drawing of that size takes, with `zoom` to the unit.
pub(super) fn extent((width, height): Point, zoom: f32) -> [u32; 2] {
    [width, height].map(|side| (side * zoom).ceil().max(1.0) as u32)
}

/// `drawing` on `paper`, or else on a clear ground.
pub(super) fn pixels(drawing: &Drawing, zoom: f32, paper: Option<Colour>) -> Pixmap {
    let mut pixmap = blank(extent(drawing.size, zoom));
    if let Some(paper) = paper {
        pixmap.fill(opaque(paper));
    }
    paint(&mut pixmap, drawing, zoom);
    pixmap
}

/// Paints `drawing` over what is there. Each kind of disc and each copied drawing is painted once,
/// and then stamped at the nearest whole pixel, since a sheet has a thousand that are alike.
pub(super) fn paint(pixmap: &mut Pixmap, drawing: &Drawing, zoom: f32) {
    let (mut discs, mut copies) = (HashMap::new(), HashMap::new());
    let scale = Transform::from_scale(zoom, zoom);
    let pixel = |(x, y): Point| [x, y].map(|at| (at * zoom).round() as i32);
    for item in &drawing.items {
        match item {
            &Item::Disc { centre, radius, fill } => {
                let new = || disc(radius * zoom, fill);
                let image = discs.entry((radius.to_bits(), fill)).or_insert_with(new);
                stamp(pixmap, image, pixel(centre).map(|at| at - image.width() as i32 / 2));
            }
            Item::Copy { of, at } => {
                let image = copies.entry(Arc::as_ptr(of)).or_insert_with(|| pixels(of, zoom, None));
                stamp(pixmap, image, pixel(*at));
            }
            Item::Path { path, fill, pen } => {
                if let Some(fill) = *fill {
                    pixmap.fill_path(path, &solid(fill), FillRule::Winding, scale, None);
                }
                if let Some(pen) = *pen {
                    pixmap.stroke_path(path, &solid(pen.colour), &stroke(pen), scale, None);
                }
            }
            Item::Text { at: (x, y), size, anchor, fill, text } => {
                letter(pixmap, text, (x * zoom, y * zoom), size * zoom, *anchor, *fill);
            }
        }
    }
}

fn blank([width, height]: [u32; 2]) -> Pixmap {
    Pixmap::new(width, height).expect("a picture is some thousands of pixels across at most")
}

fn opaque(colour: Colour) -> Color {
    let [_, red, green, blue] = colour.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn solid(colour: Colour) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(opaque(colour)), ..Paint::default() }
}

fn stroke(Pen { width, dashes, .. }: Pen) -> Stroke {
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    let dash = StrokeDash::new(dashes.to_vec(), 0.0);
    Stroke { width, line_cap, line_join, dash, ..Stroke::default() }
}

/// A disc in the middle of a clear square.
fn disc(radius: f32, fill: Colour) -> Pixmap {
    let middle = radius.ceil() + 1.0;
    let mut image = blank([2 * middle as u32; 2]);
    if let Some(circle) = PathBuilder::from_circle(middle, middle, radius) {
        image.fill_path(&circle, &solid(fill), FillRule::Winding, Transform::identity(), None);
    }
    image
}

fn letter(pixmap: &mut Pixmap, text: &str, at: Point, size: f32, anchor: Anchor, fill: Colour) {
    // A size is that of the em, but the library scales by the height of a line.
    let lines_to_em = FONT.height_unscaled() / FONT.units_per_em().expect("the font has an em");
    let font = FONT.as_scaled(size * lines_to_em);
    let (mut glyphs, mut width) = (Vec::new(), 0.0);
    for id in text.chars().map(|c| font.glyph_id(c)) {
        width += glyphs.last().map_or(0.0, |&(before, _)| font.kern(before, id));
        glyphs.push((id, width));
        width += font.h_advance(id);
    }
    let left = match anchor {
        Anchor::Start => at.0,
        Anchor::Middle => at.0 - width / 2.0,
        Anchor::End => at.0 - width,
    };
    let [_, red, green, blue] = fill.to_be_bytes();
    for (id, offset) in glyphs {
        let glyph = id.with_scale_and_position(font.scale(), (left + offset, at.1));
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let bounds = outline.px_bounds();
        let mut image = blank(extent((bounds.width(), bounds.height()), 1.0));
        let (across, data) = (image.width(), image.data_mut().as_chunks_mut().0);
        outline.draw(|x, y, coverage| {
            // The few shades that a shape's edge has are enough, and keep the file small.
            let alpha = (coverage.min(1.0) * 15.0).round() as u8 * 17;
            data[(y * across + x) as usize] = [red, green, blue, u8::MAX].map(|c| times(c, alpha));
        });
        stamp(pixmap, &image, [bounds.min.x as i32, bounds.min.y as i32]);
    }
}

/// Lays `image` over `pixmap`, with its top left corner at that pixel. Nearly all of its pixels are
/// clear or opaque, and those go four at a time. That is many times quicker than the library's general way.
fn stamp(pixmap: &mut Pixmap, image: &Pixmap, [left, top]: [i32; 2]) {
    let past = |at: i32| at.max(0) as usize;
    let (width, image_width) = (pixmap.width() as usize, image.width() as usize);
    let rows = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(past(top));
    let image_rows = image.data().as_chunks::<4>().0.chunks(image_width).skip(past(-top));
    for (row, image_row) in rows.zip(image_rows) {
        let under = row.get_mut(past(left)..).unwrap_or_default().chunks_mut(4);
        for (under, over) in under.zip(image_row.get(past(-left)..).unwrap_or_default().chunks(4)) {
            match (<&mut [_; 4]>::try_from(&mut *under), <&[_; 4]>::try_from(over)) {
                (_, Ok(over)) if *over == [[0; 4]; 4] => {}
                (Ok(under), Ok(over))
                    if over.iter().fold(u8::MAX, |all, it| all & it[3]) == u8::MAX =>
                {
                    *under = *over
                }
                // Colours are stored already multiplied by their alpha.
                _ => under.iter_mut().zip(over).for_each(|(under, over)| {
                    *under = std::array::from_fn(|c| over[c] + times(under[c], u8::MAX - over[3]))
                }),
            }
        }
    }
}

/// `value` times a share that runs from 0 to 255.
fn times(value: u8, share: u8) -> u8 {
    (u16::from(value) * u16::from(share) / 255) as u8
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::super::drawing::PAPER;
    use super::*;

    const RED: Colour = 0xff0000;

    /// The places that come out red.
    fn red(draw: impl FnOnce(&mut Drawing)) -> Vec<Point> {
        let mut drawing = Drawing::new((40.0, 40.0), (0.0, 0.0));
        draw(&mut drawing);
        let pixmap = pixels(&drawing, 10.0, Some(PAPER));
        let red = (0..).zip(pixmap.pixels()).filter(|(_, pixel)| pixel.green() < 128);
        red.map(|(at, _)| ((at % 400) as f32 / 10.0, (at / 400) as f32 / 10.0)).collect()
    }

    #[test]
    fn each_shape_covers_its_area() {
        #[track_caller]
        fn covers(area: f32, draw: impl FnOnce(&mut Drawing)) {
            let found = red(draw).len() as f32 / 100.0;
            assert!((found - area).abs() < 0.6, "{found}, not {area}");
        }
        covers(25.0 * PI, |on| on.disc((20.0, 20.0), 5.0, RED));
        // What lies over an edge is cut off.
        covers(25.0 * PI / 4.0, |on| on.disc((0.0, 0.0), 5.0, RED));
        covers(25.0 * PI / 4.0, |on| on.disc((40.0, 40.0), 5.0, RED));
        covers(37.5, |on| on.polygon(&[(-5.0, 0.0), (5.0, 0.0), (5.0, 10.0)], RED, None));
        covers(10.0 * PI, |on| on.circle((20.0, 20.0), 5.0, None, Pen::solid(RED, 1.0)));
        covers(40.0 + 4.0 * PI, |on| on.lines([[(9.0, 9.0), (19.0, 9.0)]], Pen::solid(RED, 4.0)));
        let dashed = Pen { dashes: &[3.0, 2.0], ..Pen::solid(RED, 1.0) };
        covers(12.0 + PI, |on| on.lines([[(1.0, 5.5), (20.0, 5.5)]], dashed));
        let mut dot = Drawing::new((6.0, 6.0), (3.0, 3.0));
        dot.disc((0.0, 0.0), 2.0, RED);
        let dot = Arc::new(dot);
        covers(6.0 * PI, |on| [0.0, 20.0].into_iter().for_each(|x| on.copy(&dot, (x, 9.0))));
    }

    #[test]
    fn text_is_kerned_anchored_and_spaced() {
        let span = |text, anchor| {
            let red = red(|on| on.text((20.0, 20.0), 10.0, anchor, RED, text));
            let across = || red.iter().map(|(x, _)| x - 20.0);
            (across().fold(f32::MAX, f32::min), across().fold(f32::MIN, f32::max))
        };
        // The two letters are as wide as each other, and a V tucks in under an A.
        assert!(span("AV", Anchor::Start).1 < span("VV", Anchor::Start).1 - 0.5);
        let (left, right) = span("HH", Anchor::Middle);
        assert!((left + right).abs() < 0.25 && span("HH", Anchor::End).1 < 0.0);
        assert_eq!(span("  a   b ", Anchor::Middle), span("a b", Anchor::Middle));
    }
}
