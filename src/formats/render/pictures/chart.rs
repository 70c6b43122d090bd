//! Counts by depth.

use super::drawing::{
    Anchor, Colour, Drawing, FAINT_INK, INK, PAPER, Pen, Point, fitted, text_width,
};
use super::picture::Picture;
use crate::base::words::grouped;

const WIDTH: f32 = 840.0;
const HEIGHT: f32 = 480.0;
const TOP: f32 = 86.0;
const BOTTOM: f32 = HEIGHT - 56.0;
const RIGHT: f32 = WIDTH - 28.0;
/// Zero has no logarithm, so it gets a line of its own this far below 1.
const ZERO_GAP: f32 = 28.0;
const SIZE: f32 = 12.0;
const RULE: Pen = Pen::solid(0xe3e7eb, 1.0);

/// A series' colour, dashes and marker. Each of them alone tells it from the others.
struct Style {
    colour: Colour,
    dashes: &'static [f32],
    /// Round its middle. A marker with none is a circle.
    corners: &'static [Point],
}

const TRIANGLE: &[Point] = &[(0.0, -4.5), (4.2, 3.0), (-4.2, 3.0)];
const SQUARE: &[Point] = &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)];
const DIAMOND: &[Point] = &[(0.0, -4.5), (4.5, 0.0), (0.0, 4.5), (-4.5, 0.0)];

const STYLES: [Style; 4] = [
    Style { colour: 0x7a5195, dashes: &[7.0, 5.0], corners: TRIANGLE },
    Style { colour: 0x1f6fb2, dashes: &[], corners: &[] },
    Style { colour: 0xdc4a1b, dashes: &[1.0, 5.0], corners: SQUARE },
    Style { colour: 0x1b8a6b, dashes: &[9.0, 5.0, 1.0, 5.0], corners: DIAMOND },
];

/// How a chart's counts go up its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// By equal factors, which shows the small counts too.
    Logarithmic,
    /// By equal steps.
    Linear,
}

/// A chart of each named series of counts, from depth 0. `None` is unknown and leaves a gap; a
/// series that is all unknown is left out.
///
/// ```
/// use lastpeg::render::{Scale, chart};
///
/// let positions = [1, 4, 12, 60, 296].map(Some).to_vec();
/// let chart = chart("The opening", &[("positions", positions)], Scale::Linear);
/// assert!(chart.png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn chart(title: &str, series: &[(&str, Vec<Option<u64>>)], scale: Scale) -> Picture {
    let axes = Axes::new(series, scale);
    let mut drawing = Drawing::new((WIDTH, HEIGHT), (0.0, 0.0));
    drawing.text((24.0, 28.0), 17.0, Anchor::Start, INK, &fitted(title, 17.0, WIDTH - 24.0));
    axes.draw(&mut drawing);
    let label = |(name, counts): &(&str, Vec<Option<u64>>)| {
        Some(format!("{name} (peak {})", grouped(*counts.iter().flatten().max()?)))
    };
    // The legend's lettering shrinks to fit its one line.
    let labels: Vec<_> = series.iter().filter_map(label).collect();
    let room = (RIGHT - 50.0 * labels.len() as f32).max(100.0);
    let size = SIZE.min(room / text_width(&labels.concat(), 0.95));
    let mut legend = 24.0;
    for (one, style) in series.iter().zip(STYLES.iter().cycle()) {
        let Some(label) = label(one) else { continue };
        style.line(&mut drawing, &[(legend, 58.0), (legend + 36.0, 58.0)]);
        style.markers(&mut drawing, &[(legend + 18.0, 58.0)]);
        drawing.text((legend + 43.0, 58.0), size, Anchor::Start, INK, &label);
        legend += 50.0 + text_width(&label, size * 0.95);

        let counts: Vec<_> = one.1.iter().copied().enumerate().collect();
        // A line to zero would suggest a slope that a logarithmic scale does not have.
        let is_on_scale = |count| count > 0 || scale == Scale::Linear;
        for run in counts.chunk_by(|a, b| a.1.map(is_on_scale) == b.1.map(is_on_scale)) {
            let point =
                |&(depth, count): &(_, Option<_>)| Some((axes.x(depth), axes.y(count? as f32)));
            let points: Vec<_> = run.iter().filter_map(point).collect();
            style.line(&mut drawing, &points);
            style.markers(&mut drawing, &points);
        }
    }
    Picture::new(drawing, title.to_owned(), 1.5)
}

struct Axes {
    depths: usize,
    scale: Scale,
    /// The counts that have a line, each as a number times a power of ten. The last is the top.
    marks: Vec<(u64, u32)>,
    left: f32,
}

impl Axes {
    fn new(series: &[(&str, Vec<Option<u64>>)], scale: Scale) -> Self {
        let counts = || series.iter().flat_map(|(_, counts)| counts).flatten();
        let peak = counts().copied().max().unwrap_or(0).max(2);
        let power = (peak - 1).ilog10();
        let marks = if scale == Scale::Linear {
            let (power, unit) = (power.saturating_sub(1), 10u64.pow(power.saturating_sub(1)));
            let step = [1, 2, 5, 10]
                .into_iter()
                .find(|step| peak.div_ceil(step * unit) <= 10)
                .unwrap_or(10);
            Vec::from_iter((0..=peak.div_ceil(step * unit)).map(|nth| (nth * step, power)))
        } else {
            let zero = counts().any(|&count| count == 0).then_some((0, 0));
            zero.into_iter().chain((0..=power + 1).map(|power| (1, power))).collect()
        };
        Self {
            depths: series.iter().map(|(_, counts)| counts.len()).max().unwrap_or(0).max(1),
            scale,
            marks,
            left: 30.0 + text_width(if power > 4 { "100 million" } else { "100,000" }, SIZE),
        }
    }

    fn x(&self, depth: usize) -> f32 {
        self.left + (RIGHT - self.left) * (depth as f32 + 0.5) / self.depths as f32
    }

    fn y(&self, count: f32) -> f32 {
        let top = self.marks.last().map_or(1.0, value);
        let one = if self.marks[0].0 == 0 { BOTTOM - ZERO_GAP } else { BOTTOM };
        match self.scale {
            Scale::Logarithmic if count > 0.0 => one - (one - TOP) * count.log(top),
            _ => BOTTOM - (BOTTOM - TOP) * count / top,
        }
    }

    fn draw(&self, drawing: &mut Drawing) {
        for (y, label) in self.marks.iter().map(|mark| (self.y(value(mark)), spelt(*mark))) {
            drawing.lines([[(self.left, y), (RIGHT, y)]], RULE);
            drawing.text((self.left - 8.0, y), SIZE, Anchor::End, FAINT_INK, &label);
        }
        let steps = [1, 2, 5, 10].into_iter().find(|step| self.depths <= 20 * step);
        for depth in (0..self.depths).step_by(steps.unwrap_or(self.depths / 10)) {
            let x = self.x(depth);
            drawing.lines([[(x, TOP), (x, BOTTOM + 6.0)]], RULE);
            drawing.text((x, BOTTOM + 17.0), SIZE, Anchor::Middle, FAINT_INK, &depth.to_string());
        }
        let middle = (self.left + RIGHT) / 2.0;
        drawing.text((middle, HEIGHT - 18.0), SIZE, Anchor::Middle, INK, "depth (jumps)");
    }
}

impl Style {
    fn line(&self, drawing: &mut Drawing, points: &[Point]) {
        drawing.lines([points], Pen { colour: self.colour, width: 1.8, dashes: self.dashes });
    }

    fn markers(&self, drawing: &mut Drawing, points: &[Point]) {
        let rim = Pen::solid(PAPER, 0.7);
        for &(x, y) in points {
            let corners: Vec<_> = self.corners.iter().map(|to| (x + to.0, y + to.1)).collect();
            match corners.is_empty() {
                true => drawing.circle((x, y), 3.5, Some(self.colour), rim),
                false => drawing.polygon(&corners, self.colour, Some(rim)),
            }
        }
    }
}

fn value(&(number, power): &(u64, u32)) -> f32 {
    number as f32 * 10f32.powi(power as i32)
}

/// As in `1,000` and `2.5 million`.
fn spelt((number, power): (u64, u32)) -> String {
    let whole = u128::from(number) * 10u128.pow(power);
    let digits = whole.checked_ilog10().unwrap_or(0);
    let (name, unit) = match digits / 3 {
        0 | 1 => return grouped(whole as u64),
        2 => (" million".to_owned(), 6),
        3 => (" billion".to_owned(), 9),
        4 => (" trillion".to_owned(), 12),
        _ => (format!("e{digits}"), digits),
    };
    format!("{}{name}", whole as f64 / 10f64.powi(unit as i32))
}
