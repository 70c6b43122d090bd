//! Counts by depth, on a logarithmic scale.

use super::Picture;
use super::diagram::Point;
use super::svg::{self, Anchor, FAINT_INK, INK, PAPER, Svg};

const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 480.0;
const TOP: f64 = 86.0;
const BOTTOM: f64 = HEIGHT - 56.0;
const RIGHT: f64 = WIDTH - 28.0;
/// Zero has no logarithm, so it gets a line of its own this far below 1.
const ZERO_GAP: f64 = 28.0;
const SIZE: f64 = 12.0;
const RULE: &str = "#e3e7eb";

/// A series' colour, dashes and marker. Each of them alone tells it from the others.
struct Style(&'static str, &'static str, &'static str);

const STYLES: [Style; 4] = [
    Style("#7a5195", "7 5", "m0-4.5 4.2 7.5h-8.4z"),
    Style("#1f6fb2", "none", "m-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0z"),
    Style("#dc4a1b", "1 5", "m-3-3h6v6h-6z"),
    Style("#1b8a6b", "9 5 1 5", "m0-4.5 4.5 4.5-4.5 4.5-4.5-4.5z"),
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
    let mut svg = Svg::new(WIDTH, HEIGHT, 1.5, title);
    svg.text((24.0, 28.0), 17.0, Anchor::Start, INK, &svg::fitted(title, 17.0, WIDTH - 24.0));
    axes.draw(&mut svg);
    let label = |(name, counts): &(&str, Vec<Option<u64>>)| {
        Some(format!("{name} (peak {})", grouped(*counts.iter().flatten().max()?)))
    };
    // The legend's lettering shrinks to fit its one line.
    let labels: Vec<_> = series.iter().filter_map(label).collect();
    let room = (RIGHT - 50.0 * labels.len() as f64).max(100.0);
    let size = SIZE.min(room / svg::text_width(&labels.concat(), 0.95));
    let mut legend = 24.0;
    for (one, style) in series.iter().zip(STYLES.iter().cycle()) {
        let Some(label) = label(one) else { continue };
        style.line(&mut svg, &[(legend, 58.0), (legend + 36.0, 58.0)]);
        style.markers(&mut svg, &[(legend + 18.0, 58.0)]);
        svg.text((legend + 43.0, 58.0), size, Anchor::Start, INK, &label);
        legend += 50.0 + svg::text_width(&label, size * 0.95);

        let counts: Vec<_> = one.1.iter().copied().enumerate().collect();
        // A line to zero would suggest a slope that the scale does not have.
        for run in counts.chunk_by(|a, b| a.1.map(|n| n > 0) == b.1.map(|n| n > 0)) {
            let point = |&(depth, count): &(_, Option<_>)| Some((axes.x(depth), axes.y(count?)));
            let points: Vec<_> = run.iter().filter_map(point).collect();
            style.line(&mut svg, &points);
            style.markers(&mut svg, &points);
        }
    }
    svg.finish()
}

struct Axes {
    depths: usize,
    /// The top of the scale is ten to this power.
    decades: u32,
    has_zero: bool,
    left: f64,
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
            left: 30.0 + svg::text_width(if decades > 5 { "100 million" } else { "100,000" }, SIZE),
        }
    }

    fn x(&self, depth: usize) -> f64 {
        self.left + (RIGHT - self.left) * (depth as f64 + 0.5) / self.depths as f64
    }

    fn y(&self, count: u64) -> f64 {
        if count == 0 { BOTTOM } else { self.y_of_power((count as f64).log10()) }
    }

    fn y_of_power(&self, power: f64) -> f64 {
        let one = if self.has_zero { BOTTOM - ZERO_GAP } else { BOTTOM };
        one - (one - TOP) * power / f64::from(self.decades)
    }

    fn draw(&self, svg: &mut Svg) {
        let powers = (0..=self.decades).map(|n| (self.y_of_power(n.into()), power_of_ten(n)));
        for (y, label) in powers.chain(self.has_zero.then(|| (BOTTOM, "0".to_owned()))) {
            writeln!(svg, r#"<path d="M{:.1} {y:.1}H{RIGHT}" stroke="{RULE}"/>"#, self.left);
            svg.text((self.left - 8.0, y), SIZE, Anchor::End, FAINT_INK, &label);
        }
        let steps = [1, 2, 5, 10].into_iter().find(|step| self.depths <= 20 * step);
        for depth in (0..self.depths).step_by(steps.unwrap_or(self.depths / 10)) {
            let x = self.x(depth);
            writeln!(svg, r#"<path d="M{x:.1} {TOP}V{}" stroke="{RULE}"/>"#, BOTTOM + 6.0);
            svg.text((x, BOTTOM + 17.0), SIZE, Anchor::Middle, FAINT_INK, &depth.to_string());
        }
        let middle = (self.left + RIGHT) / 2.0;
        svg.text((middle, HEIGHT - 18.0), SIZE, Anchor::Middle, INK, "depth (jumps)");
    }
}

impl Style {
    fn line(&self, svg: &mut Svg, points: &[Point]) {
        let Self(colour, dashes, _) = self;
        if points.len() > 1 {
            let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            let points = points.join(" ");
            writeln!(
                svg,
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.8" stroke-dasharray="{dashes}"/>"#
            );
        }
    }

    fn markers(&self, svg: &mut Svg, points: &[Point]) {
        let Self(colour, _, marker) = self;
        for (x, y) in points {
            writeln!(
                svg,
                r#"<path d="M{x:.1} {y:.1}{marker}" fill="{colour}" stroke="{PAPER}" stroke-width="0.7"/>"#
            );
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

fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
