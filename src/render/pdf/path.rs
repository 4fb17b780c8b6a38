//! Outlines of straight lines and curves.

/// The distance across, then the distance down.
type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier: two control points, then the end.
    Curve(Point, Point, Point),
    Close,
}

/// A path is filled by the nonzero winding rule.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub(super) segments: Vec<Segment>,
}

impl Path {
    pub fn start(at: Point) -> Path {
        Path::default().jump(at)
    }

    /// Starts another piece of the same path.
    pub fn jump(self, to: Point) -> Path {
        self.then(Segment::Move(to))
    }

    pub fn line(self, to: Point) -> Path {
        self.then(Segment::Line(to))
    }

    pub fn curve(self, first_control: Point, second_control: Point, to: Point) -> Path {
        self.then(Segment::Curve(first_control, second_control, to))
    }

    pub fn close(self) -> Path {
        self.then(Segment::Close)
    }

    fn then(mut self, segment: Segment) -> Path {
        self.segments.push(segment);
        self
    }

    /// A square whose `radius` is half its side is a circle.
    pub fn rounded_rectangle(left: f32, top: f32, width: f32, height: f32, radius: f32) -> Path {
        /// How far from the corner the control points of a quarter circle are, in radii.
        const CONTROL: f32 = 0.4477;
        let (right, bottom) = (left + width, top + height);
        let near = radius * CONTROL;
        Path::start((left + radius, top))
            .line((right - radius, top))
            .curve(
                (right - near, top),
                (right, top + near),
                (right, top + radius),
            )
            .line((right, bottom - radius))
            .curve(
                (right, bottom - near),
                (right - near, bottom),
                (right - radius, bottom),
            )
            .line((left + radius, bottom))
            .curve(
                (left + near, bottom),
                (left, bottom - near),
                (left, bottom - radius),
            )
            .line((left, top + radius))
            .curve((left, top + near), (left + near, top), (left + radius, top))
            .close()
    }
}
