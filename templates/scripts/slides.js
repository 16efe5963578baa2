// The script of decks. Without it a deck is one scrolling page.

import { all, copy, fontsLoaded, one } from "./shared/dom.js";
import { hidePreview, isPreview, startPreviews, supplyPreview } from "./shared/previews.js";
import { startSliders } from "./shared/sliders.js";
import { followTheme } from "./shared/theme.js";
import { fitScrollers } from "./shared/widths.js";
import { phrase } from "./shared/words.js";
import { followAddress } from "./deck/address.js";
import { Deck } from "./deck/deck.js";
import { startInput } from "./deck/input.js";
import { layOut } from "./deck/layout.js";
import { startElisions } from "./deck/output.js";
import { growPicture, setBackground } from "./deck/pictures.js";
import { isScrolling, reloadOnTurning, startScrolling } from "./deck/scrolling.js";
import { refit } from "./deck/sizes.js";
import { isSpeaker, startSpeaker } from "./deck/speaker.js";

/** How long a slow picture may hold up the first slide. */
const PATIENCE_MS = 2000;

// The style sheets write these words.
for (const name of ["continued", "no-notes"]) {
  document.documentElement.style.setProperty(`--${name}`, JSON.stringify(phrase(name)));
}

function picturesLoaded() {
  const pictures = [...document.images].map((image) => image.decode());
  return Promise.race([Promise.allSettled(pictures), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** @param {Element[]} changed */
function refitAround(changed) {
  for (const slide of new Set(changed.map((element) => element.closest(".slide:not([hidden])")))) {
    if (!(slide instanceof HTMLElement)) continue;
    if (isScrolling) fitScrollers(slide);
    else [refit, growPicture].forEach((fit) => fit(slide));
  }
}

async function start() {
  const stage = one(document, ".deck");
  const written = all(stage, ":scope > .slide");
  written.forEach((slide, index) => (slide.id ||= `slide-${index + 1}`));
  written.forEach(setBackground);
  document.documentElement.classList.add(isScrolling ? "scrolling" : "staged");
  followTheme();
  if (!isSpeaker) reloadOnTurning();
  await Promise.all([startSliders(refitAround), fontsLoaded(), picturesLoaded()]);
  startElisions();
  if (isScrolling) startScrolling(stage, written);
  else present(stage, written);
  document.documentElement.classList.add("ready");
}

/**
 * @param {HTMLElement} stage
 * @param {HTMLElement[]} written
 */
function present(stage, written) {
  const deck = new Deck(layOut(written));
  for (const footer of all(document, ".deck-footer"))
    deck.slides.forEach(({ element }) => element.append(copy(footer)));
  deck.addEventListener("change", hidePreview);
  // A picture or a video that comes late changes the size of its slide.
  for (const type of ["load", "loadedmetadata"]) {
    stage.addEventListener(type, (event) => refitAround([/** @type {Element} */ (event.target)]), { capture: true });
  }
  followAddress(deck);
  startInput(deck, startSpeaker(deck));
  if (!isSpeaker) startPreviews();
}

if (isPreview) supplyPreview();
else start();
