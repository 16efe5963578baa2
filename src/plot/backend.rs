//! A plotters backend that gathers what is drawn into the data of one SVG path.
//!
//! The stock SVG backend cannot write a class or a dash, and repeats a style on every element.

use std::convert::Infallible;
use std::fmt::Write;

use plotters_backend::{BackendColor, BackendCoord, BackendStyle, DrawingBackend, DrawingErrorKind};

/// plotters has whole coordinates, so it draws at this many to the pixel to keep curves smooth.
pub const FINENESS: f64 = 10.0;

/// How far a simplified line may stray, in plotters' units. It stays smooth on a projected slide.
const TOLERANCE: f64 = 1.3;

/// Simplifying is quadratic at worst, so long lines are taken in stretches of this many points.
const STRETCH: usize = 1024;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// Ignores styles: the element that holds the path has them.
pub(super) struct PathBackend<'a> {
    pub data: &'a mut String,
    pub size: (u32, u32),
}

impl PathBackend<'_> {
    fn trace(&mut self, points: &[BackendCoord]) {
        let Some((first, rest)) = points.split_first() else { return };
        let _ = write!(self.data, "M{} {}l", first.0, first.1);
        for (from, to) in points.iter().zip(rest) {
            for step in [to.0 - from.0, to.1 - from.1] {
                self.data.extend((step >= 0 && !self.data.ends_with('l')).then_some(' '));
                self.data.push_str(itoa::Buffer::new().format(step));
            }
        }
    }
}

impl DrawingBackend for PathBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    /// The shortest of strokes, which a round cap makes into a disc.
    fn draw_pixel(&mut self, (x, y): BackendCoord, _: BackendColor) -> Drawn {
        let _ = write!(self.data, "M{x} {y}h1");
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, _: &S, _: bool) -> Drawn {
        if from.1 != to.1 {
            let _ = write!(self.data, "M{} {}H{}V{}H{}z", from.0, from.1, to.0, to.1, from.0);
        }
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, _: &S) -> Drawn {
        let points = simplify(&path.into_iter().collect::<Vec<_>>());
        if points.len() > 1 {
            self.trace(&points);
        }
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, _: &S) -> Drawn {
        let corners = simplify(&corners.into_iter().collect::<Vec<_>>());
        if corners.len() > 2 {
            self.trace(&corners);
            self.data.push('z');
        }
        Ok(())
    }
}

/// Drops the points that the eye would not miss (Douglas and Peucker's method).
fn simplify(points: &[BackendCoord]) -> Vec<BackendCoord> {
    let mut kept = Vec::with_capacity(points.len());
    kept.extend(points.first());
    let last = points.len().saturating_sub(1);
    let mut pending: Vec<_> = (0..last).step_by(STRETCH).rev().map(|from| (from, last.min(from + STRETCH))).collect();
    while let Some((from, to)) = pending.pop() {
        let squared_distance = squared_distance(points[from], points[to]);
        let strays = (from + 1..to).map(|at| (squared_distance(points[at]), at));
        match strays.fold((0.0, from), |farthest, next| if next.0 >= farthest.0 { next } else { farthest }) {
            (distance, at) if distance > TOLERANCE * TOLERANCE => pending.extend([(at, to), (from, at)]),
            _ => kept.push(points[to]),
        }
    }
    kept
}

/// From a point to a segment.
fn squared_distance(from: BackendCoord, to: BackendCoord) -> impl Fn(BackendCoord) -> f64 {
    let offset = move |to: BackendCoord| (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let (dx, dy) = offset(to);
    let per_length = (dx * dx + dy * dy).max(1.0).recip();
    move |point| {
        let (x, y) = offset(point);
        let share = ((x * dx + y * dy) * per_length).clamp(0.0, 1.0);
        (x - share * dx).powi(2) + (y - share * dy).powi(2)
    }
}
