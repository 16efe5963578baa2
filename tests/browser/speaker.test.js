// The speaker's window, and what the audience's window does meanwhile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./fixture.js";
import { build, ready, visit, writeCourse } from "./harness.js";
import { DECK, current, marks, openSpeaker, press } from "./presenter.js";

const site = build(
  writeCourse({
    "content/lesson.md": `---
title: Lesson
format: revealjs
---

## Question

ask1x [aside2x]{.instructor}

::: notes
note3x
:::

::: solution
answer4x
:::

## Marking {.instructor}

scheme5x

## Next

next6x

. . .

later7x

## Last
`,
    "content/other lesson.md": "---\ntitle: Other\n---\n\n## Elsewhere\n\n::: notes\nother8x\n:::\n",
  }),
  "--edition",
  "instructor",
);

test("it has the notes, the instructor's text and a timer, and drives the deck", async (t) => {
  const page = await open(t, site, `${DECK}#question`);
  const speaker = await openSpeaker(page);
  assert.deepEqual([await marks(page), await marks(speaker, ".spoken")], ["ask1x", "aside2x note3x scheme5x"]);
  await speaker
    .getByRole("timer")
    .getByText(/0[1-9]|[1-5]\d/)
    .waitFor();
  await press(speaker, "End");
  await page.waitForSelector("#last");
  await page.reload().then(() => ready(page));
  await page.evaluate(() => new Promise((resolve) => addEventListener("message", resolve)));
  await press(page, "Home");
  await speaker.waitForSelector("#notes-title");
});

test("it shows what the next key reveals", async (t) => {
  const speaker = await openSpeaker(await open(t, site, `${DECK}#question`));
  for (const upcoming of ["ask1x answer4x", "next6x", "next6x later7x"]) {
    assert.equal(await marks(speaker, ".upcoming"), upcoming);
    await press(speaker, "ArrowRight");
  }
});

test("its overview moves the projector only when a slide is chosen", async (t) => {
  const page = await open(t, site, `${DECK}#question`);
  const speaker = await openSpeaker(page);
  await page.evaluate(() => {
    window.visited = new Set();
    addEventListener("message", () => window.visited.add(location.hash));
  });
  await press(speaker, "o", "ArrowRight", "Home", "Escape");
  assert.equal(await current(speaker), "question");
  await press(speaker, "o", "ArrowRight", "ArrowRight", "Enter");
  await page.waitForSelector("#last");
  assert.deepEqual(await page.evaluate(() => [...window.visited].filter((hash) => hash !== "#question")), ["#last"]);
});

test("it follows the audience's window to another deck", async (t) => {
  const page = await open(t, site, `${DECK}#question`);
  const speaker = await openSpeaker(page);
  await visit(page, site, "other lesson-slides.html#elsewhere");
  await speaker.getByRole("region", { name: "Notes" }).getByText("other8x").waitFor();
  await press(speaker, "Home");
  await page.waitForSelector("#notes-title");
});
