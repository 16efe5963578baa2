// Shows what a reader came for: the place that the address names, and the words that a search found there.

import { all, idIn, textNodes } from "../shared/dom.js";
import { matchesIn, termsOf } from "./matching.js";
import { selectTab } from "./tabs.js";

const HEADING = ":is(h2, h3, h4, h5, h6)[id]:not(.solution *, .instructor *, details *)";
const BLOCK = "p, li, dt, dd, td, th, pre, figcaption, summary, .equation, h1, h2, h3, h4, h5, h6";

export function uncoverTarget() {
  const target = document.getElementById(idIn(location.hash));
  if (!target?.closest(".tabset, details")) return;
  uncover(target);
  target.scrollIntoView();
}

/**
 * Marks the words of `?find=` in the section that the address names, and brings the best passage into view.
 * @param {HTMLElement} main
 */
export function showMatches(main) {
  const address = new URL(location.href);
  const terms = termsOf(address.searchParams.get("find") ?? "");
  if (terms.length === 0) return;
  address.search = "";
  history.replaceState(null, "", address);

  const blocks = blocksOfSection(main);
  const ranges = blocks
    .flatMap(textNodes)
    .flatMap((text) =>
      matchesIn(text.data, terms).map(
        ([startOffset, endOffset]) =>
          new StaticRange({ startContainer: text, startOffset, endContainer: text, endOffset }),
      ),
    );
  CSS.highlights?.set("found", new Highlight(...ranges));

  // Of passages that hold as many terms, one that needs no unfolding is better.
  const worth = (/** @type {HTMLElement} */ block) =>
    terms.filter((term) => matchesIn(block.textContent, [term]).length > 0).length -
    (block.closest("details") ? 0.5 : 0);
  const [best] = blocks.map((block) => ({ block, worth: worth(block) })).sort((a, b) => b.worth - a.worth);
  if (!best || best.worth <= 0) return;
  // A solution stays folded until the reader chooses to see it.
  const shown = best.block.closest("details.solution")?.querySelector("summary") ?? best.block;
  uncover(shown.closest("details.solution")?.parentElement ?? shown);
  const { top, bottom } = shown.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) shown.scrollIntoView({ block: "center" });
}

/** @param {HTMLElement} main */
function blocksOfSection(main) {
  const blocks = all(main, `:is(.lesson-head, article) :is(${BLOCK})`).filter((block) => !block.querySelector(BLOCK));
  const target = document.getElementById(idIn(location.hash));
  const start = blocks.findIndex((block) => block === target);
  const end = blocks.findIndex((block, index) => index > start && block.matches(HEADING));
  return blocks.slice(Math.max(start, 0), end < 0 ? undefined : end);
}

/**
 * Opens the tabs and folded boxes at and around an element.
 * @param {Element} target
 */
function uncover(target) {
  for (let element = /** @type {Element | null} */ (target); element; element = element.parentElement) {
    if (element instanceof HTMLDetailsElement) element.open = true;
    if (element.matches(".tabset > .tab")) selectTab(element);
  }
}
