//! Where the panels, axes and legend of a chart go.

use std::fmt::Write;

use super::clip::Window;
use super::label::FONT_SIZE;
use super::legend::Legend;
use super::panel::{Panel, Rect, Slot};
use super::scale::Scale;
use super::svg::{Anchor, Paint, Svg, fine};
use super::ticks::{Room, Tick, ticks};
use super::{Chart, Color, Column, Counts, Drawing, Label, Margins, Mark, Pen, Point, Shape, Spacing, Weight};

/// Narrow enough that the text is still legible when a phone shrinks the picture.
pub(super) const WIDTH: f64 = 520.0;
const PANEL_HEIGHT: f64 = 245.0;
const ROW_HEIGHT: f64 = 24.0;
const TALLEST_PANEL: f64 = 640.0;
/// The depth of a marginal curve's strip, with the gap before it.
const STRIP: f64 = 58.0;
const STRIP_GAP: f64 = 6.0;
const TICK: f64 = 4.5;
const TITLE_ROOM: f64 = 1.5 * FONT_SIZE;
/// The panels of a stack share this height, down to the least.
const STACK_HEIGHT: f64 = 200.0;
const LOWEST_PANEL: f64 = 68.0;
const PANEL_GAP: f64 = 10.0;
const COLUMN_GAP: f64 = 14.0;
/// Columns of text may take this much from the panel. The picture grows to hold the rest.
const SPARE_WIDTH: f64 = 130.0;
/// Of a table of counts: the pitch of its rows, and the longest name.
const COUNT_ROW: f64 = 1.3 * FONT_SIZE;
const WIDEST_NAME: f64 = 110.0;

/// One chart, or a stack of them with the same horizontal axis. The first gives the legend and the axes' titles.
pub fn draw(charts: &[Chart]) -> Drawing {
    let first = &charts[0];
    let columns: f64 = first.columns.iter().map(Column::width).sum();
    let width = WIDTH + (columns - SPARE_WIDTH).max(0.0).ceil();
    let legend = Legend::new(first, width - 12.0);
    let strip = if first.margins.is_some() { STRIP } else { 0.0 };
    let heading = if first.title.is_empty() && first.columns.is_empty() { 0.0 } else { TITLE_ROOM - 4.0 };
    let (top, height) = (legend.height() + 10.0 + strip + heading, first.panel_height(charts.len()));
    let pitch = height + PANEL_GAP + heading;
    let bottom = top + pitch * (charts.len() - 1) as f64 + height;

    let scales = Vec::from_iter(charts.iter().map(Chart::scales));
    let y_ticks = charts.iter().zip(&scales).map(|(chart, (_, y))| ticks(*y, &chart.y.spacing, Room::Up(height)));
    let y_ticks: Vec<Vec<Tick>> = y_ticks.collect();
    let y_title = if first.y.label.is_empty() { 0.0 } else { TITLE_ROOM };
    let left = (y_title + y_ticks.iter().map(|ticks| widest(ticks)).fold(0.0, f64::max) + TICK + 7.0).ceil();
    let left = left.max(first.counts.margin().ceil());
    let (x, beside) = (scales[0].0, strip + columns);
    let x_ticks = ticks(x, &first.x.spacing, Room::Across(width - left - beside.max(16.0)));
    let overhang = if matches!(first.x.spacing, Spacing::Categories(_)) { 0.0 } else { widest(&x_ticks) / 2.0 };
    let (left, right) = (left.max(overhang.ceil()), width - (overhang.ceil() + 2.0).max(beside + 2.0).max(12.0));

    let x_title = if first.x.label.is_empty() { 0.0 } else { TITLE_ROOM };
    let foot = bottom + TICK + 1.4 * FONT_SIZE + x_title;
    let mut svg = Svg::new(width, foot + first.counts.height());
    let panel = |index: usize| {
        let top = top + pitch * index as f64;
        Panel { rect: Rect { left, top, right, bottom: top + height }, window: Window { x, y: scales[index].1 } }
    };
    for tick in &x_ticks {
        let (x, _) = panel(0).pixel((tick.place, scales[0].1.low));
        svg.text(&tick.label, (x, bottom + TICK + FONT_SIZE), Anchor::Middle);
    }
    for (index, chart) in charts.iter().enumerate() {
        chart.paint(&mut svg, &panel(index), &x_ticks, &y_ticks[index]);
    }
    let below = ((left + right) / 2.0, foot - 0.45 * FONT_SIZE);
    first.counts.draw(&mut svg, &panel(0), &x_ticks, foot);
    svg.text(&first.x.label.fitted(2.0 * below.0.min(width - below.0)), below, Anchor::Middle);
    let beside = (0.9 * FONT_SIZE, (top + bottom) / 2.0);
    svg.text(&first.y.label.fitted(bottom - top + 20.0), beside, Anchor::Upright);
    legend.draw(&mut svg, if columns > 0.0 { width / 2.0 } else { below.0 });
    svg.finish()
}

impl Chart {
    pub fn draw(&self) -> Drawing {
        draw(std::slice::from_ref(self))
    }

    fn panel_height(&self, panels: usize) -> f64 {
        match &self.y.spacing {
            Spacing::Categories(names) => {
                let row = if self.columns.len() > 1 { 1.2 * ROW_HEIGHT } else { ROW_HEIGHT };
                let tallest =
                    if self.columns.is_empty() { TALLEST_PANEL } else { TALLEST_PANEL.max(17.0 * names.len() as f64) };
                (row * (names.len() as f64 + 0.2)).clamp(100.0, tallest).ceil()
            }
            _ if self.margins.is_some() => 1.2 * PANEL_HEIGHT,
            _ if panels == 1 => PANEL_HEIGHT,
            _ => (STACK_HEIGHT / panels as f64).max(LOWEST_PANEL).ceil(),
        }
    }

    fn paint(&self, svg: &mut Svg, panel: &Panel, x_ticks: &[Tick], y_ticks: &[Tick]) {
        if self.margins.is_none() && self.columns.is_empty() {
            let floor = panel.window.y.range().start;
            panel.grid(svg, y_ticks.iter().map(|tick| tick.place).filter(|place| *place != floor));
        }
        axes(svg, panel, x_ticks, y_ticks);
        self.paint_marks(svg, panel);
        if let Some(margins) = &self.margins {
            margins.draw(svg, panel);
        }
        let Rect { left, top, right, .. } = panel.rect;
        svg.text(&self.title.fitted(right - left), ((left + right) / 2.0, top - 5.0), Anchor::Middle);
        let mut edge = right;
        for column in &self.columns {
            edge += column.width();
            svg.text(&column.title, (edge, top - 5.0), Anchor::End);
            for (y, label) in &column.cells {
                let (_, y) = panel.pixel((panel.window.x.low, *y));
                svg.text(label, (edge, y + 0.32 * FONT_SIZE), Anchor::End);
            }
        }
    }

    fn paint_marks(&self, svg: &mut Svg, panel: &Panel) {
        let mut colors = Vec::new();
        for (color, _) in self.bar_series() {
            if !colors.contains(&color) {
                colors.push(color);
            }
        }
        // Bars fill most of their pitch, but a few bars do not grow into slabs.
        let count = colors.len().max(1) as f64;
        let group = (0.76 * self.bar_pitch()).min(count * panel.window.x.length() / 9.0);
        let crowd =
            self.marks.iter().map(|mark| if let Shape::Points(points) = &mark.shape { points.len() } else { 0 }).sum();
        let slot = |mark: &Mark| {
            let index = colors.iter().position(|color| *color == mark.pen.color).unwrap_or(0) as f64;
            let gap = if colors.len() > 1 { 0.07 } else { 0.0 };
            let offset = |share: f64| group * ((index + share) / count - 0.5);
            Slot { from: offset(gap), to: offset(1.0 - gap), crowd }
        };
        let mut marks = Vec::from_iter(&self.marks);
        marks.sort_by_key(|mark| !mark.shape.is_filled());
        for mark in marks {
            panel.shape(svg, &mark.shape, mark.pen, slot(mark));
        }
    }
}

fn axes(svg: &mut Svg, panel: &Panel, x_ticks: &[Tick], y_ticks: &[Tick]) {
    let Rect { left, top, right, bottom } = panel.rect;
    let mut lines = format!("M{} {}V{}H{}", fine(left), fine(top), fine(bottom), fine(right));
    for tick in x_ticks {
        let (x, _) = panel.pixel((tick.place, panel.window.y.low));
        let _ = write!(lines, "M{} {}v{}", fine(x), fine(bottom), fine(TICK));
    }
    for tick in y_ticks {
        let (_, y) = panel.pixel((panel.window.x.low, tick.place));
        let _ = write!(lines, "M{} {}h{}", fine(left), fine(y), fine(-TICK));
        svg.text(&tick.label, (left - TICK - 3.5, y + 0.32 * FONT_SIZE), Anchor::End);
    }
    svg.path(Paint::Stroke(Pen::solid(Color::Axis).weighing(Weight::Thin)), &lines);
}

impl Column {
    /// With the gap before it.
    fn width(&self) -> f64 {
        COLUMN_GAP + self.cells.iter().map(|(_, label)| label.width()).fold(self.title.width(), f64::max)
    }
}

impl Counts {
    fn height(&self) -> f64 {
        COUNT_ROW * (self.rows.len() + usize::from(!self.title.is_empty())) as f64
    }

    /// How far the names reach left of the panel, whose edge may stand at the middle of a count.
    fn margin(&self) -> f64 {
        let widest = |width: fn(&(Label, Vec<f64>)) -> f64| self.rows.iter().map(width).fold(0.0, f64::max);
        widest(|(name, _)| name.width().min(WIDEST_NAME) + COLUMN_GAP)
            + widest(|(_, values)| Label::from(values.len().to_string()).width() / 2.0)
    }

    fn draw(&self, svg: &mut Svg, panel: &Panel, ticks: &[Tick], top: f64) {
        let baseline = |line: usize| top + COUNT_ROW * line as f64 + 0.9 * FONT_SIZE;
        let (left, scale) = (panel.rect.left - self.margin() + 2.0, panel.window.x);
        svg.text(&self.title.fitted(svg.width - left), (left, baseline(0)), Anchor::Start);
        for ((name, values), line) in self.rows.iter().zip(usize::from(!self.title.is_empty())..) {
            svg.text(&name.fitted(WIDEST_NAME), (left, baseline(line)), Anchor::Start);
            for tick in ticks {
                // A tick's place is a multiple of its step, and so may be off by a rounding.
                let count = values.iter().filter(|x| scale.place(**x) >= tick.place - 1e-9 * scale.length()).count();
                let (x, _) = panel.pixel((tick.place, panel.window.y.low));
                svg.text(&count.to_string().into(), (x, baseline(line)), Anchor::Middle);
            }
        }
    }
}

fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| tick.label.width()).fold(0.0, f64::max)
}

impl Margins {
    fn draw(&self, svg: &mut Svg, main: &Panel) {
        let Panel { rect, window } = *main;
        let above = Panel {
            rect: Rect { top: rect.top - STRIP, bottom: rect.top - STRIP_GAP, ..rect },
            window: Window { y: Scale::over(&self.x), ..window },
        };
        let beside = Panel {
            rect: Rect { left: rect.right + STRIP_GAP, right: rect.right + STRIP, ..rect },
            window: Window { x: Scale::over(&self.y), ..window },
        };
        let turn = |(position, height): &Point| (*height, *position);
        let floor = |curve: &[Point]| curve.iter().map(|(position, _)| (*position, 0.0)).collect::<Vec<_>>();
        let turned = |curve: &[Point]| curve.iter().map(turn).collect::<Vec<_>>();
        let strips = [(above, floor(&self.x), self.x.clone()), (beside, turned(&floor(&self.y)), turned(&self.y))];
        for (panel, floor, curve) in strips {
            for shape in [Shape::Band(floor, curve.clone()), Shape::Line(curve)] {
                panel.shape(svg, &shape, Pen::series(0), Slot { from: 0.0, to: 0.0, crowd: 0 });
            }
        }
    }
}
