//! One byte a pixel. Flat drawings have a few colours, and blends of them along their edges.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

/// Red, green, blue, and an alpha that is always full.
type Colour = [u8; 4];

/// At most 255 colours, so that a GIF has an index left for "unchanged".
pub(super) struct Palette {
    colours: Vec<Colour>,
    nearest: FxHashMap<Colour, u8>,
}

impl Palette {
    /// An index that no colour has.
    pub const UNUSED: u8 = u8::MAX;

    /// Takes the commonest colours first, and passes over any that is close to one already taken.
    pub fn of<'a>(pictures: impl IntoIterator<Item = &'a Pixmap>) -> Self {
        let mut areas = FxHashMap::<Colour, usize>::default();
        for run in pictures.into_iter().flat_map(runs) {
            *areas.entry(run[0]).or_default() += run.len();
        }
        let mut by_area: Vec<_> = areas.into_iter().collect();
        by_area.sort_unstable_by_key(|&(colour, area)| (Reverse(area), colour));
        let mut close = 16;
        loop {
            let mut colours = Vec::new();
            let fits = by_area.iter().all(|&(colour, _)| {
                if colours.iter().all(|&taken| distance(taken, colour) > close) {
                    colours.push(colour);
                }
                colours.len() <= Self::UNUSED.into()
            });
            if fits {
                return Self { colours, nearest: FxHashMap::default() };
            }
            close *= 2;
        }
    }

    /// Three bytes a colour.
    pub fn rgb(&self) -> Vec<u8> {
        self.colours.iter().flat_map(|colour| &colour[..3]).copied().collect()
    }

    /// The index of the nearest colour to each pixel.
    pub fn indices(&mut self, picture: &Pixmap) -> Vec<u8> {
        let mut indices = Vec::with_capacity(picture.pixels().len());
        for run in runs(picture) {
            let index = self.nearest.entry(run[0]).or_insert_with(|| {
                let distances = self.colours.iter().map(|&colour| distance(colour, run[0]));
                distances.zip(0..=u8::MAX).min().map_or(0, |(_, index)| index)
            });
            indices.resize(indices.len() + run.len(), *index);
        }
        indices
    }
}

fn runs(picture: &Pixmap) -> impl Iterator<Item = &[Colour]> {
    picture.data().as_chunks().0.chunk_by(|a, b| a == b)
}

/// The square of the distance.
fn distance(a: Colour, b: Colour) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_background_is_exact_and_a_gradient_is_close() {
        let mut picture = Pixmap::new(256, 64).unwrap();
        for (at, pixel) in picture.data_mut().as_chunks_mut().0.iter_mut().enumerate() {
            let gradient = [at as u8, (at / 32) as u8, 90, 255];
            *pixel = if at < 8192 { gradient } else { [250, 248, 243, 255] };
        }
        let mut palette = Palette::of([&picture]);
        let indices = palette.indices(&picture);
        for (&index, &pixel) in indices.iter().zip(picture.data().as_chunks().0) {
            let allowed = if pixel[2] == 90 { 256 } else { 0 };
            assert!(distance(palette.colours[usize::from(index)], pixel) <= allowed);
        }
    }
}
