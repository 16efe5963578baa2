// The sizes at which a slide may be set, and whether it fits at them.
//
// Every slide is laid out on a stage of 1280 by 720 pixels, which is then scaled to the window.
// So a deck has the same slides on every screen and on paper.

import { all, one } from "../shared/dom.js";
import { fitWidths } from "../shared/widths.js";

/** @typedef {{ text: number, picture: number }} Size the prose and the tallest picture, in pixels */

/** The size at which cuts are planned. */
export const CUTTING = { text: 28, picture: 390 };

/**
 * The sizes to try before a slide is cut.
 * @type {Size[]}
 */
export const COMFORTABLE = [
  { text: 32, picture: 520 },
  { text: 32, picture: 440 },
  { text: 30, picture: 440 },
  { text: 28, picture: 490 },
  { text: 28, picture: 440 },
  CUTTING,
  { text: 26, picture: 370 },
  { text: 24, picture: 340 },
];

/** For content that has no good place to cut. */
export const SMALL = [
  { text: 22, picture: 310 },
  { text: 20, picture: 280 },
  { text: 20, picture: 220 },
];

export const SMALLEST = SMALL[SMALL.length - 1];

const SMALLEST_TITLE = 20;

/** @param {HTMLElement} slide */
export function bodyOf(slide) {
  return one(slide, ":scope > .slide-body");
}

/**
 * @param {HTMLElement} slide
 * @param {Size} size
 */
export function setSize(slide, { text, picture }) {
  slide.style.setProperty("--text", `${text}px`);
  slide.style.setProperty("--picture", `${picture}px`);
  slide.querySelector(".grown")?.classList.remove("grown");
  fitWidths(slide);
}

/**
 * Sets the first of `sizes` at which the slide fits. False when there is none.
 * @param {HTMLElement} slide
 * @param {Size[]} sizes
 */
export function shrink(slide, sizes) {
  const pictured = bodyOf(slide).querySelector("img, video, iframe, .plot");
  const last = sizes[sizes.length - 1];
  for (const [index, size] of sizes.entries()) {
    if (!pictured && size.text === sizes[index - 1]?.text) continue;
    setSize(slide, size);
    const over = excess(slide);
    if (over <= 1) return true;
    // Laying out is slow, so give up when even the last size could not help. Prose shrinks both ways.
    if (over > 1.1 * Math.max((size.text / last.text) ** 2, size.picture / last.picture)) break;
  }
  return false;
}

/**
 * Shrinks a slide that no longer fits, without cutting it.
 * @param {HTMLElement} slide
 */
export function refit(slide) {
  fitWidths(slide);
  if (excess(slide) <= 1) return;
  const text = parseFloat(slide.style.getPropertyValue("--text"));
  if (
    !shrink(
      slide,
      [...COMFORTABLE, ...SMALL].filter((size) => size.text <= text),
    )
  )
    squeeze(slide);
}

/**
 * The last resort, for one thing that is larger than a slide: a tall matrix, or the author's own HTML.
 * @param {HTMLElement} slide
 */
export function squeeze(slide) {
  setSize(slide, SMALLEST);
  const body = bodyOf(slide);
  const tallest = all(body, ".formula, .table-frame").sort((a, b) => b.offsetHeight - a.offsetHeight);
  const culprit = tallest.find((element) => 2 * element.offsetHeight > body.scrollHeight);
  if (culprit && scaleDown(slide, [culprit])) return;
  // It may have stood beside something taller.
  culprit?.style.removeProperty("zoom");
  scaleDown(slide, all(body, ":scope > *"));
}

/**
 * False when that does not make the slide fit.
 * @param {HTMLElement} slide
 * @param {HTMLElement[]} elements
 */
function scaleDown(slide, elements) {
  for (let round = 0; round < 20; round++) {
    const over = excess(slide);
    if (over <= 1) return true;
    for (const { style } of elements) style.zoom = String(Number(style.zoom || 1) / Math.min(over + 0.01, 1.25));
  }
  return false;
}

/**
 * Shrinks a long title until it is within the height that the style sheet allows it.
 * @param {HTMLElement} slide
 */
export function fitTitle(slide) {
  const header = one(slide, ":scope > header");
  let size = parseFloat(getComputedStyle(header).fontSize);
  const allowed = parseFloat(getComputedStyle(slide).getPropertyValue("--title-room"));
  while (header.offsetHeight > allowed && size > SMALLEST_TITLE) {
    size = Math.max(SMALLEST_TITLE, size - 4);
    header.style.fontSize = `${size}px`;
  }
}

/**
 * How many times too large the content is; at most 1 when it fits.
 * @param {HTMLElement} slide
 */
function excess(slide) {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = bodyOf(slide);
  return Math.max((scrollHeight - 1) / Math.max(clientHeight, 1), (scrollWidth - 1) / Math.max(clientWidth, 1));
}
