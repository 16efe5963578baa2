// Live reload, with the real `notes watch`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { windowFor } from "./fixture.js";
import { BINARY, ready, writeCourse } from "./harness.js";

/** @param {string} mark */
function lesson(mark) {
  const sections = Array.from({ length: 30 }, (_, at) => `## Part ${at}\n\nText ${at}, ${mark}.\n`);
  return `---\ntitle: Lesson\n---\n\n${sections.join("\n")}`;
}

/**
 * Watches a course of two lessons, and gives ways to open its pages and to change it.
 * @param {import("node:test").TestContext} t
 */
async function watch(t) {
  const course = writeCourse({ "content/a.md": lesson("first"), "content/b.md": lesson("other") });
  const child = spawn(BINARY, ["watch", course, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = String(await once(child.stdout, "data")).match(/http:\S+/);
  t.after(() => child.kill());
  return {
    /** @param {string} text */
    save: (text) => writeCourse({ "content/a.md": text }, course),
    /** @param {string} name */
    async open(name) {
      const page = await windowFor(t, { offline: false });
      // A reload cuts off the page's wait for news, which is no fault.
      page.removeAllListeners("requestfailed");
      await page.goto(address + name);
      await ready(page);
      return page;
    },
  };
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
async function shows(page, text) {
  await page.getByText(text).first().waitFor({ state: "attached" });
  await ready(page);
}

test("a save reloads the handout at the same place, and no other page", async (t) => {
  const { open, save } = await watch(t);
  const [page, other] = [await open("a.html"), await open("b.html")];
  await other.evaluate(() => (window.untouched = true));
  await page.evaluate(() => window.scrollTo({ top: 1500, behavior: "instant" }));
  save(lesson("second"));
  await shows(page, "Text 29, second.");
  await page.waitForFunction(() => Math.abs(window.scrollY - 1500) < 3);
  assert.equal(await other.evaluate(() => window.untouched), true);
});

test("a save keeps the current slide", async (t) => {
  const { open, save } = await watch(t);
  const page = await open("a-slides.html");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  save(lesson("second"));
  await shows(page, "Text 29, second.");
  assert.match(await page.locator(".deck > section:not([hidden])").innerText(), /Text 2, second/);
});

test("an error lies over the last good page, as text, until it is mended", async (t) => {
  const { open, save } = await watch(t);
  const page = await open("a.html");
  save("{{< include <b>gone</b>.md >}}\n");
  const overlay = page.locator("#notes-errors");
  await overlay.waitFor();
  assert.match(await overlay.innerText(), /content\/a\.md:1:.*<b>gone<\/b>/s);
  await shows(page, "Text 29, first.");
  save(lesson("first"));
  await overlay.waitFor({ state: "detached" });
  save(lesson("third"));
  await shows(page, "Text 29, third.");
});
