//! Typst maths. Every character is escaped or quoted, so nothing an author writes can be code.

use super::alphabet::styled;
use super::spacing::{MEDIUM, THICK, THIN};
use super::tree::{Align, Atom, Face, Family, Kind, Layout, Level, Scripts, Style, Table, combining};
use super::{color, width};

/// Empty space. Typst adds none of its own beside it, which leaves the spacing to our gaps.
const NIL: &str = "nil ";

pub fn write(atoms: &[Atom]) -> String {
    let mut writer = Writer(String::new());
    writer.run(atoms);
    writer.0
}

/// Appends text as a Typst string.
pub fn quote_typst(text: impl IntoIterator<Item = char>, out: &mut String) {
    out.push('"');
    for character in text {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            '\t' => out.push(' '),
            _ if character.is_control() => {}
            _ => out.push(character),
        }
    }
    out.push('"');
}

struct Writer(String);

impl Writer {
    fn put(&mut self, source: &str) {
        self.0.push_str(source);
    }

    fn run(&mut self, atoms: &[Atom]) {
        if atoms.is_empty() {
            self.put(NIL);
        }
        for (at, atom) in atoms.iter().enumerate() {
            self.put(match atom.gap {
                THIN => "thin ",
                MEDIUM => "med ",
                THICK => "thick ",
                _ if at == 0 || (is_unspaced(atom) && is_unspaced(&atoms[at - 1])) => "",
                _ => NIL,
            });
            self.atom(&atom.kind);
        }
    }

    /// `start` ends in an open parenthesis or a comma.
    fn call(&mut self, start: &str, arguments: &[&[Atom]], options: &str) {
        self.put(start);
        for atoms in arguments {
            self.run(atoms);
            self.put(",");
        }
        self.0.extend([options, ") "]);
    }

    fn character(&mut self, character: char) {
        if character.is_whitespace() || character.is_control() {
            self.put(NIL);
        } else {
            self.0.extend(['\\', character, ' ']);
        }
    }

    fn atom(&mut self, kind: &Kind) {
        match kind {
            Kind::Letter(letter, face) if styled(*letter, *face) == *letter => {
                self.put(&format!("upright(\\{letter} ) "))
            }
            Kind::Letter(letter, face) => self.character(styled(*letter, *face)),
            Kind::Word(text, face) | Kind::Number(text, face) => {
                self.string("", text.chars().map(|letter| styled(letter, *face)), " ")
            }
            Kind::Text(text, face) => self.text(text, *face),
            Kind::Symbol(symbol) | Kind::Large(symbol) => self.character(*symbol),
            Kind::Space(ems) => self.put(&format!("#h({ems:.3}em) ")),
            Kind::Group(atoms) => self.run(atoms),
            Kind::Scripts(scripts) => self.scripts(scripts),
            Kind::Fraction { over, under, bar: true } => self.call("frac(", &[over, under], ""),
            Kind::Fraction { over, under, .. } => self.call("vec(", &[over, under], "delim: #none"),
            Kind::Root { body, index } if index.is_empty() => self.call("sqrt(", &[body], ""),
            Kind::Root { body, index } => self.call("root(", &[index, body], ""),
            Kind::Fenced { open, body, close } => self.fenced(*open, body, *close),
            Kind::Middle(mark) => self.put(&format!("mid(\\{mark} ) ")),
            Kind::Big(mark, ems) => self.put(&format!("lr(\\{mark} , size: #{ems}em) ")),
            Kind::Accent { base, mark, .. } => self.call("accent(", &[base], &format!("\"{mark}\"")),
            Kind::Span { base, mark, over, label } => self.span(base, *mark, *over, label),
            Kind::Arrow { mark, over, under } => self.call(&format!("labelledarrow(\\{mark} ,"), &[over, under], ""),
            Kind::Table(table) => self.table(table),
            Kind::Styled(style, atoms) => self.styled(*style, atoms),
            Kind::Flaw(name) => self.string("flaw(", name.chars(), ") "),
        }
    }

    fn string(&mut self, start: &str, text: impl IntoIterator<Item = char>, end: &str) {
        self.put(start);
        quote_typst(text, &mut self.0);
        self.put(end);
    }

    fn text(&mut self, text: &str, face: Face) {
        // Typst would trim a last ordinary space.
        let letters = text.chars().map(|letter| if letter == ' ' { '\u{a0}' } else { letter });
        if face == Face::default() {
            return self.string("", letters, " ");
        }
        let family = match face.family {
            Family::Mono => "mono(",
            Family::Sans => "sans(",
            _ => "serif(",
        };
        let start = [if face.bold { "bold(" } else { "" }, if face.italic { "italic(" } else { "" }, family].concat();
        self.string(&start, letters, &(")".repeat(start.matches('(').count()) + " "));
    }

    fn scripts(&mut self, Scripts { base, sub, sup, limits }: &Scripts) {
        self.put(if *limits { "attach(limits(" } else { "attach(" });
        self.atom(&base.kind);
        self.put(if *limits { ")" } else { "" });
        let names = if *limits { [", b: ", ", t: "] } else { [", br: ", ", tr: "] };
        for (name, script) in names.into_iter().zip([sub, sup]).filter(|(_, script)| !script.is_empty()) {
            self.put(name);
            self.run(script);
        }
        self.put(") ");
    }

    fn fenced(&mut self, open: Option<char>, body: &[Atom], close: Option<char>) {
        if let (Some('('), [Atom { kind: Kind::Fraction { over, under, bar: false }, .. }], Some(')')) =
            (open, body, close)
        {
            return self.call("binom(", &[over, under], "");
        }
        self.put("lr(");
        self.character(open.unwrap_or(' '));
        self.run(body);
        self.character(close.unwrap_or(' '));
        self.put(") ");
    }

    fn span(&mut self, base: &[Atom], mark: Option<char>, over: bool, label: &[Atom]) {
        let side = if over { "over" } else { "under" };
        let shape = match mark {
            None => "line",
            Some('⏞' | '⏟') => "brace",
            Some('⎴' | '⎵') => "bracket",
            Some('⏜' | '⏝') => "paren",
            Some(mark) => return self.call("accent(", &[base], &format!("\"{}\"", combining(mark, over))),
        };
        let arguments = [base, label];
        self.call(&format!("{side}{shape}("), &arguments[..1 + usize::from(!label.is_empty())], "");
    }

    fn styled(&mut self, style: Style, atoms: &[Atom]) {
        let start = match style {
            Style::Level(level) => level_function(level).to_owned(),
            Style::Scale(scale) => format!("resized(#{scale},"),
            Style::Color(ink) => format!("tinted(#rgb(\"{}\"),", color::hex(ink)),
            Style::Background(paint) => format!("painted(#rgb(\"{}\"),", color::hex(paint)),
            Style::Boxed => "framed(".to_owned(),
            Style::Cancel => "cancel(".to_owned(),
            Style::Phantom => "phantom(".to_owned(),
            Style::Strut => "strut(".to_owned(),
        };
        self.call(&start, &[atoms], "");
    }

    /// A matrix has one alignment and one gap, so cells carry their own: `&` pushes them to a side.
    fn table(&mut self, table: &Table) {
        let (level, row_gap) = match table.layout {
            Layout::Display => (Level::Display, 0.5),
            Layout::Grid => (Level::Text, 0.35),
            Layout::Small => (Level::Script, 0.1),
        };
        let gap = if table.layout == Layout::Display { 0.0 } else { width::column_gap(table.layout, 1) };
        self.put(&format!("mat(delim: #none, row-gap: #{row_gap}em, column-gap: #{gap}em, "));
        if !table.row_rules.is_empty() || !table.column_rules.is_empty() {
            self.put(&format!(
                "augment: #(hline: {}, vline: {}), ",
                array(&table.row_rules),
                array(&table.column_rules)
            ));
        }
        for line in &table.lines {
            if !line.prose.is_empty() {
                self.call("inline(", &[&line.prose], "");
                self.put(&(", nil ".repeat(table.align.len() - 1) + "; "));
            }
            for (column, align) in table.align.iter().enumerate() {
                self.put(if column > 0 { ", " } else { "" });
                self.put(if *align == Align::Left { "& " } else { "" });
                let own_gap = width::column_gap(table.layout, column) - gap;
                if own_gap > 0.0 {
                    self.atom(&Kind::Space(own_gap));
                }
                self.call(level_function(level), &[line.cells.get(column).map_or(&[], |cell| cell)], "");
                self.put(if *align == Align::Right { "& " } else { "" });
            }
            self.put("; ");
        }
        self.put(") ");
    }
}

/// Typst puts no space between two such atoms.
fn is_unspaced(atom: &Atom) -> bool {
    matches!(atom.nucleus(), Kind::Letter(..) | Kind::Number(..) | Kind::Symbol('(' | ')' | '[' | ']'))
}

fn level_function(level: Level) -> &'static str {
    ["display(", "inline(", "script(", "sscript("][level as usize]
}

fn array(numbers: &[usize]) -> String {
    format!("({})", numbers.iter().map(|number| format!("{number},")).collect::<String>())
}
