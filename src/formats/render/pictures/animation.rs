//! A line of play as a GIF.

use std::f32::consts::PI;

use tiny_skia::{IntRect, Pixmap, Rect};

use super::diagram::{Diagram, PEG_RADIUS};
use super::drawing::{Anchor, Drawing, PAPER, fitted};
use super::figure::Figure;
use super::palette::{Palette, Runs};
use super::raster;
use crate::base::{Error, Limits, Result};
use crate::peg::{Jump, Position};

/// The frames of a peg's flight. With the delays, in hundredths of a second, they set the pace.
const STEPS: usize = 10;
const STEP_DELAY: u16 = 3;
const AIM_DELAY: u16 = 22;
const LANDED_DELAY: u16 = 16;
const START_DELAY: u16 = 100;
const END_DELAY: u16 = 250;

const MARGIN: f32 = 20.0;
const CAPTION: f32 = 28.0;
/// Pixels to the unit, unless that would make a side longer than `LONGEST_SIDE`.
const ZOOM: f32 = 2.0;
const LONGEST_SIDE: f32 = 1600.0;

impl Figure<'_> {
    /// The bytes of a looping GIF in which the jumps are played. With no jump, it is the [sheet](Self::sheet).
    pub fn animation<'a>(&self, limits: impl Into<Limits<'a>>) -> Result<Vec<u8>> {
        let (limits, scene) = (limits.into(), Scene::new(Diagram::new(self.board, self.is_mono)));
        let first = match self.jumps.is_empty() {
            true => self.sheet().pixels(),
            false => scene.still(self.positions[0], "start"),
        };
        // Every flight has the same colours, so one can stand for them all.
        let flight = self.jumps.iter().take(1).flat_map(|&jump| scene.flight(&first, jump));
        let flight: Vec<_> = flight.map(|(patch, _)| patch).collect();
        let mut writer =
            GifWriter::new(Palette::of(&Runs::of(flight.iter().chain([&first]))), &first)?;
        writer.add(&first, (0, 0), START_DELAY)?;
        let mut done = 0;
        for step in self.steps().iter().filter(|_| !self.jumps.is_empty()) {
            for (nth, &jump) in step.run.iter().enumerate() {
                limits.progress("drawing the animation", done as f64 / self.jumps.len() as f64)?;
                let at_rest = self.positions[done].toggled(jump.from()).toggled(jump.over());
                let mut frame = scene.still(at_rest, &step.caption);
                let flight = scene.flight(&frame, jump);
                // The caption changes, and so does the last peg to land, so the first frame is a whole one.
                scene.paint_flying(&mut frame, (0, 0), jump, 0);
                writer.add(&frame, (0, 0), if nth == 0 { AIM_DELAY } else { STEP_DELAY })?;
                for (part, (patch, corner)) in (1..).zip(flight) {
                    let has_landed = part == STEPS && nth + 1 == step.run.len();
                    writer.add(
                        &patch,
                        corner,
                        if has_landed { LANDED_DELAY } else { STEP_DELAY },
                    )?;
                }
                done += 1;
            }
            if step.run.is_empty() {
                let caption = self.title.as_ref().unwrap_or(&step.caption);
                writer.add(&scene.still(step.position, caption), (0, 0), END_DELAY)?;
            }
        }
        writer.encoder.into_inner().map_err(cannot_encode)
    }
}

/// Where a part of a frame begins, in pixels across and down.
type Corner = (usize, usize);

/// Draws the frames.
struct Scene<'a> {
    diagram: Diagram<'a>,
    /// A frame with nothing in it, whose origin is the diagram's.
    empty: Drawing,
    zoom: f32,
}

impl<'a> Scene<'a> {
    fn new(diagram: Diagram<'a>) -> Self {
        let (width, height) =
            (diagram.width.max(70.0) + 2.0 * MARGIN, diagram.height + MARGIN + CAPTION);
        let empty = Drawing::new((width, height), ((width - diagram.width) / 2.0, MARGIN));
        Self { diagram, empty, zoom: ZOOM.min(LONGEST_SIDE / width.max(height)) }
    }

    /// Everything that stays put during a jump.
    fn still(&self, position: Position, caption: &str) -> Pixmap {
        let (diagram, mut drawing) = (&self.diagram, self.empty.clone());
        diagram.wood(&mut drawing);
        diagram.row_labels(&mut drawing, 8.0);
        diagram.column_labels(&mut drawing, 8.0);
        diagram.pegs(&mut drawing, position);
        let below = (diagram.width / 2.0, diagram.height + CAPTION / 2.0);
        drawing.text(
            below,
            10.0,
            Anchor::Middle,
            diagram.inks.text,
            &fitted(caption, 10.0, drawing.size.0),
        );
        raster::pixels(&drawing, self.zoom, Some(PAPER))
    }

    /// The part of `still` that a jump passes through, at each step after the first.
    fn flight(
        &self,
        still: &Pixmap,
        jump: Jump,
    ) -> impl Iterator<Item = (Pixmap, Corner)> + use<'_, 'a> {
        let (origin, reach) = (self.empty.origin, 2.0 * PEG_RADIUS * self.zoom + 1.0);
        let holes = [jump.from(), jump.over(), jump.to()].map(|hole| self.diagram.centre(hole));
        let holes = holes.map(|(x, y)| ((origin.0 + x) * self.zoom, (origin.1 + y) * self.zoom));
        let whole = IntRect::from_xywh(0, 0, still.width(), still.height());
        let area = Rect::from_points(&holes.map(Into::into))
            .and_then(|holes| holes.outset(reach, reach)?.round_out()?.intersect(&whole?))
            .expect("every hole is inside the frame");
        let ground = still.clone_rect(area).expect("the area is inside the frame");
        let corner = (area.x() as usize, area.y() as usize);
        (1..=STEPS).map(move |step| {
            let mut patch = ground.clone();
            self.paint_flying(&mut patch, corner, jump, step);
            (patch, corner)
        })
    }

    /// The peg swells as it rises, and the peg that it passes shrinks away.
    fn paint_flying(&self, patch: &mut Pixmap, corner: Corner, jump: Jump, step: usize) {
        let done = (1.0 - (PI * step as f32 / STEPS as f32).cos()) / 2.0;
        let (from, to) = (self.diagram.centre(jump.from()), self.diagram.centre(jump.to()));
        let at = (from.0 + done * (to.0 - from.0), from.1 + done * (to.1 - from.1));
        let mut drawing = self.empty.clone();
        drawing.origin.0 -= corner.0 as f32 / self.zoom;
        drawing.origin.1 -= corner.1 as f32 / self.zoom;
        let left = (2.0 - 2.0 * done).min(1.0);
        if left > 0.2 {
            self.diagram.taken(&mut drawing, jump, left);
        }
        drawing.disc(at, PEG_RADIUS * (1.0 + 0.3 * (PI * done).sin()), self.diagram.inks.moving);
        raster::paint(patch, &drawing, self.zoom);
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

    /// Adds a frame in which `patch` covers what was shown.
    fn add(&mut self, patch: &Pixmap, (left, top): Corner, delay: u16) -> Result<()> {
        let mut indices = self.palette.indices(&Runs::of([patch]));
        let shown = self.shown.chunks_mut(self.width).skip(top);
        for (row, shown) in indices.chunks_mut(patch.width() as usize).zip(shown) {
            for (new, old) in row.iter_mut().zip(&mut shown[left..]) {
                (*old, *new) = (*new, if new == old { Palette::UNUSED } else { *new });
            }
        }
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(Palette::UNUSED),
            left: left as u16,
            top: top as u16,
            width: patch.width() as u16,
            height: patch.height() as u16,
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(cannot_encode)
    }
}

fn cannot_encode(cause: impl std::fmt::Display) -> Error {
    Error::internal(format_args!("cannot encode a GIF: {cause}"))
}
