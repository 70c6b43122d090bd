//! Pixels from the small part of SVG that the pictures are written in.
//!
//! Any other element or attribute is an error, so a picture's PNG cannot quietly part from its SVG.

use std::error::Error;

use kurbo::{BezPath, Circle, PathEl, Rect, Shape};
use roxmltree::{Document, Node};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::font::lettering;

type Painted<T = ()> = Result<T, Box<dyn Error>>;

/// How far a curve may stray from a true arc, in the picture's units.
const TOLERANCE: f64 = 0.1;

/// Paints `svg` over `background`, or else over white.
pub(super) fn paint(svg: &str, background: Option<Pixmap>) -> Painted<Pixmap> {
    let document = Document::parse(svg)?;
    let root = document.root_element();
    let (width, height) = (number(root, "width")? as f32, number(root, "height")? as f32);
    let view = root.attribute("viewBox").map_or(Ok(vec![0.0, 0.0, width, height]), numbers)?;
    let [0.0, 0.0, wide, high] = view[..] else { return Err("the view is off the origin".into()) };
    // The view is as large as fits, and centred.
    let zoom = (width / wide).min(height / high);
    let (left, top) = ((width - wide * zoom) / 2.0, (height - high * zoom) / 2.0);
    let white = || {
        let mut pixmap = Pixmap::new(width as u32, height as u32)?;
        pixmap.fill(Color::WHITE);
        Some(pixmap)
    };
    let pixmap = background.or_else(white).ok_or("it has no area")?;
    let mut canvas = Canvas { pixmap, view: Rect::new(0.0, 0.0, wide.into(), high.into()) };
    canvas.element(root, &Inherited::new(Transform::from_row(zoom, 0.0, 0.0, zoom, left, top)))?;
    Ok(canvas.pixmap)
}

/// What an element hands down to those inside it.
#[derive(Clone)]
struct Inherited {
    transform: Transform,
    fill: Option<Color>,
    stroke: Option<Color>,
    pen: Stroke,
    font_size: f32,
    /// The share of a text's width that lies before its anchor.
    anchor: f32,
}

impl Inherited {
    fn new(transform: Transform) -> Self {
        let (fill, pen) = (Some(Color::BLACK), Stroke::default());
        Self { transform, fill, stroke: None, pen, font_size: 12.0, anchor: 0.0 }
    }

    fn set(&mut self, name: &str, value: &str) -> Painted {
        match (name, value) {
            ("fill", _) => self.fill = colour(value)?,
            ("stroke", _) => self.stroke = colour(value)?,
            ("stroke-width", _) => self.pen.width = value.parse()?,
            ("stroke-linecap", "round") => self.pen.line_cap = LineCap::Round,
            ("stroke-linejoin", "round") => self.pen.line_join = LineJoin::Round,
            ("stroke-dasharray", "none") => self.pen.dash = None,
            ("stroke-dasharray", _) => self.pen.dash = StrokeDash::new(numbers(value)?, 0.0),
            ("font-size", _) => self.font_size = value.parse()?,
            ("text-anchor", "start") => self.anchor = 0.0,
            ("text-anchor", "middle") => self.anchor = 0.5,
            ("text-anchor", "end") => self.anchor = 1.0,
            ("transform", _) => {
                let shift = value.strip_prefix("translate(").and_then(|v| v.strip_suffix(')'));
                let (x, y) = shift.and_then(|v| v.split_once(' ')).ok_or(value)?;
                self.transform = self.transform.pre_translate(x.parse()?, y.parse()?);
            }
            // These belong to one element, and there is only one font.
            ("x" | "y" | "width" | "height" | "rx" | "cx" | "cy" | "r" | "d" | "points", _) => {}
            ("viewBox" | "id" | "href" | "font-family", _) => {}
            _ => return Err(format!("{name}=\"{value}\" is unknown").into()),
        }
        Ok(())
    }
}

struct Canvas {
    pixmap: Pixmap,
    view: Rect,
}

impl Canvas {
    fn element(&mut self, node: Node, inherited: &Inherited) -> Painted {
        let mut style = inherited.clone();
        node.attributes().try_for_each(|one| style.set(one.name(), one.value()))?;
        let at = |name| number(node, name);
        let outline = match node.tag_name().name() {
            "title" | "defs" => return Ok(()),
            "svg" | "g" => {
                let mut children = node.children().filter(Node::is_element);
                return children.try_for_each(|child| self.element(child, &style));
            }
            "use" => {
                let link = attribute(node, "href")?;
                let is_linked = |other: &Node| other.attribute("id") == link.strip_prefix('#');
                let linked = node.document().descendants().find(is_linked).ok_or(link)?;
                return self.element(linked, &style);
            }
            "rect" if attribute(node, "width")? == "100%" => traced(self.view),
            "rect" => {
                let (corner, size) = ((at("x")?, at("y")?), (at("width")?, at("height")?));
                traced(Rect::from_origin_size(corner, size).to_rounded_rect(at("rx")?))
            }
            "circle" => traced(Circle::new((at("cx")?, at("cy")?), at("r")?)),
            "path" => traced(BezPath::from_svg(attribute(node, "d")?)?),
            "polyline" => traced(BezPath::from_svg(&format!("M{}", attribute(node, "points")?))?),
            "text" => {
                let anchor = (at("x")? as f32, at("y")? as f32);
                lettering(node.text().unwrap_or_default(), anchor, style.font_size, style.anchor)
            }
            name => return Err(format!("<{name}> is unknown").into()),
        };
        self.outline(outline, &style);
        Ok(())
    }

    fn outline(&mut self, outline: PathBuilder, style: &Inherited) {
        let Some(path) = outline.finish() else { return };
        let paint =
            |colour| Paint { shader: tiny_skia::Shader::SolidColor(colour), ..Paint::default() };
        if let Some(fill) = style.fill {
            self.pixmap.fill_path(&path, &paint(fill), FillRule::Winding, style.transform, None);
        }
        if let Some(stroke) = style.stroke {
            self.pixmap.stroke_path(&path, &paint(stroke), &style.pen, style.transform, None);
        }
    }
}

fn traced(shape: impl Shape) -> PathBuilder {
    let mut path = PathBuilder::new();
    for piece in shape.path_elements(TOLERANCE) {
        match piece {
            PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(|v| v as f32);
                path.cubic_to(ax, ay, bx, by, x, y);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path
}

/// By its name without a prefix.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Painted<&'a str> {
    let found = node.attributes().find(|one| one.name() == name);
    Ok(found.ok_or_else(|| format!("{name} is missing"))?.value())
}

/// Zero if the attribute is absent.
fn number(node: Node, name: &str) -> Painted<f64> {
    Ok(node.attribute(name).map_or(Ok(0.0), str::parse)?)
}

fn numbers(list: &str) -> Painted<Vec<f32>> {
    Ok(list.split(' ').map(str::parse).collect::<Result<_, _>>()?)
}

/// `none`, or as in `#2f4a63`.
fn colour(value: &str) -> Painted<Option<Color>> {
    if value == "none" {
        return Ok(None);
    }
    let digits = value.strip_prefix('#').filter(|digits| digits.len() == 6).ok_or(value)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16)?.to_be_bytes();
    Ok(Some(Color::from_rgba8(red, green, blue, u8::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of the picture's square units are red.
    fn red_area(markup: &str) -> Painted<f64> {
        let svg = format!(r#"<svg width="400" height="400" viewBox="0 0 40 40">{markup}</svg>"#);
        let pixmap = paint(&svg.replace("RED", "#ff0000"), None)?;
        let red = pixmap.pixels().iter().filter(|pixel| pixel.red() > 127 && pixel.green() < 128);
        Ok(red.count() as f64 / 100.0)
    }

    #[test]
    fn each_shape_covers_its_area() {
        use std::f64::consts::PI;
        for (markup, area) in [
            (r#"<rect width="100%" height="100%" fill="RED"/>"#, 1600.0),
            (r#"<rect x="1" width="20" height="10" rx="4" fill="RED"/>"#, 136.0 + 16.0 * PI),
            (r#"<g fill="RED"><circle cx="20" cy="20" r="5"/></g>"#, 25.0 * PI),
            (r#"<path transform="translate(-5 0)" d="M0 0h10v10z" fill="RED"/>"#, 37.5),
            (
                r#"<path d="M9 9H19" stroke="RED" stroke-width="4" stroke-linecap="round"/>"#,
                40.0 + 4.0 * PI,
            ),
            (r#"<polyline points="0,5.5 20,5.5" stroke="RED" stroke-dasharray="3 2"/>"#, 12.0),
            (r##"<defs><path id="a" d="M0 0h4v4h-4z"/></defs><use href="#a" fill="RED"/>"##, 16.0),
        ] {
            let found = red_area(markup).unwrap();
            assert!((found - area).abs() < 0.6, "{markup}: {found}");
        }
    }

    #[test]
    fn what_cannot_be_painted_is_refused() {
        for markup in ["<ellipse/>", r#"<g opacity="0.5"/>"#, r#"<g fill="red"/>"#, "<path/>"] {
            assert!(red_area(markup).is_err(), "{markup}");
        }
    }
}
