// On an upright phone a slide would be too small to read, so the deck is one page that scrolls.

import { idIn } from "../shared/dom.js";
import { fitScrollers, refitOnChange } from "../shared/widths.js";
import { elideOutput } from "./output.js";

const UPRIGHT_PHONE = matchMedia("(orientation: portrait) and (max-width: 40rem)");

export const isScrolling = UPRIGHT_PHONE.matches && location.search !== "?speaker";

/** Fitting cuts slides for good, so the other view starts from the file again. The address keeps the place. */
export function reloadOnTurning() {
  const wasUpright = UPRIGHT_PHONE.matches;
  // Printing changes what the query matches, but resizes nothing.
  addEventListener("resize", () => UPRIGHT_PHONE.matches !== wasUpright && location.reload());
}

/**
 * @param {HTMLElement} stage
 * @param {HTMLElement[]} slides as they were written
 */
export function startScrolling(stage, slides) {
  slides.forEach(elideOutput);
  fitScrollers(stage);
  refitOnChange(stage);
  history.scrollRestoration = "manual";
  document.getElementById(idIn(location.hash).replace(/^\/|\/\d+$/g, ""))?.scrollIntoView();
  const observer = new IntersectionObserver(
    (entries) => {
      const read = entries.findLast((entry) => entry.isIntersecting)?.target;
      if (read && UPRIGHT_PHONE.matches) history.replaceState(null, "", `#${read.id}`);
    },
    { rootMargin: "-4% 0px -95%" },
  );
  for (const slide of slides) observer.observe(slide);
}
