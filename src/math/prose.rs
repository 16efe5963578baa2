//! TeX's commands for characters outside formulas, as lessons and bibliographies use them.

use unicode_normalization::UnicodeNormalization;

/// Commands that stand for a few characters.
pub fn symbol(name: &str) -> Option<&'static str> {
    const SYMBOLS: &str = "ldots … dots … textellipsis … LaTeX LaTeX TeX TeX S § P ¶ dag † ddag ‡ copyright © \
        textcopyright © textregistered ® texttrademark ™ pounds £ euro € texteuro € textdegree ° textbackslash \\ \
        textasciitilde ~ textasciicircum ^ textunderscore _ textbar | textless < textgreater > textbullet • \
        textendash – textemdash — textquoteleft ‘ textquoteright ’ textquotesingle ' checkmark ✓ ss ß ae æ AE Æ \
        oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı j ȷ textquotedblleft “ textquotedblright ” guillemotleft « guillemotright » textmu µ dq \" slash / quad \u{2003} qquad \u{2003}\u{2003} enspace \u{2002} \
        thinspace \u{2009} , \u{2009} ; \u{2005} : \u{2005}";
    let mut words = SYMBOLS.split(' ');
    std::iter::from_fn(|| words.next().zip(words.next())).find(|(own, _)| *own == name).map(|(_, symbol)| symbol)
}

/// The letter under an accent command such as `\"`.
pub fn accented(name: &str, letter: &str) -> Option<String> {
    const ACCENTS: (&str, &str) = (
        "`'^~=u.\"rHvdck",
        "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{323}\u{327}\u{328}",
    );
    let (_, mark) = ACCENTS.0.chars().zip(ACCENTS.1.chars()).find(|(own, _)| name.chars().eq([*own]))?;
    let letter = letter.trim_matches(['\\', '{', '}', ' ']);
    Some(if letter.is_empty() { name.to_owned() } else { letter.chars().chain([mark]).nfc().collect() })
}
