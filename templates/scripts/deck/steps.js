// Pauses, incremental lists and fragments: the steps in which a slide is revealed.

import { all, create } from "../shared/dom.js";
import { bodyOf } from "./sizes.js";

/** Holds back everything after it. */
const PAUSE = ".pause:empty, [data-pause]";
/** Holds back only itself. */
const FRAGMENT = ".fragment, .incremental > li";

/**
 * Numbers what is held back, in `data-step`.
 * @param {HTMLElement} slide
 */
export function markSteps(slide) {
  all(slide, "details").forEach(unfold);
  let count = 0;
  let paused = false;
  /** @param {Element} parent */
  const mark = (parent) => {
    for (const child of all(parent, ":scope > :not(.speaker-notes, style, script)")) {
      paused ||= child.matches(PAUSE);
      if (child.matches(`${PAUSE}, ${FRAGMENT}`)) count++;
      if (child.matches(FRAGMENT) || (paused && !child.matches(".pause:empty, .incremental")))
        child.dataset.step = String(count);
      if (child.querySelector(`${PAUSE}, ${FRAGMENT}`)) mark(child);
    }
  };
  mark(bodyOf(slide));
  for (const pause of all(slide, ".pause:empty")) pause.remove();
}

/**
 * The steps of each piece of one written slide. A continuation starts with its first lines showing,
 * and with whatever the pieces before it have revealed.
 * @param {HTMLElement[]} pieces
 */
export function stepsOf(pieces) {
  const revealed = new Set();
  return pieces.map((piece, index) => {
    if (index > 0) for (const element of openingElements(piece)) revealed.add(stepOf(element));
    const steps = new Set(
      all(piece, "[data-step]")
        .map(stepOf)
        .filter((step) => !revealed.has(step)),
    );
    for (const step of steps) revealed.add(step);
    return [...steps].sort((a, b) => a - b);
  });
}

/**
 * @param {import("./layout.js").Slide} slide
 * @param {number} count how many of its steps to show
 */
export function reveal({ element, steps }, count) {
  const held = steps.slice(count);
  for (const part of all(element, "[data-step]")) part.classList.toggle("held", held.includes(stepOf(part)));
  for (const note of all(element, ".footnote")) {
    note.classList.toggle("held", Boolean(element.querySelector(`.held [href="#${note.id}"]`)));
  }
}

/** @param {HTMLElement} element */
function stepOf(element) {
  return Number(element.dataset.step);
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
