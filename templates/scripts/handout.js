// The script of handouts and the index. The pages read well without it.

import { all, around, fontsLoaded, idIn, one } from "./shared/dom.js";
import { isPreview, startPreviews, supplyPreview } from "./shared/previews.js";
import { startSliders } from "./shared/sliders.js";
import { switchTheme } from "./shared/theme.js";
import { fitWidths } from "./shared/widths.js";
import { followContents, listLessons } from "./handout/navigation.js";
import { startSearch } from "./handout/search.js";
import { selectTab, startTabs } from "./handout/tabs.js";

const assets = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/**
 * What is too wide even when shrunk scrolls, and the keyboard must reach whatever scrolls.
 * @param {HTMLElement} root
 */
function fit(root) {
  fitWidths(root);
  for (const element of all(root, ".overflowing")) element.tabIndex = 0;
}

/** Opens the tabs and folded boxes around the place that the address names. */
function uncoverTarget() {
  const target = document.getElementById(idIn(location.hash));
  if (!target?.closest(".tabset, details")) return;
  for (let element = /** @type {Element | null} */ (target); element; element = element.parentElement) {
    if (element instanceof HTMLDetailsElement) element.open = true;
    if (element.matches(".tabset > .tab")) selectTab(element);
  }
  target.scrollIntoView();
}

/** @param {HTMLElement} main */
function refitOnChange(main) {
  let width = main.clientWidth;
  addEventListener("resize", () => {
    if (width !== main.clientWidth) fit(main);
    width = main.clientWidth;
  });
  main.addEventListener("toggle", (event) => fit(/** @type {HTMLElement} */ (event.target)), { capture: true });
}

async function start() {
  const main = one(document, "main");
  document.addEventListener("click", (event) => around(event, ".theme-button") && switchTheme());
  listLessons(new URL("..", assets));
  followContents();
  startSearch(assets);
  startTabs();
  startPreviews();
  uncoverTarget();
  addEventListener("hashchange", uncoverTarget);
  await Promise.all([startSliders((changed) => changed.forEach(fit)), fontsLoaded()]);
  fit(main);
  refitOnChange(main);
  document.documentElement.classList.add("ready");
}

if (isPreview) supplyPreview();
else start();
