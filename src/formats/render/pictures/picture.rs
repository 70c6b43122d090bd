//! A finished drawing, in either format.

use super::drawing::{Colour, Drawing, PAPER};
use super::palette::{Palette, Runs};
use super::{raster, svg};
use crate::base::{Error, Result, Size};

/// The longest side of a picture, in pixels. A larger drawing is scaled down to it.
const LONGEST_SIDE: f32 = 4000.0;

/// A drawing that can be had as SVG or as PNG.
#[derive(Clone, Debug)]
pub struct Picture {
    drawing: Drawing,
    title: String,
    paper: Colour,
    /// Pixels to the unit.
    zoom: f32,
}

impl Picture {
    pub(super) fn new(drawing: Drawing, title: String, zoom: f32) -> Self {
        let zoom = zoom.min(LONGEST_SIDE / drawing.size.0.max(drawing.size.1));
        Self { drawing, title, paper: PAPER, zoom }
    }

    pub(super) fn on(self, paper: Colour) -> Self {
        Self { paper, ..self }
    }

    fn extent(&self) -> [u32; 2] {
        raster::extent(self.drawing.size, self.zoom)
    }

    pub(super) fn pixels(&self) -> tiny_skia::Pixmap {
        raster::pixels(&self.drawing, self.zoom, Some(self.paper))
    }

    /// The SVG document.
    pub fn svg(&self) -> String {
        svg::document(&self.drawing, &self.title, self.paper, self.extent())
    }

    /// About how much memory [`png`](Self::png) takes: each pixel's colour, and its index.
    pub fn png_memory(&self) -> Size {
        Size(5 * self.extent().map(u64::from).iter().product::<u64>())
    }

    /// The bytes of a PNG file. It is the same on every machine, whatever fonts that has.
    pub fn png(&self) -> Result<Vec<u8>> {
        let pixmap = self.pixels();
        let runs = Runs::of([&pixmap]);
        let mut palette = Palette::of(&runs);
        let indices = palette.indices(&runs);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.rgb());
        // Differences between palette indices mean nothing, so filters only hide the repeats.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&indices)?;
            writer.finish()
        });
        written.map_err(|cause| Error::internal(format_args!("cannot encode a PNG: {cause}")))?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::{Anchor, INK};
    use super::*;

    #[test]
    fn the_embedded_font_draws_each_sign_differently() {
        let signs = ["", "A", "é", "♠", "♥", "♦", "♣", "→"];
        let files = signs.map(|sign| {
            let mut drawing = Drawing::new((30.0, 20.0), (0.0, 10.0));
            drawing.text((0.0, 0.0), 12.0, Anchor::Start, INK, sign);
            Picture::new(drawing, String::new(), 1.0).png().unwrap()
        });
        assert_eq!(std::collections::HashSet::from(files).len(), signs.len());
    }
}
