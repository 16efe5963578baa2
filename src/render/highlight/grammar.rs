//! Every other language, through syntect's grammars, which load on first use.

use std::sync::LazyLock;

use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use super::{TokenKind, Tokens};

/// Grammars backtrack, so code from a longer line onwards stays plain.
const LONGEST_LINE: usize = 1000;

static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

static KINDS: LazyLock<Vec<(Scope, TokenKind)>> = LazyLock::new(|| {
    let kinds = [
        ("comment", TokenKind::Comment),
        ("string", TokenKind::String),
        ("constant", TokenKind::Constant),
        ("keyword.operator", TokenKind::Plain),
        ("keyword", TokenKind::Keyword),
        ("storage", TokenKind::Keyword),
        ("entity.name", TokenKind::Function),
        ("support.function", TokenKind::Function),
        ("variable.function", TokenKind::Function),
    ];
    kinds.into_iter().filter_map(|(name, kind)| Some((Scope::new(name).ok()?, kind))).collect()
});

/// Takes as many tokens as the grammar of `language` can read.
pub fn scan(language: &str, tokens: &mut Tokens) {
    let Some(grammar) = GRAMMARS.find_syntax_by_token(language) else { return };
    let mut parser = ParseState::new(grammar);
    let mut scopes = ScopeStack::new();
    for line in tokens.rest().split_inclusive('\n').take_while(|line| line.len() <= LONGEST_LINE) {
        let Ok(changes) = parser.parse_line(line, &GRAMMARS) else { return };
        let mut done = 0;
        for (at, change) in changes {
            tokens.take(kind(&scopes), at.saturating_sub(done));
            done = done.max(at);
            if scopes.apply(&change).is_err() {
                return;
            }
        }
        tokens.take(kind(&scopes), line.len() - done);
    }
}

fn kind(scopes: &ScopeStack) -> TokenKind {
    let of = |scope: &Scope| KINDS.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope)).map(|(_, kind)| *kind);
    scopes.as_slice().iter().rev().find_map(of).unwrap_or(TokenKind::Plain)
}
