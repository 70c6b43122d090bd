//! A line of play as a GIF.

use std::f64::consts::PI;

use tiny_skia::Pixmap;

use super::diagram::{self, Diagram, MOVING, PEG_RADIUS, TAKEN, disc};
use super::palette::Palette;
use super::svg::{Anchor, INK, Svg};
use crate::base::{Error, Result};
use crate::peg::{Board, Jump, Position};
use rayon::prelude::*;

/// The frames of a peg's flight. With the delays, in hundredths of a second, they set the pace.
const STEPS: usize = 10;
const STEP_DELAY: u16 = 3;
const AIM_DELAY: u16 = 22;
const LANDED_DELAY: u16 = 16;
const START_DELAY: u16 = 100;
const END_DELAY: u16 = 250;

const MARGIN: f64 = 20.0;
const CAPTION: f64 = 28.0;
/// Pixels to the unit, unless that would make a side longer than `LONGEST_SIDE`.
const ZOOM: f64 = 2.0;
const LONGEST_SIDE: f64 = 1600.0;

/// The bytes of a looping GIF in which the jumps are played. It is an error if one is not legal.
///
/// ```
/// let puzzle = lastpeg::peg::Puzzle::default();
/// let jumps = [puzzle.board().jump("d2-d4")?];
/// let gif = lastpeg::render::animation(puzzle.board(), puzzle.start(), &jumps)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn animation(board: &Board, start: Position, jumps: &[Jump]) -> Result<Vec<u8>> {
    let positions = diagram::played(board, start, jumps)?;
    let scene = Scene::new(board);
    let flight = |index: usize| -> Result<Vec<Pixmap>> {
        let (jump, position) = (jumps[index], positions[index]);
        let caption = format!("{}. {jump}", index + 1);
        let still = scene.still(position.toggled(jump.from()).toggled(jump.over()), &caption)?;
        (0..=STEPS).into_par_iter().map(|step| scene.flying(&still, jump, step)).collect()
    };
    let first = scene.still(start, "start")?;
    let last =
        scene.still(positions[jumps.len()], &diagram::ending(board, positions[jumps.len()]))?;
    // Every flight has the same colours, so the first can stand for them all.
    let sample = if jumps.is_empty() { Vec::new() } else { flight(0)? };
    let mut writer = GifWriter::new(Palette::of(sample.iter().chain([&first, &last])), &first)?;
    if !jumps.is_empty() {
        writer.add(&first, START_DELAY)?;
    }
    for index in 0..jumps.len() {
        for (step, frame) in flight(index)?.iter().enumerate() {
            let delay = match step {
                0 => AIM_DELAY,
                STEPS => LANDED_DELAY,
                _ => STEP_DELAY,
            };
            writer.add(frame, delay)?;
        }
    }
    writer.add(&last, END_DELAY)?;
    writer.encoder.into_inner().map_err(cannot_encode)
}

/// Draws the frames.
struct Scene<'a> {
    diagram: Diagram<'a>,
    width: f64,
    height: f64,
}

impl<'a> Scene<'a> {
    fn new(board: &'a Board) -> Self {
        let diagram = Diagram::new(board);
        let (width, height) =
            (diagram.width.max(70.0) + 2.0 * MARGIN, diagram.height + MARGIN + CAPTION);
        Self { diagram, width, height }
    }

    fn layer(&self, draw: impl FnOnce(&mut Svg)) -> super::Picture {
        let zoom = ZOOM.min(LONGEST_SIDE / self.width.max(self.height));
        let mut svg = Svg::transparent(self.width, self.height, zoom);
        let left = (self.width - self.diagram.width) / 2.0;
        writeln!(svg, r#"<g transform="translate({left} {MARGIN})">"#);
        draw(&mut svg);
        writeln!(svg, "</g>");
        svg.finish()
    }

    /// Everything that stays put during a jump.
    fn still(&self, position: Position, caption: &str) -> Result<Pixmap> {
        let picture = self.layer(|svg| {
            self.diagram.wood(svg);
            self.diagram.row_labels(svg, 8.0);
            self.diagram.column_labels(svg, 8.0);
            self.diagram.pegs(svg, position);
            let below = (self.diagram.width / 2.0, self.diagram.height + CAPTION / 2.0);
            svg.text(below, 10.0, Anchor::Middle, INK, caption);
        });
        picture.pixels()
    }

    /// The peg swells as it rises, and the peg that it passes shrinks away.
    fn flying(&self, still: &Pixmap, jump: Jump, step: usize) -> Result<Pixmap> {
        let done = (1.0 - (PI * step as f64 / STEPS as f64).cos()) / 2.0;
        let (from, to) = (self.diagram.centre(jump.from()), self.diagram.centre(jump.to()));
        let at = (from.0 + done * (to.0 - from.0), from.1 + done * (to.1 - from.1));
        let picture = self.layer(|svg| {
            let left = (2.0 - 2.0 * done).min(1.0);
            if left > 0.2 {
                disc(svg, self.diagram.centre(jump.over()), PEG_RADIUS * left, TAKEN);
            }
            disc(svg, at, PEG_RADIUS * (1.0 + 0.3 * (PI * done).sin()), MOVING);
        });
        picture.drawn_over(Some(still.clone()))
    }
}

/// A GIF in the making. Each frame holds only the pixels that differ from the one before.
struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Palette,
    width: usize,
    shown: Vec<u8>,
}

impl GifWriter {
    fn new(palette: Palette, like: &Pixmap) -> Result<Self> {
        let mut colours = palette.rgb();
        colours.resize(3 * 256, 0);
        let (width, height) = (like.width() as u16, like.height() as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, &colours).map_err(cannot_encode)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(cannot_encode)?;
        let shown = vec![Palette::UNUSED; like.pixels().len()];
        Ok(Self { encoder, palette, width: width.into(), shown })
    }

    fn add(&mut self, frame: &Pixmap, delay: u16) -> Result<()> {
        let next = self.palette.indices(frame);
        let rows = || next.chunks(self.width).zip(self.shown.chunks(self.width)).enumerate();
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
        for (y, (new, old)) in rows().filter(|(_, (new, old))| new != old) {
            for x in (0..self.width).filter(|&x| new[x] != old[x]) {
                (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), y);
            }
        }
        // With nothing changed, one pixel carries the delay.
        let (left, top) = (left.min(right), top.min(bottom));
        let patch = rows().take(bottom + 1).skip(top).flat_map(|(_, (new, old))| {
            (left..=right).map(|x| if new[x] == old[x] { Palette::UNUSED } else { new[x] })
        });
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(Palette::UNUSED),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: patch.collect(),
            ..gif::Frame::default()
        };
        self.shown = next;
        self.encoder.write_frame(&frame).map_err(cannot_encode)
    }
}

fn cannot_encode(cause: impl std::fmt::Display) -> Error {
    Error::internal(format_args!("cannot encode a GIF: {cause}"))
}
