// The functions that formulas call.

#let nil = h(0pt)
#let tinted(ink, body) = text(fill: ink, body)
#let resized(factor, body) = text(size: factor * 1em, body)
#let phantom(body) = hide(body)
#let strut(body) = box(width: 0pt, hide(box($display(body)$)))

// Typst trims a formula in a line of text to the line's spacing. Without spacing it keeps its height.
#let untrimmed(body) = {
  set par(leading: 0pt)
  body
}

#let framed(body) = box(stroke: 0.05em, inset: 0.3em, untrimmed($body$))
#let painted(paint, body) = box(fill: paint, inset: 0.2em, untrimmed($body$))

#let labelledarrow(arrow, over, under) = math.attach(
  math.limits(math.stretch(arrow, size: 100% + 0.6em)),
  t: over,
  b: under,
)

#let formula(alt, source) = math.equation(alt: alt, source.body)

// Between the pieces of a long formula in a line of text. A word space can stretch to justify the line.
#let formula-break(gap) = if gap > 0.2em { " " } else { h(gap, weak: true) + sym.zws }
