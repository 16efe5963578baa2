// Cuts a slide into several under the same title.

import { all, copy, one } from "../shared/dom.js";
import { bodyOf } from "./sizes.js";

/**
 * The children that stand again at the top of an element's continuation.
 * @param {Element} element
 */
export function repeatedParts(element) {
  return all(element, ":scope > :is(thead, summary, .box-title, .sliders, .tab-bar, figcaption:first-child)");
}

/**
 * Returns the slide and its continuations, which follow it in the page.
 * @param {HTMLElement} slide
 * @param {{ node: Node, offset: number }[]} places in reading order
 */
export function cut(slide, places) {
  // From the end, so that the earlier places stay where they are.
  const continuations = places.toReversed().map(({ node, offset }) => cutOff(slide, node, offset));
  return [slide, ...continuations.reverse()];
}

/**
 * @param {HTMLElement} slide
 * @param {HTMLElement[]} elements each starts a continuation
 */
export function cutBefore(slide, elements) {
  const placeBefore = (/** @type {HTMLElement} */ element) => {
    const node = /** @type {HTMLElement} */ (element.parentElement);
    return { node, offset: [...node.childNodes].indexOf(element) };
  };
  return cut(slide, elements.map(placeBefore));
}

/**
 * @param {HTMLElement} slide
 * @param {Node} node
 * @param {number} offset
 */
function cutOff(slide, node, offset) {
  const body = bodyOf(slide);
  const range = new Range();
  range.selectNodeContents(body);
  range.setStart(node, offset);
  const rest = emptyCopy(body);
  rest.append(range.extractContents());
  // In code, the line ends before the cut would show as empty lines.
  if (node instanceof Text) node.data = node.data.replace(/\n+$/, "");

  // Extracting has copied each element around the cut, as the first child of the one before.
  let twin = rest.firstChild;
  for (const original of ancestors(node, body)) {
    const element = /** @type {Element} */ (twin);
    twin = element.firstChild;
    markContinued(element, original);
  }
  const continuation = emptyCopy(slide);
  continuation.append(copy(one(slide, ":scope > header")), rest);
  slide.after(continuation);
  return continuation;
}

/**
 * @param {Element} twin
 * @param {Element} original
 */
function markContinued(twin, original) {
  twin.removeAttribute("id");
  twin.classList.add("continued");
  original.classList.add("continues");
  const parts = repeatedParts(original).map(copy);
  for (const part of parts) part.classList.add("repeated");
  twin.prepend(...parts);
}

/**
 * The elements at and around `node` that are inside `top`, outermost first.
 * @param {Node} node
 * @param {Element} top
 */
function ancestors(node, top) {
  const found = [];
  for (let at = node instanceof Element ? node : node.parentElement; at && at !== top; at = at.parentElement) {
    found.unshift(at);
  }
  return found;
}

/** @param {HTMLElement} element */
function emptyCopy(element) {
  const twin = /** @type {HTMLElement} */ (element.cloneNode(false));
  twin.removeAttribute("id");
  return twin;
}
