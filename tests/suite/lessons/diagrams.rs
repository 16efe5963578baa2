//! Graphviz and Mermaid blocks. `src/diagram` tests the parsers and the layout.

use notes::document::{BlockKind, Edition};

use super::{Reading, refuses};
use crate::harness::Course;

/// The alt text and the width of the lesson's only diagram.
fn drawn(course: &Course, text: &str) -> (String, u32) {
    let reading = Reading::in_course(course, "lesson.qmd", text, Edition::Student);
    assert_eq!(reading.report(), "");
    let mut blocks = &reading.lesson.blocks;
    if let BlockKind::Figure(figure) = &blocks[0].kind {
        blocks = &figure.blocks;
    }
    let BlockKind::Plot(plot) = &blocks[0].kind else { panic!("{}", reading.outline()) };
    (plot.alt.clone(), plot.drawing.width)
}

#[test]
fn options() {
    let course = Course::new().file("g.dot", "digraph { p -> q }");
    assert_eq!(drawn(&course, "```{dot}\n//| file: g.dot\n```").0, "p → q");
    let sized = "```mermaid\n%%| fig-alt: Two steps\n%%| fig-width: 1\ngraph LR\nPrior --> Posterior\n```";
    assert_eq!(drawn(&course, sized), ("Two steps".to_owned(), 96));
    let labelled = "```{dot}\n//| label: fig-g\n//| fig-cap: Causes\ndigraph { a -> b }\n```\n\nSee @fig-g.";
    assert!(Reading::of(labelled).outline().contains("See [Figure~1 → #fig-g]"));
    assert!(Reading::of("```{.dot}\ndigraph { a }\n```").outline().contains("digraph"));
}

#[test]
fn other_kinds_of_mermaid_diagram() {
    let course = Course::new();
    assert_eq!(drawn(&course, "```mermaid\nstateDiagram-v2\nDry --> Wet: 0.2\n```").0, "Dry → Wet (0.2)");
    assert!(drawn(&course, "```mermaid\nsequenceDiagram\nAnn->>Bo: a & b\n```").0.contains("a & b"));
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let broken = Reading::of("Text\n\n```{dot}\ndigraph {\n  a -> \n}\n```");
    assert!(broken.report().contains("lesson.qmd:6:1") && broken.outline().contains("digraph"), "{}", broken.report());
    assert!(Reading::of("```dot\ndigraph { a [colour=red] }\n```").report().contains("did you mean `color`?"));
    let chain: Vec<String> = (0..400).map(|node| format!("n{node}")).collect();
    refuses(&format!("```dot\ndigraph {{ {} }}\n```", chain.join(" -> ")), "more than 300 nodes");
    refuses("```dot\ndigraph { a -> b [minlen=9999] }\n```", "more than 1200 steps");
}
