//! Comments, strings, numbers and names in R, Python, Stan, JAGS, Julia and `bayes` blocks.

use super::{TokenKind, Tokens};

pub struct Language {
    /// How each kind of comment opens and closes.
    comments: &'static [(&'static str, &'static str)],
    /// Longer quotes come first.
    quotes: &'static [&'static str],
    dots_in_names: bool,
    keywords: &'static str,
    constants: &'static str,
}

const R: Language = Language {
    comments: &[("#", "\n")],
    quotes: &["\"", "'"],
    dots_in_names: true,
    keywords: "if else for in while repeat break next function return",
    constants: "TRUE FALSE NULL NA NaN Inf NA_integer_ NA_real_ NA_character_",
};

const PYTHON: Language = Language {
    quotes: &["\"\"\"", "'''", "\"", "'"],
    dots_in_names: false,
    keywords: "and as assert async await break class continue def del elif else except finally for from global if \
               import in is lambda nonlocal not or pass raise return try while with yield",
    constants: "True False None",
    ..R
};

const STAN: Language = Language {
    comments: &[("//", "\n"), ("/*", "*/"), ("#", "\n")],
    quotes: &["\""],
    dots_in_names: false,
    keywords: "functions data transformed parameters model generated quantities for in while if else return break \
               continue target void int real complex array tuple vector row_vector matrix simplex ordered \
               positive_ordered unit_vector corr_matrix cov_matrix cholesky_factor_corr cholesky_factor_cov",
    constants: "",
};

const JAGS: Language = Language { keywords: "model data var for in", constants: "NA", ..R };

const JULIA: Language = Language {
    comments: &[("#=", "=#"), ("#", "\n")],
    quotes: &["\"\"\"", "\""],
    dots_in_names: false,
    keywords: "begin break catch const continue do else elseif end export finally for function global if import in \
               let local macro module mutable return struct try using where while",
    constants: "true false nothing missing Inf NaN",
};

const BAYES: Language = Language { dots_in_names: false, keywords: "", constants: "", ..R };

impl Language {
    pub fn named(name: &str) -> Option<&'static Self> {
        match name {
            "r" | "rscript" | "webr" | "webr-r" => Some(&R),
            "python" | "py" => Some(&PYTHON),
            "stan" => Some(&STAN),
            "jags" | "bugs" | "winbugs" => Some(&JAGS),
            "julia" | "jl" => Some(&JULIA),
            "bayes" => Some(&BAYES),
            _ => None,
        }
    }

    pub fn scan(&self, tokens: &mut Tokens) {
        while let Some(first) = tokens.rest().chars().next() {
            let (kind, length) = self.token(first, tokens.rest());
            tokens.take(kind, length);
        }
    }

    fn token(&self, first: char, code: &str) -> (TokenKind, usize) {
        if first.is_alphabetic() || first == '_' {
            self.name(code)
        } else if code.strip_prefix('.').unwrap_or(code).starts_with(|c: char| c.is_ascii_digit()) {
            (TokenKind::Constant, number_length(code))
        } else if let Some((open, close)) = self.comments.iter().find(|(open, _)| code.starts_with(open)) {
            let end = code[open.len()..].find(close).map(|at| open.len() + at + close.trim_end().len());
            (TokenKind::Comment, end.unwrap_or(code.len()))
        } else if let Some(quote) = self.quotes.iter().find(|quote| code.starts_with(*quote)) {
            (TokenKind::String, string_length(code, quote))
        } else {
            (TokenKind::Plain, first.len_utf8())
        }
    }

    fn name(&self, code: &str) -> (TokenKind, usize) {
        let in_name = |c: char| c.is_alphanumeric() || c == '_' || (c == '.' && self.dots_in_names);
        let (name, rest) = code.split_at(code.find(|c| !in_name(c)).unwrap_or(code.len()));
        let among = |words: &str| words.split(' ').any(|word| word == name);
        let kind = if among(self.keywords) {
            TokenKind::Keyword
        } else if among(self.constants) {
            TokenKind::Constant
        } else if rest.starts_with('(') {
            TokenKind::Function
        } else {
            TokenKind::Plain
        };
        (kind, name.len())
    }
}

fn number_length(code: &str) -> usize {
    let bytes = code.as_bytes();
    let in_number = |at: usize| match bytes[at] {
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || byte == b'.',
    };
    (1..bytes.len()).find(|at| !in_number(*at)).unwrap_or(bytes.len())
}

fn string_length(code: &str, quote: &str) -> usize {
    let mut characters = code.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if code[at..].starts_with(quote) {
            return at + quote.len();
        }
    }
    code.len()
}
