// Shows what a reference points at while the pointer or the focus is on it.

import { all, around, copy, create, fontsLoaded, idIn } from "./dom.js";
import { fitWidths } from "./widths.js";

const DELAY_MS = 200;
const MARGIN = 8;

/** @type {{ link: HTMLElement, box: HTMLElement } | null} */
let shown = null;
let timer = 0;

/** This page was opened in a frame by another page, to supply a preview. */
export const isPreview = location.search === "?preview";

export function startPreviews() {
  document.addEventListener("pointerover", (event) => event.pointerType !== "touch" && follow(event));
  document.addEventListener("focusin", follow);
  addEventListener("hashchange", hidePreview);
  addEventListener("keydown", dismiss, { capture: true });
  addEventListener("message", ({ source, data }) => {
    const frame = shown?.box.querySelector("iframe");
    if (!frame || frame.contentWindow !== source) return;
    frame.style.height = `${Number(data)}px`;
    place();
  });
}

export function hidePreview() {
  clearTimeout(timer);
  shown?.link.removeAttribute("aria-describedby");
  shown?.box.remove();
  shown = null;
}

/** Cuts this page down to the preview that its address names, and tells the page around it how tall that is. */
export async function supplyPreview() {
  const content = create("div", { class: "text preview-content" }, ...excerpt(location.hash));
  document.body.replaceChildren(content);
  document.documentElement.classList.add("previewed");
  await fontsLoaded();
  fitWidths(content);
  if (content.hasChildNodes()) parent.postMessage(content.offsetHeight, "*");
}

/** @param {KeyboardEvent} event */
function dismiss(event) {
  if (event.key !== "Escape" || !shown) return;
  event.stopPropagation();
  hidePreview();
}

/** @param {Event} event */
function follow(event) {
  clearTimeout(timer);
  const link = around(event, "a.ref");
  if (around(event, ".reference-preview") || (link && link === shown?.link)) return;
  timer = setTimeout(() => (link instanceof HTMLAnchorElement ? show(link) : hidePreview()), DELAY_MS);
}

/** @param {HTMLAnchorElement} link */
function show(link) {
  hidePreview();
  const local = link.pathname === location.pathname;
  if (!link.checkVisibility() || !(local || link.pathname.endsWith(".html"))) return;
  const content = local ? create("div", { class: "text preview-content" }, ...excerpt(link.hash)) : frameOf(link);
  if (local && !content.hasChildNodes()) return;
  shown = { link, box: create("div", { class: "reference-preview", id: "notes-preview", role: "tooltip" }, content) };
  link.setAttribute("aria-describedby", shown.box.id);
  document.body.append(shown.box);
  fitWidths(shown.box);
  if (local) place();
}

/**
 * A page opened from `file://` cannot fetch another lesson, but it can frame one.
 * @param {HTMLAnchorElement} link
 */
function frameOf(link) {
  const address = new URL(link.href);
  address.search = "preview";
  return create("iframe", { src: address.href, title: link.textContent, tabindex: "-1" });
}

/**
 * Copies of the thing that a fragment names, and for a heading the start of its section.
 * @param {string} hash
 */
function excerpt(hash) {
  const target = document.getElementById(idIn(hash));
  if (!target) return [];
  let parts = [target.closest(".equation") ?? (target.matches("span") ? target.closest("p, li, div") : target)];
  if (target.matches("h2, h3, h4, h5, h6")) parts = [target, target.nextElementSibling];
  if (target.matches(".slide")) parts = all(target, "h2, .slide-body > :first-child");
  const copies = parts.flatMap((part) => (part && !part.closest(".speaker-notes") ? [copy(part)] : []));
  // A preview may be projected, and should give away no answer.
  for (const kept of copies.flatMap((part) => all(part, ".private, .solution, details > .fragment"))) kept.remove();
  return copies.filter((part) => part.matches(":not(.private, .solution)") || parts.length === 1);
}

/** Above the link, clear of what is still to be read, or else on the roomier side. */
function place() {
  if (!shown) return;
  const { link, box } = shown;
  const at = link.getBoundingClientRect();
  const below = box.offsetHeight + MARGIN > at.top && innerHeight - at.bottom > at.top;
  const left = Math.min(at.left - 4 * MARGIN, document.documentElement.clientWidth - box.offsetWidth - MARGIN);
  box.style.left = `${scrollX + Math.max(MARGIN, left)}px`;
  box.style.top = `${scrollY + (below ? at.bottom + MARGIN : at.top - box.offsetHeight - MARGIN)}px`;
  box.classList.add("placed");
}
