// The script of decks. Without it a deck is one scrolling page.

import { all, fontsLoaded, one } from "./shared/dom.js";
import { hidePreview, isPreview, startPreviews, supplyPreview } from "./shared/previews.js";
import { startSliders } from "./shared/sliders.js";
import { followAddress } from "./deck/address.js";
import { Deck } from "./deck/deck.js";
import { startInput } from "./deck/input.js";
import { layOut } from "./deck/layout.js";
import { refit } from "./deck/sizes.js";
import { isSpeaker, startSpeaker } from "./deck/speaker.js";

/** How long a slow picture may hold up the first slide. */
const PATIENCE_MS = 2000;

function picturesLoaded() {
  const pictures = [...document.images].map((image) => image.decode());
  return Promise.race([Promise.allSettled(pictures), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** @param {Element[]} changed */
function refitAround(changed) {
  for (const slide of new Set(changed.map((element) => element.closest(".slide:not([hidden])")))) {
    if (slide instanceof HTMLElement) refit(slide);
  }
}

async function start() {
  const stage = one(document, ".deck");
  await Promise.all([startSliders(refitAround), fontsLoaded(), picturesLoaded()]);
  const deck = new Deck(layOut(all(stage, ":scope > .slide")));
  document.documentElement.classList.add("ready");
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
