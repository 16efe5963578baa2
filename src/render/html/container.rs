//! Blocks that hold other blocks.

use super::Writer;
use crate::document::{Block, BlockKind, Column, Container, Figure, FigureKind, Role, Tab};
use crate::language::say;
use crate::render::labels::container_label;
use crate::render::lesson::is_shown;

impl Writer<'_> {
    pub(super) fn container(&mut self, container: &Container) {
        match &container.role {
            _ if !is_shown(container, self.format) => {}
            Role::Only(_) if container.attrs.id.is_none() => self.blocks(&container.blocks),
            Role::Only(_) | Role::Div | Role::Hidden => self.boxed("div", "", container),
            Role::Quote => self.boxed("blockquote", "", container),
            Role::Aside => self.boxed("div", "aside", container),
            Role::Notes | Role::Instructor if self.on_slides() => self.speaker_notes(container),
            Role::Notes => self.boxed("div", "", container),
            Role::Results => self.boxed("div", "results", container),
            Role::Method => self.boxed("div", "method", container),
            Role::Instructor => self.boxed("div", "box instructor", container),
            Role::Solution if self.is_marked_private(container) => self.boxed("div", "box solution", container),
            Role::Solution => self.boxed("details", "box solution", container),
            Role::Theorem(theorem) => {
                self.boxed("div", &format!("box statement {}", theorem.class()), container);
            }
            Role::Callout { kind, folded } => {
                let classes = format!("box callout callout-{}", kind.class());
                self.boxed(if *folded { "details" } else { "div" }, &classes, container);
            }
        }
    }

    /// A deck is projected, so there a solution looks and unfolds the same whether students have it or not.
    fn is_marked_private(&self, container: &Container) -> bool {
        container.private && !(self.on_slides() && container.role == Role::Solution)
    }

    fn boxed(&mut self, tag: &str, classes: &str, container: &Container) {
        let private = if self.is_marked_private(container) { " private" } else { "" };
        self.open(tag, &[classes, private].concat(), &container.attrs);
        self.box_title(if tag == "details" { "summary" } else { "p" }, container);
        self.blocks(&container.blocks);
        self.close(tag);
    }

    fn box_title(&mut self, tag: &str, container: &Container) {
        let label = container_label(container);
        let badge = self.is_marked_private(container) && container.role != Role::Instructor;
        if label.is_none() && container.title.is_empty() && !badge {
            return;
        }
        self.out.extend(["<", tag, " class=\"box-title\">"]);
        if let Some(label) = label {
            self.wrapped_text("<span class=\"label\">", &label, "</span> ");
        }
        self.inlines(&container.title);
        if badge {
            self.wrapped_text(" <span class=\"badge\">", &say!(InstructorOnly), "</span>");
        }
        self.close(tag);
    }

    fn speaker_notes(&mut self, container: &Container) {
        self.place_notes();
        self.for_speaker(|writer| writer.boxed("div", "", container));
    }

    pub(super) fn figure(&mut self, figure: &Figure) {
        let above = figure.kind != FigureKind::Picture;
        let panels =
            figure.attrs.get("layout-ncol").and_then(|count| count.parse::<u8>().ok()).filter(|count| *count > 1);
        let class = match figure.attrs.get("fig-align") {
            _ if panels.is_some() => "panels",
            _ if above => "captioned-above",
            Some("left") => "align-left",
            Some("right") => "align-right",
            _ => "",
        };
        self.push("<figure");
        self.attributes(class, &panels.map(|count| format!("--panels:{count};")).unwrap_or_default(), &figure.attrs);
        self.push(">");
        if above {
            self.caption(figure);
        }
        self.blocks(&figure.blocks);
        if !above {
            self.caption(figure);
        }
        self.push("</figure>");
    }

    fn caption(&mut self, figure: &Figure) {
        if figure.number.is_none() && figure.caption.is_empty() {
            return;
        }
        self.push("<figcaption>");
        if let Some(number) = &figure.number {
            self.wrapped_text("<span class=\"label\">", &number.text(), "</span> ");
        }
        self.inlines(&figure.caption);
        self.push("</figcaption>");
    }

    /// Every tab under its title, as paper shows them. A script makes the titles into buttons.
    pub(super) fn tabset(&mut self, tabs: &[Tab]) {
        self.push("<div class=\"tabset\">");
        for tab in tabs {
            self.wrapped("<div class=\"tab\"><p class=\"tab-title\">", &tab.title, "</p>\n");
            self.blocks(&tab.blocks);
            self.push("</div>");
        }
        self.push("</div>");
    }

    pub(super) fn columns(&mut self, columns: &[Column]) {
        let is_absent =
            |block: &Block| matches!(&block.kind, BlockKind::Container(inner) if !is_shown(inner, self.format));
        let columns: Vec<_> =
            columns.iter().filter(|column| !matches!(column.blocks.as_slice(), [only] if is_absent(only))).collect();
        let given: f64 = columns.iter().filter_map(|column| column.width).sum();
        let others = columns.iter().filter(|column| column.width.is_none()).count();
        let share = ((1.0 - given) / others.max(1) as f64).max(0.1);
        self.push("<div class=\"columns\">");
        for column in columns {
            self.push(&format!(
                "<div class=\"column\" style=\"--share:{:.0}\">",
                column.width.unwrap_or(share) * 100.0
            ));
            self.blocks(&column.blocks);
            self.push("</div>");
        }
        self.push("</div>");
    }
}
