//! Counts by depth, on a logarithmic scale.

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

/// A chart of each named series of counts, from depth 0. `None` is unknown and leaves a gap; a
/// series that is all unknown is left out.
///
/// ```
/// let positions = [1, 4, 12, 60, 296].map(Some).to_vec();
/// let chart = lastpeg::render::chart("The opening", &[("positions", positions)]);
/// assert!(chart.png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), lastpeg::Error>(())
/// ```
pub fn chart(title: &str, series: &[(&str, Vec<Option<u64>>)]) -> Picture {
    let axes = Axes::new(series);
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
        // A line to zero would suggest a slope that the scale does not have.
        for run in counts.chunk_by(|a, b| a.1.map(|n| n > 0) == b.1.map(|n| n > 0)) {
            let point = |&(depth, count): &(_, Option<_>)| Some((axes.x(depth), axes.y(count?)));
            let points: Vec<_> = run.iter().filter_map(point).collect();
            style.line(&mut drawing, &points);
            style.markers(&mut drawing, &points);
        }
    }
    Picture::new(drawing, title.to_owned(), 1.5)
}

struct Axes {
    depths: usize,
    /// The top of the scale is ten to this power.
    decades: u32,
    has_zero: bool,
    left: f32,
}

impl Axes {
    fn new(series: &[(&str, Vec<Option<u64>>)]) -> Self {
        let counts = || series.iter().flat_map(|(_, counts)| counts).flatten();
        let peak = counts().copied().max().unwrap_or(0).max(2);
        let decades = (peak - 1).ilog10() + 1;
        Self {
            depths: series.iter().map(|(_, counts)| counts.len()).max().unwrap_or(0).max(1),
            decades,
            has_zero: counts().any(|&count| count == 0),
            left: 30.0 + text_width(if decades > 5 { "100 million" } else { "100,000" }, SIZE),
        }
    }

    fn x(&self, depth: usize) -> f32 {
        self.left + (RIGHT - self.left) * (depth as f32 + 0.5) / self.depths as f32
    }

    fn y(&self, count: u64) -> f32 {
        if count == 0 { BOTTOM } else { self.y_of_power((count as f32).log10()) }
    }

    fn y_of_power(&self, power: f32) -> f32 {
        let one = if self.has_zero { BOTTOM - ZERO_GAP } else { BOTTOM };
        one - (one - TOP) * power / self.decades as f32
    }

    fn draw(&self, drawing: &mut Drawing) {
        let powers = (0..=self.decades).map(|n| (self.y_of_power(n as f32), power_of_ten(n)));
        for (y, label) in powers.chain(self.has_zero.then(|| (BOTTOM, "0".to_owned()))) {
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

/// As in `1,000` and `10 million`.
fn power_of_ten(power: u32) -> String {
    let name = match power / 3 {
        0 | 1 => return grouped(10u64.pow(power)),
        2 => "million",
        3 => "billion",
        4 => "trillion",
        _ => return format!("1e{power}"),
    };
    format!("{} {name}", 10u64.pow(power % 3))
}
