// Gives each tab a slide of its own, so that a clicker, the overview and paper all reach it.

import { all, copy, create } from "../shared/dom.js";
import { cutBefore } from "./cut.js";
import { bodyOf, shrink } from "./sizes.js";

let tabCount = 0;

/**
 * Heads every tab with links to all the tabs of its set.
 * @param {HTMLElement} slide
 */
export function addTabBars(slide) {
  for (const tabset of tabsetsOf(slide)) {
    const tabs = all(tabset, ":scope > .tab");
    const titles = all(tabset, ":scope > .tab > .tab-title");
    for (const tab of tabs) tab.id = `notes-tab${++tabCount}`;
    titles.forEach((title, current) => {
      const links = tabs.map((tab, index) => create("a", { href: `#${tab.id}` }, ...copy(titles[index]).childNodes));
      links[current].ariaCurrent = "true";
      title.replaceWith(create("div", { class: "tab-bar" }, ...links));
    });
  }
}

/**
 * Copies of the whole slide, marked `data-fitted`, if it has one tabset and room for every tab.
 * Otherwise the slide cut before each further tab.
 * @param {HTMLElement} slide
 * @param {import("./sizes.js").Size[]} sizes
 */
export function slidePerTab(slide, sizes) {
  const tabsets = tabsetsOf(slide);
  // Footnotes leave their tabs for the foot of the slide, and would need room that the tallest tab has taken.
  if (tabsets.length === 1 && !slide.querySelector(".footnote") && !hasStepsAfter(tabsets[0], slide)) {
    tabsets[0].classList.add("overlaid");
    if (shrink(slide, sizes)) return copies(slide, tabsets[0]);
    tabsets[0].classList.remove("overlaid");
  }
  for (const columns of all(slide, ".columns:has(.tabset)")) columns.classList.add("stacked");
  const further = all(slide, ":is(.tab + .tab, .tabset + .tabset):not(.speaker-notes *)");
  return cutBefore(slide, further);
}

/**
 * @param {HTMLElement} slide
 * @param {HTMLElement} tabset
 */
function copies(slide, tabset) {
  const further = all(tabset, ":scope > .tab").slice(1);
  // What follows the tabset stays still from one tab to the next.
  tabset.style.minHeight = `${tabset.offsetHeight}px`;
  slide.dataset.fitted = "true";
  for (const tab of further) tab.remove();
  const twins = further.map((tab) => {
    const twin = copy(slide);
    tabsetsOf(twin)[0].replaceChildren(tab);
    return twin;
  });
  slide.after(...twins);
  return [slide, ...twins];
}

/**
 * @param {HTMLElement} tabset
 * @param {HTMLElement} slide
 */
function hasStepsAfter(tabset, slide) {
  const last = (/** @type {Element} */ root) =>
    Math.max(0, ...all(root, "[data-step]").map((part) => Number(part.dataset.step)));
  const after = all(bodyOf(slide), "[data-step]").at(-1);
  const follows = after && tabset.compareDocumentPosition(after) === Node.DOCUMENT_POSITION_FOLLOWING;
  return Boolean(follows) && last(slide) > last(tabset);
}

/** @param {HTMLElement} slide */
function tabsetsOf(slide) {
  return all(slide, ".tabset:not(.speaker-notes *)");
}
