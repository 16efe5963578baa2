// What chunks print: where it goes on a slide, and how much of it shows.

import { all, around, copy, create, one } from "../shared/dom.js";
import { phrase } from "../shared/words.js";

/** In rows. Output that two slides would hold stays whole, since it may be the table of a model. */
const ROWS = { most: 44, head: 12, tail: 5 };
const CHARACTERS_IN_A_ROW = 130;

const CODE = "pre.listing, .code-fold, .not-run";

/**
 * Quarto's `output-location`. Output that is to start a slide gets the class `own-slide`.
 * @param {HTMLElement} slide
 */
export function locateOutput(slide) {
  for (const cell of all(slide, "[data-output-location]")) {
    const location = cell.dataset.outputLocation ?? "";
    const code = all(cell, CODE).filter((part) => !part.parentElement?.closest(`${CODE}, figure`));
    const source = create("div", {}, ...code);
    const output = create("div", {}, ...cell.childNodes);
    const hasOutput = Boolean(output.textContent.trim() || output.querySelector("img, svg, video, iframe"));
    cell.append(...(code.length > 0 ? [source] : []), ...(hasOutput ? [output] : []));
    output.classList.toggle("fragment", location.endsWith("fragment"));
    if (code.length === 0 || !hasOutput) continue;
    output.classList.toggle("own-slide", location === "slide");
    if (!location.startsWith("column")) continue;
    cell.classList.add("columns");
    for (const side of [source, output]) side.classList.add("column");
  }
}

/**
 * Folds the middle of each long run of output behind a button.
 * @param {HTMLElement} slide
 */
export function elideOutput(slide) {
  for (const first of all(slide, "pre.output:not(pre.output + pre.output)")) {
    const run = [first];
    for (let at = first.nextElementSibling; at?.matches("pre.output"); at = at.nextElementSibling) {
      run.push(/** @type {HTMLElement} */ (at));
    }
    const lines = run.flatMap((output) => output.textContent.split("\n"));
    if (linesWithin(lines, ROWS.most) === lines.length) continue;
    const head = lines.splice(0, linesWithin(lines, ROWS.head));
    const tail = lines.splice(lines.length - linesWithin(lines.toReversed(), ROWS.tail));
    const words = phrase("elided", { count: lines.length });
    const button = create("button", { type: "button", class: "elision" }, words);
    const elided = create("span", { class: "elided", hidden: "" }, lines.join("\n"));
    const [before, after] = [[...head, ""].join("\n"), ["", ...tail].join("\n")];
    one(first, "code").replaceChildren(before, button, elided, after);
    for (const other of run.slice(1)) other.remove();
  }
}

/** Shows the whole of an output when its button is pressed. */
export function startElisions() {
  document.addEventListener("click", (event) => {
    const output = around(event, ".elision")?.closest("pre");
    if (!output) return;
    const whole = copy(output);
    one(whole, ".elision").remove();
    const text = create("pre", { tabindex: "0" }, whole.textContent);
    const close = create("form", { method: "dialog" }, create("button", {}, phrase("close")));
    const dialog = create("dialog", { class: "whole-output", "aria-label": phrase("output") }, text, close);
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * How many of the first lines fit in so many rows.
 * @param {string[]} lines
 * @param {number} rows
 */
function linesWithin(lines, rows) {
  const over = lines.findIndex((line) => (rows -= Math.ceil(line.length / CHARACTERS_IN_A_ROW) || 1) < 0);
  return over < 0 ? lines.length : over;
}
