//! Other tools' ways of hiding text: styles, TeX, code and filters.

use super::{course, publishes, stops, withholds};

#[test]
fn a_style_sheet_withholds_what_it_hides() {
    let sheet = "/* marking */ .reveal .scheme, #later { display: none !important }\n.tip { display: none }\n\
        .tip.open { display: block }\n@media print { .web { display: none } }";
    let lesson = "::: scheme\nSECRET\n:::\n\n[SECRET]{#later}\n\n::: {.tip .web}\nSHOWN\n:::\n\n## SECRET {.scheme}\n";
    for files in [
        &[("_quarto.yml", "format: {html: {css: own.css}}"), ("own.css", sheet), ("a.qmd", lesson)][..],
        &[("a.qmd", &format!("<style>\n{sheet}\n</style>\n\n{lesson}"))],
    ] {
        withholds(files);
        publishes(files);
    }
    let nested = "// marking\n.a { display: none; }\n.reveal { .b { display: none } }\n@import 'more.css';\n\
        .wide.c { display: none }\n.wide { display: block }\n.tip { display: none; &.open { display: block } }";
    let files = [
        ("_quarto.yml", "format: {html: {theme: [cosmo, own.scss]}}"),
        ("own.scss", nested),
        ("more.css", "@media screen { #quarto-content .d { display: none } }"),
        ("a.qmd", "[SECRET]{.a} [SECRET]{.b} [SECRET]{.c .wide} [SECRET]{.d} [SHOWN]{.wide .tip} ![SECRET](x.png){.a}"),
    ];
    withholds(&files);
    publishes(&files);
    withholds(&[("a.Rmd", "::: {style=\"display: `r shown`\"}\nSECRET\n:::")]);
    withholds(&[("a.Rmd", "```{r}\nif (hide) cat('<style>.x{display:none}</style>')\n```\n[SECRET]{.x}")]);
    stops(
        &[("a.qmd", "<style>.x{display:none}</style>\n\n<div class=\"x\">\nSECRET\n</div>")],
        "style sheet or a filter hides",
    );
}

#[test]
fn a_preamble_file_sets_switches() {
    let preamble = "\\newif\\ifkey % \\keytrue\n\\ifkey\\includecomment{extra}\\else\\excludecomment{extra}\\fi";
    let lesson = "\\begin{extra}\nSECRET\n\\end{extra}";
    withholds(&[
        ("_output.yml", "pdf_document: {includes: {in_header: p.tex}}"),
        ("p.tex", preamble),
        ("a.Rmd", lesson),
    ])
    .clean();
}

#[test]
fn code_that_has_not_run_hides_nothing_unseen() {
    for code in [
        "`r if (hide) \"::: {.content-hidden}\"`",
        "```{r results='asis'}\nif (hide) cat(':::', '{.hidden}\\n')\n```",
        "```{r}\nshut <- function() cat('::: solution\\n')\nopen <- function() cat(':::\\n')\n```\n`r shut()`",
        "`r if (hide) '<div class=solution>'`",
    ] {
        stops(&[("a.Rmd", &format!("{code}\n\nSECRET"))], "code cannot hide");
    }
    for text in [
        "```{r}\nif (!key) knitr::knit_exit()\n```\n\nSECRET",
        "a[^n]\n\n::: hidden\n`r knitr::knit_exit()`\n:::\n\nSECRET\n\n[^n]: SECRET",
        "```{r, opts.label='key'}\nSECRET\n```\n\n```{asis, opts.label='key'}\nSECRET\n```",
        "::: hidden\n```{r}\nknitr::opts_chunk$set(echo = FALSE)\n```\n:::\n```{r}\nSECRET\n```",
        "```{r}\nsource('_common.R')\n```\n```{r}\nSECRET\n```\n```{asis}\nSECRET\n```",
        "```{r}\nopts_chunk$set(echo = F)\nif (key)\n  opts_chunk$set(echo = T)\n```\n```{r}\nSECRET\n```",
        "```{r}\nknitr::opts_hooks$set(key = function(o) o)\n```\n```{r, key=TRUE}\nSECRET\n```",
        "```{r}\nknitr::opts_chunk[['set']](echo = FALSE)\n```\n```{r}\nSECRET\n```",
        "```{r}\ndo.call(opts_chunk$set, list(echo = FALSE))\n```\n```{r}\nSECRET\n```",
        "`r knitr::opts_chunk$set (echo = FALSE)`\n\n```{r}\nSECRET\n```",
        "```{r, file='_common.R'}\n```\n```{r}\nSECRET\n```",
        "```{r}\nsource(here::here('.', '_common.R'), encoding = 'UTF-8')\n```\n```{r}\nSECRET\n```",
        "```{r}\nknitr::knit_engines$set(work = function(options) '')\n```\n```{work}\nSECRET\n```",
        "```{python}\n# | echo: false\nSECRET\n```\n```{python}\n#| tags: [remove-cell]\nSECRET\n```",
        "```{python}\n### BEGIN SOLUTION\nSECRET\n```\n```{tikz, include=FALSE}\nSECRET\n```",
        "---\noutput: learnr::tutorial\n---\n```{r one-solution}\nSECRET\n```",
    ] {
        withholds(&[("a.Rmd", text), ("_common.R", "knitr::opts_chunk$set(\n  echo = params$key # why\n)")]);
    }
    let harmless = "```{r results='asis'}\ncat('::: box\\n')\ncat(':::\\n') # knit_exit()\npkg:::f('-->')\n```\n\
        ```{r eval=FALSE}\nknit_exit()\n```\nSHOWN";
    publishes(&[("a.Rmd", harmless)]);
}

#[test]
fn alt_text_holds_no_comment() {
    let lesson = "![A](a.svg){fig-alt=\"Of $a % SECRET$, 5% SHOWN <!-- SECRET -->\"}\n\n\
        ```bayes\n#| fig-alt: On $p % SECRET$\nplot(Beta(1, 2))\n```";
    let files = [("a.md", lesson), ("a.svg", "<svg/>")];
    withholds(&files);
    publishes(&files);
}

#[test]
fn code_speaks_for_the_lessons_that_share_its_session() {
    let (off, on) = ("knitr::opts_chunk$set(echo = FALSE)", "knitr::opts_chunk$set(echo = TRUE)");
    let chunk = |code: &str| format!("```{{r}}\n{code}\n```");
    let (secret, shown) = (chunk("SECRET"), chunk("SHOWN"));
    withholds(&[(".Rprofile", off), ("a.Rmd", &secret)]);
    withholds(&[("_bookdown.yml", "new_session: yes\nbefore_chapter_script: x.R"), ("x.R", off), ("a.Rmd", &secret)]);
    let (off, on) = (chunk(off), chunk(on));
    let book = [("_bookdown.yml", ""), ("1.Rmd", &off), ("2.Rmd", &secret), ("3.Rmd", &on), ("4.Rmd", &shown)];
    withholds(&book);
    publishes(&book);
    let exit = chunk("knitr::knit_exit()");
    withholds(&[("_bookdown.yml", ""), ("y.Rmd", &exit), ("z.Rmd", "SECRET")]).says("in `y.Rmd` may end the book");
    publishes(&[
        ("_bookdown.yml", ""),
        ("_course.yml", "lessons: [y.Rmd, z.Rmd]"),
        ("y.Rmd", &exit),
        ("z.Rmd", "SHOWN"),
    ]);
}

#[test]
fn tex_that_swallows_its_text_withholds_it() {
    let preamble = "\\newif\\ifkey\\NewEnviron{work}{}\\NewEnviron{steps}{\\ifkey\\BODY\\fi}\\NewEnviron{tip}{\\BODY}\n\
        \\newenvironment{mine}{\\comment}{\\endcomment}\\newenvironment{boxed}{\\setbox0\\vbox\\bgroup}{\\egroup}";
    let parts =
        ["work", "steps", "mine", "boxed"].map(|name| format!("\\begin{{{name}}}\nSECRET\n\\end{{{name}}}\n\n"));
    let lesson = parts.concat() + "\\invisible{SECRET} \\only<0>{SECRET}\n\n\\begin{tip}\nSHOWN\n\\end{tip}";
    let files = [("_course.yml", "include-in-header: p.tex"), ("p.tex", preamble), ("a.Rmd", &lesson)];
    withholds(&files);
    publishes(&files);
    stops(&[("a.Rmd", "\\end{document}\n\nSECRET")], "TeX would stop here");
}

#[test]
fn a_note_may_start_on_the_line_of_its_mark() {
    withholds(&[("a.Rmd", "---\noutput: xaringan::moon_reader\n---\n# A\n\n??? SECRET\nSECRET")]);
}

#[test]
fn a_filter_that_is_not_run_withholds_what_it_may_remove() {
    let filter = "function Div(el)\n  -- return {}\n  if el.classes:includes('work') or el.attributes['for'] then\n    \
        return {}\n  end\nend";
    let body =
        "SHOWN [SECRET]{.work} [SECRET]{for=staff}\n\n```{r}\n#| classes: work\nSECRET\n```\n\n## A {.work}\n\nSECRET";
    let manifest = "contributes:\n  filters: [f.lua]\n  formats: {common: {filters: [f.lua]}}";
    for front in [
        "filters: [f.lua]",
        "filters: [{at: pre-ast, path: /f.lua}]",
        "output: {html_document: {pandoc_args: [--lua-filter=f.lua]}}",
        "filters: [sheet]",
        "format: sheet-html",
    ] {
        let lesson = format!("---\n{front}\n---\n{body}");
        let (own, installed) = ("_extensions/uni/sheet/_extension.yml", "_extensions/uni/sheet/f.lua");
        let files = [("a.qmd", lesson.as_str()), ("f.lua", filter), (own, manifest), (installed, filter)];
        withholds(&files).says("may remove what is marked `.work`");
        publishes(&files);
    }
    let (own, installed) = ("_extensions/_uni/sheet/_extension.yml", "_extensions/_uni/sheet/f.lua");
    withholds(&[("a.qmd", "---\nfilters: [sheet]\n---\n[SECRET]{.work}"), (own, manifest), (installed, filter)]);
    let vouched = [("_quarto.yml", "filters: [f.lua]"), ("_course.yml", "safe-to-skip: [f.lua]"), ("f.lua", filter)];
    publishes(&[&vouched[..], &[("a.qmd", "[SHOWN]{.work}")]].concat()).clean();
    let harmless =
        "function Div(el)\n  local seen = known or {}\n  if el.classes:includes('work') then return el end\nend";
    publishes(&[("_quarto.yml", "filters: [f.lua, lightbox]"), ("f.lua", harmless), ("a.qmd", "[SHOWN]{.work}")])
        .clean();
    withholds(&[("a.qmd", "{{< reveal SECRET >}}")]).says("not a known shortcode");
}

#[test]
fn an_add_on_that_may_remove_anything_stops_the_build() {
    for (settings, name, code) in [
        ("filters: [f.lua]", "f.lua", "function BlockQuote(el)\n  return {}\nend"),
        ("filters: [f.lua]", "f.lua", "function Div(el)\n  if cut[el.classes[1]] then return pandoc.Null() end\nend"),
        ("filters: [hide-answers]", "hide-answers", ""),
        ("project: {post-render: tidy.sh}", "tidy.sh", "rm _site/week9.html"),
        ("project: {pre-render: [dates.py]}", "dates.py", "front['draft'] = day > today"),
    ] {
        let files = [("_quarto.yml", settings), (name, code)];
        stops(&files, "it may keep something back");
        course(&files).file("_course.yml", format!("safe-to-skip: [{name}]")).build().clean();
    }
    course(&[("_quarto.yml", "project: {pre-render: Rscript a.R}"), ("a.R", "# no answers\nwrite(1, 'a')")])
        .build()
        .clean();
}
