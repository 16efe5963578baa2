// Pauses, incremental lists and fragments: the steps in which a slide is revealed.

import { all, create } from "../shared/dom.js";
import { lightLines } from "./lines.js";
import { bodyOf } from "./sizes.js";

/** Holds back everything after it. */
const PAUSE = ".pause:empty, [data-pause]";
/** Takes a step of its own. */
const FRAGMENT = ".fragment, .incremental > li";
/** The fragments of reveal.js that show from the start, and change at their step. */
const EFFECT = '.fade-out, .semi-fade-out, .grow, .shrink, .strike, .custom, [class*="highlight-"]';

/**
 * A pause, or the top of the slide, with what stands between it and the next pause.
 * @typedef {{ held: HTMLElement[], fragments: HTMLElement[] }} Stretch
 */

/**
 * Numbers the steps: `data-step` is the one at which an element appears, and `data-cue` is a fragment's own.
 * @param {HTMLElement} slide
 */
export function markSteps(slide) {
  all(slide, "details").forEach(unfold);
  let count = 0;
  stretchesOf(slide).forEach(({ held, fragments }, index) => {
    if (index > 0) count++;
    for (const element of index > 0 ? held : []) element.dataset.step = String(count);
    for (const group of inOrder(fragments)) {
      count++;
      for (const fragment of group) {
        fragment.dataset.cue = String(count);
        if (!fragment.matches(EFFECT)) fragment.dataset.step = String(count);
      }
    }
  });
  for (const pause of all(slide, ".pause:empty")) pause.remove();
}

/** @param {HTMLElement} slide */
function stretchesOf(slide) {
  /** @type {Stretch[]} */
  const stretches = [{ held: [], fragments: [] }];
  /** @param {Element} parent */
  const gather = (parent) => {
    for (const child of all(parent, ":scope > :not(.speaker-notes, style, script)")) {
      if (child.matches(PAUSE)) stretches.push({ held: [], fragments: [] });
      const { held, fragments } = stretches[stretches.length - 1];
      if (!child.matches(".pause:empty, .incremental")) held.push(child);
      if (child.matches(FRAGMENT)) fragments.push(child);
      if (child.querySelector(`${PAUSE}, ${FRAGMENT}`)) gather(child);
    }
  };
  gather(slide);
  return stretches;
}

/**
 * As in reveal.js: those with a `fragment-index` first, equals together, and then the others one by one.
 * @param {HTMLElement[]} fragments
 */
function inOrder(fragments) {
  const indexOf = (/** @type {HTMLElement} */ fragment) => parseInt(fragment.dataset.fragmentIndex ?? "");
  const indices = [...new Set(fragments.map(indexOf))].filter(Number.isFinite).sort((a, b) => a - b);
  return [
    ...indices.map((index) => fragments.filter((fragment) => indexOf(fragment) === index)),
    ...fragments.filter((fragment) => Number.isNaN(indexOf(fragment))).map((fragment) => [fragment]),
  ];
}

/**
 * The steps of each piece of one written slide. A continuation starts with its first lines showing,
 * and with whatever the pieces before it have revealed.
 * @param {HTMLElement[]} pieces
 */
export function stepsOf(pieces) {
  const revealed = new Set([NaN]);
  return pieces.map((piece, index) => {
    if (index > 0) for (const element of openingElements(piece)) revealed.add(stepOf(element));
    const own = all(piece, "[data-step], [data-cue]").flatMap((element) => [stepOf(element), cueOf(element)]);
    const steps = new Set(own.filter((step) => !revealed.has(step)));
    for (const step of steps) revealed.add(step);
    return [...steps].sort((a, b) => a - b);
  });
}

/**
 * Fragments get the classes that reveal.js gives them, so that a course's own effects work.
 * @param {Pick<import("./layout.js").Slide, "element" | "steps">} slide
 * @param {number} count how many of its steps to show
 */
export function reveal({ element, steps }, count) {
  const held = steps.slice(count);
  for (const part of all(element, "[data-step]")) part.classList.toggle("held", held.includes(stepOf(part)));
  for (const part of all(element, "[data-cue]")) {
    part.classList.toggle("visible", !held.includes(cueOf(part)));
    part.classList.toggle("current-fragment", cueOf(part) === steps[count - 1] || isFirstShown(part, steps, count));
  }
  for (const note of all(element, ".footnote[id]")) {
    note.classList.toggle("held", Boolean(element.querySelector(`.held [href="#${note.id}"]`)));
  }
  lightLines(element);
}

/**
 * The fragment opens a continuation, which has taken no step yet.
 * @param {HTMLElement} fragment
 * @param {number[]} steps
 * @param {number} count
 */
function isFirstShown(fragment, steps, count) {
  return count === 0 && !steps.includes(cueOf(fragment));
}

/**
 * How many steps show all of a slide but the solutions and folded boxes that were not among its first `seen`.
 * @param {import("./layout.js").Slide} slide
 * @param {number} seen
 */
export function stepsBeforeAnswers({ element, steps }, seen) {
  const answers = all(element, "details > .fragment, .solution.fragment").map(stepOf);
  const first = steps.findIndex((step, index) => index >= seen && answers.includes(step));
  return first < 0 ? steps.length : first;
}

/** @param {HTMLElement} element */
function stepOf(element) {
  return Number(element.dataset.step);
}

/** @param {HTMLElement} element */
function cueOf(element) {
  return Number(element.dataset.cue);
}

/**
 * The first element of a piece's own content, and those around it.
 * @param {HTMLElement} piece
 */
function openingElements(piece) {
  const elements = [];
  for (let at = bodyOf(piece); (at = all(at, ":scope > :not(.repeated)")[0]);) elements.push(at);
  return elements;
}

/**
 * A clicker cannot open a folded box, so its content is a step instead.
 * @param {HTMLElement} details
 */
function unfold(details) {
  if (details.hasAttribute("open")) return;
  const content = [...details.childNodes].filter((node) => node.nodeName !== "SUMMARY");
  details.append(create("div", { class: "fragment" }, ...content));
  details.toggleAttribute("open", true);
}
