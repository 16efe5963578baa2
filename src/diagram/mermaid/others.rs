//! Sequence, class, Gantt and Mermaid's other diagrams, through mermaid-rs-renderer.

use kurbo::Size;
use mermaid_rs_renderer::{self as renderer, DiagramKind, LayoutConfig, NodeShape, Theme};

use super::flowchart::usual_look;
use super::label;
use crate::diagram::{Diagram, Direction, Edge, Fault, Graph, Limit, Node, Remark, Shape};
use crate::memo::fingerprint;
use crate::plot::{Drawing, FONT_SIZE};

/// The crate measures text in any font of this name that it finds, and keeps a copy in the user's home.
/// With none it estimates, alike on every machine.
const NO_FONT: &str = "unmeasured";

/// Tints of the plots' colours, light enough to write on.
const SLICES: [&str; 7] = ["#80b9d9", "#eaa366", "#66b9a1", "#d196b9", "#d8be70", "#9aa0aa", "#a89cd9"];

pub fn draw(text: &str) -> Result<Diagram, Fault> {
    Limit::Lines.check(text.lines().count())?;
    std::panic::catch_unwind(|| attempt(text)).unwrap_or(Err(Fault::Failed))
}

fn attempt(text: &str) -> Result<Diagram, Fault> {
    let hint = "start with the kind of diagram, such as `flowchart LR` or `sequenceDiagram`, and check its brackets";
    let unreadable = |cause: String| Remark::new(0..0, format!("the diagram cannot be read: {cause}"), hint);
    let parsed = renderer::parse_mermaid_strict(text).map_err(|fault| unreadable(fault.to_string()))?.graph;
    Limit::Nodes.check(parsed.nodes.len())?;
    Limit::Edges.check(parsed.edges.len())?;
    if parsed.kind == DiagramKind::State && parsed.subgraphs.is_empty() && parsed.state_notes.is_empty() {
        return states(&parsed).diagram(Vec::new());
    }
    let theme = Theme {
        font_family: NO_FONT.to_owned(),
        font_size: FONT_SIZE as f32,
        background: "none".to_owned(),
        pie_colors: std::array::from_fn(|at| SLICES[at % SLICES.len()].to_owned()),
        ..Theme::modern()
    };
    let config = LayoutConfig { fast_text_metrics: true, ..LayoutConfig::default() };
    let svg = renderer::render_svg(&renderer::compute_layout(&parsed, &theme, &config), &theme, &config);
    embedded(&svg).ok_or(Fault::Failed)
}

/// States and transitions are nodes and edges, and look best as the other graphs do.
fn states(parsed: &renderer::Graph) -> Graph {
    let mut states: Vec<_> = parsed.nodes.values().collect();
    states.sort_by_key(|state| parsed.node_order.get(&state.id));
    let node = |state: &&renderer::Node| match state.shape {
        _ if state.label.is_empty() => Node { shape: Shape::Point, least: Size::new(12.0, 12.0), ..Node::default() },
        NodeShape::Diamond => {
            Node { label: label(&state.label), shape: Shape::Diamond, look: usual_look(), ..Node::default() }
        }
        _ => Node { label: label(&state.label), shape: Shape::Rounded, look: usual_look(), ..Node::default() },
    };
    let place = |id: &str| states.iter().position(|state| state.id == id);
    let edge = |edge: &renderer::Edge| {
        Some(Edge {
            label: label(edge.label.as_deref().unwrap_or_default()),
            ..Edge::new(place(&edge.from)?, place(&edge.to)?)
        })
    };
    let direction = match parsed.direction {
        renderer::Direction::TopDown => Direction::Down,
        renderer::Direction::BottomTop => Direction::Up,
        renderer::Direction::LeftRight => Direction::Right,
        renderer::Direction::RightLeft => Direction::Left,
    };
    let (nodes, edges) = (states.iter().map(node).collect(), parsed.edges.iter().filter_map(edge).collect());
    Graph { nodes, edges, direction, ..Graph::default() }
}

/// The crate's picture, fit to stand in a page beside others: with our font, ids of its own, and colours that can turn dark.
fn embedded(svg: &str) -> Option<Diagram> {
    let document = roxmltree::Document::parse(svg).ok()?;
    let view: svgtypes::ViewBox = document.root_element().attribute("viewBox")?.parse().ok()?;
    let labels = document.descendants().filter(|node| node.has_tag_name("text"));
    let words = |label: roxmltree::Node| {
        label.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect::<Vec<_>>().join(" ")
    };
    let description = labels.map(words).collect::<Vec<_>>().join("; ");
    let own = format!("d{:08x}-", fingerprint(svg) as u32);
    let content = svg[document.root_element().first_child()?.range().start..]
        .replace(NO_FONT, "'STIX Two Text',serif")
        .replace(" id=\"", &format!(" id=\"{own}"))
        .replace("url(#", &format!("url(#{own}"));
    let (width, height) = (view.w.ceil(), view.h.ceil());
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart diagram" width="{width}" height="{height}" viewBox="{} {} {width} {height}">{}"#,
        view.x,
        view.y,
        classified(&classified(&content, "fill"), "stroke"),
    );
    Some(Diagram {
        drawing: Drawing { svg, width: width as u32, height: height as u32 },
        description,
        blemishes: Vec::new(),
    })
}

/// Marks each dark colour of one `attribute` as ink, and each light fill as a tint.
fn classified(svg: &str, attribute: &str) -> String {
    let start = format!(" {attribute}=\"");
    let mut parts = svg.split(&start);
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let value = part.split('"').next().unwrap_or_default();
        let parts = value.parse().ok().map(|svgtypes::Color { red, green, blue, .. }| [red, green, blue]);
        match parts {
            Some(parts) if parts.iter().all(|part| *part < 110) => out.push_str(&format!(" data-{attribute}=\"ink\"")),
            Some([_, green, _]) if green > 170 && attribute == "fill" => {
                out.push_str(&format!(" data-fill=\"tint\" color=\"{value}\""));
            }
            _ => {}
        }
        out.extend([&start, part]);
    }
    out
}
