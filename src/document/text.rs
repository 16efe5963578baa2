//! Inline content as plain text.

use super::Inline;

/// The words alone, for titles, alt text and the search index. Footnotes are left out.
pub fn plain_text(inlines: &[Inline]) -> String {
    let mut out = String::new();
    write(inlines, &mut out);
    out
}

fn write(inlines: &[Inline], out: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) | Inline::Code(text) | Inline::Flaw(text) => out.push_str(text),
            Inline::LineBreak => out.push(' '),
            Inline::Blank(_) => out.push_str("___"),
            Inline::Answer(answer) => write(&[answer.unanswered()], out),
            Inline::Styled(_, content) => write(content, out),
            Inline::Link(link) => write(&link.content, out),
            Inline::Html(html) => write(&html.fallback, out),
            Inline::Varying(varying) => write(&varying.content, out),
            Inline::Image(image) => out.push_str(&image.alt),
            Inline::Math(math) => match &math.formula {
                Some(formula) => out.push_str(&formula.plain_text()),
                None => out.push_str(&math.tex),
            },
            Inline::Footnote(_) | Inline::Value(_) | Inline::Reference(_) | Inline::Citation(_) => {}
        }
    }
}
