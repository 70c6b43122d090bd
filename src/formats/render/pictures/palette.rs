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
    pub fn of(Runs { colours, .. }: &Runs) -> Self {
        let mut by_area = colours.clone();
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
    pub fn indices(&mut self, Runs { colours, runs }: &Runs) -> Vec<u8> {
        let mut nearest = |&(own, _): &(Colour, usize)| {
            *self.nearest.entry(own).or_insert_with(|| {
                let distances = self.colours.iter().map(|&colour| distance(colour, own));
                distances.zip(0..=u8::MAX).min().map_or(0, |(_, index)| index)
            })
        };
        let nearest = Vec::from_iter(colours.iter().map(&mut nearest));
        let mut indices = Vec::with_capacity(colours.iter().map(|it| it.1).sum());
        for &(colour, length) in runs {
            match length {
                1 => indices.push(nearest[colour as usize]),
                _ => indices.resize(indices.len() + length as usize, nearest[colour as usize]),
            }
        }
        indices
    }
}

/// The pixels of some pictures, as runs of one colour.
#[derive(Default)]
pub(super) struct Runs {
    /// Each with its area.
    colours: Vec<(Colour, usize)>,
    /// The number of its colour, and its length.
    runs: Vec<(u32, u32)>,
}

impl Runs {
    pub fn of<'a>(pictures: impl IntoIterator<Item = &'a Pixmap>) -> Self {
        let (Self { mut colours, mut runs }, mut numbers) = (Self::default(), FxHashMap::default());
        for picture in pictures {
            let mut pixels: &[Colour] = picture.data().as_chunks().0;
            while let Some(&colour) = pixels.first() {
                let long =
                    4 * pixels.as_chunks().0.iter().take_while(|it| **it == [colour; 4]).count();
                let length = long + pixels[long..].iter().take_while(|it| **it == colour).count();
                let number = *numbers.entry(u32::from_ne_bytes(colour)).or_insert_with(|| {
                    colours.push((colour, 0));
                    colours.len() as u32 - 1
                });
                colours[number as usize].1 += length;
                runs.push((number, length as u32));
                pixels = &pixels[length..];
            }
        }
        Self { colours, runs }
    }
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
        let runs = Runs::of([&picture]);
        let mut palette = Palette::of(&runs);
        let indices = palette.indices(&runs);
        for (&index, &pixel) in indices.iter().zip(picture.data().as_chunks().0) {
            let allowed = if pixel[2] == 90 { 256 } else { 0 };
            assert!(distance(palette.colours[usize::from(index)], pixel) <= allowed);
        }
    }
}
