//! Cutting shapes at the edge of a panel.
//!
//! An SVG clip path needs an id, and plotters moves each outside point to the edge, which bends
//! the line that leads to it.

use super::Point;
use super::scale::Scale;

/// Works in places, not values.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub x: Scale,
    pub y: Scale,
}

impl Window {
    pub fn place(self, (x, y): Point) -> Point {
        (self.x.place(x), self.y.place(y))
    }

    pub fn holds(self, (x, y): Point) -> bool {
        (self.x.low..=self.x.high).contains(&x) && (self.y.low..=self.y.high).contains(&y)
    }

    /// The stretches of a line that are inside.
    pub fn line(self, values: &[Point]) -> Vec<Vec<Point>> {
        let mut pieces: Vec<Vec<Point>> = Vec::new();
        for pair in values.windows(2) {
            let Some((from, to)) = self.segment(self.place(pair[0]), self.place(pair[1])) else { continue };
            match pieces.last_mut() {
                Some(piece) if piece.last() == Some(&from) => piece.push(to),
                _ => pieces.push(vec![from, to]),
            }
        }
        pieces
    }

    /// The part of a polygon that is inside (Sutherland and Hodgman's method).
    pub fn polygon(self, values: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let corners = values.into_iter().map(|value| self.place(value)).filter(|(x, y)| !(x + y).is_nan());
        self.edges().into_iter().fold(corners.collect(), |corners: Vec<Point>, edge| {
            let mut kept = Vec::with_capacity(corners.len());
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let (inside, next_inside) = (edge.depth(*from) >= 0.0, edge.depth(*to) >= 0.0);
                kept.extend(inside.then_some(*from));
                kept.extend((inside != next_inside).then(|| edge.crossing(*from, *to)));
            }
            kept
        })
    }

    fn segment(self, from: Point, to: Point) -> Option<(Point, Point)> {
        if self.holds(from) && self.holds(to) {
            return Some((from, to));
        }
        if [from.0, from.1, to.0, to.1].iter().any(|place| place.is_nan()) {
            return None;
        }
        self.edges().into_iter().try_fold((from, to), |(from, to), edge| {
            match (edge.depth(from) >= 0.0, edge.depth(to) >= 0.0) {
                (true, true) => Some((from, to)),
                (true, false) => Some((from, edge.crossing(from, to))),
                (false, true) => Some((edge.crossing(from, to), to)),
                (false, false) => None,
            }
        })
    }

    fn edges(self) -> [Edge; 4] {
        let edge = |upright, at, inward| Edge { upright, at, inward };
        let (x, y) = (self.x, self.y);
        [edge(true, x.low, 1.0), edge(true, x.high, -1.0), edge(false, y.low, 1.0), edge(false, y.high, -1.0)]
    }
}

#[derive(Clone, Copy)]
struct Edge {
    upright: bool,
    at: f64,
    /// 1 if the inside has the greater places, and -1 otherwise.
    inward: f64,
}

impl Edge {
    fn depth(self, (x, y): Point) -> f64 {
        self.inward * (if self.upright { x } else { y } - self.at)
    }

    fn crossing(self, from: Point, to: Point) -> Point {
        let share = self.depth(from) / (self.depth(from) - self.depth(to));
        let between = |from: f64, to: f64| from + share * (to - from);
        if self.upright { (self.at, between(from.1, to.1)) } else { (between(from.0, to.0), self.at) }
    }
}
