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
        endfirsthead endfoot endlastfoot FloatBarrier printbibliography allowdisplaybreaks fi \
        text textrm textsf textnormal textup textmd mbox hbox fbox makebox framebox only onslide uncover visible \
        today - / !";
    const ONE: &str = "vspace hspace addvspace usepackage documentclass pagestyle thispagestyle index cline cmidrule \
        bibliographystyle bibliography hypersetup graphicspath linespread setstretch usetheme usecolortheme \
        usefonttheme urlstyle geometry captionsetup phantom hphantom vphantom parbox scalebox rotatebox raisebox \
        rowcolor cellcolor stepcounter pagenumbering noalign tcbset lstset nocite";
    const TWO: &str = "setlength addtolength setcounter addtocounter fontsize resizebox setbeamertemplate \
        setbeamercolor setbeamerfont numberwithin multirow multicolumn";
    [NONE, ONE, TWO, "addcontentsline"].iter().position(|list| listed(list, name))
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
        sloppypar titlepage threeparttable";
    const ONE: &str = "minipage multicols spacing adjustbox column";
    let own = [NONE, ONE, "adjustwidth"].iter().position(|list| listed(list, name));
    own.or(layout_arguments(name).filter(|count| *count == 0))
}
