// Quarto's `code-line-numbers="1-3|5"`: each key press lights another range of a listing's lines.
//
// An empty mark, with `data-lines`, stands for each range. All but the first are fragments.

import { all, create, textNodes } from "../shared/dom.js";

/**
 * Numbers the lines, and puts the marks at the top, in the order of their steps.
 * @param {HTMLElement} slide
 */
export function markLines(slide) {
  for (const code of all(slide, "pre.listing > code")) {
    const ranges = code.closest("[data-code-line-numbers]")?.getAttribute("data-code-line-numbers") ?? "";
    if (!/\d/.test(ranges)) continue;
    let line = 1;
    const numbered = (/** @type {string} */ part) => {
      if (!part.startsWith("\n")) return create("span", { "data-line": String(line) }, part);
      line += part.length;
      return part;
    };
    for (const text of textNodes(code)) text.replaceWith(...(text.data.match(/\n+|.+/g) ?? []).map(numbered));
    const mark = (/** @type {string} */ lines, /** @type {number} */ index) =>
      create("span", { "data-lines": lines, class: index > 0 ? "fragment custom" : "" });
    code.prepend(...ranges.split("|").map(mark));
  }
}

/**
 * Moves each mark, once it has its step, to its first line. So the step goes with that line if the listing is cut.
 * @param {HTMLElement} slide
 */
export function placeMarks(slide) {
  for (const code of all(slide, "pre > code:has([data-lines])")) {
    const parts = all(code, "[data-line]");
    for (const mark of all(code, "[data-lines]")) parts.find((part) => covers(mark, part))?.prepend(mark);
  }
}

/** @param {HTMLElement} slide */
export function lightLines(slide) {
  for (const code of all(slide, "pre > code:has([data-lines])")) {
    const reached = all(code, "[data-lines]:is(.visible, :not(.fragment))");
    const mark = reached.sort((a, b) => Number(a.dataset.cue ?? 0) - Number(b.dataset.cue ?? 0)).at(-1);
    for (const part of all(code, "[data-line]")) part.classList.toggle("dimmed", Boolean(mark && !covers(mark, part)));
  }
}

/**
 * A mark with no numbers covers every line.
 * @param {HTMLElement} mark
 * @param {HTMLElement} part of a line
 */
function covers(mark, part) {
  const ranges = [...(mark.dataset.lines ?? "").matchAll(/(\d+)(?:\s*-\s*(\d+))?/g)];
  const line = Number(part.dataset.line);
  return ranges.length === 0 || ranges.some(([, from, to = from]) => Number(from) <= line && line <= Number(to));
}
