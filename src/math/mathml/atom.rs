//! Atoms that hold others: scripts, fractions, accents and their kin.

use super::{Sides, Writer, carries_space};
use crate::math::tree::{Atom, Face, Kind, Level, Scripts, Style, combining};
use crate::math::{color, width};

impl Writer {
    pub(super) fn atom(&mut self, atom: &Atom, sides: Sides) {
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
            Kind::Scripts(scripts) => self.scripts(scripts),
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

    fn scripts(&mut self, Scripts { base, sub, sup, limits }: &Scripts) {
        let name = match (*limits, sub.is_empty(), sup.is_empty()) {
            (false, false, true) => "msub",
            (false, true, _) => "msup",
            (false, false, false) => "msubsup",
            (true, false, true) => "munder",
            (true, true, _) => "mover",
            (true, false, false) => "munderover",
        };
        self.0.extend(["<", name, ">"]);
        let sides = Sides::default();
        match base.kind {
            Kind::Large(symbol) if *limits => self.operator(symbol, " movablelimits=\"false\"", sides),
            Kind::Symbol(symbol) if carries_space(base) => self.operator(symbol, " stretchy=\"false\"", sides),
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
        let (name, accent, mark) = if over { ("mover", "accent", '‾') } else { ("munder", "accentunder", '_') };
        self.0.extend(["<", name, " ", accent, "=\"true\" class=\"line\">"]);
        self.argument(base);
        self.mo(" stretchy=\"false\"", mark);
        self.0.extend(["</", name, ">"]);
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
}
