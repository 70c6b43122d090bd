//! A drawing, and its way into a file.

use std::fs;
use std::path::Path;

use tiny_skia::Pixmap;

use super::fault::RenderFault;
use super::paint::paint;
use super::palette::Palette;
use crate::base::{Error, Result};

/// A drawing that can be had as SVG or as PNG.
#[derive(Clone, Debug)]
pub struct Picture {
    svg: String,
}

impl Picture {
    /// The document must keep to the part of SVG that [`paint`] knows.
    /// Text should ask for `font-family="lastpeg, sans-serif"`. The embedded font has one weight,
    /// with ASCII, Latin-1 and ♠ ♥ ♦ ♣ → ← – — … ✓. The PNG has a pixel for each unit of the
    /// document's `width` and `height`, on white.
    pub(crate) fn from_svg(svg: String) -> Self {
        Self { svg }
    }

    /// The SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The bytes of a PNG file. It is the same on every machine, whatever fonts that has.
    pub fn png(&self) -> Result<Vec<u8>> {
        let pixmap = self.pixels()?;
        let mut palette = Palette::of([&pixmap]);
        let indices = palette.indices(&pixmap);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.rgb());
        // Differences between palette indices mean nothing, so filters only hide the repeats.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_deflate_compression(png::DeflateCompression::Level(4));
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&indices)?;
            writer.finish()
        });
        written.map_err(|cause| Error::internal(format_args!("cannot encode a PNG: {cause}")))?;
        Ok(bytes)
    }

    /// Writes a PNG or an SVG file, as the extension of `path` says.
    pub fn save(&self, path: &Path) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let written = match extension.to_str() {
            Some("png") => fs::write(path, self.png()?),
            Some("svg") => fs::write(path, &self.svg),
            _ => return Err(RenderFault::Extension { path: path.to_owned() }.into()),
        };
        written.map_err(|cause| Error::io("write", path, cause))
    }

    pub(super) fn pixels(&self) -> Result<Pixmap> {
        self.drawn_over(None)
    }

    /// The picture over `background`, or else over white.
    pub(super) fn drawn_over(&self, background: Option<Pixmap>) -> Result<Pixmap> {
        paint(&self.svg, background)
            .map_err(|cause| Error::internal(format_args!("cannot draw a picture: {cause}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ErrorKind;

    fn lettered(text: &str) -> Picture {
        Picture::from_svg(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20">
            <text x="0" y="15" font-family="lastpeg, sans-serif">{text}</text></svg>"#
        ))
    }

    #[test]
    fn the_embedded_font_draws_each_sign_differently() {
        let signs = ["", "A", "é", "♠", "♥", "♦", "♣", "→"];
        let files = signs.map(|sign| lettered(sign).png().unwrap());
        assert_eq!(std::collections::HashSet::from(files).len(), signs.len());
    }

    #[test]
    fn the_extension_chooses_the_format() {
        let (folder, picture) = (tempfile::tempdir().unwrap(), lettered("A"));
        let saved = |name| {
            let path = folder.path().join(name);
            picture.save(&path).map(|()| fs::read(path).unwrap()).map_err(|error| error.kind())
        };
        assert!(saved("a.PNG").unwrap().starts_with(b"\x89PNG"));
        assert!(saved("a.svg").unwrap().starts_with(b"<svg"));
        assert_eq!(saved("a.jpg"), Err(ErrorKind::Input));
        assert_eq!(saved("missing/a.svg"), Err(ErrorKind::Io));
    }
}
