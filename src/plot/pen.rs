//! Colours, dashes and weights.

/// After Okabe and Ito's palette for colour-blind readers, darkened to 3:1 against white.
pub const SERIES: [&str; 8] = ["#0072b2", "#d55e00", "#008a63", "#b2508a", "#b07d00", "#3d9bd1", "#222", "#6b7280"];

/// Steadily darker, so that the order survives grey printing.
const STEPS: [&str; 10] =
    ["#d4a017", "#a3a626", "#6ba644", "#3a9f69", "#218f8a", "#2a788e", "#355f8d", "#414487", "#46277a", "#440154"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub dash: Dash,
    pub weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Color {
    /// One of several things in no order. The palette repeats after eight.
    Series(usize),
    /// A place in a sequence, from 0 (faint) to 1 (strong).
    Step(f64),
    Ink,
    Axis,
    Grid,
    Paper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
    DashDot,
    Long,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Fine and translucent, for lines that come in crowds.
    Hair,
    Thin,
    Normal,
    Bold,
    /// For the few lines that must stand out of a crowd.
    Heavy,
}

impl Pen {
    pub const fn solid(color: Color) -> Self {
        Self { color, dash: Dash::Solid, weight: Weight::Normal }
    }

    /// The pen for one of several things in no order.
    pub const fn series(index: usize) -> Self {
        Self::solid(Color::Series(index)).dashed(Dash::ALL[index % Dash::ALL.len()])
    }

    /// The pen for one of `count` things in order. The last is solid, and so are all of a long sequence.
    pub fn step(index: usize, count: usize) -> Self {
        let to_go = count.saturating_sub(index + 1);
        let pen = Self::solid(Color::Step(1.0 - to_go as f64 / (count.max(2) - 1) as f64));
        if count <= Dash::ALL.len() { pen.dashed(Dash::ALL[to_go]) } else { pen }
    }

    pub const fn dashed(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub const fn weighing(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }
}

impl Color {
    pub const GREY: Self = Self::Series(7);

    /// A class for style sheets, and the light colour for programs that have none.
    pub fn attributes(self) -> String {
        let numbered = |prefix: char, index: usize, hex: &str| format!(r#"class="{prefix}{index}" color="{hex}""#);
        let named = |class: &str, hex: &str| format!(r#"class="{class}" color="{hex}""#);
        match self {
            Self::Series(index) => numbered('c', index % SERIES.len(), SERIES[index % SERIES.len()]),
            Self::Step(place) => {
                let index = (place.clamp(0.0, 1.0) * (STEPS.len() - 1) as f64).round() as usize;
                numbered('q', index, STEPS[index])
            }
            Self::Ink => named("ink", "#222"),
            Self::Axis => named("axis", "#666"),
            Self::Grid => named("grid", "#e8e8e8"),
            Self::Paper => named("paper", "#fff"),
        }
    }
}

impl Dash {
    const ALL: [Self; 5] = [Self::Solid, Self::Dashed, Self::Dotted, Self::DashDot, Self::Long];

    /// In tenths of a pixel, allowing for round caps.
    pub(super) fn pattern(self) -> Option<&'static str> {
        match self {
            Self::Solid => None,
            Self::Dashed => Some("55 55"),
            Self::Dotted => Some("3 46"),
            Self::DashDot => Some("80 45 3 45"),
            Self::Long => Some("130 55"),
        }
    }
}

impl Weight {
    /// In pixels.
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Hair => 0.8,
            Self::Thin => 1.0,
            Self::Normal => 1.9,
            Self::Bold => 2.4,
            Self::Heavy => 3.2,
        }
    }
}
