// Counts the slides that are cut off in any built course.
//
// usage: node audit.js OUTPUT_FOLDER...

import { resolve } from "node:path";
import { launch, newPage, pagesIn } from "./harness.js";
import { inspectDeck } from "./inspect.js";

const browser = await launch();
for (const output of process.argv.slice(2).map((folder) => resolve(folder))) {
  const page = await newPage(browser);
  const totals = { decks: 0, slides: 0, cutOff: 0, tooSmall: 0, missing: 0 };
  for (const path of pagesIn(output).decks) {
    const { slides, faults } = await inspectDeck(page, output, path);
    totals.decks++;
    totals.slides += slides.length;
    for (const [kind, found] of Object.entries(faults)) {
      totals[kind] += found.length;
      if (found.length > 0) console.log(`${path}: ${kind}: ${found.slice(0, 10).join(" | ")}`);
    }
  }
  console.log(output, JSON.stringify(totals));
  if (totals.cutOff + totals.tooSmall + totals.missing > 0) process.exitCode = 1;
}
await browser.close();
