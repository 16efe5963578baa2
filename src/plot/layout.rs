//! Where the panels, axes and legend of a chart go.

use super::clip::Window;
use super::label::FONT_SIZE;
use super::legend::Legend;
use super::panel::{Panel, Rect, Slot};
use super::scale::Scale;
use super::svg::{Anchor, Paint, Svg, fine};
use super::ticks::{Room, Tick, ticks};
use super::{Chart, Color, Drawing, Margins, Mark, Pen, Point, Shape, Spacing, Weight};

/// Narrow enough that the text is still legible when a phone shrinks the picture.
const WIDTH: f64 = 520.0;
const PANEL_HEIGHT: f64 = 245.0;
const ROW_HEIGHT: f64 = 24.0;
const TALLEST_PANEL: f64 = 640.0;
/// The depth of a marginal curve's strip, with the gap before it.
const STRIP: f64 = 58.0;
const STRIP_GAP: f64 = 6.0;
const TICK: f64 = 4.5;
const TITLE_ROOM: f64 = 1.5 * FONT_SIZE;

impl Chart {
    pub fn draw(&self) -> Drawing {
        let (x, y) = self.scales();
        let legend = Legend::new(self, WIDTH - 12.0);
        let strip = if self.margins.is_some() { STRIP } else { 0.0 };
        let top = legend.height() + 10.0 + strip;
        let bottom = top + self.panel_height();

        let y_ticks = ticks(y, &self.y.spacing, Room::Up(bottom - top));
        let y_title = if self.y.label.is_empty() { 0.0 } else { TITLE_ROOM };
        let left = (y_title + widest(&y_ticks) + TICK + 7.0).ceil();
        let x_ticks = ticks(x, &self.x.spacing, Room::Across(WIDTH - left - strip.max(16.0)));
        let overhang = if matches!(self.x.spacing, Spacing::Categories(_)) { 0.0 } else { widest(&x_ticks) / 2.0 };
        let (left, right) = (left.max(overhang.ceil()), WIDTH - (overhang.ceil() + 2.0).max(strip + 2.0).max(12.0));

        let x_title = if self.x.label.is_empty() { 0.0 } else { TITLE_ROOM };
        let mut svg = Svg::new(WIDTH, bottom + TICK + 1.4 * FONT_SIZE + x_title);
        let panel = Panel { rect: Rect { left, top, right, bottom }, window: Window { x, y } };
        if self.margins.is_none() {
            panel.grid(&mut svg, y_ticks.iter().map(|tick| tick.place).filter(|place| *place != y.range().start));
        }
        self.axes(&mut svg, &panel, &x_ticks, &y_ticks);
        self.paint_marks(&mut svg, &panel);
        if let Some(margins) = &self.margins {
            margins.draw(&mut svg, &panel);
        }
        legend.draw(&mut svg, (left + right) / 2.0);
        svg.finish()
    }

    fn panel_height(&self) -> f64 {
        match &self.y.spacing {
            Spacing::Categories(names) => (ROW_HEIGHT * (names.len() as f64 + 0.2)).clamp(100.0, TALLEST_PANEL).ceil(),
            _ if self.margins.is_some() => 1.2 * PANEL_HEIGHT,
            _ => PANEL_HEIGHT,
        }
    }

    fn axes(&self, svg: &mut Svg, panel: &Panel, x_ticks: &[Tick], y_ticks: &[Tick]) {
        let Rect { left, top, right, bottom } = panel.rect;
        let mut lines = format!("M{} {}V{}H{}", fine(left), fine(top), fine(bottom), fine(right));
        for tick in x_ticks {
            let (x, _) = panel.pixel((tick.place, panel.window.y.low));
            lines += &format!("M{} {}v{}", fine(x), fine(bottom), fine(TICK));
            svg.text(&tick.label, (x, bottom + TICK + FONT_SIZE), Anchor::Middle);
        }
        for tick in y_ticks {
            let (_, y) = panel.pixel((panel.window.x.low, tick.place));
            lines += &format!("M{} {}h{}", fine(left), fine(y), fine(-TICK));
            svg.text(&tick.label, (left - TICK - 3.5, y + 0.32 * FONT_SIZE), Anchor::End);
        }
        svg.path(Paint::Stroke(Pen::solid(Color::Axis).weighing(Weight::Thin)), &lines);
        let below = ((left + right) / 2.0, svg.height - 0.45 * FONT_SIZE);
        svg.text(&self.x.label.fitted(right - left), below, Anchor::Middle);
        let beside = (0.9 * FONT_SIZE, (top + bottom) / 2.0);
        svg.text(&self.y.label.fitted(bottom - top + 20.0), beside, Anchor::Upright);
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
        let slot = |mark: &Mark| {
            let index = colors.iter().position(|color| *color == mark.pen.color).unwrap_or(0) as f64;
            let gap = if colors.len() > 1 { 0.07 } else { 0.0 };
            let offset = |share: f64| group * ((index + share) / count - 0.5);
            Slot { from: offset(gap), to: offset(1.0 - gap) }
        };
        let mut marks = Vec::from_iter(&self.marks);
        marks.sort_by_key(|mark| !mark.shape.is_filled());
        for mark in marks {
            panel.shape(svg, &mark.shape, mark.pen, slot(mark));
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
                panel.shape(svg, &shape, Pen::series(0), Slot { from: 0.0, to: 0.0 });
            }
        }
    }
}
