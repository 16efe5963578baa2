//! The tree in a line of text, so that a test can state all of what it expects.

use notes::document::{Attrs, Block, BlockKind, Cell, CodeRole, Inline, Number, Role, Style, Table, Target};

fn joined<T>(items: &[T], gap: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(gap)
}

pub fn blocks(blocks: &[Block]) -> String {
    joined(blocks, " ", block)
}

fn id(id: &Option<String>) -> String {
    id.as_ref().map_or(String::new(), |id| format!("#{id}"))
}

fn classes(attrs: &Attrs) -> String {
    id(&attrs.id) + &joined(&attrs.classes, "", |class| format!(".{class}"))
}

fn caption(number: &Option<Number>, title: &[Inline]) -> String {
    let number = number.as_ref().map_or(String::new(), |number| format!("={}", number.value));
    if title.is_empty() { number } else { format!("{number}<{}>", inlines(title)) }
}

fn block(block: &Block) -> String {
    match &block.kind {
        BlockKind::Paragraph(content) => format!("p({})", inlines(content)),
        BlockKind::Plain(content) => inlines(content),
        BlockKind::Heading(heading) => {
            let number = heading.number.as_ref().map_or(String::new(), |number| format!("={number}"));
            format!("h{}{}{number}({})", heading.level, classes(&heading.attrs), inlines(&heading.content))
        }
        BlockKind::Equation(equation) => {
            let rows = equation.row_tags.iter().map(|tag| tag.as_ref().map_or("-", |tag| &tag.text));
            let numbers: String =
                equation.number.as_deref().into_iter().chain(rows).map(|text| format!("={text}")).collect();
            format!(
                "eq{}{numbers}({})",
                id(&equation.id),
                equation.math.tex.split_whitespace().collect::<Vec<_>>().join(" ")
            )
        }
        BlockKind::Code(code) => {
            let role = if code.role == CodeRole::Listing { "code".to_owned() } else { format!("{:?}", code.role) };
            format!("{role}{}({})", joined(code.language.as_slice(), "", |name| format!(".{name}")), code.text)
        }
        BlockKind::List(list) => {
            let style = list.ordering.map(|own| format!("{:?}{:?}{}", own.numerals, own.delimiter, own.start));
            let pace = list.incremental.map_or("", |on| if on { "+" } else { "-" });
            format!("{}{pace}({})", style.as_deref().unwrap_or("list"), joined(&list.items, " | ", |item| blocks(item)))
        }
        BlockKind::Definitions(all) => {
            format!("terms({})", joined(all, " | ", |one| format!("{}: {}", inlines(&one.term), blocks(&one.body))))
        }
        BlockKind::Table(own) => table(own),
        BlockKind::Figure(figure) => {
            let title = caption(&figure.number, &figure.caption);
            format!("{:?}{}{title}({})", figure.kind, id(&figure.attrs.id), blocks(&figure.blocks))
        }
        BlockKind::Container(container) => {
            let name = match &container.role {
                Role::Div => format!("div{}", classes(&container.attrs)),
                Role::Callout { kind, folded } => format!("{kind:?}{}", if *folded { "-" } else { "" }),
                Role::Theorem(theorem) => format!("{theorem:?}{}", id(&container.attrs.id)),
                Role::Only(formats) => format!("only{formats:?}"),
                other => format!("{other:?}{}", id(&container.attrs.id)),
            };
            let private = if container.private { "!" } else { "" };
            format!("{name}{private}{}({})", caption(&container.number, &container.title), blocks(&container.blocks))
        }
        BlockKind::Tabset(tabs) => {
            format!("tabs({})", joined(tabs, " | ", |tab| format!("{}: {}", inlines(&tab.title), blocks(&tab.blocks))))
        }
        BlockKind::Columns(columns) => {
            format!(
                "columns({})",
                joined(columns, " | ", |own| format!("{}: {}", own.width.unwrap_or(0.0), blocks(&own.blocks)))
            )
        }
        BlockKind::Html(html) => format!("html({})", html.markup.trim()),
        BlockKind::Bibliography(entries) => {
            format!("works({})", joined(entries, " | ", |entry| inlines(&entry.marker) + &inlines(&entry.content)))
        }
        BlockKind::Bayes(text) => format!("bayes({})", text.text().trim()),
        other => format!("{other:?}"),
    }
}

fn table(table: &Table) -> String {
    let cell = |cell: &Cell| {
        (if cell.rows == 0 { "^".to_owned() } else { blocks(&cell.blocks) }) + &" >".repeat(cell.columns - 1)
    };
    let rows = |rows: &[Vec<Cell>]| joined(rows, " / ", |row| joined(row, ", ", cell));
    let align = joined(&table.align, "", |align| format!("{align:?}")[..1].to_owned());
    format!("table.{align}({} = {})", rows(&table.head), rows(&table.body))
}

pub fn inlines(inlines: &[Inline]) -> String {
    joined(inlines, "", inline)
}

fn target(target: &Target) -> String {
    match target {
        Target::Url(address) => address.clone(),
        Target::Here(id) => format!("#{id}"),
        Target::File(file) => file.output.to_string(),
        Target::Missing(address) => format!("?{address}"),
        other => format!("{other:?}"),
    }
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(text) => text.replace('\u{a0}', "~"),
        Inline::LineBreak => "⏎".to_owned(),
        Inline::Blank(length) => format!("blank[{:.0}]", length.map_or(f32::INFINITY, |length| length.within(400.0))),
        Inline::Code(code) => format!("code[{code}]"),
        Inline::Styled(Style::Span(attrs), content) if attrs.has_class("citation") => inlines(content),
        Inline::Styled(Style::Span(attrs), content) => format!("span{}[{}]", classes(attrs), inlines(content)),
        Inline::Styled(Style::Color([r, g, b]), content) => format!("#{r:02x}{g:02x}{b:02x}[{}]", inlines(content)),
        Inline::Styled(style, content) => format!("{style:?}[{}]", inlines(content)),
        Inline::Math(math) => format!("math[{}]", math.tex),
        Inline::Link(link) => format!("[{} → {}]", inlines(&link.content), target(&link.target)),
        Inline::Image(image) => {
            let width = joined(image.attrs.get("width").as_slice(), "", |width| format!(" {width}"));
            format!("image[{} → {}{width}]", image.alt, target(&image.target))
        }
        Inline::Footnote(content) => format!("note[{}]", blocks(content)),
        Inline::Html(html) => format!("html[{}]", html.markup),
        Inline::Flaw(text) => format!("flaw[{text}]"),
        Inline::Value(value) => format!("value{}[{}]", id(&value.block), value.expression.text()),
        other => format!("{other:?}"),
    }
}
