//! The curves of edges: straight where nothing is in the way.

use kurbo::{BezPath, CubicBez, Line, ParamCurve, ParamCurveNearest, Point, Rect, Shape as _, Size, Vec2};

use super::{LOOP, Route};
use crate::diagram::{Edge, Graph};

/// How near an edge may come to a node that it passes.
const CLEARANCE: f64 = 6.0;

/// Between the middles of edges that join the same two nodes.
const FAN: f64 = 20.0;

/// A curve is searched at this many points.
const SAMPLES: usize = 32;

/// The way through the layers that was kept free for an edge.
#[derive(Default)]
pub struct Way {
    pub points: Vec<Point>,
    /// The point that has room for the label.
    pub label: Option<usize>,
}

pub struct Router<'a> {
    graph: &'a Graph,
    nodes: &'a [Rect],
    clusters: &'a [Option<Rect>],
    ways: &'a [Way],
    /// The outlines of the nodes, with their clearance.
    shields: Vec<(Rect, BezPath)>,
    middle: Point,
}

impl<'a> Router<'a> {
    pub fn new(graph: &'a Graph, nodes: &'a [Rect], clusters: &'a [Option<Rect>], ways: &'a [Way]) -> Self {
        let frames = nodes.iter().map(|frame| frame.inflate(CLEARANCE, CLEARANCE));
        let shields = graph.nodes.iter().zip(frames).map(|(node, frame)| (frame, node.shape.outline(frame))).collect();
        let middle = nodes.iter().map(|frame| frame.center().to_vec2()).sum::<Vec2>() / nodes.len() as f64;
        Self { graph, nodes, clusters, ways, shields, middle: middle.to_point() }
    }

    pub fn route(&self, index: usize) -> Route {
        let (edge, way) = (&self.graph.edges[index], &self.ways[index]);
        let is_twin = |other: &Edge| {
            !other.look.invisible && [(edge.from, edge.to), (edge.to, edge.from)].contains(&(other.from, other.to))
        };
        let twins: Vec<usize> = (0..self.graph.edges.len()).filter(|at| is_twin(&self.graph.edges[*at])).collect();
        let place = twins.iter().position(|at| *at == index).unwrap_or(0);
        let (curve, label) = if edge.from == edge.to {
            self.self_loop(edge, place)
        } else if way.points.is_empty() {
            self.arc(index, FAN * (place as f64 - (twins.len().max(1) - 1) as f64 / 2.0))
        } else {
            self.along(index, way.label.or((twins.len() > 1).then_some(way.points.len() / 2)))
        };
        let outline = |node: usize, border: Option<usize>| match border.and_then(|cluster| self.clusters[cluster]) {
            Some(frame) => frame.to_path(1.0),
            None => self.graph.nodes[node].shape.outline(self.nodes[node]),
        };
        let (start, end) = (outline(edge.from, edge.borders[0]), outline(edge.to, edge.borders[1]));
        let curve = leaving(&curve, |point| start.contains(point));
        Route { curve: reversed(&leaving(&reversed(&curve), |point| end.contains(point))), label }
    }

    /// Through as few points of its way as will do, and through the `kept` one.
    fn along(&self, index: usize, kept: Option<usize>) -> (Vec<CubicBez>, Point) {
        let points = &self.ways[index].points;
        let (last, mut stops) = (points.len() - 1, vec![points[0]]);
        for (from, to) in kept.map_or(vec![(0, last)], |kept| vec![(0, kept), (kept, last)]) {
            self.shortcut(index, &points[from..=to], &mut stops);
        }
        (spline(&stops), points[kept.unwrap_or(last / 2)])
    }

    /// Adds the stops after the first of `points`.
    fn shortcut(&self, index: usize, points: &[Point], stops: &mut Vec<Point>) {
        let chord = Line::new(points[0], points[points.len() - 1]);
        let stray = |at: &usize| chord.nearest(points[*at], 1.0).distance_sq;
        match (1..points.len() - 1).max_by(|one, other| stray(one).total_cmp(&stray(other))) {
            Some(at) if stray(&at) > 1.0 && self.is_blocked(index, &spline(&[chord.p0, chord.p1])) => {
                self.shortcut(index, &points[..=at], stops);
                self.shortcut(index, &points[at..], stops);
            }
            _ => stops.push(chord.p1),
        }
    }

    /// Straight, or else bowed by as little as clears the nodes between. The label stands beside it.
    fn arc(&self, index: usize, fan: f64) -> (Vec<CubicBez>, Point) {
        let edge = &self.graph.edges[index];
        let (from, to) = (self.nodes[edge.from].center(), self.nodes[edge.to].center());
        let chord = if edge.from < edge.to { to - from } else { from - to };
        let (middle, across) = (from.midpoint(to), chord.turn_90() / chord.length().max(1e-6));
        let outwards = if across.dot(middle - self.middle - Vec2::new(0.0, 0.01)) < 0.0 { -across } else { across };
        let bowed = |bow: f64| spline(&[from, middle + outwards * bow, to]);
        let bows = (0..24).flat_map(|step| [fan + 8.0 * f64::from(step), fan - 8.0 * f64::from(step)]);
        let bow = bows.into_iter().find(|bow| !self.is_blocked(index, &bowed(*bow))).unwrap_or(fan);
        (bowed(bow), beside(middle + outwards * bow, if bow < 0.0 { -outwards } else { outwards }, edge.label.size()))
    }

    /// On the side that layers leave free, or else on the side away from the other nodes.
    fn self_loop(&self, edge: &Edge, place: usize) -> (Vec<CubicBez>, Point) {
        let frame = self.nodes[edge.from];
        let away = frame.center() - self.middle;
        let out = match self.graph.arrangement {
            crate::diagram::Arrangement::Layers if self.graph.direction.is_sideways() => Vec2::new(0.0, 1.0),
            crate::diagram::Arrangement::Layers => Vec2::new(1.0, 0.0),
            _ if away.length() < 1.0 => Vec2::new(0.0, -1.0),
            _ => away.normalize(),
        };
        let radius = (out.x * frame.width()).hypot(out.y * frame.height()) / 2.0;
        let (reach, side) = (LOOP * (place + 1) as f64 - 4.0, out.turn_90());
        let (base, tip) = (frame.center() + out * (radius - 8.0).max(0.0), frame.center() + out * (radius + reach));
        let half =
            |side: Vec2| CubicBez::new(base + side * 2.0, base + out * 14.0 + side * 16.0, tip + side * 16.0, tip);
        (vec![half(-side), reversed(&[half(side)])[0]], beside(tip, out, edge.label.size()))
    }

    /// Whether a curve meets a node, a cluster or a label that is not its edge's own.
    fn is_blocked(&self, index: usize, curve: &[CubicBez]) -> bool {
        let (graph, edge) = (self.graph, &self.graph.edges[index]);
        let points: Vec<Point> = samples(curve).map(|(at, t)| curve[at].eval(t)).collect();
        let meets = |frame: Rect| points.iter().any(|point| frame.contains(*point));
        let node = |(node, (frame, shield)): (usize, &(Rect, BezPath))| {
            ![edge.from, edge.to].contains(&node)
                && !graph.nodes[node].look.invisible
                && points.iter().any(|point| frame.contains(*point) && shield.contains(*point))
        };
        let is_foreign = |cluster: &usize| !graph.holds(*cluster, edge.from) && !graph.holds(*cluster, edge.to);
        let label = |other: usize| {
            let way = &self.ways[other];
            Some(Rect::from_center_size(way.points[way.label?], graph.edges[other].label.size()))
        };
        self.shields.iter().enumerate().any(node)
            || (0..self.clusters.len()).filter(is_foreign).filter_map(|cluster| self.clusters[cluster]).any(meets)
            || (0..self.ways.len()).filter(|other| *other != index).filter_map(label).any(meets)
    }
}

/// The centre of a box of `size` that stands just clear of `point`, in a direction of length 1.
pub fn beside(point: Point, direction: Vec2, size: Size) -> Point {
    point + direction * (3.0 + (direction.x.abs() * size.width + direction.y.abs() * size.height) / 2.0)
}

/// A smooth curve through the points. Through three it is close to a parabola.
fn spline(points: &[Point]) -> Vec<CubicBez> {
    let unit = |vector: Vec2| vector / vector.length().max(1e-6);
    let tangent = |at: usize| {
        let (before, after) = (points.get(at.checked_sub(1)?)?, points.get(at + 1)?);
        Some(unit(unit(points[at] - *before) + unit(*after - points[at])))
    };
    let piece = |at: usize| {
        let (from, to) = (points[at], points[at + 1]);
        let handle = |tangent: Vec2| tangent * tangent.dot(to - from).max(0.0) / 3.0;
        let (leave, arrive) = (tangent(at).map(|way| from + handle(way)), tangent(at + 1).map(|way| to - handle(way)));
        let first = leave.unwrap_or_else(|| arrive.map_or(from.lerp(to, 1.0 / 3.0), |arrive| from.midpoint(arrive)));
        CubicBez::new(from, first, arrive.unwrap_or_else(|| first.midpoint(to)), to)
    };
    (0..points.len() - 1).map(piece).collect()
}

fn samples(curve: &[CubicBez]) -> impl Iterator<Item = (usize, f64)> {
    (0..curve.len()).flat_map(|at| (1..=SAMPLES).map(move |step| (at, step as f64 / SAMPLES as f64)))
}

/// The curve from where it first leaves a region. One that never does stays whole.
pub fn leaving(curve: &[CubicBez], is_inside: impl Fn(Point) -> bool) -> Vec<CubicBez> {
    let Some((at, mut outside)) = samples(curve).find(|(at, t)| !is_inside(curve[*at].eval(*t))) else {
        return curve.to_vec();
    };
    let mut inside = outside - 1.0 / SAMPLES as f64;
    for _ in 0..12 {
        let middle = inside.midpoint(outside);
        if is_inside(curve[at].eval(middle)) { inside = middle } else { outside = middle }
    }
    std::iter::once(curve[at].subsegment(inside..1.0)).chain(curve[at + 1..].iter().copied()).collect()
}

pub fn reversed(curve: &[CubicBez]) -> Vec<CubicBez> {
    curve.iter().rev().map(|piece| CubicBez::new(piece.p3, piece.p2, piece.p1, piece.p0)).collect()
}
