// One Chromium for the tests of a file, and windows that close with their test.

import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, newPage, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/**
 * A blank window. The test fails if a script in it throws or a request fails.
 * @param {import("node:test").TestContext} test
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function windowFor(test, options) {
  const page = await newPage(browser, options);
  test.after(async () => {
    const faults = [...page.faults];
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/**
 * A window on a page of a built course.
 * @param {import("node:test").TestContext} test
 * @param {string} output
 * @param {string} address
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, output, address, options) {
  const page = await windowFor(test, options);
  await visit(page, output, address);
  return page;
}
