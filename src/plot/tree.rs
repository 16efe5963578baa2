//! A tree of cases that branches from left to right.

use super::label::FONT_SIZE;
use super::layout::WIDTH;
use super::svg::{Anchor, Paint, Svg, fine};
use super::{Color, Drawing, Label, Pen, Weight};

const ROW: f64 = 38.0;
const BOX_HEIGHT: f64 = 26.0;
const PADDING: f64 = 9.0;
/// How far a branch slants before it runs level under its label.
const SLANT: f64 = 26.0;
const HEADING: f64 = 24.0;
const MARGIN: f64 = 2.0;
const LONGEST_LABEL: f64 = 170.0;

#[derive(Clone, Debug)]
pub struct Tree {
    /// One for each level after the root's, and then one for the leaves' notes.
    pub headings: Vec<Label>,
    pub root: Branch,
}

#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Written on the line that leads here.
    pub edge: Label,
    pub label: Label,
    pub is_shaded: bool,
    /// Written after a leaf.
    pub note: Label,
    pub children: Vec<Branch>,
}

/// Where the boxes of one level stand.
struct Level {
    left: f64,
    right: f64,
}

struct Painter {
    svg: Svg,
    levels: Vec<Level>,
    leaves: usize,
}

impl Tree {
    pub fn draw(&self) -> Drawing {
        let generations = std::iter::successors(Some(vec![&self.root]), |branches| {
            Some(Vec::from_iter(branches.iter().flat_map(|branch| &branch.children))).filter(|next| !next.is_empty())
        });
        let (mut levels, mut leaves, mut notes) = (Vec::<Level>::new(), 1, 0.0);
        for (depth, branches) in generations.enumerate() {
            let widest =
                |of: fn(&Branch) -> &Label| branches.iter().map(|branch| of(branch).width()).fold(0.0, f64::max);
            let left = levels.last().map_or(MARGIN, |before| {
                before.right + SLANT + widest(|branch| &branch.edge).max(48.0) + 2.0 * PADDING
            });
            let heading = depth.checked_sub(1).and_then(|index| self.headings.get(index)).map_or(0.0, Label::width);
            let inside = widest(|branch| &branch.label).max(heading).min(LONGEST_LABEL);
            levels.push(Level { left, right: left + if inside > 0.0 { inside + 2.0 * PADDING } else { 0.0 } });
            (leaves, notes) = (branches.len(), widest(|branch| &branch.note));
        }
        let last_heading = self.headings.get(levels.len() - 1).cloned().unwrap_or_default();
        let (end, notes) = (levels[levels.len() - 1].right, notes.max(last_heading.width()));
        let width = end + if notes > 0.0 { PADDING + notes } else { 0.0 } + MARGIN;
        // As wide as a chart, so that a page scales their text alike.
        let shift = (WIDTH - width).max(0.0) / 2.0;
        levels.iter_mut().for_each(|level| *level = Level { left: level.left + shift, right: level.right + shift });
        let end = end + shift;
        let mut svg = Svg::new(width.max(WIDTH), HEADING + ROW * leaves as f64);
        for (level, heading) in levels[1..].iter().zip(&self.headings) {
            svg.text(&heading.fitted(LONGEST_LABEL), (level.left.midpoint(level.right), FONT_SIZE), Anchor::Middle);
        }
        svg.text(&last_heading, (end + PADDING, FONT_SIZE), Anchor::Start);
        let mut painter = Painter { svg, levels, leaves: 0 };
        painter.branch(&self.root, 0);
        painter.svg.finish()
    }
}

impl Painter {
    /// Draws a branch and all that follows it, and gives the height of its box's middle.
    fn branch(&mut self, branch: &Branch, depth: usize) -> f64 {
        let heights = Vec::from_iter(branch.children.iter().map(|child| self.branch(child, depth + 1)));
        let y = match heights[..] {
            [] => HEADING + ROW * (self.leaves as f64 + 0.5),
            [only] => only,
            [first, .., last] => first.midpoint(last),
        };
        self.leaves += usize::from(heights.is_empty());
        let Level { left, right } = self.levels[depth];
        for (child, to) in branch.children.iter().zip(heights) {
            let (bend, end) = (right + SLANT, self.levels[depth + 1].left);
            let line = format!("M{} {}L{} {}H{}", fine(right), fine(y), fine(bend), fine(to), fine(end));
            self.svg.path(Paint::Stroke(Pen::solid(Color::Axis).weighing(Weight::Thin)), &line);
            self.svg.text(&child.edge, (bend.midpoint(end), to - 5.0), Anchor::Middle);
        }
        if right > left {
            let [top, bottom] = [-0.5, 0.5].map(|side| fine(y + side * BOX_HEIGHT));
            let outline = format!("M{} {top}H{}V{bottom}H{0}z", fine(left), fine(right));
            let paint = if branch.is_shaded {
                Paint::Outlined(Color::Series(0), 0.2)
            } else {
                Paint::Outlined(Color::Axis, 0.0)
            };
            self.svg.path(paint, &outline);
        }
        let baseline = y + 0.32 * FONT_SIZE;
        self.svg.text(&branch.label.fitted(LONGEST_LABEL), (left.midpoint(right), baseline), Anchor::Middle);
        self.svg.text(&branch.note, (right + PADDING, baseline), Anchor::Start);
        y
    }
}
