// Keeps the address and the deck in step, so that links and reloads land on the right slide.

import { idIn } from "../shared/dom.js";

/** @typedef {import("./deck.js").Deck} Deck */

/** @param {Deck} deck */
export function followAddress(deck) {
  deck.addEventListener("change", () => {
    const { index, step } = deck.state;
    const address = new URL(location.href);
    address.hash = index > 0 ? deck.slide.element.id : "";
    history.replaceState({ index, step }, "", address);
  });
  addEventListener("hashchange", () => goToAddress(deck));
  goToAddress(deck);
}

/**
 * Besides ids, understands the `#/id` and `#/3` of reveal.js.
 * @param {Deck} deck
 */
function goToAddress(deck) {
  const name = idIn(location.hash).replace(/^\//, "");
  const saved = history.state ?? {};
  const target = document.getElementById(name);
  if (target) {
    const index = deck.slides.findIndex(({ element }) => element.contains(target));
    deck.goTo(index, saved.step ?? stepsUpTo(target, deck.slides[index]));
  } else if (/^\d+$/.test(name)) {
    deck.goTo(Number(name));
  } else {
    // An edit has shortened the slide or changed its heading.
    const written = name.replace(/\/\d+$/, "");
    const last = deck.slides.findLastIndex(({ element }) => element.id.replace(/\/\d+$/, "") === written);
    deck.goTo(last >= 0 ? last : (saved.index ?? 0), saved.step);
  }
}

/**
 * How many steps it takes to reveal `target`.
 * @param {HTMLElement} target
 * @param {import("./layout.js").Slide | undefined} slide
 */
function stepsUpTo(target, slide) {
  const step = Number(target.closest("[data-step]")?.getAttribute("data-step"));
  return slide?.steps.filter((own) => own <= step).length ?? 0;
}
