// The design of PDF handouts and of the course book, in Typst.
//
// A course's own `templates/print/design.typ` is read after this one, so it can be a changed copy
// or define only the functions that it replaces.

#import "/print/course-brand.typ": brand

#let text-font = brand.text + ("STIX Two Text", "STIX Two Math")
#let heading-font = brand.headings + text-font
#let math-font = ("STIX Two Math", "STIX Two Text")
#let code-font = brand.code + ("JetBrains Mono", "STIX Two Math")
#let text-size = 11pt
#let text-width = 152mm

#let ink = rgb("1d2025")
#let muted = rgb("5b6068")
#let faint = rgb("c9cdd3")
#let wash = rgb("f5f6f8")
#let accent-ink = brand.colors.at("accent", default: rgb("17548f"))
#let link-ink = brand.colors.at("link", default: accent-ink)
#let heading-ink = brand.colors.at("heading", default: ink)
#let blue-ink = brand.colors.at("blue", default: rgb("17548f"))
#let green-ink = brand.colors.at("green", default: rgb("1f6b45"))
#let amber-ink = brand.colors.at("amber", default: rgb("9a470b"))
#let alarm = rgb("b01e1e")

#let box-inks = (
  example: green-ink,
  tip: green-ink,
  exercise: amber-ink,
  warning: amber-ink,
  caution: amber-ink,
  important: brand.colors.at("red", default: alarm),
  instructor: rgb("6b3fa0"),
  solution: muted,
  remark: muted,
  proof: muted,
  aside: muted,
)
#let filled-boxes = (
  "definition", "theorem", "lemma", "corollary", "proposition", "conjecture",
  "note", "tip", "important", "warning", "caution", "instructor",
)

// A block with a rule down the side where its lines start.
#let ruled(rule, start: 0.95em, end: 0pt, y: 0.25em, ..options, body) = context {
  let (near, far) = if text.lang in ("ar", "fa", "he", "ur") { ("right", "left") } else { ("left", "right") }
  block(width: 100%, stroke: ((near): rule), inset: ((near): start, (far): end, y: y), ..options, body)
}

// The title on the left and the current section on the right. A page that opens with a title has none.
#let running-head(title, book) = context {
  let page = here().page()
  let on-page(element) = element.location().page() == page
  let headings = query(heading.where(level: 1, outlined: true))
  if page == 1 or (book and headings.any(on-page)) { return }
  let current = headings.find(on-page)
  if current == none { current = headings.rev().find(heading => heading.location().page() < page) }
  show footnote: none
  set text(size: 0.82em, fill: muted, style: "italic", hyphenate: false)
  set par(justify: false)
  let section = if current != none { current.body }
  grid(columns: (auto, 1fr), align: (start + bottom, end + bottom), gutter: 2em, title, section)
}

// Around the whole document. `title` and `authors` are plain text.
#let pages(
  title: "", course: "", authors: (), lang: "en", region: none, paper: "a4", book: false, instructor: false, body,
) = {
  set document(title: title, author: authors)
  set text(font: text-font, size: text-size, fill: ink, lang: lang, region: region)
  set par(justify: true, leading: 0.68em, spacing: 1.2em)
  set page(
    paper: paper,
    margin: (x: (if paper == "a4" { 210mm } else { 8.5in } - text-width) / 2, top: 27mm, bottom: 27mm),
    header: running-head(title, book),
    footer: context if not (book and here().page() == 1) {
      set text(size: 0.82em, fill: muted)
      set par(justify: false)
      let edition = if instructor { text(fill: box-inks.instructor, weight: "bold", query(<notes-edition>).first().value) }
      // An exam paper says how many pages it has.
      let number = if query(<notes-paper>).len() > 0 { counter(page).display("1 / 1", both: true) } else { counter(page).display() }
      let cells = (if course != title { course }, number, edition)
      grid(columns: (1fr, auto, 1fr), align: (start, center, end), gutter: 1em, ..cells)
      let own = query(<notes-footer>).first().value
      if own != "" { block(above: 0.7em, width: 100%, align(center, own)) }
    },
  )

  show math.equation: set text(font: math-font, weight: 400, dir: ltr)
  show raw: set text(font: code-font, size: 0.82em / 0.8, ligatures: false, features: (calt: 0))
  show selector(heading).or(std.title): set text(font: heading-font, fill: heading-ink)
  show link: set text(fill: link-ink)
  set highlight(fill: rgb("fdeeab"))
  set list(indent: 0.5em, body-indent: 0.65em, marker: ([•], [–]))
  set enum(indent: 0.2em, body-indent: 0.55em)
  set footnote.entry(separator: line(length: 25%, stroke: 0.4pt + muted), gap: 0.6em)

  show heading: it => {
    let rank = if book { it.level - 1 } else { it.level }
    let size = (2, 1.4, 1.17).at(rank, default: 1) * text-size
    set text(size: size, weight: "bold", style: if rank > 3 { "italic" } else { "normal" }, hyphenate: false)
    set par(justify: false, leading: 0.5em)
    block(above: 1.55em, below: 0.8 * text-size + 0.1em, sticky: true, {
      if it.numbering != none { text(fill: accent-ink, (it.numbering)()) + h(0.7em) }
      it.body
    })
  }

  show outline: set par(justify: false)
  show outline.entry: it => {
    show footnote: none
    show link: set text(fill: ink)
    it
  }
  set outline.entry(fill: text(fill: muted, repeat(gap: 0.35em)[.]))
  body
}

#let logo(height) = if brand.logo != none { block(below: 1.6em, (brand.logo)(height: height, fit: "contain")) }

#let title-details(subtitle, authors, date, summary) = {
  if subtitle != none { block(above: 0.9em, text(size: 1.25em, fill: muted, subtitle)) }
  let comma = context if text.lang in ("zh", "ja") [、] else [, ]
  let byline = (authors.join(comma), date).filter(part => part != none)
  if byline.len() > 0 { block(above: 1.1em, byline.join(text(fill: muted)[ #h(0.3em) · #h(0.3em) ])) }
  block(above: 1em, below: 1.5em, line(length: 100%, stroke: 0.7pt + accent-ink))
  if summary != none { block(below: 1.5em, text(style: "italic", summary)) }
}

// The top of a handout. `start` is where links to the lesson lead.
#let opening(title: none, subtitle: none, authors: (), date: none, summary: none, contents: false, start: none) = {
  start
  logo(11mm)
  set par(justify: false)
  if title != none {
    show std.title: set text(size: 2 * text-size, weight: "bold", hyphenate: false)
    show std.title: set par(leading: 0.5em)
    std.title(title)
  }
  if (title, subtitle, date, summary).any(part => part != none) or authors.len() > 0 {
    title-details(subtitle, authors, date, summary)
  }
  if contents { block(below: 2em, text(size: 0.94em, outline(title: none, depth: 2, indent: 1.4em))) }
}

// The first pages of a book.
#let cover(title: "", description: "", authors: ()) = {
  set par(justify: false)
  logo(18mm)
  v(1fr)
  show std.title: set text(size: 2.8 * text-size, weight: "bold", hyphenate: false)
  std.title(title)
  title-details(if description != "" { description }, authors, none, none)
  v(2fr)
  pagebreak()
  show outline.entry.where(level: 1): set block(above: 1.3em)
  show outline.entry.where(level: 1): set text(weight: "bold")
  outline(depth: 2, indent: 1.4em)
}

// The top of a lesson in a book.
#let chapter(title: none, subtitle: none, authors: (), date: none, summary: none, contents: false, start: none) = {
  pagebreak(weak: true)
  start
  set par(justify: false)
  heading(level: 1, [#title])
  title-details(subtitle, (), date, summary)
}

#let section(level: 1, listed: true, number: none, name: none, body) = {
  let element = heading(level: level, outlined: listed, numbering: if number != none { (..) => number }, body)
  if name == none { element } else [#element#label(name)]
}

// Theorems, callouts, solutions and asides. `kind` is a name such as "definition" or "tip".
#let boxed(kind: "note", label: none, title: none, badge: none, body) = {
  let ink = box-inks.at(kind, default: blue-ink)
  let filled = kind in filled-boxes
  set text(size: 0.92em) if kind == "aside"
  ruled(
    if kind in ("proof", "aside", "remark") { 1pt + faint } else { 2pt + ink },
    end: if filled { 0.75em } else { 0pt },
    y: if filled { 0.8em } else { 0.3em },
    spacing: 1.3em,
    fill: if filled { ink.lighten(94%) },
    {
      let parts = (
        if label != none { text(fill: ink, weight: "bold", label) },
        if title != none { text(weight: "bold", fill: if label == none { ink } else { black.lighten(12%) }, title) },
        if badge != none { text(size: 0.85em, fill: box-inks.instructor, smallcaps(badge)) },
      ).filter(part => part != none)
      if parts.len() > 0 {
        set par(justify: false)
        block(sticky: true, below: 0.85em, parts.join(h(0.6em)))
      }
      body
    },
  )
}

#let quotation(body) = {
  show quote: it => ruled(1pt + faint, spacing: 1.2em, it.body)
  quote(block: true, body)
}

// Paper shows every tab of a set, one below the other.
#let tab(title, body) = ruled(1pt + faint, {
  block(sticky: true, below: 0.85em, strong(title))
  body
})

#let side-by-side(..columns) = {
  set par(justify: false)
  grid(columns: columns.pos().map(array.first), gutter: 1.2em, ..columns.pos().map(array.last))
}

#let definition(term, body) = {
  block(sticky: true, below: 0.7em, strong(term))
  pad(left: 1.5em, body)
}

#let marked-list(tight: true, markers: (), ..items) = enum(tight: tight, numbering: n => markers.at(n - 1), ..items)

// A short paragraph that stays with the formula or list that it introduces.
#let lead-in(body) = block(sticky: true, width: 100%, below: 0.95em, body + parbreak())

#let kept-with-next(body) = block(sticky: true, width: 100%, body)
#let centred(body) = block(width: 100%, align(center, body))
#let rule() = block(width: 100%, spacing: 1.5em, align(center, line(length: 30%, stroke: 0.5pt + faint)))
#let small-print(body) = block(above: 0.8em, text(size: 0.85em, fill: muted, body))
#let under-results(body) = align(center, small-print({
  set par(justify: false)
  body
}))
#let private(body) = highlight(fill: box-inks.instructor.lighten(90%), text(fill: box-inks.instructor, body))

// Marks stand at the right margin, on the last line of their text if there is room.
#let margin-marks(body) = h(0.8em) + box() + h(1fr) + sym.wj + box(text(weight: "regular", style: "normal", fill: ink, body))
#let choices(body) = block(width: 100%, breakable: false, above: 0.95em, {
  set enum(spacing: 0.9em)
  body
})
#let writing-space(height) = block(width: 100%, height: height, above: 0.5em, breakable: height > 16cm)

#let flaw(body) = text(fill: alarm, body)

#let cited-work(marker: none, body) = par(justify: false, hanging-indent: 1.8em, {
  if marker != none { marker + h(0.5em) }
  body
})

#let file-name(name) = block(sticky: true, below: 0.5em, inset: (x: 0.7em), text(fill: muted, raw(name)))

// `scale` shrinks the text so that its longest line fits.
#let listing(output: false, scale: 1, lines: 1, body) = block(
  width: 100%,
  breakable: lines > 20,
  fill: if not output { wash },
  stroke: if output { (left: 1pt + faint) },
  inset: (x: 0.7em, y: if output { 0.3em } else { 0.7em }),
  radius: if output { 0pt } else { 2pt },
  {
    set text(font: code-font, dir: ltr, size: 0.8em * scale, hyphenate: false, ligatures: false, features: (calt: 0))
    set par(justify: false, leading: 0.62em)
    align(left, body)
  },
)

// `head` and `body` are cells, row by row. `scale` shrinks a table that could not fit otherwise.
#let data-table(columns: (), align: (), scale: 1, rows: 0, head: (), body: ()) = {
  set text(size: 0.95em * scale, number-width: "tabular")
  set par(justify: false, leading: 0.55em)
  let heavy = table.hline(stroke: 0.7pt + ink)
  let header = if head.len() > 0 {
    table.header(heavy, ..head.map(cell => if cell.func() == table.cell {
      table.cell(colspan: cell.colspan, rowspan: cell.rowspan, align: if cell.colspan > 1 { center } else { auto }, strong(cell.body))
    } else { strong(cell) }), table.hline(stroke: 0.4pt + ink))
  } else { heavy }
  block(width: 100%, spacing: 1.2em, breakable: rows > 8 or columns.first() != auto, std.align(center, table(
    columns: columns,
    align: align,
    stroke: none,
    inset: (x: 0.55em, y: 0.45em),
    header,
    ..body,
    heavy,
  )))
}

// A figure, table or listing with its caption. `single` says that the body is one block.
#let captioned(above: false, label: none, caption: none, single: true, body) = {
  let words = if label != none or caption != none {
    if label != none { text(fill: accent-ink, weight: "bold", label) + h(0.6em) }
    caption
  }
  show figure.caption: it => block(width: 100%, inset: (x: 1.5em), spacing: 0.8em, sticky: above, {
    set text(size: 0.92em)
    align(center, box(align(start, it.body)))
  })
  show figure: set block(breakable: true)
  show figure: it => block(width: 100%, spacing: 1.4em, breakable: above or not single, {
    set align(start)
    if above { it.caption + it.body } else { it.body + it.caption }
  })
  figure(kind: "captioned", supplement: none, numbering: none, outlined: false, caption: words, body)
}
