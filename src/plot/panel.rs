//! Marks drawn with plotters in one rectangle of the picture.

use std::collections::BTreeSet;

use plotters::coord::CoordTranslate;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{
    BLACK, Cartesian2d, ChartBuilder, ChartContext, IntoDrawingArea, LineSeries, Pixel, Polygon, Rectangle,
};

use super::backend::{FINENESS, PathBackend};
use super::clip::Window;
use super::svg::{Paint, Svg, fine};
use super::{Color, Dash, Interval, Pen, Point, Shape, Weight};

const SHADE: f64 = 0.2;
/// Half the height of a diamond, in pixels.
const DIAMOND: f64 = 6.0;

type Plane = Cartesian2d<RangedCoordf64, RangedCoordf64>;

/// In pixels from the top left of the picture.
#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

/// How one mark shares its panel. Its bars stand between these offsets from their positions.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub from: f64,
    pub to: f64,
    /// How many points all the marks have. The more, the smaller each is.
    pub crowd: usize,
}

pub(super) struct Panel {
    pub rect: Rect,
    pub window: Window,
}

impl Panel {
    pub fn shape(&self, svg: &mut Svg, shape: &Shape, pen: Pen, slot: Slot) {
        let shade = Paint::Fill(pen.color, SHADE);
        match shape {
            Shape::Line(points) => self.lines(svg, pen, std::slice::from_ref(points)),
            Shape::Lines(lines) => self.lines(svg, pen, lines),
            Shape::Under(pieces) => self.polygons(svg, shade, pieces.iter().map(|piece| down_to_axis(piece))),
            Shape::Band(lower, upper) => {
                self.polygons(svg, shade, [lower.iter().chain(upper.iter().rev()).copied().collect()]);
            }
            Shape::Region(loops) => self.polygons(svg, Paint::Outlined(pen.color, SHADE), loops.iter().cloned()),
            Shape::Bars(bars) => self.bars(svg, bars, pen, slot),
            Shape::Histogram { edges, heights } => {
                let boxes = edges.windows(2).zip(heights).map(|(edge, height)| (edge[0], edge[1], *height));
                self.boxes(svg, Paint::Outlined(pen.color, 0.3), boxes);
            }
            Shape::Points(points) => self.points(svg, points, pen, slot.crowd),
            Shape::Intervals(rows) => {
                let line = |row: &Interval| vec![(row.low, row.y), (row.high, row.y)];
                self.lines(svg, pen.dashed(Dash::Solid), &rows.iter().map(line).collect::<Vec<_>>());
                self.points(svg, &rows.iter().map(|row| (row.middle, row.y)).collect::<Vec<_>>(), pen, rows.len());
            }
            Shape::Diamonds(rows) => {
                let half = DIAMOND * self.window.y.length() / (self.rect.bottom - self.rect.top);
                let corners = |Interval { y, low, middle, high }: &Interval| {
                    vec![(*low, *y), (*middle, y + half), (*high, *y), (*middle, y - half)]
                };
                self.polygons(svg, Paint::Outlined(pen.color, 0.9), rows.iter().map(corners));
            }
            Shape::Level(y) => self.lines(svg, pen, &[vec![(f64::NEG_INFINITY, *y), (f64::INFINITY, *y)]]),
            Shape::Rule(x) => self.lines(svg, pen, &[vec![(*x, f64::NEG_INFINITY), (*x, f64::INFINITY)]]),
        }
    }

    /// The pixel at a place.
    pub fn pixel(&self, place: Point) -> Point {
        let Rect { left, top, right, bottom } = self.rect;
        let pixels = (fine(left)..fine(right), fine(bottom)..fine(top));
        let (x, y) = Plane::new(self.window.x.range(), self.window.y.range(), pixels).translate(&place);
        (f64::from(x) / FINENESS, f64::from(y) / FINENESS)
    }

    pub fn lines(&self, svg: &mut Svg, pen: Pen, lines: &[Vec<Point>]) {
        self.paint(svg, Paint::Stroke(pen), |chart| {
            let pieces = lines.iter().flat_map(|line| self.window.line(line));
            chart.draw_series(pieces.flat_map(|piece| LineSeries::new(piece, BLACK))).is_ok()
        });
    }

    fn polygons(&self, svg: &mut Svg, paint: Paint, polygons: impl IntoIterator<Item = Vec<Point>>) {
        self.paint(svg, paint, |chart| {
            let inside = polygons.into_iter().map(|corners| Polygon::new(self.window.polygon(corners), BLACK));
            chart.draw_series(inside).is_ok()
        });
    }

    fn bars(&self, svg: &mut Svg, bars: &[Point], pen: Pen, slot: Slot) {
        let width = (slot.to - slot.from) / self.window.x.length() * (self.rect.right - self.rect.left);
        // Filled, hollow and tinted bars differ in grey too, if they are wide enough to have an inside.
        let paint = match pen.dash {
            Dash::Solid if pen.weight == Weight::Thin => Paint::Fill(pen.color, 0.4),
            _ if width < 3.0 => Paint::Fill(pen.color, 1.0),
            Dash::Solid => Paint::Outlined(pen.color, 0.9),
            Dash::Dashed | Dash::Long => Paint::Outlined(pen.color, 0.08),
            Dash::Dotted | Dash::DashDot => Paint::Outlined(pen.color, 0.4),
        };
        self.boxes(svg, paint, bars.iter().map(|(x, height)| (x + slot.from, x + slot.to, *height)));
    }

    /// Each box is a left side, a right side and a height. plotters cuts them to the panel.
    fn boxes(&self, svg: &mut Svg, paint: Paint, boxes: impl Iterator<Item = (f64, f64, f64)>) {
        let Window { x, .. } = self.window;
        let corners = boxes.map(|(left, right, height)| [(left, height), (right, 0.0)].map(|at| self.window.place(at)));
        let shown = corners.filter(|[from, to]| from.0 < x.high && to.0 > x.low && !from.1.is_nan());
        self.paint(svg, paint, |chart| chart.draw_series(shown.map(|at| Rectangle::new(at, BLACK))).is_ok());
    }

    fn points(&self, svg: &mut Svg, points: &[Point], pen: Pen, crowd: usize) {
        let (diameter, opacity) = match crowd {
            0..=30 => (7.0, 1.0),
            31..=150 if pen.dash != Dash::Solid => (6.0, 1.0),
            31..=400 => (5.0, 0.8),
            _ => (3.0, 0.6),
        };
        // A point that all but covers another adds only bytes, so the panel's area bounds the file's size.
        let mut taken = BTreeSet::new();
        let cell = |(x, y): Point| [x, y].map(|pixel| (pixel / 1.5) as i32);
        let inside = points.iter().map(|point| self.window.place(*point)).filter(|place| self.window.holds(*place));
        let shown: Vec<Point> = inside.filter(|place| taken.insert(cell(self.pixel(*place)))).collect();
        let hole = (pen.dash != Dash::Solid).then_some(Paint::Discs(Color::Paper, diameter * 0.6, 1.0));
        for paint in [Paint::Discs(pen.color, diameter, opacity)].into_iter().chain(hole) {
            self.paint(svg, paint, |chart| chart.draw_series(shown.iter().map(|at| Pixel::new(*at, BLACK))).is_ok());
        }
    }

    /// Faint lines across the panel at the given places.
    pub fn grid(&self, svg: &mut Svg, places: impl Iterator<Item = f64>) {
        let Window { x, .. } = self.window;
        self.paint(svg, Paint::Stroke(Pen::solid(Color::Grid).weighing(Weight::Thin)), |chart| {
            chart.draw_series(places.flat_map(|y| LineSeries::new([(x.low, y), (x.high, y)], BLACK))).is_ok()
        });
    }

    /// Makes one path of what `draw` draws. It says whether it succeeded, as it must with this backend.
    fn paint(&self, svg: &mut Svg, paint: Paint, draw: impl FnOnce(&mut ChartContext<PathBackend, Plane>) -> bool) {
        let mut data = String::with_capacity(512);
        let size = (fine(svg.width) as u32, fine(svg.height) as u32);
        let Rect { left, top, right, bottom } = self.rect;
        let drawn = {
            let area = PathBackend { data: &mut data, size }.into_drawing_area();
            let area = area.shrink((fine(left), fine(top)), (fine(right - left) + 1, fine(bottom - top) + 1));
            let chart = ChartBuilder::on(&area).build_cartesian_2d(self.window.x.range(), self.window.y.range());
            chart.is_ok_and(|mut chart| draw(&mut chart))
        };
        debug_assert!(drawn, "the backend has no errors");
        svg.path(paint, &data);
    }
}

fn down_to_axis(curve: &[Point]) -> Vec<Point> {
    let feet = [curve.last(), curve.first()].into_iter().flatten().map(|(x, _)| (*x, f64::NEG_INFINITY));
    curve.iter().copied().chain(feet).collect()
}
