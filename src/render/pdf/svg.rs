//! A drawing as an SVG file. Its text stays text, in the viewer's own copy of the font.

use super::color::Color;
use super::drawing::{Anchor, Drawing, Label, Paint, Shape, Size};
use super::font::Font;
use super::path::{Path, Segment};
use crate::render::markup;

/// The others are no wider than the first, which the text was measured in.
const FONTS: &str = "'DejaVu Sans', Arial, Helvetica, sans-serif";

pub fn svg(title: &str, drawing: &Drawing) -> String {
    let Size { width, height } = drawing.size;
    let size = format!(r#"width="{width:.2}pt" height="{height:.2}pt""#);
    let view = format!(r#"viewBox="0 0 {width:.2} {height:.2}""#);
    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} font-family="{FONTS}">"#),
        format!("<title>{}</title>", markup(title)),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
    ];
    lines.extend(drawing.shapes.iter().map(element));
    lines.join("\n") + "\n</svg>\n"
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Path(path, paint) => format!(r#"<path d="{}"{}/>"#, data(path), style(*paint)),
        Shape::Text(label) => text(label),
        Shape::Link(url, inside) => {
            let inside: String = inside.iter().map(element).collect();
            format!(r#"<a href="{}">{inside}</a>"#, markup(url))
        }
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

fn style(paint: Paint) -> String {
    let mut attributes = format!(r#" fill="{}""#, paint.fill.map_or("none".into(), hex));
    if let Some((color, width)) = paint.stroke {
        attributes += &format!(r#" stroke="{}" stroke-width="{width:.2}""#, hex(color));
    }
    if let Some(length) = paint.dash {
        attributes += &format!(r#" stroke-dasharray="{length:.2}""#);
    }
    attributes
}

fn text(label: &Label) -> String {
    let (x, y) = (label.x, label.baseline);
    let mut place = format!(r#"x="{x:.2}" y="{y:.2}""#);
    if label.angle != 0.0 {
        let degrees = label.angle.to_degrees();
        place += &format!(r#" transform="rotate({degrees:.2} {x:.2} {y:.2})""#);
    }
    let anchor = match label.anchor {
        Anchor::Start => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    };
    let weight = match label.style.font {
        Font::Regular => "",
        Font::Bold => r#" font-weight="bold""#,
    };
    let size = label.style.size;
    let color = hex(label.style.color);
    let text = markup(&label.text);
    format!(r#"<text {place}{anchor} font-size="{size:.2}"{weight} fill="{color}">{text}</text>"#)
}

fn hex(Color(red, green, blue): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
