use kurbo::{ParamCurve, Rect};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::layout::{Layout, layout};
use super::*;

fn laid_out(text: &str) -> Layout {
    layout(&dot::read(text).unwrap().0).unwrap()
}

fn described(notation: Notation, text: &str) -> String {
    let diagram = notation.draw(text).unwrap();
    assert!(diagram.blemishes.is_empty(), "{:?}", diagram.blemishes);
    diagram.description
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    for (text, expected) in [
        ("digraph { a -> {b c} -> d; e }", "a → b; a → c; b → d; c → d; e"),
        ("strict graph G { a -- b b -- a # twice\n }", "a — b"),
        ("DiGraph { θ -> y, z [dir=both label=\"0.\" + \"5\"] }", "θ ↔ y (0.5); θ ↔ z (0.5)"),
        ("digraph { t [label=<&theta;<sub>i</sub>>] /* x */ t->\"y \\\"1\\\"\" }", "θ_i → y \"1\""),
        ("digraph { -1.5 -> b [style=invis]; b [label=\"\\N\\nline\"] }", "-1.5; b line"),
    ] {
        assert_eq!(described(Notation::Dot, text), expected);
    }
}

#[test]
fn flowcharts_are_read_as_mermaid_reads_them() {
    for (text, expected) in [
        ("box-->exo", "box → exo"),
        ("A[Test] -- p < 0.05 --> B{\"H<sub>0</sub> [no]\"}", "Test → H_0 [no] (p < 0.05)"),
        ("treat-group --- other; a -.text.-> b & c", "treat-group — other; a → b (text); a → c (text)"),
        ("a <==>|#theta;| b((x)):::big\n%% note\nclassDef big fill:rgb(1,2,3)", "a ↔ x (θ)"),
        ("a@{ shape: circle, label: \"A, B\" } --> b[\"$$\\mu_{ij}$$\"]", "A, B → μ_ij"),
        ("a --> S\nsubgraph S [Site]\n x --> y\nend", "a → x; x → y"),
    ] {
        assert_eq!(described(Notation::Mermaid, &format!("flowchart LR\n{text}")), expected);
    }
}

#[test]
fn faults_point_at_their_place() {
    for (notation, text, place) in [
        (Notation::Dot, "digraph { a -> [x=1] }", "["),
        (Notation::Dot, "digraph { a [label=\"x] }", "\""),
        (Notation::Mermaid, "graph TD\nQ[open --> R\nS[x]", "[open --> R"),
        (Notation::Mermaid, "graph TD\nA -> B", "-> B"),
    ] {
        let Err(Fault::Syntax(remark)) = notation.draw(text) else { panic!("{text}") };
        assert_eq!(&text[remark.range], place);
    }
}

#[test]
fn pinned_nodes_keep_their_arrangement() {
    let nodes =
        laid_out("digraph { layout=neato; x [pos=\"0,0!\"]; y [pos=\"4,0!\"]; z [pos=\"2,1!\"]; z -> {x y} }").nodes;
    let (to_y, to_z) = (nodes[1].center() - nodes[0].center(), nodes[2].center() - nodes[0].center());
    assert!(to_y.y == 0.0 && (to_z.x / to_y.x - 0.5).abs() < 1e-9 && (to_z.y / to_y.x + 0.25).abs() < 1e-9);
}

#[test]
fn a_confounder_stands_midway_over_a_level_pair() {
    let nodes = laid_out("digraph { z -> y; z -> x; {rank=same; x -> y} }").nodes;
    let [z, y, x] = [0, 1, 2].map(|node| nodes[node].center());
    assert!(x.y == y.y && x.x < y.x && z.y < x.y && (z.x - x.midpoint(y).x).abs() < 1.0);
}

#[test]
fn an_edge_goes_round_the_nodes_between_its_ends() {
    for direction in ["TB", "LR", "BT", "RL"] {
        let Layout { nodes, routes, .. } =
            laid_out(&format!("digraph {{ rankdir={direction}; node [shape=box]; a -> b -> c; a -> c }}"));
        let mut points =
            routes[2].curve.iter().flat_map(|piece| (0..=20).map(|step| piece.eval(f64::from(step) / 20.0)));
        assert!(points.all(|point| !nodes[1].contains(point)), "{direction}");
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    let clusters = prop::collection::vec(prop::option::of(0..4_usize), 1..12);
    let edges = prop::collection::vec((0..12_usize, 0..12_usize, any::<bool>()), 0..18);
    let direction = prop::sample::select(vec![Direction::Down, Direction::Up, Direction::Right, Direction::Left]);
    (clusters, edges, prop::collection::vec(0..12_usize, 0..4), direction).prop_map(
        |(clusters, edges, same, direction)| {
            let (count, label) = (clusters.len(), |text| Text::literal(text));
            let edge = |(from, to, labelled)| Edge {
                label: label(if labelled { "0.5" } else { "" }),
                ..Edge::new(from % count, to % count)
            };
            Graph {
                nodes: clusters
                    .into_iter()
                    .map(|cluster| Node { label: label("x"), cluster, ..Node::default() })
                    .collect(),
                edges: edges.into_iter().map(edge).collect(),
                clusters: [None, Some(0), None, Some(0)]
                    .map(|parent| Cluster { label: label("a long label"), parent, ..Cluster::default() })
                    .into(),
                ranks: vec![(Rank::Same, same.into_iter().map(|node| node % count).collect())],
                direction,
                ..Graph::default()
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nodes_stay_apart_and_frames_hold_only_their_own(graph in graphs()) {
        let Layout { nodes, clusters, routes } = layout(&graph).unwrap();
        let meet = |one: Rect, other: Rect| one.intersect(other).area() > 0.0;
        for (node, frame) in nodes.iter().enumerate() {
            prop_assert!(nodes[..node].iter().all(|other| !meet(*frame, *other)));
            for (cluster, around) in clusters.iter().enumerate() {
                prop_assert_eq!(around.is_some_and(|around| meet(around, *frame)), graph.holds(cluster, node));
            }
        }
        prop_assert!(routes.iter().flat_map(|route| &route.curve).all(|piece| piece.is_finite()));
    }

    #[test]
    fn no_text_panics(words in prop::collection::vec(prop::sample::select(vec![
        "a", "é", " ", "\n", "->", "-->", "--", "-.", ".-", "{", "}", "[", "]", "(", ")", "\"", "<", ">", "|", "&", ";", ",", "=",
        ":", "subgraph ", "end", "style ", "label", "pos", "rank=same", "%%", "@{", "$$", "#",
    ]), 0..14)) {
        let _ = Notation::Dot.draw(&format!("digraph {{ {} }}", words.concat()));
        let _ = Notation::Dot.draw(&format!("digraph {{ a{}", words.concat()));
        let _ = Notation::Mermaid.draw(&format!("graph TD\n{}", words.concat()));
    }
}
