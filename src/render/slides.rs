//! A lesson as a deck. Slides are cut here where the author says; the page's script cuts them
//! again where they overflow, since only a browser knows the sizes.

use serde::Serialize;

use super::html::Writer;
use super::lesson::{self, output_path, top_level};
use super::{Navigation, Theme};
use crate::document::{Attrs, Block, BlockKind, Format, Heading, Inline, Lesson, Role};
use crate::source::{Bytes, Diagnostic};

#[derive(Default)]
struct Slide<'a> {
    heading: Option<&'a Heading>,
    blocks: Vec<&'a Block>,
}

#[derive(Serialize)]
struct WrittenSlide<'a> {
    id: &'a str,
    classes: String,
    style: String,
    title_html: String,
    body_html: String,
}

/// The page for the lesson's `Slides` output.
pub fn slides(lesson: &Lesson, navigation: &Navigation, theme: &Theme) -> Result<Bytes, Diagnostic> {
    let _speaking = lesson.meta.language.speak();
    let path = output_path(lesson, Format::Slides);
    let mut writer = Writer::new(&path, Format::Slides);
    let mut context = lesson::context(lesson, navigation.site, &path, &mut writer);
    let mut slides = cut(top_level(&lesson.blocks, Format::Slides));
    // Speaker notes before the first heading belong to the title slide; text there goes under the lesson's title.
    let has_preamble = !slides[0].is_blank();
    let opening = if has_preamble { Slide::default() } else { slides.remove(0) };
    context.insert("opening_html", &writer.body(opening.blocks));
    slides.retain(Slide::is_shown);
    let mut written: Vec<_> = slides.iter().map(|slide| slide.write(&mut writer, lesson.meta.incremental)).collect();
    if has_preamble {
        written[0].title_html = writer.quoted(|writer| writer.line(&lesson.meta.title));
    }
    context.insert("footer_html", &writer.line(lesson.meta.footer(Format::Slides)));
    context.insert("logo_html", &writer.line(&lesson.meta.slide_logo));
    context.insert("slides", &written);
    lesson::add_gathered(&mut context, &writer);
    theme.render("slides.html", context)
}

/// At least one slide. The first holds what stands before any heading or rule.
fn cut(blocks: Vec<&Block>) -> Vec<Slide<'_>> {
    let (mut slides, mut slide) = (Vec::new(), Slide::default());
    for block in blocks {
        let heading = match &block.kind {
            BlockKind::Heading(heading) if heading.level <= 2 => Some(heading),
            BlockKind::Rule => None,
            _ => {
                slide.blocks.push(block);
                continue;
            }
        };
        slides.push(std::mem::replace(&mut slide, Slide { heading, blocks: Vec::new() }));
    }
    slides.push(slide);
    slides
}

impl<'a> Slide<'a> {
    /// There is nothing under the title for the audience to see.
    fn is_blank(&self) -> bool {
        self.blocks.iter().all(|block| match &block.kind {
            BlockKind::Container(container) => matches!(container.role, Role::Notes | Role::Instructor),
            BlockKind::Paragraph(content) => content.is_empty(),
            BlockKind::Plain(content) => {
                matches!(&content[..], [Inline::Image(image)] if image.attrs.has_class("backdrop"))
            }
            BlockKind::Html(html) => is_invisible(&html.markup),
            kind => matches!(kind, BlockKind::Pause | BlockKind::PageBreak),
        })
    }

    fn is_shown(&self) -> bool {
        self.heading.is_some()
            || self.blocks.iter().any(|block| !matches!(block.kind, BlockKind::Pause | BlockKind::PageBreak))
    }

    fn write(&self, writer: &mut Writer, incremental: bool) -> WrittenSlide<'a> {
        let has_class = |class| self.heading.is_some_and(|heading| heading.attrs.has_class(class));
        writer.incremental = has_class("incremental") || (incremental && !has_class("nonincremental"));
        let mut classes = self.heading.map(|heading| heading.attrs.classes.join(" ")).unwrap_or_default();
        if self.heading.is_some_and(|heading| heading.level == 1) {
            classes.push_str(if self.is_blank() { " part divider" } else { " part" });
        }
        WrittenSlide {
            id: self.heading.and_then(|heading| heading.attrs.id.as_deref()).unwrap_or_default(),
            classes: classes.trim().to_owned(),
            style: self.heading.map(|heading| background(&heading.attrs)).unwrap_or_default(),
            title_html: self.heading.map(|heading| writer.heading_line(heading)).unwrap_or_default(),
            body_html: writer.body(self.blocks.iter().copied()),
        }
    }
}

/// The CSS for the background that a slide's heading asks for, in the words of reveal.js.
fn background(attrs: &Attrs) -> String {
    let declaration = |(name, property)| {
        let prefixed = || attrs.pairs.iter().find(|(key, _)| key.strip_prefix("data-") == Some(name));
        let value = attrs.get(name).or_else(|| Some(&prefixed()?.1))?;
        Some(format!("{property}:{value};"))
    };
    let settings =
        [("background", "--ground"), ("background-color", "--ground"), ("background-gradient", "--gradient")];
    settings.into_iter().filter_map(declaration).collect()
}

fn is_invisible(markup: &str) -> bool {
    let markup = markup.trim();
    markup.is_empty() || (markup.starts_with("<style") && markup.ends_with("</style>"))
}
