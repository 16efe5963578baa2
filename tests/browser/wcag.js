// axe-core's rules for WCAG 2.1 A and AA.

import assert from "node:assert/strict";
import axe from "axe-core";

/** @param {import("playwright-core").Page} page */
export async function violations(page) {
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
export function showAllSlides(page) {
  return page.addStyleTag({
    content: `.deck, .deck > .slide { position: static !important; translate: none !important; }
      .deck > .slide { display: flex !important; } .held { visibility: visible !important; }`,
  });
}
