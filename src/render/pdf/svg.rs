//! A drawing as an SVG file. Its text stays text, in the viewer's own copy of the font.

use super::color::Color;
use super::drawing::{Anchor, Drawing, Label, Shape, Size};
use super::font::Font;
use super::path::{Path, Segment};
use crate::render::svg::Element;

/// The text was measured in the first font, and the others are no wider.
const FONTS: &str = "'DejaVu Sans', Arial, Helvetica, sans-serif";

pub fn svg(title: &str, drawing: &Drawing) -> String {
    let Size { width, height } = drawing.size;
    let paper = Element::new("rect").size("100%", "100%");
    Element::svg(rounded(width), rounded(height), "pt")
        .set("font-family", FONTS)
        .line(Element::title(title))
        .line(paper.set("fill", "white"))
        .lines(drawing.shapes.iter().map(element))
        .into_file()
}

fn element(shape: &Shape) -> Element {
    match shape {
        Shape::Path(path, paint) => Element::path(data(path))
            .set("fill", paint.fill.map_or("none".into(), hex))
            .set_some("stroke", paint.stroke.map(|(color, _)| hex(color)))
            .set_some("stroke-width", paint.stroke.map(|(_, it)| rounded(it)))
            .set_some("stroke-dasharray", paint.dash.map(rounded)),
        Shape::Text(label) => text(label),
    }
}

fn data(path: &Path) -> String {
    let point = |(x, y): (f32, f32)| format!("{x:.2} {y:.2}");
    let command = |&segment: &Segment| match segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(first, second, to) => {
            format!("C{}", [first, second, to].map(point).join(" "))
        }
        Segment::Close => "Z".to_owned(),
    };
    path.segments.iter().map(command).collect()
}

fn text(label: &Label) -> Element {
    let (x, y) = (rounded(label.x), rounded(label.baseline));
    let degrees = label.angle.to_degrees();
    let rotation = (degrees != 0.0).then(|| format!("rotate({degrees:.2} {x} {y})"));
    let anchor = match label.anchor {
        Anchor::Start => None,
        Anchor::Middle => Some("middle"),
        Anchor::End => Some("end"),
    };
    let is_bold = matches!(label.style.font, Font::Bold);
    Element::new("text")
        .at(x, y)
        .set_some("transform", rotation)
        .set_some("text-anchor", anchor)
        .set("font-size", rounded(label.style.size))
        .set_some("font-weight", is_bold.then_some("bold"))
        .set("fill", hex(label.style.color))
        .text(&label.text)
}

fn rounded(length: f32) -> String {
    format!("{length:.2}")
}

fn hex(Color(red, green, blue): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
