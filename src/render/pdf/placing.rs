//! Putting one drawing on another, and cutting a large one into tiles.

use std::collections::BTreeMap;

use super::drawing::{Anchor, Drawing, Label, Shape, Size};
use super::path::Segment;

type Point = (f32, f32);

impl Drawing {
    /// Adds a drawing with its top left corner at a point, enlarged by `scale`.
    pub fn place(&mut self, other: Drawing, corner: Point, scale: f32) {
        let moved = other.shapes.into_iter().map(|it| it.moved(corner, scale));
        self.shapes.extend(moved);
    }

    /// The tiles by row and column, less the empty ones.
    /// A shape that crosses an edge is whole in each tile that it touches.
    pub fn tiles(self, size: Size) -> BTreeMap<[usize; 2], Drawing> {
        let mut tiles = BTreeMap::new();
        for shape in &self.shapes {
            let points = shape.outline();
            let reach = |of: fn(&Point) -> f32, length: f32, whole: f32| {
                let tiles = points
                    .iter()
                    .map(|it| (of(it).min(whole - 1.0) / length) as usize);
                tiles.clone().min().unwrap_or(1)..=tiles.max().unwrap_or(0)
            };
            for row in reach(|point| point.1, size.height, self.size.height) {
                for column in reach(|point| point.0, size.width, self.size.width) {
                    let corner = (-(column as f32) * size.width, -(row as f32) * size.height);
                    let tile = tiles
                        .entry([row, column])
                        .or_insert_with(|| Drawing::new(size));
                    tile.shapes.push(shape.clone().moved(corner, 1.0));
                }
            }
        }
        tiles
    }
}

impl Shape {
    fn moved(mut self, (left, top): Point, scale: f32) -> Shape {
        let to = |(x, y): Point| (left + scale * x, top + scale * y);
        match &mut self {
            Shape::Path(path, paint) => {
                for segment in &mut path.segments {
                    *segment = match *segment {
                        Segment::Move(end) => Segment::Move(to(end)),
                        Segment::Line(end) => Segment::Line(to(end)),
                        Segment::Curve(a, b, end) => Segment::Curve(to(a), to(b), to(end)),
                        Segment::Close => Segment::Close,
                    };
                }
                paint.stroke = paint.stroke.map(|(color, width)| (color, scale * width));
                paint.dash = paint.dash.map(|length| scale * length);
            }
            Shape::Text(label) => {
                (label.x, label.baseline) = to((label.x, label.baseline));
                label.style.size *= scale;
            }
        }
        self
    }

    /// Points whose bounds hold the shape.
    fn outline(&self) -> Vec<Point> {
        match self {
            Shape::Path(path, _) => {
                let points = path.segments.iter().flat_map(|&segment| match segment {
                    Segment::Move(end) | Segment::Line(end) => vec![end],
                    Segment::Curve(first, second, end) => vec![first, second, end],
                    Segment::Close => Vec::new(),
                });
                points.collect()
            }
            Shape::Text(label) => label.corners().to_vec(),
        }
    }
}

impl Label {
    /// A point so far along the baseline from the text's start, and so far above it.
    pub fn point(&self, along: f32, above: f32) -> Point {
        let before_anchor = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => self.style.width(&self.text) / 2.0,
            Anchor::End => self.style.width(&self.text),
        };
        let along = along - before_anchor;
        let (sin, cos) = self.angle.sin_cos();
        (
            self.x + along * cos + above * sin,
            self.baseline + along * sin - above * cos,
        )
    }

    fn corners(&self) -> [Point; 4] {
        let width = self.style.width(&self.text);
        let (top, bottom) = (0.8 * self.style.size, -0.25 * self.style.size);
        [(0.0, top), (width, top), (0.0, bottom), (width, bottom)].map(|(x, y)| self.point(x, y))
    }
}
