// Turns the slides that the author wrote into slides that fit.

import { all, create } from "../shared/dom.js";
import { phrase } from "../shared/words.js";
import { findBreaks } from "./breaks.js";
import { cut, cutBefore } from "./cut.js";
import { featurePlot } from "./feature.js";
import { markLines, placeMarks } from "./lines.js";
import { elideOutput, locateOutput } from "./output.js";
import { growPicture } from "./pictures.js";
import { planCuts } from "./plan.js";
import { COMFORTABLE, CUTTING, SMALL, SMALLEST, bodyOf, fitTitle, refit, setSize, shrink, squeeze } from "./sizes.js";
import { markSteps, stepsOf } from "./steps.js";
import { addTabBars, slidePerTab } from "./tabs.js";

/**
 * @typedef {object} Slide
 * @property {HTMLElement} element
 * @property {number[]} steps the values of `data-step` that the presenter reveals, in order
 * @property {HTMLElement[]} notes the speaker's notes for the whole of the slide as it was written
 */

/** A plan is an estimate, so a piece may need cutting again, but not for ever. */
const MOST_ROUNDS = 5;
const FOOTNOTE_MARGIN = 12;

/**
 * @param {HTMLElement[]} written
 * @returns {Slide[]}
 */
export function layOut(written) {
  const slides = written.flatMap((slide) => {
    const notes = all(slide, ".speaker-notes");
    const pieces = fitWritten(slide);
    const steps = stepsOf(pieces);
    pieces.forEach((piece, at) => finish(piece, slide.id, at, pieces.length));
    return pieces.map((element, at) => ({ element, steps: steps[at], notes }));
  });
  slides.forEach(({ element }, index) => (element.dataset.number = `${index + 1} / ${slides.length}`));
  return slides;
}

/** @param {HTMLElement} slide */
function fitWritten(slide) {
  // Numbers that survive a cut in the list.
  for (const list of slide.querySelectorAll("ol:not([reversed])")) {
    const { start } = /** @type {HTMLOListElement} */ (list);
    all(list, ":scope > li:not([value])").forEach((item, index) => item.setAttribute("value", String(start + index)));
  }
  locateOutput(slide);
  elideOutput(slide);
  addTabBars(slide);
  markLines(slide);
  markSteps(slide);
  placeMarks(slide);
  fitTitle(slide);
  reserveForFootnotes(slide);
  const sizes = COMFORTABLE.filter(({ text }) => text <= 24 || !slide.matches(".smaller"));
  return cutBefore(slide, all(slide, ".own-slide:not(.speaker-notes *, .column *)"))
    .flatMap((piece) => slidePerTab(piece, sizes))
    .flatMap((piece) => (piece.dataset.fitted ? [piece] : fit(piece, sizes, 0)));
}

/**
 * Shrinks a little, then cuts where it reads well, then shrinks further, then cuts wherever it can.
 * @param {HTMLElement} slide
 * @param {import("./sizes.js").Size[]} sizes
 * @param {number} round
 * @returns {HTMLElement[]}
 */
function fit(slide, sizes, round) {
  const roomy = sizes.filter(({ picture }) => picture > CUTTING.picture);
  const tight = sizes.filter((size) => !roomy.includes(size));
  if (shrink(slide, roomy) || featurePlot(slide, tight) || shrink(slide, tight)) return [slide];
  stackColumns(slide, 1);
  const mayCut = round < MOST_ROUNDS;
  let cuts = mayCut ? plan(slide, sizes, false) : [];
  if (cuts.length === 0) {
    if (shrink(slide, SMALL)) return [slide];
    // The columns fit a slide, but not under the titles of the boxes around them.
    if (stackColumns(slide, 0)) return fit(slide, sizes, round);
    if (mayCut) cuts = plan(slide, sizes, true);
  }
  if (cuts.length === 0) {
    if (!shrink(slide, SMALL)) squeeze(slide);
    return [slide];
  }
  const smaller = sizes.filter(({ text }) => text <= CUTTING.text);
  return cut(slide, cuts).flatMap((piece) => fit(piece, smaller, round + 1));
}

/**
 * @param {HTMLElement} slide
 * @param {import("./sizes.js").Size[]} sizes
 * @param {boolean} strict
 */
function plan(slide, sizes, strict) {
  setSize(slide, sizes.includes(CUTTING) ? CUTTING : sizes[0]);
  const body = bodyOf(slide);
  const { top } = body.getBoundingClientRect();
  return planCuts(findBreaks(body), { top, bottom: top + body.scrollHeight, room: body.clientHeight }, strict);
}

/**
 * A footnote ends up across the foot of the slide, so one in a short column needs room below the tall one too.
 * @param {HTMLElement} slide
 */
function reserveForFootnotes(slide) {
  for (const row of all(slide, ".columns:has(.footnote)")) {
    row.classList.add("stacked");
    const room = all(row, ".footnote").reduce((sum, note) => sum + note.offsetHeight + FOOTNOTE_MARGIN, 0);
    row.style.setProperty("--footnotes", `${room}px`);
    row.classList.remove("stacked");
  }
}

/**
 * Columns cannot be cut side by side, so tall ones go one below the other. False when there are none.
 * @param {HTMLElement} slide
 * @param {number} share of the room, which columns may take at the smallest size
 */
function stackColumns(slide, share) {
  const rows = all(slide, ":is(.columns, .panels):not(.stacked)");
  if (rows.length > 0) setSize(slide, SMALLEST);
  const tall = rows.filter((row) => row.offsetHeight > share * bodyOf(slide).clientHeight);
  for (const row of tall) row.classList.add("stacked");
  return tall.length > 0;
}

/**
 * @param {HTMLElement} piece
 * @param {string} id of the slide as it was written
 * @param {number} index
 * @param {number} count
 */
function finish(piece, id, index, count) {
  if (index > 0) piece.id = `${id}/${index + 1}`;
  if (count > 1) piece.dataset.piece = phrase("piece", { number: index + 1, count });
  const footnotes = all(piece, ".footnote:not(.speaker-notes *)");
  for (const note of footnotes) {
    const step = note.closest("[data-step]")?.getAttribute("data-step");
    if (step) note.dataset.step = step;
  }
  if (footnotes.length > 0) {
    piece.append(create("footer", {}, ...footnotes));
    refit(piece);
  }
  growPicture(piece);
  piece.hidden = true;
}
