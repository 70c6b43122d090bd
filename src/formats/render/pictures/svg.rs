//! A drawing as an SVG document.

use std::fmt::{self, Write};
use std::sync::Arc;

use tiny_skia::{Path, PathSegment};

use super::drawing::{Anchor, Colour, Drawing, Item, Pen, legible};

/// The document, to be shown with so many `pixels` across and down.
pub(super) fn document(drawing: &Drawing, title: &str, paper: Colour, pixels: [u32; 2]) -> String {
    let ([wide, high], [width, height]) = (pixels, rounded(drawing.size));
    let mut writer = Writer { out: String::new(), defined: Vec::new() };
    writer.items(drawing).expect("a string takes any write");
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{wide}" height="{high}" viewBox="0 0 {width} {height}" font-family="lastpeg, 'DejaVu Sans', sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{}</title>
<rect width="100%" height="100%" fill="#{paper:06x}"/>
{}</svg>
"##,
        escaped(title),
        writer.out
    )
}

/// Text as the content of an element, in SVG or HTML.
pub(super) fn escaped(text: &str) -> String {
    legible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

struct Writer<'a> {
    out: String,
    /// The drawings that have been written out for copying, each with its name.
    defined: Vec<(&'a Arc<Drawing>, String)>,
}

impl<'a> Writer<'a> {
    fn items(&mut self, drawing: &'a Drawing) -> fmt::Result {
        drawing.items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &'a Item) -> fmt::Result {
        match item {
            Item::Disc { centre, radius, fill } => {
                let ([x, y], r) = (rounded(*centre), Tenths(*radius));
                writeln!(self.out, r##"<circle cx="{x}" cy="{y}" r="{r}" fill="#{fill:06x}"/>"##)
            }
            Item::Path { path, fill, pen } => self.path(path, *fill, *pen),
            Item::Text { at, size, anchor, fill, text } => {
                let ([x, y], size, text) = (rounded(*at), Tenths(*size), escaped(text));
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                writeln!(
                    self.out,
                    r##"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" fill="#{fill:06x}">{text}</text>"##
                )
            }
            Item::Copy { of, at } => {
                let (index, [x, y]) = (self.define(of)?, rounded(*at));
                let name = &self.defined[index].1;
                writeln!(self.out, r##"<use xlink:href="#{name}" x="{x}" y="{y}"/>"##)
            }
        }
    }

    /// Writes `drawing` out for copying, if that has not been done. Gives its index in `defined`.
    fn define(&mut self, drawing: &'a Arc<Drawing>) -> Result<usize, fmt::Error> {
        if let Some(index) = self.defined.iter().position(|old| Arc::ptr_eq(old.0, drawing)) {
            return Ok(index);
        }
        let start = self.out.len();
        self.items(drawing)?;
        let markup = self.out.split_off(start);
        // The pictures of one page, as in a notebook, share their names. So a name goes by the content.
        let name = format!("part-{:08x}", crc32fast::hash(markup.as_bytes()));
        writeln!(self.out, r#"<defs><g id="{name}">{markup}</g></defs>"#)?;
        self.defined.push((drawing, name));
        Ok(self.defined.len() - 1)
    }

    fn path(&mut self, path: &Path, fill: Option<Colour>, pen: Option<Pen>) -> fmt::Result {
        self.out += r#"<path d=""#;
        for segment in path.segments() {
            let (verb, points) = match segment {
                PathSegment::MoveTo(to) => ('M', vec![to]),
                PathSegment::LineTo(to) => ('L', vec![to]),
                PathSegment::QuadTo(via, to) => ('Q', vec![via, to]),
                PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
                PathSegment::Close => ('Z', vec![]),
            };
            self.out.push(verb);
            points
                .iter()
                .try_for_each(|to| write!(self.out, " {} {}", Tenths(to.x), Tenths(to.y)))?;
        }
        let fill = fill.map_or("none".to_owned(), |fill| format!("#{fill:06x}"));
        write!(self.out, r#"" fill="{fill}""#)?;
        if let Some(Pen { colour, width, dashes }) = pen {
            write!(self.out, r##" stroke="#{colour:06x}" stroke-width="{width}""##)?;
            if !dashes.is_empty() {
                let dashes: Vec<_> = dashes.iter().map(f32::to_string).collect();
                write!(self.out, r#" stroke-dasharray="{}""#, dashes.join(" "))?;
            }
        }
        writeln!(self.out, "/>")
    }
}

/// A length, printed to a tenth of a unit.
struct Tenths(f32);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 10.0).round() / 10.0).fmt(f)
    }
}

fn rounded((x, y): (f32, f32)) -> [Tenths; 2] {
    [Tenths(x), Tenths(y)]
}
