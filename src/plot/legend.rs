//! The key to a chart. It stands above the panel, where no curve can reach it.

use super::clip::Window;
use super::label::FONT_SIZE;
use super::panel::{Panel, Rect, Slot};
use super::scale::Scale;
use super::svg::{Anchor, Svg};
use super::{Chart, Color, Interval, Label, Mark, Shape};

const LINE_HEIGHT: f64 = 1.35 * FONT_SIZE;
const SWATCH_GAP: f64 = 6.0;
const ENTRY_GAP: f64 = 16.0;
const LONGEST_NAME: f64 = 468.0;

pub(super) struct Legend<'a> {
    rows: Vec<Vec<Entry<'a>>>,
}

/// A name after a sample of its mark, or the title, which has no mark.
struct Entry<'a> {
    name: Label,
    mark: Option<&'a Mark>,
    /// How many coats the sample gets. Shadings of one colour are taken to nest, innermost first.
    coats: usize,
    slot: LegendSlot,
}

/// The room for one entry of a legend.
#[derive(Clone, Copy, Debug)]
pub struct LegendSlot {
    /// The colour of the entry's mark, and how many before it have that colour.
    key: (Option<Color>, usize),
    width: f64,
}

/// Gives each entry the same place in all these charts, whatever its words and whichever others are there.
pub fn align_legends(charts: &mut [&mut Chart]) {
    let mut slots: Vec<LegendSlot> = Vec::new();
    for Entry { slot, .. } in charts.iter().flat_map(|chart| entries(chart)) {
        match slots.iter_mut().find(|known| known.key == slot.key) {
            Some(known) => known.width = known.width.max(slot.width),
            None => slots.push(slot),
        }
    }
    charts.iter_mut().for_each(|chart| chart.legend_slots = slots.clone());
}

fn entries(chart: &Chart) -> Vec<Entry<'_>> {
    let marks = chart.marks.iter().enumerate();
    let marks = marks.map(|(index, mark)| (&mark.name, Some(mark), coats(mark, &chart.marks[index + 1..])));
    let mut entries: Vec<Entry> = Vec::new();
    for (name, mark, coats) in [(&chart.legend_title, None, 0)].into_iter().chain(marks) {
        if !name.is_empty() {
            let (name, color) = (name.fitted(LONGEST_NAME), mark.map(|mark| mark.pen.color));
            let key = (color, entries.iter().filter(|entry| entry.slot.key.0 == color).count());
            entries.push(Entry { slot: LegendSlot { key, width: indent(mark) + name.width() }, name, mark, coats });
        }
    }
    entries
}

impl<'a> Legend<'a> {
    /// Breaks the entries into the fewest rows of at most `width`, as even in length as it can.
    pub fn new(chart: &'a Chart, width: f64) -> Self {
        let mut entries = entries(chart);
        if !chart.legend_slots.is_empty() {
            let filled = |slot: &LegendSlot| match entries.iter().position(|entry| entry.slot.key == slot.key) {
                Some(index) => Entry { slot: *slot, ..entries.swap_remove(index) },
                None => Entry { name: Label::default(), mark: None, coats: 0, slot: *slot },
            };
            entries = chart.legend_slots.iter().map(filled).collect();
        }
        let fewest = row_lengths(&entries, width);
        let mut narrower = (5..10).map(|tenths| row_lengths(&entries, width * f64::from(tenths) / 10.0));
        let lengths = narrower.find(|lengths| lengths.len() == fewest.len()).unwrap_or(fewest);
        let mut entries = entries.into_iter();
        Self { rows: lengths.into_iter().map(|length| entries.by_ref().take(length).collect()).collect() }
    }

    pub fn height(&self) -> f64 {
        self.rows.len() as f64 * LINE_HEIGHT
    }

    /// Each row is centred on `middle`, as far as the picture's edges allow.
    pub fn draw(&self, svg: &mut Svg, middle: f64) {
        for (index, row) in self.rows.iter().enumerate() {
            let width = row.iter().map(|entry| entry.slot.width + ENTRY_GAP).sum::<f64>() - ENTRY_GAP;
            let mut left = (middle - width / 2.0).min(svg.width - width - 4.0).max(2.0);
            for entry in row {
                entry.draw(svg, left, index as f64 * LINE_HEIGHT + FONT_SIZE);
                left += entry.slot.width + ENTRY_GAP;
            }
        }
    }
}

fn coats(mark: &Mark, later: &[Mark]) -> usize {
    let nests = |other: &&Mark| {
        matches!((&mark.shape, &other.shape), (Shape::Region(_), Shape::Region(_)) | (Shape::Band(..), Shape::Band(..)))
            && other.pen.color == mark.pen.color
    };
    1 + later.iter().filter(nests).count()
}

fn row_lengths(entries: &[Entry], width: f64) -> Vec<usize> {
    let mut lengths: Vec<usize> = Vec::new();
    let mut used = 0.0;
    for entry in entries {
        used += ENTRY_GAP + entry.slot.width;
        match lengths.last_mut() {
            Some(length) if used <= width => *length += 1,
            _ => {
                lengths.push(1);
                used = entry.slot.width;
            }
        }
    }
    lengths
}

/// The room for the sample of a mark.
fn indent(mark: Option<&Mark>) -> f64 {
    match mark.map(|mark| sample(&mark.shape)) {
        None => 0.0,
        Some(Shape::Line(_) | Shape::Intervals(_) | Shape::Diamonds(_)) => 25.0 + SWATCH_GAP,
        Some(_) => 13.0 + SWATCH_GAP,
    }
}

impl Entry<'_> {
    fn draw(&self, svg: &mut Svg, left: f64, baseline: f64) {
        svg.text(&self.name, (left + indent(self.mark), baseline), Anchor::Start);
        let Some(mark) = self.mark else { return };
        let rect =
            Rect { left, top: baseline - 10.5, right: left + indent(self.mark) - SWATCH_GAP, bottom: baseline + 1.5 };
        let panel = Panel { rect, window: Window { x: Scale::UNIT, y: Scale::UNIT } };
        for _ in 0..self.coats {
            panel.shape(svg, &sample(&mark.shape), mark.pen, Slot { from: -0.5, to: 0.5, crowd: 0 });
        }
    }
}

/// A shape of the same kind that fills the unit square.
fn sample(shape: &Shape) -> Shape {
    let level = |y: f64| vec![(0.0, y), (1.0, y)];
    let interval = Interval { y: 0.5, low: 0.0, middle: 0.5, high: 1.0 };
    match shape {
        Shape::Line(_) | Shape::Lines(_) | Shape::Rule(_) | Shape::Level(_) => Shape::Line(level(0.5)),
        Shape::Under(_) | Shape::Band(..) => Shape::Band(level(0.0), level(1.0)),
        Shape::Region(_) => Shape::Region(vec![vec![(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]]),
        Shape::Bars(_) => Shape::Bars(vec![(0.5, 1.0)]),
        Shape::Histogram { .. } => Shape::Histogram { edges: vec![0.0, 1.0], heights: vec![1.0] },
        Shape::Points(_) => Shape::Points(vec![(0.5, 0.5)]),
        Shape::Intervals(_) => Shape::Intervals(vec![interval]),
        Shape::Diamonds(_) => Shape::Diamonds(vec![interval]),
    }
}
