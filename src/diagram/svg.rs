//! A laid-out graph as SVG. Its colours follow the theme as a plot's do.

use std::fmt::Write;

use kurbo::{BezPath, Circle, CubicBez, PathEl, Point, Rect, Shape as _, Vec2};

use super::layout::{CLUSTER_PADDING, Layout, Route, beside, leaving, reversed};
use super::shape::closed;
use super::text::LEADING;
use super::{Corner, Edge, Graph, Look, Node, Paint, Shape, Stroke, Text, Tip};
use crate::plot::{Color, Drawing, FINENESS, FONT_SIZE};

const LINE: f64 = 1.15;
const TIP: f64 = 9.0;
const MARGIN: f64 = 4.0;

pub fn draw(graph: &Graph, layout: &Layout) -> Drawing {
    let mut canvas = Canvas {
        shapes: String::new(),
        texts: String::new(),
        bounds: layout.nodes.first().copied().unwrap_or_default(),
    };
    for (cluster, frame) in graph.clusters.iter().zip(&layout.clusters) {
        let Some(frame) = frame.filter(|_| !cluster.look.invisible) else { continue };
        let look = Look { line: cluster.look.line.or(Some(Paint::Shade)), ..cluster.look };
        canvas.shape(&frame.to_rounded_rect(4.0).to_path(0.1), &look);
        let inside = frame.inflate(-0.7 * CLUSTER_PADDING, -0.4 * CLUSTER_PADDING);
        canvas.text(&cluster.label, corner(inside, cluster.label_at, &cluster.label), &look);
    }
    let edges = || graph.edges.iter().zip(&layout.routes).filter(|(edge, _)| !edge.look.invisible);
    edges().for_each(|(edge, route)| canvas.edge(edge, route));
    for (edge, route) in edges().filter(|(edge, _)| !edge.label.is_empty()) {
        let around = graph.around(graph.nodes[edge.from].cluster).filter(|cluster| graph.holds(*cluster, edge.to));
        let patch = Rect::from_center_size(route.label, edge.label.size()).inflate(2.0, -1.0).to_path(0.1);
        // The patch that clears the line under a label takes the colour of what is behind it.
        let behind = around.filter_map(|cluster| graph.clusters[cluster].look.fill).next();
        std::iter::once(Paint::Paper).chain(behind).for_each(|paint| canvas.fill(&patch, paint));
        canvas.text(&edge.label, route.label, &Look { fill: None, ..edge.look });
    }
    for (node, frame) in graph.nodes.iter().zip(&layout.nodes) {
        canvas.bounds = canvas.bounds.union(*frame);
        if !node.look.invisible {
            canvas.node(node, *frame);
        }
    }
    let around = canvas.bounds.inflate(0.0, graph.title.size().height + CLUSTER_PADDING);
    canvas.text(&graph.title, corner(around, graph.title_at, &graph.title), &Look::default());
    canvas.finish()
}

/// The centre of a text that stands in a corner of `frame`.
fn corner(frame: Rect, corner: Corner, text: &Text) -> Point {
    let half = text.size() / 2.0;
    let x = match corner {
        Corner::TopLeft | Corner::BottomLeft => frame.x0 + half.width,
        Corner::Top | Corner::Bottom => frame.center().x,
        Corner::TopRight | Corner::BottomRight => frame.x1 - half.width,
    };
    Point::new(x, if corner.is_top() { frame.y0 + half.height } else { frame.y1 - half.height })
}

struct Canvas {
    shapes: String,
    texts: String,
    bounds: Rect,
}

impl Canvas {
    fn node(&mut self, node: &Node, frame: Rect) {
        let look = match node.shape {
            Shape::Plain => Look { line: Some(Paint::Clear), ..node.look },
            Shape::Point => Look { fill: node.look.fill.or(node.look.line).or(Some(Paint::Ink)), ..node.look },
            _ => node.look,
        };
        self.shape(&node.shape.outline(frame), &look);
        node.shape.detail(frame).iter().for_each(|detail| self.stroke(detail, &look));
        if node.shape != Shape::Point {
            self.text(&node.label, frame.center(), &look);
        }
        let above = Point::new(frame.x0, frame.y0 + 4.0) - node.note.size().to_vec2() / 2.0;
        self.text(&node.note, above, &Look { fill: None, ..look });
    }

    fn edge(&mut self, edge: &Edge, route: &Route) {
        let mut curve = route.curve.clone();
        for (tip, label) in edge.tips.iter().zip(&edge.end_labels) {
            let end = curve[0].p0;
            let size = TIP * (0.75 + 0.25 * edge.look.thickness.unwrap_or(1.0));
            let shortened = leaving(&curve, |point| point.distance(end) < size);
            let back = (shortened[0].p0 - end) / size;
            self.tip(*tip, end, back * size, &edge.look);
            self.text(
                label,
                beside(end + back * 16.0, back.turn_90(), label.size()),
                &Look { fill: None, ..edge.look },
            );
            let reaches_node = matches!(tip, Tip::None | Tip::Vee | Tip::Bar | Tip::Cross);
            curve = reversed(if reaches_node { &curve } else { &shortened });
        }
        self.stroke(&BezPath::from_path_segments(curve.into_iter().map(CubicBez::into)), &edge.look);
    }

    /// `back` leads from the point of the tip to its base.
    fn tip(&mut self, tip: Tip, point: Point, back: Vec2, look: &Look) {
        let at = |along: f64, across: f64| point + back * along + back.turn_90() * across;
        let lines = |pairs: &[[Point; 2]]| {
            pairs.iter().flat_map(|[from, to]| [PathEl::MoveTo(*from), PathEl::LineTo(*to)]).collect()
        };
        let path: BezPath = match tip {
            Tip::None => return,
            Tip::Arrow | Tip::Hollow => closed([at(0.08, 0.0), at(1.0, 0.33), at(1.0, -0.33)]),
            Tip::Diamond => closed([point, at(0.5, 0.33), at(1.0, 0.0), at(0.5, -0.33)]),
            Tip::Dot | Tip::Ring => Circle::new(at(0.55, 0.0), 0.45 * back.length()).to_path(0.1),
            Tip::Vee => lines(&[[point, at(0.9, 0.42)], [point, at(0.9, -0.42)]]),
            Tip::Bar => lines(&[[at(0.25, 0.55), at(0.25, -0.55)]]),
            Tip::Cross => lines(&[[at(0.3, 0.4), at(1.1, -0.4)], [at(0.3, -0.4), at(1.1, 0.4)]]),
        };
        let filled = matches!(tip, Tip::Arrow | Tip::Diamond | Tip::Dot);
        self.line(&path, &Look { stroke: Stroke::Solid, ..*look }, if filled { r#" fill="currentColor""# } else { "" });
    }

    fn shape(&mut self, outline: &BezPath, look: &Look) {
        self.fill(outline, look.fill.unwrap_or(Paint::Clear));
        self.stroke(outline, look);
    }

    fn fill(&mut self, path: &BezPath, paint: Paint) {
        let opacity = match paint {
            Paint::Clear => return,
            Paint::Shade => 0.22,
            Paint::Accent => 0.1,
            _ => 1.0,
        };
        self.path(path, &format!(r#"{} fill="currentColor" fill-opacity="{opacity}""#, colour(paint, "wash")));
    }

    fn stroke(&mut self, path: &BezPath, look: &Look) {
        self.line(path, look, "");
    }

    fn line(&mut self, path: &BezPath, look: &Look, fill: &str) {
        let (paint, width) = (look.line.unwrap_or(Paint::Ink), LINE * look.thickness.unwrap_or(1.0));
        let dashes = match look.stroke {
            Stroke::Solid => String::new(),
            Stroke::Dashed => format!(r#" stroke-dasharray="{:.1} {:.1}""#, 4.0 + width, 3.0 + width),
            Stroke::Dotted => format!(r#" stroke-dasharray="0.5 {:.1}""#, 2.0 + 1.5 * width),
        };
        if paint != Paint::Clear {
            let pen = format!(r#"stroke="currentColor" stroke-width="{width:.2}"{dashes}{fill}"#);
            self.path(path, &format!("{} {pen}", colour(paint, "hue")));
        }
    }

    fn path(&mut self, path: &BezPath, attributes: &str) {
        self.bounds = self.bounds.union(path.bounding_box());
        let _ = write!(self.shapes, r#"<path {attributes} d=""#);
        for element in path.elements() {
            let (command, points) = match *element {
                PathEl::MoveTo(to) => ('M', vec![to]),
                PathEl::LineTo(to) => ('L', vec![to]),
                PathEl::QuadTo(handle, to) => ('Q', vec![handle, to]),
                PathEl::CurveTo(first, second, to) => ('C', vec![first, second, to]),
                PathEl::ClosePath => ('Z', Vec::new()),
            };
            let points: Vec<String> = points.iter().map(|point| format!("{:.1} {:.1}", point.x, point.y)).collect();
            let _ = write!(self.shapes, "{command}{}", points.join(" "));
        }
        self.shapes.push_str(r#""/>"#);
    }

    fn text(&mut self, text: &Text, centre: Point, look: &Look) {
        if text.is_empty() || look.text == Some(Paint::Clear) {
            return;
        }
        let frame = Rect::from_center_size(centre, text.size());
        self.bounds = self.bounds.union(frame);
        let ink = match (look.text, look.fill) {
            (None | Some(Paint::Paper), Some(Paint::Ink)) => colour(Paint::Paper, "hue"),
            // An author's fill is never lighter in the dark theme, so white stays white on it.
            (Some(Paint::Paper), Some(Paint::Own(_))) => r##"color="#fff""##.to_owned(),
            (None, Some(Paint::Own(fill))) if is_dark(fill) => r##"color="#fff""##.to_owned(),
            (ink, _) => colour(ink.unwrap_or(Paint::Ink), "hue"),
        };
        for (at, line) in text.lines.iter().enumerate().filter(|(_, line)| !line.label.is_empty()) {
            let baseline = frame.y0 + (at as f64 * LEADING + 0.88) * FONT_SIZE * text.scale;
            let _ = write!(
                self.texts,
                r#"<text {ink} fill="currentColor" transform="translate({:.1} {baseline:.1})scale({:.4})"{}>{}</text>"#,
                centre.x,
                text.scale / FINENESS,
                if line.bold { r#" font-weight="bold""# } else { "" },
                line.label.tspans(),
            );
        }
    }

    fn finish(self) -> Drawing {
        let frame = self.bounds.inflate(MARGIN, MARGIN).expand();
        let (width, height) = (frame.width(), frame.height());
        let svg = format!(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart diagram" width="{0}" height="{1}" "#,
                r#"viewBox="{2} {3} {0} {1}" font-family="'STIX Two Text',serif" font-size="{4}">"#,
                r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">{5}</g>"#,
                r#"<g text-anchor="middle">{6}</g></svg>"#,
            ),
            width,
            height,
            frame.x0,
            frame.y0,
            FONT_SIZE * FINENESS,
            self.shapes,
            self.texts,
        );
        Drawing { svg, width: width as u32, height: height as u32 }
    }
}

/// An author's colour gets `class`, by which the dark theme lightens a line or dims a fill.
fn colour(paint: Paint, class: &str) -> String {
    match paint {
        Paint::Clear | Paint::Ink => Color::Ink.attributes(),
        Paint::Paper => Color::Paper.attributes(),
        Paint::Shade => Color::Axis.attributes(),
        Paint::Accent => Color::Series(0).attributes(),
        Paint::Own([red, green, blue, alpha]) => {
            let hex = format!("#{red:02x}{green:02x}{blue:02x}");
            format!(r#"class="{class}" color="{hex}" style="--own:{hex}" opacity="{:.2}""#, f64::from(alpha) / 255.0)
        }
    }
}

fn is_dark([red, green, blue, alpha]: [u8; 4]) -> bool {
    alpha > 200 && 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue) < 110.0
}
