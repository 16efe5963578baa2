//! The outlines of nodes.

use std::f64::consts::{SQRT_2, TAU};

use kurbo::{Affine, BezPath, Ellipse, Point, Rect, Shape as _, Size, Vec2};

use super::Node;

/// How far a curve may stray from a true ellipse, in pixels.
const TOLERANCE: f64 = 0.05;

/// Between the two lines of a double outline.
const DOUBLING: f64 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Ellipse,
    Circle,
    DoubleCircle,
    Box,
    DoubleBox,
    Square,
    Rounded,
    Stadium,
    Diamond,
    Triangle,
    InvertedTriangle,
    Hexagon,
    /// With this many sides.
    Polygon(u8),
    Parallelogram,
    Trapezium,
    InvertedTrapezium,
    Cylinder,
    /// The label alone.
    Plain,
    /// A dot, with no label.
    Point,
}

impl Node {
    pub(super) fn size(&self) -> Size {
        let Size { width, height } = self.label.size();
        let padded = |x: f64, y: f64| Size::new(width + 2.0 * x, height + 2.0 * y);
        let diameter = width.hypot(0.8 * height) + 10.0;
        let needed = match self.shape {
            Shape::Point => return Size::new(6.0, 6.0).max(self.least),
            Shape::Plain => padded(5.0, 3.0),
            Shape::Box | Shape::Square | Shape::Rounded => padded(11.0, 7.0),
            Shape::DoubleBox | Shape::Stadium => padded(15.0, 8.0),
            Shape::Cylinder => padded(11.0, 15.0),
            Shape::Hexagon | Shape::Parallelogram | Shape::Trapezium | Shape::InvertedTrapezium => {
                padded(12.0 + 0.4 * height, 7.0)
            }
            Shape::Ellipse if height < 25.0 => Size::new(1.15 * width + 20.0, height + 16.0),
            Shape::Ellipse | Shape::Polygon(_) => padded(5.0, 3.0) * SQRT_2,
            Shape::Circle => Size::new(diameter, diameter),
            Shape::DoubleCircle => Size::new(diameter + 2.0 * DOUBLING, diameter + 2.0 * DOUBLING),
            Shape::Diamond => Size::new(width + 2.0 * height + 20.0, height + 0.5 * width + 10.0),
            Shape::Triangle | Shape::InvertedTriangle => Size::new(2.4 * width + 16.0, 2.6 * height),
        };
        let size = needed.max(self.least);
        match self.shape {
            Shape::Circle | Shape::DoubleCircle | Shape::Square => Size::new(size.max_side(), size.max_side()),
            _ => size,
        }
    }
}

impl Shape {
    pub(super) fn outline(self, frame: Rect) -> BezPath {
        let slant = (0.3 * frame.height() / frame.width()).min(0.25);
        match self {
            Self::Ellipse | Self::Circle | Self::DoubleCircle | Self::Point => ellipse(frame),
            Self::Box | Self::DoubleBox | Self::Square | Self::Plain => frame.to_path(TOLERANCE),
            Self::Rounded => frame.to_rounded_rect(7.0).to_path(TOLERANCE),
            Self::Stadium => frame.to_rounded_rect(frame.height() / 2.0).to_path(TOLERANCE),
            Self::Cylinder => {
                let Rect { x0, y0, x1, y1 } = frame;
                let mut path = BezPath::new();
                path.move_to((x0, y0 + 6.0));
                path.curve_to((x0, y0 - 2.0), (x1, y0 - 2.0), (x1, y0 + 6.0));
                path.line_to((x1, y1 - 6.0));
                path.curve_to((x1, y1 + 2.0), (x0, y1 + 2.0), (x0, y1 - 6.0));
                path.close_path();
                path
            }
            Self::Diamond => polygon(frame, [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)]),
            Self::Triangle => polygon(frame, [(0.5, 0.0), (1.0, 0.8), (0.0, 0.8)]),
            Self::InvertedTriangle => polygon(frame, [(0.0, 0.2), (1.0, 0.2), (0.5, 1.0)]),
            Self::Hexagon => polygon(
                frame,
                [(slant, 0.0), (1.0 - slant, 0.0), (1.0, 0.5), (1.0 - slant, 1.0), (slant, 1.0), (0.0, 0.5)],
            ),
            Self::Parallelogram => polygon(frame, [(slant, 0.0), (1.0, 0.0), (1.0 - slant, 1.0), (0.0, 1.0)]),
            Self::Trapezium => polygon(frame, [(slant, 0.0), (1.0 - slant, 0.0), (1.0, 1.0), (0.0, 1.0)]),
            Self::InvertedTrapezium => polygon(frame, [(0.0, 0.0), (1.0, 0.0), (1.0 - slant, 1.0), (slant, 1.0)]),
            Self::Polygon(sides) => {
                let corner = |at: u8| Vec2::from_angle(TAU * ((f64::from(at) + 0.5) / f64::from(sides) + 0.25));
                polygon(frame, (0..sides).map(corner).map(|corner| (0.5 + corner.x / 2.0, 0.5 + corner.y / 2.0)))
            }
        }
    }

    /// The lines inside the outline.
    pub(super) fn detail(self, frame: Rect) -> Option<BezPath> {
        let Rect { x0, y0, x1, .. } = frame;
        match self {
            Self::DoubleCircle | Self::DoubleBox => Some(self.outline(frame.inflate(-DOUBLING, -DOUBLING))),
            Self::Cylinder => {
                let mut rim = BezPath::new();
                rim.move_to((x0, y0 + 6.0));
                rim.curve_to((x0, y0 + 14.0), (x1, y0 + 14.0), (x1, y0 + 6.0));
                Some(rim)
            }
            _ => None,
        }
    }
}

fn ellipse(frame: Rect) -> BezPath {
    let mut path = Ellipse::from_rect(frame).to_path(TOLERANCE);
    path.close_path();
    path
}

/// The corners are shares of the frame.
fn polygon(frame: Rect, corners: impl IntoIterator<Item = (f64, f64)>) -> BezPath {
    let stretch = Affine::scale_non_uniform(frame.width(), frame.height());
    stretch.then_translate(frame.origin().to_vec2()) * closed(corners.into_iter().map(Point::from))
}

pub(super) fn closed(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for (at, corner) in corners.into_iter().enumerate() {
        if at == 0 { path.move_to(corner) } else { path.line_to(corner) }
    }
    path.close_path();
    path
}
