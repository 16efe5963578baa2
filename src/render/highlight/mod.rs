//! Code cut into coloured tokens, for any format.
//!
//! The languages of a statistics course have a small lexer of our own: syntect has no grammar for
//! Stan, JAGS or Julia, and compiling its R grammar takes longer than a rebuild may.

mod grammar;
mod lexer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// May hold line ends.
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Plain,
    Comment,
    Keyword,
    String,
    /// A number, or a word such as `TRUE`.
    Constant,
    Function,
}

impl TokenKind {
    /// Red, green and blue on white paper. `None` is the colour of the text.
    pub fn color(self) -> Option<[u8; 3]> {
        match self {
            Self::Plain => None,
            Self::Comment => Some([0x62, 0x66, 0x6d]),
            Self::Keyword => Some([0x8a, 0x2f, 0x7c]),
            Self::String => Some([0x1f, 0x6b, 0x45]),
            Self::Constant => Some([0x9a, 0x47, 0x0b]),
            Self::Function => Some([0x17, 0x54, 0x8f]),
        }
    }
}

/// Tokens that together spell `code`. An unknown language gives one plain token.
pub fn highlight<'a>(language: Option<&str>, code: &'a str) -> Vec<Token<'a>> {
    let mut tokens = Tokens { code, end: 0, list: Vec::new() };
    if let Some(language) = language.map(str::to_lowercase) {
        match lexer::Language::named(&language) {
            Some(language) => language.scan(&mut tokens),
            None => grammar::scan(&language, &mut tokens),
        }
    }
    tokens.take(TokenKind::Plain, tokens.rest().len());
    tokens.list
}

/// Cuts tokens from the front of the code, joining neighbours of one kind.
struct Tokens<'a> {
    code: &'a str,
    end: usize,
    list: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    fn rest(&self) -> &'a str {
        &self.code[self.end..]
    }

    fn take(&mut self, kind: TokenKind, length: usize) {
        if length == 0 {
            return;
        }
        let joined = self.list.pop_if(|last| last.kind == kind).map_or(0, |last| last.text.len());
        self.list.push(Token { kind, text: &self.code[self.end - joined..self.end + length] });
        self.end += length;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::TokenKind::{Comment, Constant, Function, Keyword, String};
    use super::*;

    fn coloured<'a>(language: &str, code: &'a str) -> Vec<(TokenKind, &'a str)> {
        let tokens = highlight(Some(language), code).into_iter().filter(|token| token.kind != TokenKind::Plain);
        tokens.map(|token| (token.kind, token.text)).collect()
    }

    #[test]
    fn r_names_may_hold_dots_and_strings_may_hold_hashes() {
        assert_eq!(
            coloured("R", "if (x1) set.seed(1e-3, \"a\\\"#\") # why"),
            [(Keyword, "if"), (Function, "set.seed"), (Constant, "1e-3"), (String, "\"a\\\"#\""), (Comment, "# why")]
        );
    }

    #[test]
    fn a_transpose_opens_no_string() {
        assert_eq!(coloured("stan", "real b = x' * y; /* c */"), [(Keyword, "real"), (Comment, "/* c */")]);
    }

    #[test]
    fn python_strings_may_span_lines() {
        assert_eq!(
            coloured("python", "'''a'\nb''' or None"),
            [(String, "'''a'\nb'''"), (Keyword, "or"), (Constant, "None")]
        );
    }

    #[test]
    fn other_languages_use_a_grammar_or_stay_plain() {
        assert_eq!(coloured("sql", "SELECT 1"), [(Keyword, "SELECT"), (Constant, "1")]);
        assert_eq!(coloured("no-such-language", "if 1"), []);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn tokens_spell_the_code(code in "[a-z0-9θ.'\"\\\\#/*( \n-]{0,40}", language in "r|python|stan|jags|julia|json") {
            let spelt: std::string::String = highlight(Some(&language), &code).iter().map(|token| token.text).collect();
            prop_assert_eq!(spelt, code);
        }
    }
}
