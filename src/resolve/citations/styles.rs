//! Citation styles, and their output as nodes of the tree.

use std::sync::{Arc, OnceLock};

use hayagriva::archive::{self, ArchivedStyle};
use hayagriva::citationberg::{self, FontStyle, FontVariant, FontWeight, IndependentStyle, Locale, VerticalAlign};
use hayagriva::{ElemChild, Formatted};

use crate::document::{Inline, Lesson, Link, Math, Style, Target};
use crate::memo::fingerprint;
use crate::resolve::Cache;
use crate::source::{CoursePath, Diagnostic, Diagnostics, Files, Span};

/// Quarto's default too.
const DEFAULT: &str = "chicago-author-date";

/// Unpacking them takes longer than building a small course, so it waits for the first citation.
pub fn locales() -> &'static [Locale] {
    static LOCALES: OnceLock<Vec<Locale>> = OnceLock::new();
    LOCALES.get_or_init(archive::locales)
}

pub fn style(
    lesson: &Lesson,
    files: &Files,
    cache: &Cache,
    diagnostics: &mut Diagnostics,
) -> Option<Arc<IndependentStyle>> {
    let built_in =
        |name: &str| cache.styles.get_or(fingerprint(name), || independent(ArchivedStyle::by_name(name)?.get()));
    let Some((name, span)) = &lesson.meta.citation_style else { return built_in(DEFAULT) };
    let path = name.strip_prefix('/').map_or_else(|| span.source().path().parent().join(name), CoursePath::new);
    let own = match path.and_then(|path| files.source(&path, None).ok()) {
        Some(source) => cache
            .styles
            .get_or(fingerprint(&source), || independent(citationberg::Style::from_xml(source.text()).ok()?)),
        // A file or an address that is not at hand often bears the name of a style that is.
        None => built_in(name.rsplit('/').next().unwrap_or(name).trim_end_matches(".csl")),
    };
    own.or_else(|| {
        let warning =
            Diagnostic::warning(span, format!("cannot read the citation style `{name}`, so `{DEFAULT}` is used"));
        diagnostics
            .push(warning.hint("name a CSL file in the course, or a style such as `apa`, `ieee` or `vancouver`"));
        built_in(DEFAULT)
    })
}

fn independent(style: citationberg::Style) -> Option<Arc<IndependentStyle>> {
    match style {
        citationberg::Style::Independent(style) => Some(Arc::new(style)),
        citationberg::Style::Dependent(style) => independent(ArchivedStyle::by_id(&style.parent_link.href)?.get()),
    }
}

pub fn link(content: Vec<Inline>, target: Target, span: &Span) -> Inline {
    let reference = matches!(target, Target::Here(_));
    Inline::Link(Box::new(Link { content, target, title: String::new(), reference, span: span.clone() }))
}

/// `wrap` may replace what an element gave, as a citation does to link each work.
pub fn inlines(
    children: &[ElemChild],
    span: &Span,
    wrap: &dyn Fn(&hayagriva::Elem, Vec<Inline>) -> Vec<Inline>,
) -> Vec<Inline> {
    let convert = |child: &ElemChild| match child {
        ElemChild::Text(text) => vec![formatted(text)],
        ElemChild::Elem(element) => wrap(element, inlines(&element.children.0, span, wrap)),
        ElemChild::Markup(tex) => {
            let formula = crate::math::Formula::parse(tex, false).ok().map(Arc::new);
            vec![Inline::Math(Math { formula, ..Math::new(tex, false, span) })]
        }
        ElemChild::Link { text, url } => vec![link(vec![formatted(text)], Target::Url(url.clone()), span)],
        ElemChild::Transparent { .. } => Vec::new(),
    };
    let mut out: Vec<Inline> = Vec::new();
    for inline in children.iter().flat_map(convert) {
        match (out.last_mut(), inline) {
            (Some(Inline::Text(last)), Inline::Text(next)) => last.push_str(&next),
            (_, inline) => out.push(inline),
        }
    }
    out
}

/// Mends the slips that hayagriva makes where the parts of an entry meet.
pub fn punctuated(mut content: Vec<Inline>, lang: &str) -> Vec<Inline> {
    for inline in &mut content {
        let Inline::Text(text) = inline else { continue };
        if matches!(lang, "en" | "en-US") {
            *text = text.replace("”.", ".”");
        }
        for (slip, mended) in [(" : ", ": "), ("?.", "?"), ("!.", "!")] {
            *text = text.replace(slip, mended);
        }
    }
    content
}

fn formatted(Formatted { text, formatting }: &Formatted) -> Inline {
    let styles = [
        (formatting.font_style == FontStyle::Italic, Style::Emphasis),
        (formatting.font_weight == FontWeight::Bold, Style::Strong),
        (formatting.font_variant == FontVariant::SmallCaps, Style::SmallCaps),
        (formatting.vertical_align == VerticalAlign::Sup, Style::Superscript),
        (formatting.vertical_align == VerticalAlign::Sub, Style::Subscript),
    ];
    styles
        .into_iter()
        .filter(|(on, _)| *on)
        .fold(Inline::text(text), |inner, (_, style)| Inline::Styled(style, vec![inner]))
}
