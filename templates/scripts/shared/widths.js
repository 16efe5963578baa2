// Makes formulas, tables and code narrow enough for their place.
//
// `--fit` is the factor that would do it. The style sheets say how small each kind may get,
// and what becomes of one that is still `overflowing`.

import { all, create } from "./dom.js";
import { separatePieces } from "./pieces.js";

const WIDE = ".formula, .table-frame, pre";
const LEAST_FOR_ONE_LINE = 0.85;

/** @param {HTMLElement} root */
export function fitWidths(root) {
  separatePieces(root);
  frameStrays(root);
  const elements = all(root, WIDE);
  for (const element of elements) {
    element.style.removeProperty("--fit");
    element.classList.remove("overflowing");
  }
  preferOneLine(elements.filter((element) => element.matches(".equation > .formula:has(.long)")));
  // Borders and rounding do not shrink with the text, so one round may leave a little over.
  let wide = elements.filter(overflows);
  for (let round = 0; round < 3 && wide.length > 0; round++) {
    const factors = wide.map((element) => (0.99 * factor(element) * element.clientWidth) / element.scrollWidth);
    wide.forEach((element, index) => element.style.setProperty("--fit", factors[index].toFixed(3)));
    wide = wide.filter(overflows).filter((element) => !isAtLeastSize(element));
  }
  for (const element of elements.filter(overflows)) element.classList.add("overflowing");
}

/**
 * For a page that scrolls. What is too wide even when shrunk scrolls too, and the keyboard must reach it.
 * @param {HTMLElement} root
 */
export function fitScrollers(root) {
  fitWidths(root);
  for (const element of all(root, ".overflowing")) element.tabIndex = 0;
}

/** @param {HTMLElement} root */
export function refitOnChange(root) {
  let width = root.clientWidth;
  addEventListener("resize", () => {
    if (width !== root.clientWidth) fitScrollers(root);
    width = root.clientWidth;
  });
  root.addEventListener("toggle", ({ target }) => fitScrollers(/** @type {HTMLElement} */ (target)), { capture: true });
}

/**
 * A long formula can wrap, but one that is only a little too wide looks better shrunk.
 * @param {HTMLElement[]} formulas
 */
function preferOneLine(formulas) {
  for (const formula of formulas) formula.classList.add("one-line");
  const tooWide = formulas.filter((formula) => formula.clientWidth < LEAST_FOR_ONE_LINE * formula.scrollWidth);
  for (const formula of tooWide) formula.classList.remove("one-line");
}

/**
 * Gives a frame to the author's own HTML tables, and to inline formulas that are now wider than their line.
 * @param {HTMLElement} root
 */
function frameStrays(root) {
  for (const frame of all(root, ".formula.inline")) frame.replaceWith(...frame.childNodes);
  const tables = all(root, "table:not(.table-frame table)");
  const formulas = all(root, "math:not(.formula math, table math)").filter((math) => {
    const line = math.closest("p, li, dd, dt, figcaption, h1, h2, h3, h4, h5, h6, div");
    return line && math.getBoundingClientRect().width > line.getBoundingClientRect().width + 1;
  });
  for (const table of tables) wrap(table, create("div", { class: "table-frame" }));
  for (const formula of formulas) wrap(formula, create("span", { class: "formula inline" }));
}

/**
 * @param {Element} element
 * @param {Element} frame
 */
function wrap(element, frame) {
  element.replaceWith(frame);
  frame.append(element);
}

/** @param {HTMLElement} element */
function overflows(element) {
  return element.scrollWidth > element.clientWidth + 1;
}

/** @param {HTMLElement} element */
function factor(element) {
  return Number(element.style.getPropertyValue("--fit") || 1);
}

/** @param {HTMLElement} element */
function isAtLeastSize(element) {
  return factor(element) <= Number(getComputedStyle(element).getPropertyValue("--least"));
}
