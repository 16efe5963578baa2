// Finds every place where a slide could be cut, and how much each would hurt.

import { textNodes } from "../shared/dom.js";
import { repeatedParts } from "./cut.js";

/**
 * @typedef {object} Break
 * @property {Node} node with `offset`, a position in the DOM
 * @property {number} offset
 * @property {number} end where the content before it would end, down the page
 * @property {number} start where the content after it would start, allowing for what is repeated
 * @property {number} penalty
 */

/**
 * What cutting through the elements around a place costs.
 * @typedef {{ penalty: number, above: number, below: number }} Enclosure
 */

/** On the scale of plan.js, where one more slide costs 10. */
const PENALTY = {
  beforeHeading: -3,
  nesting: 1.5,
  row: 4,
  codeParagraph: 1,
  codeLine: 6,
  loneLine: 6,
  colon: 7,
  codeBlock: 9,
  sentence: 9,
  picture: 12,
  leadIn: 14,
  loneCode: 14,
  runOn: 16,
  solution: 22,
  slider: 25,
  word: 45,
  together: 150,
};

const UNCUT = `svg, img, video, audio, iframe, object, canvas, tr, mtr, thead, a, button, summary, figcaption, :not(pre) > code,
  math:not(.rows), .long, pre:has(.elision), h3, h4, h5, h6, [data-slot], .plot, .sliders, .box-title, .tab-bar, .repeated`;
const CLINGS_TO_NEXT = "h3, h4, h5, h6, dt, summary, thead, figcaption, .box-title, .tab-bar, .sliders, .repeated";
const CLINGS_TO_PREVIOUS = "figcaption, .footnote, .method, .not-run, .number";

const SENTENCE_END = /[.!?][”’")]?\s+(?=\p{Lu}|$)|[。！？]/gu;
const SOME_WORDS = /.{40,}?[\s，、](?=.)|.{120}(?=.)/gsu;
const CODE_LINE = /\n+/g;
const UNFINISHED_CODE = /[-+*,({>%]\s*$|^\s*(#|\/\/)/;
const INNER_CODE = /^[\s)\]}]/;

/**
 * In reading order.
 * @param {HTMLElement} body
 */
export function findBreaks(body) {
  /** @type {Break[]} */
  const breaks = [];
  search(body, { penalty: 0, above: 0, below: 0 }, breaks);
  return breaks;
}

/**
 * @param {Element} parent
 * @param {Enclosure} enclosure
 * @param {Break[]} breaks
 */
function search(parent, enclosure, breaks) {
  const blocks = [...parent.children].filter(isBlock);
  if (blocks.some((block, index) => index > 0 && box(block).top < box(blocks[index - 1]).bottom - 4)) return;
  const places = new Map(blocks.map((block, index) => [block, index]));
  parent.childNodes.forEach((node, offset) => {
    if (node instanceof Text) breaks.push(...inText(node, enclosure));
    if (!(node instanceof Element)) return;
    const index = places.get(node) ?? 0;
    if (index > 0) {
      const lone = node.matches("tr, mtr, li") && (index === 1 || index === blocks.length - 1);
      const penalty = between(blocks[index - 1], node) + (lone ? PENALTY.loneLine / 2 : 0);
      breaks.push(at(parent, offset, box(blocks[index - 1]).bottom, box(node).top, penalty, enclosure));
    } else if (node.matches("br") && node.nextSibling) {
      breaks.push(at(parent, offset + 1, box(node).bottom, box(node).bottom, PENALTY.row, enclosure));
    }
    if (node.matches(UNCUT) || node.getClientRects().length === 0) return;
    if (node.matches("pre")) breaks.push(...inCode(node, within(node, enclosure)));
    else search(node, within(node, enclosure), breaks);
  });
}

/**
 * @param {Element} previous
 * @param {Element} next
 */
function between(previous, next) {
  const words = previous.matches("p, [data-slot]:has(> p)") ? previous.textContent.trim() : "";
  const isCaptionBelow = previous.matches("figcaption:last-child");
  if ((previous.matches(CLINGS_TO_NEXT) && !isCaptionBelow) || next.matches(CLINGS_TO_PREVIOUS))
    return PENALTY.together;
  if (words && opensWithFormula(next)) return PENALTY.together;
  if (next.matches("h3, h4, h5, h6")) return PENALTY.beforeHeading;
  if (next.matches(".solution")) return PENALTY.solution;
  if (next.matches("tr, mtr")) return PENALTY.row;
  if (words && !/[.!?。][”’")\]]*\d*$/.test(words) && !next.matches("p, [data-slot]")) return PENALTY.leadIn;
  if (next.matches("p") && /^\p{Ll}/u.test(next.textContent)) return PENALTY.runOn;
  if (words.endsWith(":")) return PENALTY.colon;
  return next.matches("pre.output") ? PENALTY.row : 0;
}

/**
 * @param {Element} block
 * @returns {boolean}
 */
function opensWithFormula(block) {
  if (block.matches(".equation")) return true;
  const first = block.matches("div, p") && block.firstChild;
  return first instanceof Element && opensWithFormula(first);
}

/**
 * @param {Element} element
 * @param {Enclosure} outer
 * @returns {Enclosure}
 */
function within(element, outer) {
  const style = getComputedStyle(element);
  const repeated = repeatedParts(element).reduce((sum, part) => sum + box(part).height + 8, 0);
  let penalty = element.matches("ul, ol, li, dd, blockquote, .box, .results") ? PENALTY.nesting : 0;
  if (element.matches("figure:not(.captioned-above)")) penalty = PENALTY.picture;
  if (element.matches(".interactive")) penalty = PENALTY.slider;
  return {
    penalty: outer.penalty + penalty,
    above: outer.above + repeated + parseFloat(style.paddingTop),
    below: outer.below + parseFloat(style.paddingBottom),
  };
}

/**
 * @param {Text} text
 * @param {Enclosure} enclosure
 */
function inText(text, enclosure) {
  if (!text.data.trim()) return [];
  const paragraph = box(text.parentElement?.closest("p, li, dd, div") ?? document.body);
  const sentences = ends(text, SENTENCE_END).map((end) => ({ ...end, penalty: PENALTY.sentence }));
  // A full stop after a formula is glued to it, and so ends the node before this one.
  if (/[.!?]$/.test(text.previousSibling?.textContent ?? "") && /^ \p{Lu}/u.test(text.data)) {
    sentences.push({ offset: 1, length: 1, penalty: PENALTY.sentence });
  }
  const words = ends(text, SOME_WORDS).map((end) => ({ ...end, penalty: PENALTY.word }));
  const places = [...sentences, ...words.filter((word) => !sentences.some(({ offset }) => offset === word.offset))];
  return places
    .filter(({ offset }) => offset < text.length || text.nextSibling)
    .sort((a, b) => a.offset - b.offset)
    .map(({ offset, penalty }) => {
      const line = characterBox(text, Math.max(offset - 2, 0));
      const lone = line.top - paragraph.top < line.height || paragraph.bottom - line.bottom < line.height;
      return at(text, offset, line.bottom + 6, line.top - 6, penalty + (lone ? PENALTY.loneLine : 0), enclosure);
    });
}

/**
 * @param {Element} listing
 * @param {Enclosure} enclosure
 */
function inCode(listing, enclosure) {
  const texts = textNodes(listing);
  const code = texts.map((text) => text.data).join("");
  const { top, bottom } = box(listing);
  let passed = 0;
  return texts.flatMap((text) => {
    const first = passed;
    passed += text.length;
    return ends(text, CODE_LINE).map(({ offset, length }) => {
      const line = characterBox(text, offset - length);
      const lone = Math.min(line.top - top, bottom - line.bottom - line.height) < 2 * line.height;
      const end = first + offset - length;
      const before = code.slice(code.lastIndexOf("\n", end - 1) + 1, end);
      const isOutput = listing.matches(".output");
      const cost = betweenLines(before, isOutput ? "" : code.charAt(first + offset), length > 1);
      const start = line.bottom + (length - 1) * line.height;
      return at(text, offset, line.bottom + length * 4, start, cost + (lone ? PENALTY.loneCode : 0), enclosure);
    });
  });
}

/**
 * Code is best cut between its outermost blocks, such as Stan's `data` and `model`.
 * @param {string} before the line above the cut
 * @param {string} after how the line below starts
 * @param {boolean} spaced an empty line is between them
 */
function betweenLines(before, after, spaced) {
  const penalty = spaced || before.startsWith("}") ? PENALTY.codeParagraph : PENALTY.codeLine;
  return penalty + (INNER_CODE.test(after) ? PENALTY.codeBlock : 0) + (UNFINISHED_CODE.test(before) ? PENALTY.row : 0);
}

/**
 * Where each match of `pattern` ends.
 * @param {Text} text
 * @param {RegExp} pattern
 */
function ends(text, pattern) {
  return [...text.data.matchAll(pattern)].map((match) => ({
    offset: match.index + match[0].length,
    length: match[0].length,
  }));
}

/**
 * @param {Node} node
 * @param {number} offset
 * @param {number} end
 * @param {number} start
 * @param {number} penalty
 * @param {Enclosure} enclosure
 * @returns {Break}
 */
function at(node, offset, end, start, penalty, enclosure) {
  return {
    node,
    offset,
    end: end + enclosure.below,
    start: start - enclosure.above,
    penalty: penalty + enclosure.penalty,
  };
}

/** @param {Element} element */
function isBlock(element) {
  const style = getComputedStyle(element);
  const inFlow = style.position !== "absolute" && style.position !== "fixed" && style.float === "none";
  const inline = /^(inline|math|contents)/.test(style.display) || element.matches("br");
  return (
    inFlow &&
    box(element).height > 0 &&
    (!inline || element.matches("img, iframe, video")) &&
    !element.matches(".number")
  );
}

/** @param {Element} element */
function box(element) {
  return element.getBoundingClientRect();
}

/**
 * @param {Text} text
 * @param {number} offset
 */
function characterBox(text, offset) {
  const range = new Range();
  range.setStart(text, offset);
  range.setEnd(text, offset + 1);
  return range.getBoundingClientRect();
}
