// What a lecturer does with a deck.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, windowFor } from "./fixture.js";
import { buildLesson, fileUrl, ready, visit } from "./harness.js";
import { CURRENT, DECK, current, press, shows } from "./presenter.js";

const LONG_LIST = Array.from({ length: 30 }, (_, index) => `- Point ${index + 1}`).join("\n");

const site = buildLesson(String.raw`
## Pauses

First. See @eq-late.

. . .

Second.

::: notes
Ask the room.
:::

## Lists

::: incremental
- Apple
- Pear
:::

## Rows

$$
\begin{aligned}
a &= \text{upper} \\ \pause
  &= \text{lower}
\end{aligned}
$$

## Tabs

Lead-in.

::: panel-tabset
### One

Inside one.

### Two

Inside two.
:::

## Long

${LONG_LIST}

$$x = 1$$ {#eq-late}

## Last

::: {.callout-tip collapse="true"}
Folded answer.
:::
`);

test("the keys of reveal.js and of clickers move through the deck", async (t) => {
  const page = await open(t, site, DECK);
  const pairs = [
    "ArrowRight ArrowLeft",
    "ArrowDown ArrowUp",
    "PageDown PageUp",
    "Space Shift+Space",
    "n p",
    "l h",
    "j k",
  ];
  for (const [forward, back] of pairs.map((pair) => pair.split(" "))) {
    await press(page, forward);
    assert.equal(await current(page), "pauses", forward);
    await press(page, back);
    assert.equal(await current(page), "notes-title", back);
  }
  await press(page, "End");
  assert.equal(await current(page), "last");
  await press(page, "3", "Enter");
  assert.equal(await current(page), "lists");
  assert.match(await page.locator(CURRENT).getAttribute("data-number"), /^3 \/ \d+$/);
});

test("pauses, items, rows and folded boxes appear one at a time", async (t) => {
  const page = await open(t, site, DECK);
  for (const [slide, ...steps] of [
    ["pauses", "Second."],
    ["lists", "Apple", "Pear"],
    ["rows", "lower"],
    ["last", "Folded answer."],
  ]) {
    await page.goto(fileUrl(site, `${DECK}#${slide}`));
    await page.waitForSelector(`#${slide}`);
    for (const text of steps) {
      assert.equal(await shows(page, text), false, text);
      await press(page, "ArrowRight");
      assert.equal(await shows(page, text), true, text);
    }
    await press(page, "ArrowLeft");
    assert.equal(await shows(page, steps.at(-1)), false);
  }
});

test("tabs follow both a click and a clicker", async (t) => {
  const page = await open(t, site, `${DECK}#tabs`);
  const showing = () => Promise.all(["Lead-in.", "Inside one.", "Inside two."].map((text) => shows(page, text)));
  assert.deepEqual(await showing(), [true, true, false]);
  await press(page, "PageDown");
  assert.deepEqual(await showing(), [true, false, true]);
  await page.getByRole("link", { name: "One" }).click();
  await page.waitForSelector("#tabs");
  assert.deepEqual(await showing(), [true, true, false]);
});

test("a link lands on the piece that holds its target, and Back returns", async (t) => {
  const page = await open(t, site, `${DECK}#pauses`);
  await page.locator(`${CURRENT} a.ref`).click();
  await page.waitForSelector("#eq-late");
  assert.match(await current(page), /^long\/\d$/);
  await page.goBack();
  await page.waitForSelector("#pauses");
});

test("a reload keeps the slide and the step", async (t) => {
  const page = await open(t, site, `${DECK}#lists`);
  await press(page, "ArrowRight");
  await page.reload().then(() => ready(page));
  assert.deepEqual([await shows(page, "Apple"), await shows(page, "Pear")], [true, false]);
  await page.goto("about:blank");
  await visit(page, site, `${DECK}#long/2`);
  await page.reload().then(() => ready(page));
  assert.equal(await current(page), "long/2");
});

test("an address that an edit has outdated lands nearby", async (t) => {
  assert.match(await current(await open(t, site, `${DECK}#long/40`)), /^long\/\d$/);
  assert.equal(await current(await open(t, site, `${DECK}#/rows`)), "rows");
  assert.equal(await current(await open(t, site, `${DECK}#%`)), "notes-title");
});

test("the overview shows every slide, and a click chooses one", async (t) => {
  const page = await open(t, site, DECK);
  await press(page, "o");
  assert.equal(await page.locator(CURRENT).count(), await page.locator(".deck > section").count());
  await page.locator("#rows").click();
  assert.equal(await current(page), "rows");
});

test("blank screen, full screen and help", async (t) => {
  const page = await open(t, site, `${DECK}#rows`);
  await press(page, "b");
  assert.equal(await page.locator(CURRENT).count(), 0);
  await press(page, "PageDown");
  assert.equal(await current(page), "rows");
  await press(page, "f");
  await page.waitForFunction(() => document.fullscreenElement);
  await press(page, "?");
  await page.getByRole("dialog").getByLabel("shortcuts").uncheck();
  await page.getByRole("button", { name: "Close" }).click();
  await press(page, "p");
  assert.equal(await current(page), "rows");
});

test("a swipe turns the slide", async (t) => {
  const page = await open(t, site, DECK, { hasTouch: true, viewport: { width: 800, height: 400 } });
  const screen = await page.context().newCDPSession(page);
  for (const [type, x] of [["touchStart", 600], ["touchMove", 450], ["touchMove", 300], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 200 }] : [] });
  }
  await page.waitForSelector("#pauses");
});

test("printing gives one page for each slide, with every tab and step", async (t) => {
  const page = await open(t, site, `${DECK}#lists`);
  const pages = (await page.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/Type \/Page\b/g);
  assert.equal(pages.length, await page.locator(".deck > section").count());
  await page.emulateMedia({ media: "print" });
  for (const text of ["Inside one.", "Inside two.", "Pear", "lower"]) assert.ok(await shows(page, text), text);
});

test("without scripts a deck is one page that shows everything", async (t) => {
  const page = await windowFor(t, { javaScriptEnabled: false });
  await page.goto(fileUrl(site, DECK));
  for (const text of ["Second.", "Inside two.", "Point 30"]) assert.ok(await shows(page, text), text);
});
