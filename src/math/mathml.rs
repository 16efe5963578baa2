//! MathML Core. `templates/print/math.css` does what Core leaves to CSS.

use std::fmt::Write;

use super::alphabet::styled;
use super::spacing::{MEDIUM, THICK, THIN};
use super::tree::{
    Align, Atom, Class, Face, Family, Kind, Layout, Level, Line, PRIMES, Scripts, Style, Table, combining,
};
use super::{Tag, breaks, color, escape_xml, width};

/// In ems. What is no wider than this fits a phone, and is never cut.
const UNBROKEN_LINE: f32 = 16.0;
const UNBROKEN_PIECE: f32 = 10.0;

pub fn write(table: &Table, display: bool, tags: &[Option<Tag>]) -> String {
    let mut writer = Writer(String::with_capacity(256));
    writer.put(if display { "<math display=\"block\"" } else { "<math" });
    match table.only_cell().filter(|_| tags.iter().all(Option::is_none)) {
        Some(cell) => writer.breakable(cell, if display { UNBROKEN_LINE } else { UNBROKEN_PIECE }, display),
        None if display => {
            writer.put(" class=\"rows\">");
            writer.rows(table, tags);
        }
        None => {
            writer.put(">");
            writer.table(table);
        }
    }
    writer.put("</math>");
    writer.0
}

struct Writer(String);

/// The space that an operator carries on each side.
#[derive(Clone, Copy, Default)]
struct Sides {
    left: u8,
    right: u8,
    /// A browser takes the operator to stand between two operands.
    infix: bool,
}

impl Writer {
    fn put(&mut self, markup: &str) {
        self.0.push_str(markup);
    }

    fn format(&mut self, markup: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.0.write_fmt(markup);
    }

    /// Ends the start tag that is open, and fills the element with pieces that CSS can wrap.
    fn breakable(&mut self, atoms: &[Atom], unbroken: f32, display: bool) {
        if width::run(atoms) <= unbroken {
            return self.wrap(">", atoms, "");
        }
        let opened = breaks::unfenced(atoms, UNBROKEN_LINE);
        let pieces = breaks::pieces(&opened, UNBROKEN_PIECE, display);
        if pieces.len() < 2 {
            return self.wrap(">", atoms, "");
        }
        self.put(" class=\"long\">");
        for (at, piece) in pieces.iter().enumerate() {
            // The gap at a cut stays with the operator.
            let leading = if display || at == 0 { piece[0].gap } else { 0 };
            let trailing = pieces.get(at + 1).filter(|_| !display).map_or(0, |next| next[0].gap);
            self.put("<mrow>");
            self.spaced(piece, leading, trailing);
            self.put("</mrow>");
        }
    }

    fn run(&mut self, atoms: &[Atom]) {
        self.spaced(atoms, atoms.first().map_or(0, |first| first.gap), 0);
    }

    /// Each gap goes to an operator beside it if there is one, and otherwise becomes a space.
    fn spaced(&mut self, atoms: &[Atom], leading: u8, trailing: u8) {
        let mut owed = leading;
        for (at, atom) in atoms.iter().enumerate() {
            let after = atoms.get(at + 1).map_or(trailing, |next| next.gap);
            if carries_space(atom) {
                let solid = |atom: Option<&Atom>| atom.is_some_and(|atom| !is_space_like(atom));
                let infix = solid(atoms[..at].last()) && solid(atoms.get(at + 1));
                self.atom(atom, Sides { left: owed, right: after, infix });
                owed = 0;
            } else {
                self.gap(owed);
                self.atom(atom, Sides::default());
                owed = after;
            }
        }
        self.gap(owed);
        // A browser takes a row with one operator and no operand for an operator, and drops its spacing.
        let mut solid = atoms.iter().filter(|atom| !is_space_like(atom));
        if solid.next().is_some_and(carries_space)
            && solid.next().is_none()
            && (atoms.len() > 1 || leading + trailing > 0)
        {
            self.put("<mi></mi>");
        }
    }

    fn gap(&mut self, gap: u8) {
        if gap > 0 {
            self.format(format_args!("<mspace width=\"{}\"></mspace>", length(gap)));
        }
    }

    /// Exactly one element.
    fn argument(&mut self, atoms: &[Atom]) {
        match atoms {
            [only] => self.atom(only, Sides::default()),
            _ => self.wrap("<mrow>", atoms, "</mrow>"),
        }
    }

    fn wrap(&mut self, start: &str, atoms: &[Atom], end: &str) {
        self.put(start);
        self.run(atoms);
        self.put(end);
    }

    fn element(&mut self, start: &str, arguments: &[&[Atom]], end: &str) {
        self.put(start);
        arguments.iter().for_each(|atoms| self.argument(atoms));
        self.put(end);
    }

    fn atom(&mut self, atom: &Atom, sides: Sides) {
        match &atom.kind {
            Kind::Letter(letter, face) => self.letter(*letter, *face),
            Kind::Word(word, face) => self.token("<mi>", word, *face, "</mi>"),
            Kind::Number(number, face) => self.token("<mn>", number, *face, "</mn>"),
            Kind::Text(text, face) => self.text(text, *face),
            Kind::Symbol(symbol) => self.symbol(*symbol, atom.class, sides),
            Kind::Large(symbol) => self.operator(*symbol, "", sides),
            Kind::Middle(mark) => self.operator(*mark, " stretchy=\"true\" symmetric=\"true\"", sides),
            Kind::Big(mark, ems) => {
                let size = format!(" stretchy=\"true\" symmetric=\"true\" minsize=\"{ems}em\" maxsize=\"{ems}em\"");
                self.put("<mrow>");
                self.operator(*mark, &size, sides);
                self.put("<mi></mi></mrow>");
            }
            Kind::Space(ems) if *ems < 0.0 => {
                self.format(format_args!("<mspace style=\"margin-left:{ems:.2}em\"></mspace>"))
            }
            Kind::Space(ems) => self.format(format_args!("<mspace width=\"{ems:.2}em\"></mspace>")),
            Kind::Group(atoms) => self.wrap("<mrow>", atoms, "</mrow>"),
            Kind::Scripts(scripts) => self.scripts(scripts, sides),
            Kind::Fraction { over, under, bar: true } => self.element("<mfrac>", &[over, under], "</mfrac>"),
            Kind::Fraction { over, under, .. } => {
                self.element("<mfrac linethickness=\"0\">", &[over, under], "</mfrac>")
            }
            Kind::Root { body, index } if index.is_empty() => self.wrap("<msqrt>", body, "</msqrt>"),
            Kind::Root { body, index } => self.element("<mroot>", &[body, index], "</mroot>"),
            Kind::Fenced { open, body, close } => {
                let grows = width::is_tall(body);
                self.put("<mrow>");
                self.fence(*open, grows);
                self.run(body);
                self.fence(*close, grows);
                self.put("</mrow>");
            }
            Kind::Accent { base, mark, wide } => self.accent(base, *mark, *wide),
            Kind::Span { base, mark, over, label } => self.span(base, *mark, *over, label),
            Kind::Arrow { mark, over, under } => self.arrow(*mark, over, under),
            Kind::Table(table) => self.table(table),
            Kind::Styled(style, atoms) => self.styled(*style, atoms),
            Kind::Flaw(name) => self.token("<mtext class=\"flaw\">", name, Face::default(), "</mtext>"),
        }
    }

    fn letter(&mut self, letter: char, face: Face) {
        // A browser slants a lone letter by itself.
        let (start, letter) = match (face.family, face.bold, face.italic) {
            (Family::Serif, false, true) => ("<mi>", letter),
            _ if styled(letter, face) == letter => ("<mi mathvariant=\"normal\">", letter),
            _ => ("<mi>", styled(letter, face)),
        };
        self.put(start);
        self.0.push(letter);
        self.put("</mi>");
    }

    fn token(&mut self, start: &str, text: &str, face: Face, end: &str) {
        self.put(start);
        escape_xml(text.chars().map(|letter| styled(letter, face)), &mut self.0);
        self.put(end);
    }

    /// Text stays text, where a name would take Unicode's styled letters: it can be searched and read aloud.
    fn text(&mut self, text: &str, face: Face) {
        let classes = [
            (face.bold, "b"),
            (face.italic, "i"),
            (face.family == Family::Sans, "sf"),
            (face.family == Family::Mono, "tt"),
        ];
        let classes: Vec<_> = classes.iter().filter(|class| class.0).map(|class| class.1).collect();
        if classes.is_empty() {
            self.put("<mtext>")
        } else {
            self.format(format_args!("<mtext class=\"{}\">", classes.join(" ")))
        }
        // A browser strips ordinary spaces from both ends.
        let edge = |at: usize| at == 0 || at + 1 == text.len();
        escape_xml(
            text.char_indices().map(|(at, letter)| if letter == ' ' && edge(at) { '\u{a0}' } else { letter }),
            &mut self.0,
        );
        self.put("</mtext>");
    }

    fn symbol(&mut self, symbol: char, class: Class, sides: Sides) {
        match (symbol, class) {
            ('(' | ')' | '[' | ']' | '{' | '}' | '⟨' | '⟩', Class::Open | Class::Close) => {
                self.mo(" stretchy=\"false\"", symbol)
            }
            _ if PRIMES.contains(&symbol) => {
                self.0.extend(["<mi class=\"prime\">", symbol.encode_utf8(&mut [0; 4]), "</mi>"])
            }
            ('+' | '−' | '±', _) => self.operator(symbol, "", sides),
            (_, Class::Binary | Class::Relation | Class::Punctuation) => {
                let stretches = matches!(symbol, '↑' | '↓' | '↕' | '⇑' | '⇓' | '|' | '‖' | '←'..='⇿' | '⟵'..='⟿');
                self.operator(symbol, if stretches { " stretchy=\"false\"" } else { "" }, sides);
            }
            _ => self.token("<mi>", symbol.encode_utf8(&mut [0; 4]), Face::default(), "</mi>"),
        }
    }

    /// Spacing is written only where it differs from what a browser's dictionary gives.
    fn operator(&mut self, symbol: char, attributes: &str, sides: Sides) {
        let usual = match symbol {
            '=' | '<' | '>' | '≤' | '≥' | '≠' | '∼' | '≈' | '≡' | '∝' | '∈' | '∣' | '→' => {
                Some((THICK, THICK))
            }
            '+' | '−' | '±' => Some((MEDIUM, MEDIUM)),
            ',' => Some((0, THIN)),
            _ => None,
        };
        if sides.infix && usual == Some((sides.left, sides.right)) {
            return self.mo(attributes, symbol);
        }
        self.mo(
            &[attributes, " lspace=\"", length(sides.left), "\" rspace=\"", length(sides.right), "\""].concat(),
            symbol,
        );
    }

    fn mo(&mut self, attributes: &str, symbol: char) {
        self.0.extend(["<mo", attributes, ">"]);
        escape_xml([symbol], &mut self.0);
        self.put("</mo>");
    }

    /// Chromium leaves room for the widest form of a delimiter that may grow, even if it does not.
    fn fence(&mut self, mark: Option<char>, grows: bool) {
        match mark {
            Some(mark) if !grows => self.symbol(mark, Class::Open, Sides::default()),
            Some(mark @ ('(' | ')' | '[' | ']' | '{' | '}' | '⟨' | '⟩')) => self.mo("", mark),
            Some(mark) => self.operator(mark, " stretchy=\"true\" symmetric=\"true\"", Sides::default()),
            None => {}
        }
    }

    fn scripts(&mut self, Scripts { base, sub, sup, limits }: &Scripts, sides: Sides) {
        let name = match (*limits, sub.is_empty(), sup.is_empty()) {
            (false, false, true) => "msub",
            (false, true, _) => "msup",
            (false, false, false) => "msubsup",
            (true, false, true) => "munder",
            (true, true, _) => "mover",
            (true, false, false) => "munderover",
        };
        self.0.extend(["<", name, ">"]);
        match base.kind {
            Kind::Large(symbol) if *limits => self.operator(symbol, " movablelimits=\"false\"", sides),
            Kind::Symbol(symbol) if carries_space(base) || sides.left + sides.right > 0 => {
                self.operator(symbol, " stretchy=\"false\"", sides)
            }
            _ => self.atom(base, sides),
        }
        [sub, sup].into_iter().filter(|script| !script.is_empty()).for_each(|script| self.argument(script));
        self.0.extend(["</", name, ">"]);
    }

    fn accent(&mut self, base: &[Atom], mark: char, wide: bool) {
        // Only the combining forms stretch, and only the spacing forms are centred.
        let spacing = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30c}\u{20d7}"
            .chars()
            .zip("`´ˆ˜¯˘˙¨˚ˇ→".chars());
        let narrow = !wide || matches!(base, [Atom { kind: Kind::Letter(..), .. }]);
        let shown = spacing.into_iter().find(|pair| narrow && pair.0 == mark).map_or(mark, |pair| pair.1);
        let slanted = matches!(base, [Atom { kind: Kind::Letter(_, Face { italic: true, .. }), .. }]);
        self.put(if slanted { "<mover accent=\"true\" class=\"slanted\">" } else { "<mover accent=\"true\">" });
        self.argument(base);
        self.mo(
            match shown {
                '→' => " stretchy=\"false\" class=\"vector\"",
                _ if narrow => " stretchy=\"false\"",
                _ => " stretchy=\"true\"",
            },
            shown,
        );
        self.put("</mover>");
    }

    fn span(&mut self, base: &[Atom], mark: Option<char>, over: bool, label: &[Atom]) {
        let Some(mark) = mark else {
            return self.line(base, over);
        };
        let (start, end) = if over { ("<mover>", "</mover>") } else { ("<munder>", "</munder>") };
        if !label.is_empty() {
            self.put(start);
        }
        self.put(if over {
            "<mover accent=\"true\" class=\"span\">"
        } else {
            "<munder accentunder=\"true\" class=\"span\">"
        });
        self.argument(base);
        self.mo(" stretchy=\"true\"", if matches!(mark, '→' | '←' | '↔') { combining(mark, over) } else { mark });
        self.put(end);
        if !label.is_empty() {
            self.element("", &[label], end);
        }
    }

    /// A border draws the line, since fonts stretch one badly. The character is for screen readers.
    fn line(&mut self, base: &[Atom], over: bool) {
        match over {
            true => {
                self.element("<mover accent=\"true\" class=\"line\">", &[base], "<mo stretchy=\"false\">‾</mo></mover>")
            }
            false => self.element(
                "<munder accentunder=\"true\" class=\"line\">",
                &[base],
                "<mo stretchy=\"false\">_</mo></munder>",
            ),
        }
    }

    fn arrow(&mut self, mark: char, over: &[Atom], under: &[Atom]) {
        self.put("<munderover class=\"arrow\">");
        // Chromium stretches no arrow here, so it starts as a long one.
        let long = "→←↔⇒⇐⇔↦".chars().zip("⟶⟵⟷⟹⟸⟺⟼".chars()).find(|pair| pair.0 == mark);
        self.operator(long.map_or(mark, |pair| pair.1), " stretchy=\"true\"", Sides::default());
        self.wrap("<mrow>", under, "</mrow>");
        self.wrap("<mrow>", over, "</mrow></munderover>");
    }

    fn styled(&mut self, style: Style, atoms: &[Atom]) {
        let attribute = match style {
            Style::Level(Level::Display) => "displaystyle=\"true\" scriptlevel=\"0\"".to_owned(),
            Style::Level(level) => format!("displaystyle=\"false\" scriptlevel=\"{}\"", level as u8 - 1),
            Style::Scale(scale) => format!("mathsize=\"{scale}em\""),
            Style::Color(ink) => format!("class=\"tint\" style=\"--tint:#{}\"", color::hex(ink)),
            Style::Background(paint) => format!("class=\"painted\" mathbackground=\"#{}\"", color::hex(paint)),
            Style::Boxed => "class=\"boxed\"".to_owned(),
            Style::Cancel => "class=\"cancel\"".to_owned(),
            Style::Phantom => return self.wrap("<mphantom>", atoms, "</mphantom>"),
            Style::Strut => return self.wrap("<mpadded width=\"0\"><mphantom>", atoms, "</mphantom></mpadded>"),
        };
        self.wrap(&format!("<mrow {attribute}>"), atoms, "</mrow>");
    }

    /// The lines of a displayed formula, with their numbers.
    fn rows(&mut self, table: &Table, tags: &[Option<Tag>]) {
        let tagged = tags.iter().any(Option::is_some);
        self.format(format_args!("<mtable class=\"rows {}{}\">", classes(table), if tagged { " tagged" } else { "" }));
        let left = width::columns(table).first().filter(|_| table.align.len() > 1).copied().unwrap_or_default();
        for (index, line) in table.lines.iter().enumerate() {
            self.prose(line, table.align.len() + 2 * usize::from(tagged));
            self.put(if line.pause && line.prose.is_empty() { "<mtr data-pause=\"\">" } else { "<mtr>" });
            for cell in &line.cells {
                self.put("<mtd>");
                let unbroken = (UNBROKEN_LINE - left).max(UNBROKEN_PIECE);
                if width::run(cell) > unbroken {
                    self.put("<mrow");
                    self.breakable(cell, unbroken, true);
                    self.put("</mrow>");
                } else {
                    self.run(cell);
                }
                self.put("</mtd>");
            }
            if tagged {
                self.put(&"<mtd></mtd>".repeat(table.align.len() - line.cells.len()));
                self.tag(tags.get(index).and_then(Option::as_ref));
            }
            self.put("</mtr>");
        }
        self.put("</mtable>");
    }

    fn prose(&mut self, line: &Line, columns: usize) {
        if !line.prose.is_empty() {
            let pause = if line.pause { " data-pause=\"\"" } else { "" };
            self.format(format_args!("<mtr class=\"prose\"{pause}><mtd columnspan=\"{columns}\">"));
            self.put("<mrow>");
            breaks::stretches(&line.prose).for_each(|part| self.argument(part));
            self.put("</mrow></mtd></mtr>");
        }
    }

    fn tag(&mut self, tag: Option<&Tag>) {
        self.put("<mtd class=\"tag\"");
        if let Some(id) = tag.and_then(|tag| tag.id.as_ref()) {
            self.token(" id=\"", id, Face::default(), "\"");
        }
        self.put(">");
        if let Some(tag) = tag {
            self.token("<mtext>(", &tag.text, Face::default(), ")</mtext>");
        }
        self.put("</mtd>");
    }

    fn table(&mut self, table: &Table) {
        self.format(format_args!("<mtable class=\"{}\">", classes(table)));
        let columns = table.align.len();
        for (row, line) in table.lines.iter().enumerate() {
            self.prose(line, columns);
            self.put("<mtr>");
            for column in 0..columns {
                let classes = cell_classes(table, row, column);
                if classes.is_empty() {
                    self.put("<mtd>")
                } else {
                    self.format(format_args!("<mtd class=\"{classes}\">"))
                }
                self.wrap("", line.cells.get(column).map_or(&[], |cell| cell), "</mtd>");
            }
            self.put("</mtr>");
        }
        self.put("</mtable>");
    }
}

fn classes(table: &Table) -> &'static str {
    match (table.layout, table.align[0]) {
        (Layout::Display, Align::Right) => "lines aligned",
        (Layout::Display, Align::Left) => "lines flush",
        (Layout::Display, Align::Center) => "lines",
        (Layout::Grid, _) if table.column_rules.is_empty() && table.row_rules.is_empty() => "grid",
        (Layout::Grid, _) => "grid ruled",
        (Layout::Small, _) => "small",
    }
}

fn cell_classes(table: &Table, row: usize, column: usize) -> String {
    let (rows, columns) = (table.lines.len(), table.align.len());
    let own_alignment = table.layout != Layout::Display;
    let classes = [
        (own_alignment && table.align[column] == Align::Left, "l"),
        (own_alignment && table.align[column] == Align::Right, "r"),
        (table.row_rules.contains(&row), "rule-top"),
        (row + 1 == rows && table.row_rules.contains(&rows), "rule-bottom"),
        (table.column_rules.contains(&column), "rule-left"),
        (column + 1 == columns && table.column_rules.contains(&columns), "rule-right"),
    ];
    classes.iter().filter(|class| class.0).map(|class| class.1).collect::<Vec<_>>().join(" ")
}

/// The atom is written as an `<mo>` whose spacing we set, with or without scripts.
fn carries_space(atom: &Atom) -> bool {
    match atom.nucleus() {
        Kind::Large(_) | Kind::Middle(_) => true,
        Kind::Symbol(_) => matches!(atom.class, Class::Binary | Class::Relation | Class::Punctuation),
        _ => false,
    }
}

fn is_space_like(atom: &Atom) -> bool {
    match &atom.kind {
        Kind::Text(..) | Kind::Space(_) | Kind::Flaw(_) => true,
        Kind::Group(atoms) | Kind::Styled(_, atoms) => atoms.iter().all(is_space_like),
        _ => false,
    }
}

fn length(gap: u8) -> &'static str {
    match gap {
        THIN => ".17em",
        MEDIUM => ".22em",
        THICK => ".28em",
        _ => "0",
    }
}
