//! Tables, with the header cells that screen readers announce.

use super::Writer;
use crate::document::{Align, BlockKind, Cell, Table};

impl Writer<'_> {
    pub(super) fn table(&mut self, table: &Table) {
        self.push("<div class=\"table-frame\"><table>");
        if !table.head.iter().flatten().all(is_empty) {
            self.push("<thead>");
            for row in &table.head {
                self.push("<tr>");
                self.row(row, &table.align, |_| Some("col"));
            }
            self.push("</thead>");
        }
        self.push("<tbody>");
        for row in &table.body {
            self.push(if table.incremental && self.on_slides() { "<tr class=\"fragment\">" } else { "<tr>" });
            self.row(row, &table.align, |column| (column == 0 && table.row_headers).then_some("row"));
        }
        self.push("</tbody></table></div>");
    }

    /// The cells and the end of a row. `scope` says what the cell in a column is a header of, if anything.
    fn row(&mut self, row: &[Cell], align: &[Align], scope: impl Fn(usize) -> Option<&'static str>) {
        let mut column = 0;
        for cell in row {
            if cell.rows == 0 {
                column += cell.columns;
                continue;
            }
            let scope = scope(column).filter(|_| !is_empty(cell));
            let tag = if scope.is_some() { "th" } else { "td" };
            self.out.extend(["<", tag]);
            self.attribute("scope", scope.unwrap_or_default());
            if cell.columns > 1 {
                self.attribute("colspan", &cell.columns.to_string());
            }
            if cell.rows > 1 {
                self.attribute("rowspan", &cell.rows.to_string());
            }
            self.push(match align.get(column) {
                _ if cell.columns > 1 => " class=\"center\">",
                Some(Align::Center) => " class=\"center\">",
                Some(Align::Right) => " class=\"right\">",
                Some(Align::Left) | None => ">",
            });
            self.item(&cell.blocks);
            self.close(tag);
            column += cell.columns;
        }
        self.push("</tr>\n");
    }
}

fn is_empty(cell: &Cell) -> bool {
    cell.blocks.iter().all(|block| matches!(&block.kind, BlockKind::Plain(content) if content.is_empty()))
}
