// The script of handouts and the index. The pages read well without it.

import { around, fontsLoaded, one } from "./shared/dom.js";
import { isPreview, startPreviews, supplyPreview } from "./shared/previews.js";
import { startSliders } from "./shared/sliders.js";
import { followTheme, switchTheme } from "./shared/theme.js";
import { fitScrollers, refitOnChange } from "./shared/widths.js";
import { showMatches, uncoverTarget } from "./handout/arrival.js";
import { followContents, listLessons } from "./handout/navigation.js";
import { startPractice } from "./handout/practice.js";
import { startSearch } from "./handout/search.js";
import { startTabs } from "./handout/tabs.js";

const assets = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

async function start() {
  const main = one(document, "main");
  document.addEventListener("click", (event) => around(event, ".theme-button") && switchTheme());
  followTheme();
  listLessons(new URL("..", assets));
  followContents();
  startSearch(assets);
  startTabs();
  startPractice((changed) => changed.forEach(fitScrollers));
  startPreviews();
  uncoverTarget();
  addEventListener("hashchange", uncoverTarget);
  await Promise.all([startSliders((changed) => changed.forEach(fitScrollers)), fontsLoaded()]);
  fitScrollers(main);
  refitOnChange(main);
  showMatches(main);
  document.documentElement.classList.add("ready");
}

if (isPreview) supplyPreview();
else start();
