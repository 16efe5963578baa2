// The lists beside a handout: the course's lessons, and the lesson's sections.

import { all, create, idIn } from "../shared/dom.js";

/** As in styles/page.css: the width from which the contents stand beside the text. */
const BESIDE = "(min-width: 66rem)";
/** The same for the lessons. */
const LESSONS_BESIDE = "(min-width: 78rem)";

/** A section is current once its heading is above this share of the window. */
const READING_LINE = 0.3;

/** @param {URL} root the top of the site */
export function listLessons(root) {
  const list = all(document, "nav.lesson-list").at(0);
  const parts = window.notesCourse;
  if (!list || !parts) return;
  for (const { title, lessons } of parts) {
    if (title) list.append(create("p", {}, title));
    list.append(create("ol", {}, ...lessons.map(([name, path]) => create("li", {}, link(name, new URL(path, root))))));
  }
  list.hidden = list.querySelectorAll("a").length < 2;
  const showCurrent = () => {
    const current = all(list, "[aria-current]").at(0);
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  };
  list.addEventListener("toggle", showCurrent);
  if (!list.hidden) foldWhenNarrow(list);
  showCurrent();
}

/**
 * Where the list has no column of its own, a button in the bar opens it.
 * @param {HTMLElement} list
 */
function foldWhenNarrow(list) {
  const button = document.querySelector(".lessons-button");
  if (!(button instanceof HTMLButtonElement)) return;
  const beside = matchMedia(LESSONS_BESIDE);
  const fold = () => {
    list.popover = beside.matches ? null : "auto";
    button.hidden = beside.matches;
  };
  button.popoverTargetElement = list;
  beside.addEventListener("change", fold);
  fold();
}

/**
 * @param {string} title
 * @param {URL} address
 */
function link(title, address) {
  // Some hosts drop the extension from addresses.
  const page = (/** @type {string} */ path) => idIn(`#${path}`).replace(/\.html$/, "");
  const anchor = create("a", { href: address.href }, title);
  if (page(address.pathname) === page(location.pathname)) anchor.setAttribute("aria-current", "page");
  return anchor;
}

/** Unfolds the contents where they have a column of their own, and marks the section being read. */
export function followContents() {
  const details = document.querySelector(".lesson-contents details");
  if (!(details instanceof HTMLDetailsElement)) return;
  const beside = matchMedia(BESIDE);
  details.open = beside.matches;
  beside.addEventListener("change", () => (details.open = beside.matches));

  const links = /** @type {HTMLAnchorElement[]} */ (all(details, "a"));
  const top = (/** @type {HTMLAnchorElement} */ anchor) =>
    document.getElementById(idIn(anchor.hash))?.getBoundingClientRect().top ?? Infinity;
  const mark = () => {
    const current = links.findLast((anchor) => top(anchor) < READING_LINE * innerHeight);
    for (const anchor of links) anchor.ariaCurrent = anchor === current ? "location" : null;
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}
