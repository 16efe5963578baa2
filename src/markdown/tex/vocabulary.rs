//! The commands whose meaning is a row in a table.

use crate::document::Style;
use crate::markdown::text::listed;

/// Commands that style their argument.
pub fn style(name: &str) -> Option<Style> {
    Some(match name {
        "textbf" | "alert" | "structure" => Style::Strong,
        "textit" | "emph" | "textsl" => Style::Emphasis,
        "underline" | "uline" | "ul" => Style::Underline,
        "sout" | "st" => Style::Strike,
        "textsc" => Style::SmallCaps,
        "textsuperscript" => Style::Superscript,
        "textsubscript" => Style::Subscript,
        "hl" => Style::Mark,
        _ => return None,
    })
}

/// Commands that style the rest of their group.
pub fn declaration(name: &str) -> Option<Style> {
    Some(match name {
        "bf" | "bfseries" => Style::Strong,
        "it" | "itshape" | "em" | "sl" | "slshape" => Style::Emphasis,
        "sc" | "scshape" => Style::SmallCaps,
        _ => return None,
    })
}

/// For a command that only adjusts print layout, how many of its arguments are settings. Any others are text.
pub fn layout_arguments(name: &str) -> Option<usize> {
    const NONE: &str = "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge noindent indent \
        centering raggedright raggedleft smallskip medskip bigskip vfill hfill hfil maketitle titlepage \
        tableofcontents listoffigures listoftables rm sf tt rmfamily sffamily ttfamily normalfont upshape mdseries \
        selectfont normalcolor protect relax xspace strut nopagebreak allowbreak nolinebreak sloppy tightlist \
        appendix frontmatter mainmatter backmatter makeatletter makeatother singlespacing onehalfspacing \
        doublespacing leavevmode unskip ignorespaces hline toprule midrule bottomrule addlinespace endhead \
        endfirsthead endfoot endlastfoot FloatBarrier printbibliography allowdisplaybreaks hrulefill dotfill fi \
        text textrm textsf textnormal textup textmd mbox hbox fbox makebox framebox only onslide uncover visible \
        today - / !";
    const ONE: &str = "vspace hspace addvspace usepackage documentclass pagestyle thispagestyle index cline cmidrule \
        bibliographystyle bibliography hypersetup graphicspath linespread setstretch usetheme usecolortheme \
        usefonttheme urlstyle geometry captionsetup phantom hphantom vphantom parbox scalebox rotatebox raisebox \
        rowcolor cellcolor stepcounter pagenumbering noalign tcbset lstset nocite";
    const TWO: &str = "setlength addtolength setcounter addtocounter fontsize resizebox rule setbeamertemplate \
        setbeamercolor setbeamerfont numberwithin multirow multicolumn";
    [NONE, ONE, TWO, "addcontentsline"].iter().position(|list| listed(list, name))
}

/// Commands that stand for a few characters.
pub fn symbol(name: &str) -> Option<&'static str> {
    const SYMBOLS: &str = "ldots … dots … textellipsis … LaTeX LaTeX TeX TeX S § P ¶ dag † ddag ‡ copyright © \
        textcopyright © textregistered ® texttrademark ™ pounds £ euro € texteuro € textdegree ° textbackslash \\ \
        textasciitilde ~ textasciicircum ^ textunderscore _ textbar | textless < textgreater > textbullet • \
        textendash – textemdash — textquoteleft ‘ textquoteright ’ textquotesingle ' checkmark ✓ ss ß ae æ AE Æ \
        oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı slash / quad \u{2003} qquad \u{2003}\u{2003} enspace \u{2002} \
        thinspace \u{2009} , \u{2009} ; \u{2005} : \u{2005}";
    let mut words = SYMBOLS.split(' ');
    std::iter::from_fn(|| words.next().zip(words.next())).find(|(own, _)| *own == name).map(|(_, symbol)| symbol)
}

/// The letter under an accent command such as `\"`.
pub fn accented(name: &str, letter: &str) -> Option<String> {
    const ACCENTS: [(&str, char, &str); 7] = [
        ("'", '\u{301}', "aáeéiíoóuúyýcćnńsśzźAÁEÉIÍOÓUÚ"),
        ("`", '\u{300}', "aàeèiìoòuùAÀEÈ"),
        ("^", '\u{302}', "aâeêiîoôuû"),
        ("\"", '\u{308}', "aäeëiïoöuüAÄOÖUÜ"),
        ("~", '\u{303}', "aãnñoõNÑ"),
        ("c", '\u{327}', "cçsşCÇSŞ"),
        ("v", '\u{30c}', "cčsšzžrřeěCČSŠZŽ"),
    ];
    let (_, mark, pairs) = ACCENTS.iter().find(|(own, ..)| *own == name)?;
    let letter = letter.trim_start_matches('\\');
    let composed = pairs.split_once(letter).and_then(|(_, after)| after.chars().next()).filter(|c| !c.is_ascii());
    Some(match composed {
        _ if letter.is_empty() => name.to_owned(),
        Some(composed) => composed.to_string(),
        None => format!("{letter}{mark}"),
    })
}

/// The level of the heading that a sectioning command makes.
pub fn heading_level(name: &str) -> Option<u8> {
    Some(match name {
        "chapter" | "section" => 1,
        "subsection" | "frametitle" => 2,
        "subsubsection" | "framesubtitle" => 3,
        "paragraph" | "subparagraph" => 4,
        _ => return None,
    })
}

/// For an environment that only adjusts print layout, how many settings follow its name.
pub fn layout_environment(name: &str) -> Option<usize> {
    const NONE: &str = "document flushleft flushright singlespace doublespace onehalfspace landscape samepage \
        sloppypar titlepage threeparttable subequations";
    const ONE: &str = "minipage multicols spacing adjustbox column";
    let own = [NONE, ONE, "adjustwidth"].iter().position(|list| listed(list, name));
    own.or(layout_arguments(name).filter(|count| *count == 0))
}
