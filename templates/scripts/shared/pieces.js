// Lets a long formula wrap in Firefox and WebKit, where CSS cannot lay out the inside of `<math>`.
// Each of its pieces becomes a formula of its own, in a span.

import { all, create } from "./dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** As in print/math.css. */
const ONLY_HTML_WRAPS = CSS.supports("(-moz-appearance: none) or (-webkit-nbsp-mode: normal)");

/** @param {HTMLElement} root */
export function separatePieces(root) {
  if (!ONLY_HTML_WRAPS) return;
  for (const whole of all(root, "math.long, mrow.long, mtr.prose > mtd > mrow")) {
    const isProse = whole.matches(":not(.long)");
    const displayed = !isProse && whole.matches("[display], mrow");
    const pieces = [...whole.children].map((piece) =>
      isProse && piece.matches("mtext") ? piece.textContent : formula(piece, displayed),
    );
    const span = create("span", { class: displayed ? "long displayed" : "long" }, ...pieces);
    // Only a token may hold HTML.
    whole.replaceWith(whole.matches("math") ? span : mathml("mtext", span));
  }
}

/**
 * @param {Element} piece
 * @param {boolean} displayed
 */
function formula(piece, displayed) {
  const math = mathml("math", piece);
  math.setAttribute("displaystyle", String(displayed));
  return math;
}

/**
 * @param {string} tag
 * @param {Element} child
 */
function mathml(tag, child) {
  const element = document.createElementNS(MATHML, tag);
  element.append(child);
  return element;
}
