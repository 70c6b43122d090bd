//! The document, the colours and the lettering that the pictures share.

use std::fmt::{self, Write};

use super::Picture;

pub(super) const PAPER: &str = "#ffffff";
pub(super) const INK: &str = "#22303c";
pub(super) const FAINT_INK: &str = "#6f7a85";

/// The longest side of a picture, in pixels. A larger drawing is scaled down to it.
const LONGEST_SIDE: f64 = 4000.0;

/// An SVG document in the making. `write!` adds to it.
pub(super) struct Svg(String);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Svg {
    /// A drawing of `width` by `height` units, with `zoom` pixels to the unit.
    pub fn new(width: f64, height: f64, zoom: f64, title: &str) -> Self {
        let mut svg = Self::transparent(width, height, zoom);
        writeln!(svg, "<title>{}</title>", escaped(title));
        writeln!(svg, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#);
        svg
    }

    /// The same without paper or title, to be drawn over something else.
    pub fn transparent(width: f64, height: f64, zoom: f64) -> Self {
        let zoom = zoom.min(LONGEST_SIDE / width.max(height));
        let [wide, high] = [width, height].map(|side| (side * zoom).ceil());
        let mut svg = Self(String::new());
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{wide}" height="{high}" viewBox="0 0 {width:.0} {height:.0}" font-family="lastpeg, 'DejaVu Sans', sans-serif" stroke-linecap="round" stroke-linejoin="round">"#
        );
        svg
    }

    pub fn write_fmt(&mut self, markup: fmt::Arguments) {
        self.0.write_fmt(markup).expect("a string takes any write");
    }

    /// One line of text, centred vertically on `y`.
    pub fn text(&mut self, (x, y): (f64, f64), size: f64, anchor: Anchor, fill: &str, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let (y, text) = (y + size * 0.35, escaped(text));
        writeln!(
            self,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#
        );
    }

    pub fn finish(self) -> Picture {
        Picture::from_svg(self.0 + "</svg>\n")
    }
}

/// About how wide `text` is at that font size, erring on the wide side.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * 0.6
}

/// `text`, cut short if it is wider than `room`.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> String {
    if text_width(text, size) <= room {
        return text.to_owned();
    }
    let kept = (room / text_width("m", size)) as usize;
    text.chars().take(kept.saturating_sub(1)).chain(['…']).collect()
}

/// A board's name is a file's name, so it may hold anything, even what XML forbids.
pub(super) fn escaped(text: &str) -> String {
    let allowed = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(|c| !allowed(c), " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
