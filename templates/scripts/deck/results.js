// Sets a block's numbers beside its plot, since a slide is wider than a plot and not much taller.

import { all, create } from "../shared/dom.js";
import { CUTTING, setSize } from "./sizes.js";

/** The plot's share of the width, in percent. */
const SHARE = { besideTable: 45, besideText: 60 };
const SMALLEST_NUMBERS = 18;

/** @param {HTMLElement} slide */
export function arrangeResults(slide) {
  for (const results of all(slide, ".results:not(.column *, .speaker-notes *)")) {
    const parts = all(results, ":scope > :not(.method)");
    const plot = [parts[0], parts.at(-1)].find((part) => part?.matches(".plot, :has(.plot)"));
    const hasTable = Boolean(results.querySelector("table"));
    // A table is more legible on a slide of its own, but a slider should move all its results in view.
    if (!plot || parts.length < 2 || all(results, ".plot").length > 1 || (hasTable && !results.closest(".interactive")))
      continue;

    const children = [...results.children];
    const share = hasTable ? SHARE.besideTable : SHARE.besideText;
    const numbers = column(
      100 - share,
      children.filter((child) => child !== plot),
    );
    const picture = column(share, [plot]);
    results.append(
      create("div", { class: "columns" }, ...(plot === parts[0] ? [picture, numbers] : [numbers, picture])),
    );
    setSize(slide, CUTTING);
    if (!fitsBeside(numbers, picture)) results.replaceChildren(...children);
  }
}

/**
 * @param {number} share
 * @param {Element[]} content
 */
function column(share, content) {
  return create("div", { class: "column", style: `--share:${share}` }, ...content);
}

/**
 * @param {HTMLElement} numbers
 * @param {HTMLElement} picture
 */
function fitsBeside(numbers, picture) {
  const sizes = all(numbers, "table, .formula").map((wide) => parseFloat(getComputedStyle(wide).fontSize));
  return Math.min(...sizes) >= SMALLEST_NUMBERS && numbers.offsetHeight <= 1.1 * picture.offsetHeight;
}
