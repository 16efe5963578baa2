//! The commands that `dialect` adds to KaTeX's.

use katex::parser::parse_node::ParseNode;

use super::convert::{Converter, State, children};
use super::dialect::CONTEXT;
use super::environment::raw;
use super::fault;
use super::overlays;
use crate::math::tree::{Atom, Face, Kind, Level, Run, Style};
use crate::math::{Fault, color, text};

const MOST_COLUMNS: usize = 100;

impl Converter {
    pub fn command(&mut self, run: &mut Run, name: &str, arguments: &[ParseNode], state: State) {
        match (name, arguments) {
            ("\\label", [label]) => self.marks.label = Some(raw(label).to_owned()),
            ("\\@tag", [tag]) => self.marks.tag = Some(text::run(&self.argument(tag, state)).trim().to_owned()),
            ("\\nonumber" | "\\notag", _) => self.marks.unnumbered = true,
            ("\\hline" | "\\cline", _) => self.marks.rule = true,
            ("\\pause", _) => self.marks.pause_ahead = true,
            ("\\intertext", [prose]) => self.marks.prose = self.argument(prose, state.at(Level::Text)),
            ("\\,", _) => run.push(Atom::space(3.0 / 18.0)),
            ("\\:", _) => run.push(Atom::space(4.0 / 18.0)),
            ("\\;", _) => run.push(Atom::space(5.0 / 18.0)),
            ("\\!", _) => run.push(Atom::space(-3.0 / 18.0)),
            ("\\quad", _) => run.push(Atom::space(1.0)),
            ("\\qquad", _) => run.push(Atom::space(2.0)),
            ("\\not", _) => run.push(overlays::slash()),
            ("\\dddot", [base]) => {
                run.push(Atom::ordinary(Kind::Accent {
                    base: self.argument(base, state),
                    mark: '\u{20db}',
                    wide: false,
                }));
            }
            ("\\bbox", [_, body]) => run.push(Atom::ordinary(Kind::Styled(Style::Boxed, self.argument(body, state)))),
            ("\\unicode", [code]) => run.push(self.code_point(raw(code))),
            ("\\href", [_, body]) => self.extend(run, children(body), state),
            ("\\multicolumn", [count, _, body]) => {
                self.extend(run, children(body), state);
                self.marks.covered = raw(count).parse().unwrap_or(1).clamp(1, MOST_COLUMNS) - 1;
            }
            ("\\textcolor" | "\\colorbox", [model, color, body]) => match self.color(raw(model), raw(color)) {
                Some(color) if name == "\\colorbox" => {
                    run.push(Atom::ordinary(Kind::Styled(Style::Background(color), self.argument(body, state))));
                }
                Some(color) => self.extend_styled(run, children(body), Style::Color(color), state),
                None => self.extend(run, children(body), state),
            },
            _ if name.starts_with('\\') => {}
            _ => run.push(self.environment(name, arguments, state)),
        }
    }

    fn color(&mut self, model: &str, name: &str) -> Option<[u8; 3]> {
        let color = color::in_model(model, name);
        if color.is_none() {
            self.report(fault::unknown_color(name));
        }
        color
    }

    /// MathJax's `\unicode{x2AEB}`, or the same in decimal.
    fn code_point(&mut self, code: &str) -> Atom {
        let number = code.split_once('x').map_or_else(|| code.parse(), |(_, digits)| u32::from_str_radix(digits, 16));
        let Some(character) = number.ok().and_then(char::from_u32) else {
            self.report(fault::unknown_character(code));
            return Atom::ordinary(Kind::Flaw(code.to_owned()));
        };
        Atom::ordinary(Kind::Text(character.into(), Face::default()))
    }

    /// KaTeX spells out a command that it does not know, letter by letter.
    pub fn unknown(&mut self, spelled: &[ParseNode]) -> Atom {
        let name: String = match spelled {
            [ParseNode::Text(text)] => text.body.iter().filter_map(ParseNode::text).collect(),
            _ => String::new(),
        };
        let is_symbol = CONTEXT.symbols.get_math(&name).is_some();
        self.report(if is_symbol { fault::maths_in_text(&name) } else { fault::unknown_command(&name) });
        Atom::ordinary(Kind::Flaw(name))
    }

    fn report(&mut self, fault: Fault) {
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}
