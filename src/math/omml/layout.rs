//! Scripts, braces, boxes and matrices.

use super::{NOTHING, Writer, property};
use crate::math::tree::{Align, Atom, Face, Kind, Layout, PRIMES, Run, Scripts, Style, Table, combining};
use crate::math::width;

impl Writer {
    pub(super) fn scripts(&mut self, Scripts { base, sub, sup, limits }: &Scripts) {
        let plain = [Atom::ordinary(base.kind.clone())];
        let with_sub = || [Atom::ordinary(Kind::scripted(base, sub, &[], *limits))];
        // A prime in a text font is raised already.
        let primed = !limits && matches!(&sup[..], [Atom { kind: Kind::Symbol(mark), .. }] if PRIMES.contains(mark));
        match (*limits, sub.is_empty(), sup.is_empty()) {
            (_, true, true) => self.run(&plain),
            _ if primed => self.run(&[&with_sub()[..], sup].concat()),
            (true, _, true) => self.element("limLow", "", &[("e", &plain), ("lim", sub)]),
            (true, _, false) => self.element("limUpp", "", &[("e", &with_sub()), ("lim", sup)]),
            (false, false, true) => self.element("sSub", "", &[("e", &plain), ("sub", sub)]),
            (false, true, false) => self.element("sSup", "", &[("e", &plain), ("sup", sup)]),
            (false, false, false) => self.element("sSubSup", "", &[("e", &plain), ("sub", sub), ("sup", sup)]),
        }
    }

    pub(super) fn span(&mut self, base: &[Atom], mark: Option<char>, over: bool, label: &[Atom]) {
        let (side, other) = if over { ("top", "bot") } else { ("bot", "top") };
        if !label.is_empty() {
            let bare = [Atom::ordinary(Kind::Span { base: base.to_vec(), mark, over, label: Run::new() })];
            return self.element(if over { "limUpp" } else { "limLow" }, "", &[("e", &bare), ("lim", label)]);
        }
        match mark {
            None => self.element("bar", &property("pos", side), &[("e", base)]),
            Some(mark @ ('→' | '←' | '↔')) if over => {
                self.element("acc", &property("chr", combining(mark, over)), &[("e", base)])
            }
            Some(mark) => {
                let properties = [property("chr", mark), property("pos", side), property("vertJc", other)];
                self.element("groupChr", &properties.concat(), &[("e", base)]);
            }
        }
    }

    pub(super) fn styled(&mut self, style: Style, atoms: &[Atom]) {
        let on = |names: &[&str]| names.iter().map(|name| property(name, 1)).collect::<String>();
        match style {
            // Word chooses sizes by itself.
            Style::Level(_) | Style::Scale(_) | Style::Background(_) => self.run(atoms),
            Style::Color(ink) => {
                let outer = self.color.replace(ink);
                self.run(atoms);
                self.color = outer;
            }
            Style::Boxed => self.element("borderBox", "", &[("e", atoms)]),
            // LibreOffice would drop a slanted stroke.
            Style::Cancel => self.element(
                "borderBox",
                &on(&["hideTop", "hideBot", "hideLeft", "hideRight", "strikeH"]),
                &[("e", atoms)],
            ),
            // LibreOffice would show what `m:phant` hides.
            Style::Phantom => self.space(width::run(atoms).max(0.1)),
            Style::Strut => self.text(NOTHING, Face::default()),
        }
    }

    pub(super) fn table(&mut self, table: &Table) {
        self.put("<m:m><m:mPr><m:plcHide m:val=\"1\"/>");
        if table.layout == Layout::Display {
            self.put("<m:rSpRule m:val=\"1\"/><m:cGpRule m:val=\"3\"/><m:cGp m:val=\"0\"/>");
        }
        self.put("<m:mcs>");
        for align in &table.align {
            let side = match align {
                Align::Left => "left",
                Align::Center => "center",
                Align::Right => "right",
            };
            self.out.extend(["<m:mc><m:mcPr>", &property("count", 1), &property("mcJc", side), "</m:mcPr></m:mc>"]);
        }
        self.put("</m:mcs></m:mPr>");
        for line in &table.lines {
            if !line.prose.is_empty() {
                self.matrix_row(table, std::slice::from_ref(&line.prose));
            }
            self.matrix_row(table, &line.cells);
        }
        self.put("</m:m>");
    }

    fn matrix_row(&mut self, table: &Table, cells: &[Run]) {
        self.put("<m:mr>");
        for column in 0..table.align.len() {
            self.put("<m:e>");
            // LibreOffice ignores a column's alignment, but sets a cell that starts with text flush left.
            if table.align[column] == Align::Left {
                self.text(NOTHING, Face::default());
            }
            if table.layout == Layout::Display {
                self.space(width::column_gap(table.layout, column));
            }
            self.run(cells.get(column).map_or(&[], |cell| cell));
            self.put("</m:e>");
        }
        self.put("</m:mr>");
    }
}
