// Every page of the example course.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { open, windowFor } from "./fixture.js";
import { build, pagesIn } from "./harness.js";
import { NO_FAULTS, inspectDeck } from "./inspect.js";
import { showAllSlides, violations } from "./wcag.js";

const site = build();
const { decks, handouts } = pagesIn(site);

test("the example course has decks and handouts", () => {
  assert.ok(decks.length >= 3 && handouts.length > 3);
});

for (const path of decks) {
  test(`${path}: no slide is cut off on any screen, and no word is lost`, async (t) => {
    assert.deepEqual((await inspectDeck(await windowFor(t), site, path)).faults, NO_FAULTS);
  });
}

for (const path of handouts) {
  test(`${path}: loads under 700 KB, and a phone does not scroll sideways`, async (t) => {
    const page = await open(t, site, path, { viewport: { width: 360, height: 740 } });
    const loaded = new Set();
    page.on("request", (request) => request.url().startsWith("file:") && loaded.add(fileURLToPath(request.url())));
    await page.reload();
    await page.waitForSelector("html.ready");
    const bytes = [...loaded].reduce((sum, file) => sum + statSync(file).size, 0);
    t.diagnostic(`${bytes} bytes`);
    assert.ok([...loaded].some((file) => file.endsWith(".woff2")));
    assert.ok(bytes < 700_000, `${bytes} bytes`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

// axe takes seconds on a page, and accessibility.test.js covers every kind of node.
for (const path of ["index.html", handouts.at(-1), decks.at(-1)]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`${path}: meets WCAG A and AA, ${colorScheme}`, async (t) => {
      const page = await open(t, site, path, { colorScheme });
      await showAllSlides(page);
      assert.deepEqual(await violations(page), []);
    });
  }
}
