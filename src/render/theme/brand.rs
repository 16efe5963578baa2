//! A course's logo, colour and fonts, as the files and values that the built-in templates read.

use std::collections::BTreeMap;

use resvg::usvg::fontdb::{Database, Style};

use super::contrast::{Color, Shades, hue};
use crate::math::{color, hex, quote_typst};
use crate::plot::SERIES;
use crate::render::relative_url;
use crate::source::{Bytes, CoursePath};

/// Curves whose hues differ by fewer degrees are hard to tell apart.
const LEAST_HUE_APART: f32 = 50.0;

/// The series that have a hue of their own. The rest are a lighter blue, black and grey.
const HUED_SERIES: usize = 5;

#[derive(Clone, Debug, Default, Hash)]
pub struct Brand {
    pub logo: Option<Logo>,
    pub color: Option<Color>,
    pub families: BTreeMap<Typeface, String>,
    /// Those that are not in `templates/fonts`.
    pub font_files: Vec<FontFile>,
}

#[derive(Clone, Debug, Hash)]
pub struct Logo {
    pub extension: String,
    pub bytes: Bytes,
    pub alt: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Typeface {
    Text,
    Headings,
    Code,
}

#[derive(Clone, Debug, Hash)]
pub struct FontFile {
    pub name: String,
    pub bytes: Bytes,
    pub family: String,
    /// As CSS writes it.
    pub weight: String,
    pub italic: bool,
}

impl FontFile {
    /// With what a TrueType or OpenType font says of itself. `None` for any other file.
    pub fn described(name: &str, bytes: &Bytes) -> Option<Self> {
        let mut database = Database::new();
        database.load_font_data(bytes.to_vec());
        let face = database.faces().next()?;
        let is_variable = bytes.get(12..)?.chunks(16).take(bytes[5].into()).any(|table| table.starts_with(b"fvar"));
        Some(Self {
            name: name.to_owned(),
            bytes: bytes.clone(),
            family: face.families.first()?.0.clone(),
            weight: if is_variable { "1 1000".to_owned() } else { face.weight.0.to_string() },
            italic: face.style != Style::Normal,
        })
    }
}

impl Brand {
    /// The logo's name among the templates and the published assets.
    pub fn logo_name(&self) -> Option<String> {
        self.logo.as_ref().map(|logo| format!("static/brand-logo.{}", logo.extension))
    }

    /// The colour of links and rules on white paper.
    pub fn accent(&self) -> Option<Color> {
        self.color.map(|color| Shades::for_text(color).light)
    }

    pub fn uses(&self, font: &FontFile) -> bool {
        self.families.values().any(|family| family.eq_ignore_ascii_case(&font.family))
    }

    /// The files that stand in for the built-in ones of these names, or join them.
    pub(super) fn files(&self) -> Vec<(String, Bytes)> {
        let text = |name: &str, text: String| (name.to_owned(), Bytes::from(text.into_bytes()));
        let mut files = vec![text("styles/course-brand.css", self.css()), text("print/course-brand.typ", self.typst())];
        files.extend(self.logo_name().zip(self.logo.as_ref().map(|logo| logo.bytes.clone())));
        files.extend(self.font_files.iter().map(|font| (format!("fonts/{}", font.name), font.bytes.clone())));
        files
    }

    /// A plot's SVG for paper, where no style sheet colours it.
    pub fn recolored(&self, svg: &str) -> String {
        let Some((first, displaced)) = self.series() else { return svg.to_owned() };
        let written = |color: &str| format!("color=\"{color}\"");
        let blue = written(SERIES[0]);
        let between = svg.split(&blue).map(|rest| match displaced {
            Some(series) => rest.replace(&written(SERIES[series]), &blue),
            None => rest.to_owned(),
        });
        between.collect::<Vec<_>>().join(&written(&format!("#{}", hex(first.light))))
    }

    /// The colour of the first series, and the series that takes the first's usual blue because it is too like it.
    fn series(&self) -> Option<(Shades, Option<usize>)> {
        let own = hue(self.color?)?;
        let apart = |series: usize| {
            let degrees = color(SERIES[series]).and_then(hue).map_or(180.0, |other| (own - other).abs());
            degrees.min(360.0 - degrees)
        };
        let closest = (0..HUED_SERIES).min_by(|one, other| apart(*one).total_cmp(&apart(*other)))?;
        let displaced = Some(closest).filter(|series| *series > 0 && apart(*series) < LEAST_HUE_APART);
        Some((Shades::for_lines(self.color?), displaced))
    }

    fn css(&self) -> String {
        let pair = |Shades { light, dark }| format!("light-dark(#{}, #{})", hex(light), hex(dark));
        let mut rules = Vec::from_iter(self.color.map(|own| format!("--accent: {};", pair(Shades::for_text(own)))));
        if let Some((first, displaced)) = self.series() {
            rules.push(format!("--series-0: {};", pair(first)));
            rules.extend(displaced.map(|series| format!("--series-{series}: var(--series-blue);")));
        }
        rules.extend(self.families.iter().map(|(typeface, family)| {
            let (name, fallback) = match typeface {
                Typeface::Text => ("text", "var(--book-font)"),
                Typeface::Headings => ("heading", "var(--text-font)"),
                Typeface::Code => ("code", "\"JetBrains Mono\", monospace"),
            };
            format!("--{name}-font: {}, {fallback};", quote_css(family))
        }));
        // A plot's labels were laid out for their own font.
        rules.extend(self.families.contains_key(&Typeface::Text).then(|| "--plot-font: var(--book-font);".to_owned()));
        let faces = self.font_files.iter().map(|FontFile { name, family, weight, italic, .. }| {
            let (address, style) = (
                relative_url(&CoursePath::default(), &CoursePath::new(name).unwrap_or_default()),
                if *italic { "italic" } else { "normal" },
            );
            format!(
                "@font-face {{ font-family: {}; src: url(\"fonts/{address}\"); font-weight: {weight}; \
                 font-style: {style}; font-display: swap; }}\n",
                quote_css(family)
            )
        });
        format!("{}:root {{ {} }}\n", faces.collect::<String>(), rules.join(" "))
    }

    fn typst(&self) -> String {
        let string = |text: &str| {
            let mut quoted = String::new();
            quote_typst(text.chars(), &mut quoted);
            quoted
        };
        let family = |typeface| self.families.get(&typeface).map_or_else(String::new, |name| string(name) + ",");
        let accent = self.accent().map_or_else(|| "none".to_owned(), |own| format!("rgb(\"{}\")", hex(own)));
        let logo = self.logo_name().zip(self.logo.as_ref()).map_or_else(
            || "none".to_owned(),
            |(name, logo)| format!("image.with(\"/{name}\", alt: {})", string(&logo.alt)),
        );
        format!(
            "#let brand = (accent: {accent}, logo: {logo}, text: ({}), headings: ({}), code: ({}))\n",
            family(Typeface::Text),
            family(Typeface::Headings),
            family(Typeface::Code)
        )
    }
}

fn quote_css(text: &str) -> String {
    format!("\"{}\"", text.replace(['"', '\\', '\n', '<'], ""))
}
