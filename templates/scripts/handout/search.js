// The search box. The index is a script of its own, loaded when the box first opens.

import { all, around, create } from "../shared/dom.js";
import { phrase } from "../shared/words.js";
import { excerpt, find, sectionsOf, termsOf } from "./matching.js";

const MOST_RESULTS = 30;

/** @param {URL} assets the folder that holds the index */
export function startSearch(assets) {
  /** @type {HTMLDialogElement | undefined} */
  let dialog;
  const open = () => {
    dialog ??= searchDialog(assets);
    dialog.showModal();
    dialog.querySelector("input")?.select();
  };
  document.addEventListener("click", (event) => around(event, ".search-button") && open());
  document.addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    open();
  });
}

/** @param {URL} assets */
function searchDialog(assets) {
  const input = create("input", {
    type: "search",
    "aria-label": phrase("search-course"),
    placeholder: phrase("search-course"),
  });
  const close = create("button", { type: "button" }, phrase("close"));
  const status = create("p", { role: "status" });
  const results = create("ol", {});
  const form = create("form", { role: "search" }, input, close);
  const dialog = create("dialog", { class: "search-box", "aria-label": phrase("search") }, form, status, results);
  const index = loadIndex(assets);

  input.addEventListener("input", async () => {
    const sections = await index;
    const terms = termsOf(input.value);
    const found = find(sections ?? [], terms);
    results.replaceChildren(...found.slice(0, MOST_RESULTS).map((section) => result(section, input.value, assets)));
    status.textContent = !sections ? phrase("no-index") : terms.length ? count(found.length) : "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    results.querySelector("a")?.click();
  });
  dialog.addEventListener(
    "click",
    (event) => (event.target === dialog || around(event, "a, button")) && dialog.close(),
  );
  dialog.addEventListener("keydown", (event) => moveFocus(dialog, event));
  document.body.append(dialog);
  return dialog;
}

/**
 * @param {URL} assets
 * @returns {Promise<import("./matching.js").Section[] | null>}
 */
function loadIndex(assets) {
  return new Promise((resolve) => {
    const script = create("script", { src: new URL("search.js", assets).href });
    script.addEventListener("load", () => resolve(sectionsOf(window.notesSearch ?? [])));
    script.addEventListener("error", () => resolve(null));
    document.head.append(script);
  });
}

/** @param {number} found */
function count(found) {
  if (found > MOST_RESULTS) return phrase("best-results", { shown: MOST_RESULTS, count: found });
  return phrase(found ? "results" : "no-results", { count: found });
}

/**
 * @param {import("./matching.js").Section} section
 * @param {string} query
 * @param {URL} assets
 */
function result(section, query, assets) {
  const address = new URL(`../${section.url}`, assets);
  // For arrival.js.
  address.searchParams.set("find", query);
  const pieces = excerpt(section, termsOf(query)).map((piece, index) =>
    index % 2 ? create("mark", {}, piece) : piece,
  );
  const link = create("a", { href: address.href });
  link.append(create("strong", {}, section.heading || section.lesson), " ");
  if (section.heading) link.append(create("small", {}, section.lesson), " ");
  link.append(create("span", {}, ...pieces));
  return create("li", {}, link);
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {KeyboardEvent} event
 */
function moveFocus(dialog, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  // A search field would spend the first Escape on clearing itself.
  if (event.key === "Escape") dialog.close();
  if (!step) return;
  event.preventDefault();
  const stops = all(dialog, "input, a");
  stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
}
