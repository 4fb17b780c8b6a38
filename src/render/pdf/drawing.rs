//! What is on a page, in points from its top left corner.

use super::color::Color;
use super::font::Type;
use super::path::Path;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

pub const A4: Size = Size {
    width: 595.28,
    height: 841.89,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Paint {
    pub fill: Option<Color>,
    /// The stroke's colour and width.
    pub stroke: Option<(Color, f32)>,
    /// The length of the dashes and of their gaps, if the stroke is not solid.
    pub dash: Option<f32>,
}

impl Paint {
    pub fn fill(color: Color) -> Paint {
        Paint {
            fill: Some(color),
            ..Paint::default()
        }
    }

    pub fn stroke(color: Color, width: f32) -> Paint {
        Paint::default().outlined(color, width)
    }

    pub fn outlined(self, color: Color, width: f32) -> Paint {
        Paint {
            stroke: Some((color, width)),
            ..self
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Path(Path, Paint),
    Text(Label),
}

/// One line of text.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub x: f32,
    pub baseline: f32,
    pub anchor: Anchor,
    /// The turn in radians, clockwise about the anchor.
    pub angle: f32,
    pub style: Type,
    pub text: String,
}

/// Which part of a text is at its `x`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub struct Drawing {
    pub size: Size,
    pub(super) shapes: Vec<Shape>,
}

impl Drawing {
    pub fn new(size: Size) -> Drawing {
        Drawing {
            size,
            shapes: Vec::new(),
        }
    }

    pub fn path(&mut self, path: Path, paint: Paint) {
        self.shapes.push(Shape::Path(path, paint));
    }

    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), paint: Paint) {
        self.path(Path::start(from).line(to), paint);
    }

    pub fn rectangle(&mut self, left: f32, top: f32, width: f32, height: f32, paint: Paint) {
        let (right, bottom) = (left + width, top + height);
        let outline = Path::start((left, top))
            .line((right, top))
            .line((right, bottom))
            .line((left, bottom));
        self.path(outline.close(), paint);
    }

    pub fn text(&mut self, left: f32, baseline: f32, style: Type, text: &str) {
        self.label(Anchor::Start, left, baseline, style, text);
    }

    pub fn centered(&mut self, middle: f32, baseline: f32, style: Type, text: &str) {
        self.label(Anchor::Middle, middle, baseline, style, text);
    }

    pub fn right_aligned(&mut self, right: f32, baseline: f32, style: Type, text: &str) {
        self.label(Anchor::End, right, baseline, style, text);
    }

    /// Adds a text centred on a point of its baseline, and turned clockwise by an angle in radians.
    pub fn turned(&mut self, (x, y): (f32, f32), angle: f32, style: Type, text: &str) {
        self.centered(x, y, style, text);
        if let Some(Shape::Text(label)) = self.shapes.last_mut() {
            label.angle = angle;
        }
    }

    fn label(&mut self, anchor: Anchor, x: f32, baseline: f32, style: Type, text: &str) {
        self.shapes.push(Shape::Text(Label {
            x,
            baseline,
            anchor,
            angle: 0.0,
            style,
            text: text.to_owned(),
        }));
    }
}
