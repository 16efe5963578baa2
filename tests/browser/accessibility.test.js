// axe-core's rules for WCAG 2.1 A and AA, in both themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { open } from "./fixture.js";
import { build, pagesIn } from "./harness.js";

/** A lesson with every kind of node, in the edition that shows them all. */
const specimen = build(fileURLToPath(new URL("specimen", import.meta.url)), "--edition", "instructor");
const example = build();

/** @param {import("playwright-core").Page} page */
async function violations(page) {
  await page.evaluate(axe.source);
  const options = {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
    resultTypes: ["violations"],
    preload: false,
  };
  const results = await page.evaluate((options) => window.axe.run(options), options);
  assert.ok(results.passes.length > 5);
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

/** As the overview does, but at full size and with every step, so that one run judges all the slides. */
function showAllSlides(page) {
  return page.addStyleTag({
    content: `.deck, .deck > .slide { position: static !important; translate: none !important; }
      .deck > .slide { display: flex !important; } .held { visibility: visible !important; }`,
  });
}

for (const colorScheme of ["light", "dark"]) {
  for (const [name, site] of Object.entries({ specimen, example })) {
    const { decks, handouts } = pagesIn(site);
    // axe takes seconds on a long page, and the specimen holds whatever the other lessons do.
    for (const path of new Set(["index.html", handouts.find((path) => path !== "index.html"), decks[0]])) {
      test(`${name}, ${path}, ${colorScheme}`, async (t) => {
        const page = await open(t, site, path, { colorScheme });
        if (decks.includes(path)) await showAllSlides(page);
        assert.deepEqual(await violations(page), []);
      });
    }
  }

  test(`search on a phone, help and the speaker's window, ${colorScheme}`, async (t) => {
    const phone = await open(t, specimen, "specimen.html", { colorScheme, viewport: { width: 320, height: 640 } });
    assert.deepEqual(await violations(phone), []);
    await phone.keyboard.press("Control+k");
    await phone.keyboard.type("prior");
    await phone.waitForSelector(".search-box mark");
    assert.deepEqual(await violations(phone), []);

    const deck = await open(t, specimen, "specimen-slides.html", { colorScheme });
    const [speaker] = await Promise.all([deck.waitForEvent("popup"), deck.keyboard.press("s")]);
    await speaker.waitForSelector(".speaker-console");
    assert.deepEqual(await violations(speaker), []);
    await deck.keyboard.press("?");
    assert.deepEqual(await violations(deck), []);
  });
}

test("formulas reach screen readers as MathML, and plots by their description", async (t) => {
  const page = await open(t, specimen, "specimen.html");
  const { nodes } = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
  const roles = new Set(nodes.map(({ role }) => role?.value));
  assert.ok(roles.has("MathMLMath") && roles.has("MathMLFraction"), [...roles].join());
  assert.ok((await page.getByRole("img", { name: /posterior/i }).count()) > 0);
});
