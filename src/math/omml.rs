//! Office Math, as Word stores a formula.
//!
//! LibreOffice reads it by turning it into a formula of its own and parsing that, and shows `¿`
//! for an operator without operands or a bracket without a partner. So brackets are paired here,
//! and an operator that stands alone is written as text.

use super::alphabet::styled;
use super::tree::{Align, Atom, Class, Face, Family, Kind, Layout, PRIMES, Run, Scripts, Style, Table, combining};
use super::{color, escape_xml, width};

const DEEPEST_BRACKETS: usize = 16;
const RUN_END: &str = "</m:t></m:r>";
const NOTHING: &str = "\u{200b}";

pub fn write(atoms: &[Atom], size: Option<u32>) -> String {
    let mut writer = Writer { out: String::new(), size, color: None, last_text: None };
    writer.run(atoms);
    writer.out
}

struct Writer {
    out: String,
    size: Option<u32>,
    color: Option<[u8; 3]>,
    /// Where the latest run of text ended, and how it looked.
    last_text: Option<(usize, Face, Option<[u8; 3]>)>,
}

impl Writer {
    fn put(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// `<m:name>` with its properties and its arguments.
    fn element(&mut self, name: &str, properties: &str, arguments: &[(&str, &[Atom])]) {
        self.out.extend(["<m:", name, ">"]);
        if !properties.is_empty() {
            self.out.extend(["<m:", name, "Pr>", properties, "</m:", name, "Pr>"]);
        }
        arguments.iter().for_each(|(name, atoms)| self.argument(name, atoms));
        self.out.extend(["</m:", name, ">"]);
    }

    fn argument(&mut self, name: &str, atoms: &[Atom]) {
        self.out.extend(["<m:", name, ">"]);
        // LibreOffice pushes a numerator that starts with text to the left.
        if matches!(name, "num" | "den") && atoms.first().is_some_and(starts_with_text) {
            self.math(true, NOTHING.chars());
        }
        if !(atoms.is_empty() && matches!(name, "sub" | "sup" | "deg")) {
            self.run(atoms);
        }
        self.out.extend(["</m:", name, ">"]);
    }

    fn run(&mut self, atoms: &[Atom]) {
        // Word shows a dotted box for an empty argument.
        if atoms.iter().all(|atom| matches!(atom.kind, Kind::Space(ems) if ems <= 0.0)) {
            return self.text(NOTHING, Face::default());
        }
        let atoms = paired(atoms);
        let mut at = 0;
        while let Some(atom) = atoms.get(at) {
            let (before, after) = (atoms[..at].last(), &atoms[at + 1..]);
            let spaced_by_word = is_operator(atom) || before.is_some_and(is_operator);
            if atom.gap > 0 && !spaced_by_word {
                self.space(f32::from(atom.gap) / 18.0);
            }
            at += 1;
            match atom.nucleus() {
                Kind::Large(symbol) => at += self.large(*symbol, atom, after),
                _ if is_operator(atom) => self.operator(atom, before, after.first()),
                _ => self.atom(&atom.kind),
            }
        }
    }

    fn token(&mut self, properties: &str, font: &str, text: impl IntoIterator<Item = char>) {
        self.put("<m:r>");
        if !properties.is_empty() {
            self.out.extend(["<m:rPr>", properties, "</m:rPr>"]);
        }
        self.out.extend(["<w:rPr>", font]);
        self.out.extend(self.color.map(|ink| format!("<w:color w:val=\"{}\"/>", color::hex(ink))));
        self.out.extend(self.size.map(|size| format!("<w:sz w:val=\"{size}\"/>")));
        self.put("</w:rPr><m:t xml:space=\"preserve\">");
        escape_xml(text, &mut self.out);
        self.put(RUN_END);
    }

    fn math(&mut self, upright: bool, text: impl IntoIterator<Item = char>) {
        let font = "<w:rFonts w:ascii=\"Cambria Math\" w:hAnsi=\"Cambria Math\"/>";
        self.token(if upright { "<m:sty m:val=\"p\"/>" } else { "" }, font, text);
    }

    /// Joins the text before it if it can, as LibreOffice puts space between any two.
    fn text(&mut self, text: &str, face: Face) {
        // LibreOffice puts text between straight quotes without escaping those inside.
        let letters = text.chars().map(|letter| if letter == '"' { '”' } else { letter });
        if self.last_text == Some((self.out.len(), face, self.color)) {
            self.out.truncate(self.out.len() - RUN_END.len());
            escape_xml(letters, &mut self.out);
            self.put(RUN_END);
        } else {
            let font = match face.family {
                Family::Mono => "<w:rFonts w:ascii=\"Consolas\" w:hAnsi=\"Consolas\"/>",
                Family::Sans => "<w:rFonts w:ascii=\"Arial\" w:hAnsi=\"Arial\"/>",
                _ => "<w:rFonts w:ascii=\"Cambria\" w:hAnsi=\"Cambria\"/>",
            };
            let look = [font, if face.bold { "<w:b/>" } else { "" }, if face.italic { "<w:i/>" } else { "" }];
            self.token("<m:nor/>", &look.concat(), letters);
        }
        self.last_text = Some((self.out.len(), face, self.color));
    }

    fn space(&mut self, ems: f32) {
        let rest = match (ems.fract() * 18.0).round() as i32 {
            ..=0 => "",
            1..=3 => "\u{2009}",
            4..=6 => "\u{2005}",
            _ => "\u{2002}",
        };
        if ems > 0.0 {
            self.text(&("\u{2003}".repeat(ems as usize) + rest), Face::default());
        }
    }

    /// Word spaces an operator by itself, and LibreOffice wants something on each side of it.
    fn operator(&mut self, atom: &Atom, before: Option<&Atom>, after: Option<&Atom>) {
        let Kind::Symbol(symbol) = atom.kind else { return };
        let needs_operands = atom.class != Class::Punctuation;
        if needs_operands && before.is_none_or(|before| is_operator(before) || is_sign(before)) {
            self.text(NOTHING, Face::default());
        }
        self.math(true, [symbol]);
        if needs_operands && after.is_none_or(|after| after.class == Class::Punctuation) {
            self.text(NOTHING, Face::default());
        }
    }

    /// Word wants the summand inside the sum. Returns how many of the following atoms that took.
    fn large(&mut self, symbol: char, atom: &Atom, after: &[Atom]) -> usize {
        let ends = |atom: &Atom| match atom.kind {
            Kind::Symbol('×' | '⋅') => false,
            Kind::Space(ems) => ems >= 1.0,
            _ => matches!(atom.class, Class::Relation | Class::Binary | Class::Punctuation),
        };
        // A run of sums nests, so its length is bounded like that of brackets.
        let sums = after.iter().enumerate().filter(|(_, atom)| matches!(atom.nucleus(), Kind::Large(_)));
        let deepest = sums.map(|(at, _)| at).nth(DEEPEST_BRACKETS).unwrap_or(after.len());
        let operand = &after[..after[..deepest].iter().position(ends).unwrap_or(deepest)];
        let (sub, sup, limits): (&[Atom], &[Atom], _) = match &atom.kind {
            Kind::Scripts(scripts) => (&scripts.sub, &scripts.sup, scripts.limits),
            _ => (&[], &[], false),
        };
        let properties = [
            property("chr", symbol),
            property("limLoc", if limits { "undOvr" } else { "subSup" }),
            property("subHide", u8::from(sub.is_empty())),
            property("supHide", u8::from(sup.is_empty())),
        ];
        let mut body = operand.to_vec();
        body.first_mut().into_iter().for_each(|first| first.gap = 0);
        self.element("nary", &properties.concat(), &[("sub", sub), ("sup", sup), ("e", &body)]);
        operand.len()
    }

    fn atom(&mut self, kind: &Kind) {
        match kind {
            Kind::Letter(letter, Face { family: Family::Serif, bold: false, italic }) => self.math(!italic, [*letter]),
            Kind::Letter(letter, face) => self.math(!face.italic, [styled(*letter, *face)]),
            Kind::Number(number, face) => self.math(true, number.chars().map(|digit| styled(digit, *face))),
            Kind::Word(text, face) | Kind::Text(text, face) => self.text(text, *face),
            Kind::Symbol(symbol @ ('∞' | '…' | '⋯' | '⋮' | '⋱')) => self.math(true, [*symbol]),
            Kind::Symbol(mark) | Kind::Large(mark) | Kind::Middle(mark) | Kind::Big(mark, _) => {
                self.text(mark.encode_utf8(&mut [0; 4]), Face::default());
            }
            Kind::Space(ems) => self.space(*ems),
            Kind::Group(atoms) => self.run(atoms),
            Kind::Scripts(scripts) => self.scripts(scripts),
            Kind::Fraction { over, under, bar } => {
                self.element(
                    "f",
                    &property("type", if *bar { "bar" } else { "noBar" }),
                    &[("num", over), ("den", under)],
                );
            }
            Kind::Root { body, index } => {
                self.element("rad", &property("degHide", u8::from(index.is_empty())), &[("deg", index), ("e", body)]);
            }
            Kind::Fenced { open, body, close } => {
                let mark = |name, mark: &Option<char>| property(name, mark.map(String::from).unwrap_or_default());
                self.element("d", &(mark("begChr", open) + &mark("endChr", close)), &[("e", body)]);
            }
            Kind::Accent { base, mark, .. } => {
                let mark = if *mark == '\u{304}' { '\u{305}' } else { *mark };
                self.element("acc", &property("chr", mark), &[("e", base)]);
            }
            Kind::Span { base, mark, over, label } => self.span(base, *mark, *over, label),
            Kind::Arrow { mark, over, under } => {
                let base = Atom::ordinary(Kind::Symbol(*mark));
                self.scripts(&Scripts { base, sub: under.clone(), sup: over.clone(), limits: true });
            }
            Kind::Table(table) => self.table(table),
            Kind::Styled(style, atoms) => self.styled(*style, atoms),
            Kind::Flaw(name) => self
                .styled(Style::Color([0xb0, 0x1e, 0x1e]), &[Atom::ordinary(Kind::Text(name.clone(), Face::default()))]),
        }
    }

    fn scripts(&mut self, Scripts { base, sub, sup, limits }: &Scripts) {
        let plain = [Atom::ordinary(base.kind.clone())];
        let with_sub = || [Atom::ordinary(scripted(base, sub, &[], *limits))];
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

    fn span(&mut self, base: &[Atom], mark: Option<char>, over: bool, label: &[Atom]) {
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

    fn styled(&mut self, style: Style, atoms: &[Atom]) {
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

    fn table(&mut self, table: &Table) {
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

fn property(name: &str, value: impl ToString) -> String {
    let mut markup = format!("<m:{name} m:val=\"");
    escape_xml(value.to_string().chars(), &mut markup);
    markup + "\"/>"
}

fn scripted(base: &Atom, sub: &[Atom], sup: &[Atom], limits: bool) -> Kind {
    Kind::Scripts(Box::new(Scripts { base: base.clone(), sub: sub.to_vec(), sup: sup.to_vec(), limits }))
}

/// A bare symbol that Word spaces as TeX does.
fn is_operator(atom: &Atom) -> bool {
    matches!((&atom.kind, atom.class), (Kind::Symbol(_), Class::Binary | Class::Relation | Class::Punctuation))
}

fn starts_with_text(atom: &Atom) -> bool {
    matches!(atom.nucleus(), Kind::Text(..) | Kind::Word(..) | Kind::Symbol(_)) && atom.class != Class::Open
}

fn is_sign(atom: &Atom) -> bool {
    matches!(atom.kind, Kind::Symbol('+' | '−' | '±'))
}

/// Turns each pair of brackets into a fence. Scripts on the closing bracket move to the fence.
fn paired(atoms: &[Atom]) -> Run {
    let bracket = |atom: &Atom| match atom.nucleus() {
        Kind::Symbol(mark) | Kind::Big(mark, _) if !matches!(mark, '!' | '?') => Some(*mark),
        _ => None,
    };
    let mut run = Run::with_capacity(atoms.len());
    let mut opened: Vec<usize> = Vec::new();
    for atom in atoms {
        let start = if atom.class == Class::Close && bracket(atom).is_some() { opened.pop() } else { None };
        let Some(start) = start else {
            let opens = atom.class == Class::Open && bracket(atom).is_some() && !matches!(atom.kind, Kind::Scripts(_));
            opened.extend((opens && opened.len() < DEEPEST_BRACKETS).then_some(run.len()));
            run.push(atom.clone());
            continue;
        };
        let body = run.split_off(start + 1);
        let opener = &mut run[start];
        let fence = Atom::ordinary(Kind::Fenced { open: bracket(opener), body, close: bracket(atom) });
        opener.class = Class::Ordinary;
        opener.kind = match &atom.kind {
            Kind::Scripts(scripts) => scripted(&fence, &scripts.sub, &scripts.sup, false),
            _ => fence.kind,
        };
    }
    run
}
