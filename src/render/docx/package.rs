//! The parts of a Word document, their relations, and the ZIP file around them.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::escaped;
use super::scripts;
use super::writer::{TEXT_WIDTH, Writer};
use crate::document::{Edition, Format, Lesson, Paper, plain_text, plain_text_in};
use crate::language::{self, Script, say};
use crate::render::archive::zipped;
use crate::render::{Brand, ColorRole, Site, Typeface};
use crate::source::{Diagnostic, Source};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const STYLES: &str = "print/word-styles.xml";

/// The parts beside the document. Each is named after its kind.
const SUPPORT: [&str; 6] = ["styles", "numbering", "footnotes", "settings", "header", "footer"];

const MEDIA_TYPES: [(&str, &str); 6] =
    [("png", "png"), ("jpeg", "jpeg"), ("gif", "gif"), ("bmp", "bmp"), ("tiff", "tiff"), ("svg", "svg+xml")];

/// Word calls a document corrupt if an address holds one of these.
const NOT_IN_ADDRESS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'\\').add(b'^').add(b'`').add(b'{').add(b'|').add(b'}');

const SEPARATORS: &str = "<w:footnote w:type=\"separator\" w:id=\"-1\">\
    <w:p><w:r><w:separator/></w:r></w:p></w:footnote>\
    <w:footnote w:type=\"continuationSeparator\" w:id=\"0\"><w:p><w:r><w:continuationSeparator/></w:r></w:p>\
    </w:footnote>";

/// Without the compatibility mode, Word opens the document as one from 2007.
const SETTINGS: &str = "<w:footnotePr><w:footnote w:id=\"-1\"/><w:footnote w:id=\"0\"/></w:footnotePr><w:compat>\
    <w:compatSetting w:name=\"compatibilityMode\" w:uri=\"http://schemas.microsoft.com/office/word\" w:val=\"15\"/>\
    </w:compat><m:mathPr><m:mathFont m:val=\"Cambria Math\"/><m:dispDef/></m:mathPr>";

/// The content of a part, and what it refers to.
#[derive(Default)]
pub struct Part {
    /// Of its latest paragraph.
    pub is_right_to_left: bool,
    pub xml: String,
    relations: Vec<String>,
}

impl Part {
    pub fn link(&mut self, url: &str) -> String {
        let url = utf8_percent_encode(url, NOT_IN_ADDRESS).to_string();
        self.relate("officeDocument/2006/relationships/hyperlink", &url, " TargetMode=\"External\"")
    }

    /// `name` is the picture's path in the package.
    pub fn image(&mut self, name: &str) -> String {
        self.inside("image", name.trim_start_matches("word/"))
    }

    fn inside(&mut self, kind: &str, path: &str) -> String {
        self.relate(&format!("officeDocument/2006/relationships/{kind}"), path, "")
    }

    fn relate(&mut self, kind: &str, target: &str, mode: &str) -> String {
        let (id, target) = (format!("rId{}", self.relations.len() + 1), escaped(target));
        self.relations.push(format!("<Relationship Id=\"{id}\" Type=\"{SCHEMAS}/{kind}\" Target=\"{target}\"{mode}/>"));
        id
    }

    fn relations(&self) -> String {
        let all = self.relations.concat();
        format!("{DECLARATION}<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\">{all}</Relationships>")
    }
}

pub fn assemble(writer: Writer, site: &Site) -> Result<Vec<u8>, Diagnostic> {
    let Writer { lesson, theme, part: mut document, footnotes, media, numbering, .. } = writer;
    let [.., header_id, footer_id] = SUPPORT.map(|name| document.inside(name, &format!("{name}.xml")));
    let mut package = Part::default();
    package.inside("officeDocument", "word/document.xml");
    package.relate("package/2006/relationships/metadata/core-properties", "docProps/core.xml", "");
    let lang = escaped(lesson.meta.language.tag());
    let body = format!("<w:body>{}{}</w:body>", document.xml, section(lesson, &header_id, &footer_id));
    let styles = branded(well_formed(&theme.source(STYLES)?)?, &theme.brand, lesson.meta.language.script());
    let parts = [
        ("[Content_Types].xml", content_types()),
        ("_rels/.rels", package.relations()),
        ("docProps/core.xml", properties(lesson, &lang)),
        ("word/document.xml", root("document", &body)),
        ("word/_rels/document.xml.rels", document.relations()),
        ("word/styles.xml", scripts::styles(&styles, &lesson.meta.language)),
        ("word/numbering.xml", root("numbering", &numbering.xml())),
        ("word/footnotes.xml", root("footnotes", &(SEPARATORS.to_owned() + &footnotes.xml))),
        ("word/_rels/footnotes.xml.rels", footnotes.relations()),
        ("word/settings.xml", root("settings", SETTINGS)),
        ("word/header.xml", root("hdr", &header(lesson))),
        ("word/footer.xml", root("ftr", &(footer(site, lesson) + &own_footer(lesson)))),
    ];
    let parts = parts.iter().map(|(name, xml)| (*name, xml.as_bytes()));
    zipped(parts.chain(media.files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]))))
        .map_err(|error| Diagnostic::failure(format!("cannot pack a Word document: {error}")))
}

fn branded(styles: &str, brand: &Brand, script: Script) -> String {
    let mut styles = styles.to_owned();
    // Word keeps a font apart for ideographs, and chooses one by itself unless it is told.
    for (typeface, slot) in [(Typeface::Text, "\"{text-font}\""), (Typeface::Headings, "\"{heading-font}\"")] {
        if script == Script::Ideographic && brand.families.contains_key(&typeface) {
            styles = styles.replace(&format!("w:hAnsi={slot}"), &format!("w:hAnsi={slot} w:eastAsia={slot}"));
        }
    }
    let family = |typeface, usual: &str| escaped(brand.families.get(&typeface).map_or(usual, String::as_str));
    let text = brand.families.get(&Typeface::Text).map_or("Times New Roman", String::as_str);
    let color =
        |role, usual: &str| brand.palette.printed(role).map_or_else(|| usual.to_owned(), |own| own.to_uppercase());
    let accent = color(ColorRole::Primary, "17548F");
    styles
        .replace("{accent}", &accent)
        .replace("{link}", &color(ColorRole::Link, &accent))
        .replace("{heading}", &color(ColorRole::Heading, "auto"))
        .replace("{blue}", &color(ColorRole::Info, "17548F"))
        .replace("{green}", &color(ColorRole::Success, "1F6B45"))
        .replace("{amber}", &color(ColorRole::Warning, "9A470B"))
        .replace("{text-font}", &family(Typeface::Text, text))
        .replace("{heading-font}", &family(Typeface::Headings, text))
        .replace("{code-font}", &family(Typeface::Code, "Consolas"))
}

/// A course's own styles are checked, since Word would only say that the document is corrupt.
fn well_formed(source: &Source) -> Result<&str, Diagnostic> {
    let Err(error) = roxmltree::Document::parse(source.text()) else { return Ok(source.text()) };
    let line: usize = source.text().split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
    let span = source.span(line..line + error.pos().col as usize);
    Err(Diagnostic::error(&span, format!("this is not well-formed XML: {error}"))
        .hint("correct the file, or delete it to use the built-in styles"))
}

fn root(name: &str, content: &str) -> String {
    format!(
        "{DECLARATION}<w:{name} xmlns:w=\"{SCHEMAS}/wordprocessingml/2006/main\" \
         xmlns:m=\"{SCHEMAS}/officeDocument/2006/math\" xmlns:r=\"{SCHEMAS}/officeDocument/2006/relationships\" \
         xmlns:wp=\"{SCHEMAS}/drawingml/2006/wordprocessingDrawing\" xmlns:a=\"{SCHEMAS}/drawingml/2006/main\" \
         xmlns:pic=\"{SCHEMAS}/drawingml/2006/picture\">{content}</w:{name}>"
    )
}

fn content_types() -> String {
    const OPEN_XML: &str = "application/vnd.openxmlformats";
    let by_extension =
        |extension: &str, kind: &str| format!("<Default Extension=\"{extension}\" ContentType=\"{kind}\"/>");
    let by_name =
        |name: &str, kind: &str| format!("<Override PartName=\"/{name}.xml\" ContentType=\"{OPEN_XML}-{kind}+xml\"/>");
    let entries = [
        by_extension("rels", &format!("{OPEN_XML}-package.relationships+xml")),
        by_extension("xml", "application/xml"),
        MEDIA_TYPES.map(|(extension, kind)| by_extension(extension, &format!("image/{kind}"))).concat(),
        by_name("docProps/core", "package.core-properties"),
        by_name("word/document", "officedocument.wordprocessingml.document.main"),
        SUPPORT
            .map(|name| by_name(&format!("word/{name}"), &format!("officedocument.wordprocessingml.{name}")))
            .concat(),
    ];
    format!("{DECLARATION}<Types xmlns=\"{SCHEMAS}/package/2006/content-types\">{}</Types>", entries.concat())
}

fn properties(lesson: &Lesson, lang: &str) -> String {
    let authors: Vec<_> = lesson.meta.authors.iter().map(|author| plain_text(author)).collect();
    format!(
        "{DECLARATION}<cp:coreProperties xmlns:cp=\"{SCHEMAS}/package/2006/metadata/core-properties\" \
         xmlns:dc=\"http://purl.org/dc/elements/1.1/\"><dc:title>{}</dc:title><dc:creator>{}</dc:creator>\
         <dc:language>{lang}</dc:language></cp:coreProperties>",
        escaped(&lesson.name()),
        escaped(&authors.join("; "))
    )
}

/// The first page has the footer but no running head.
fn section(lesson: &Lesson, header: &str, footer: &str) -> String {
    let (width, height) = if lesson.meta.paper == Paper::Letter { (12_240, 15_840) } else { (11_906, 16_838) };
    let margin = (width - TEXT_WIDTH) / 2;
    format!(
        "<w:sectPr><w:headerReference w:type=\"default\" r:id=\"{header}\"/>\
         <w:footerReference w:type=\"default\" r:id=\"{footer}\"/>\
         <w:footerReference w:type=\"first\" r:id=\"{footer}\"/>\
         <w:pgSz w:w=\"{width}\" w:h=\"{height}\"/>\
         <w:pgMar w:top=\"1530\" w:right=\"{margin}\" w:bottom=\"1530\" w:left=\"{margin}\" \
         w:header=\"800\" w:footer=\"800\" w:gutter=\"0\"/><w:titlePg/>{}</w:sectPr>",
        direction(lesson)
    )
}

/// The property of a section or a paragraph.
fn direction(lesson: &Lesson) -> &'static str {
    if lesson.meta.language.is_right_to_left() { "<w:bidi/>" } else { "" }
}

fn run(text: &str) -> String {
    let turned = if text.contains(language::is_right_to_left) { "<w:rPr><w:rtl/></w:rPr>" } else { "" };
    format!("<w:r>{turned}<w:t xml:space=\"preserve\">{}</w:t></w:r>", escaped(text))
}

fn header(lesson: &Lesson) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"Header\"/>{}</w:pPr>{}</w:p>", direction(lesson), run(&lesson.name()))
}

fn footer(site: &Site, lesson: &Lesson) -> String {
    const TAB: &str = "<w:r><w:tab/></w:r>";
    let edition = if site.edition == Edition::Instructor { say!(PageInstructorEdition) } else { String::new() };
    let page = format!("<w:fldSimple w:instr=\" PAGE \">{}</w:fldSimple>", run("1"));
    format!(
        "<w:p><w:pPr><w:pStyle w:val=\"Footer\"/>{}</w:pPr>{}{TAB}{page}{TAB}{}</w:p>",
        direction(lesson),
        run(&site.title),
        run(&edition)
    )
}

/// The line that the course puts under the page number, if any.
fn own_footer(lesson: &Lesson) -> String {
    match plain_text_in(lesson.meta.footer(Format::Docx), Format::Docx) {
        text if text.is_empty() => text,
        text => format!(
            "<w:p><w:pPr><w:pStyle w:val=\"Footer\"/>{}<w:jc w:val=\"center\"/></w:pPr>{}</w:p>",
            direction(lesson),
            run(&text)
        ),
    }
}
