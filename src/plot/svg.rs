//! The elements of the SVG file. Lengths come in as pixels.

use std::fmt::Write;

use super::backend::FINENESS;
use super::label::{FONT_SIZE, Label, Level, SCRIPT_SIZE};
use super::{Color, Dash, Drawing, Pen, Point, Weight};
use crate::text::escaped_xml;

pub(super) fn fine(pixels: f64) -> i32 {
    (pixels * FINENESS).round() as i32
}

/// How a path is inked.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Stroke(Pen),
    /// With its opacity.
    Fill(Color, f64),
    /// A fill with its opacity, inside a thin line.
    Outlined(Color, f64),
    /// With their diameter and opacity.
    Discs(Color, f64, f64),
}

impl Paint {
    fn attributes(self) -> String {
        let stroke = |width: f64| format!(r#" stroke="currentColor" stroke-width="{}""#, fine(width));
        let fill = |opacity: f64| format!(r#" fill="currentColor" fill-opacity="{opacity}""#);
        match self {
            Self::Stroke(Pen { color, dash, weight }) => {
                let dashes = Dash::pattern(dash).map(|pattern| format!(r#" stroke-dasharray="{pattern}""#));
                let faded = if weight == Weight::Hair { r#" stroke-opacity="0.55""# } else { "" };
                // Dots hold so little ink that they need a broader pen to weigh as much as a line.
                let width = weight.width() * if dash == Dash::Dotted { 1.4 } else { 1.0 };
                color.attributes() + &stroke(width) + &dashes.unwrap_or_default() + faded
            }
            Self::Fill(color, opacity) => color.attributes() + &fill(opacity),
            Self::Outlined(color, opacity) => color.attributes() + &fill(opacity) + &stroke(Weight::Thin.width()),
            Self::Discs(color, diameter, opacity) => {
                format!(r#"{}{} stroke-opacity="{opacity}""#, color.attributes(), stroke(diameter))
            }
        }
    }
}

/// Which part of a label stands at its position.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// The middle, reading upwards.
    Upright,
}

impl Label {
    /// The content of a `<text>`, in units of `1 / FINENESS` pixels. Scripts move by `dy`, because Firefox has no `baseline-shift`.
    pub fn tspans(&self) -> String {
        let (mut out, mut drop) = (String::new(), 0);
        for run in &self.runs {
            let wanted = match run.level {
                Level::Base => 0,
                Level::Sub => fine(0.22 * FONT_SIZE),
                Level::Super => fine(-0.4 * FONT_SIZE),
            };
            let mut attributes = String::new();
            if wanted != drop {
                let _ = write!(attributes, r#" dy="{}""#, wanted - drop);
                drop = wanted;
            }
            if run.level != Level::Base {
                let _ = write!(attributes, r#" font-size="{}""#, fine(SCRIPT_SIZE * FONT_SIZE));
            }
            if run.italic {
                attributes.push_str(r#" font-style="italic""#);
            }
            let _ = match attributes.as_str() {
                "" => out.write_str(&escape(&run.text)),
                _ => write!(out, "<tspan{attributes}>{}</tspan>", escape(&run.text)),
            };
        }
        out
    }
}

pub(super) struct Svg {
    pub width: f64,
    pub height: f64,
    paths: String,
    texts: String,
}

impl Svg {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width: width.ceil(), height: height.ceil(), paths: String::new(), texts: String::new() }
    }

    pub fn path(&mut self, paint: Paint, data: &str) {
        if !data.is_empty() {
            let _ = write!(self.paths, r#"<path {} d="{data}"/>"#, paint.attributes());
        }
    }

    /// The position is on the baseline.
    pub fn text(&mut self, label: &Label, (x, y): Point, anchor: Anchor) {
        if label.is_empty() {
            return;
        }
        let (x, y) = (fine(x), fine(y));
        let _ = match anchor {
            Anchor::Start => write!(self.texts, r#"<text x="{x}" y="{y}" text-anchor="start">"#),
            Anchor::Middle => write!(self.texts, r#"<text x="{x}" y="{y}">"#),
            Anchor::End => write!(self.texts, r#"<text x="{x}" y="{y}" text-anchor="end">"#),
            Anchor::Upright => write!(self.texts, r#"<text transform="translate({x} {y})rotate(-90)">"#),
        };
        self.texts.push_str(&label.tspans());
        self.texts.push_str("</text>");
    }

    pub fn finish(self) -> Drawing {
        let Self { width, height, paths, texts } = self;
        let svg = format!(
            concat!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="{}" height="{}" viewBox="0 0 {} {}" "#,
                r#"font-family="'STIX Two Text',serif" font-size="{}">"#,
                r#"<g fill="none" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">{}</g>"#,
                r#"<g {} fill="currentColor" text-anchor="middle">{}</g></svg>"#,
            ),
            width,
            height,
            fine(width),
            fine(height),
            fine(FONT_SIZE),
            paths,
            Color::Ink.attributes(),
            texts,
        );
        Drawing { svg, width: width as u32, height: height as u32 }
    }
}

/// A label is one line, so a tab or a line break in it is a space.
fn escape(text: &str) -> String {
    escaped_xml(&text.replace(char::is_control, " "))
}
