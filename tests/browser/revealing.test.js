// Nothing shows before its key press.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { open } from "./fixture.js";
import { build, writeCourse } from "./harness.js";
import { CURRENT, DECK, current, marks, press } from "./presenter.js";

const div = (attributes, content) => `::: {${attributes}}\n${content}\n:::\n\n`;
const columns = (...content) => `:::: columns\n${content.join("")}::::\n`;
const chunk = (option) => `\`\`\`{r}\n#| ${option}\ncode1x\n\`\`\`\n`;

/** Each slide's text, and what it shows on arrival and after each key press. */
const SLIDES = {
  indexed: [
    div(".fragment", "d4x") +
      div(".fragment fragment-index=10", "c3x") +
      div(".fragment fragment-index=2", "a1x") +
      "[b2x]{.fragment data-fragment-index=2}",
    ["", "a1x b2x", "c3x a1x b2x", "d4x c3x a1x b2x"],
  ],
  leaving: [
    div(".fragment .fade-out", "a1x") + div(".fragment .fade-in-then-out", "b2x") + div(".fragment", "c3x"),
    ["a1x", "", "b2x", "c3x"],
  ],
  lit: ["a1x\n\n. . .\n\n[b2x]{.fragment .highlight-red} c3x", ["a1x", "a1x b2x c3x", "a1x b2x c3x"]],
  column: [columns(div(".column", "a1x"), div(".column .fragment", "b2x")), ["a1x", "a1x b2x"]],
  paused: [
    columns(div(".column", "a1x"), div(".notes", "n1x"), ". . .\n\n", div(".column", "b2x")),
    ["a1x", "a1x b2x"],
  ],
  whole: [div(".columns .fragment", div(".column", "a1x") + div(".column", "b2x")), ["", "a1x b2x"]],
  answered: [columns(div(".column", "a1x"), div(".column .solution", "b2x")), ["a1x", "a1x b2x"]],
  items: ["- a1x\n- b2x", ["", "a1x", "a1x b2x"], "{.incremental}"],
  private: [
    `a1x [n1x ^[n2x]]{.instructor} [b2x ^[ c3x]]{.solution}\n\n${div(".instructor", "n3x")}${div(".solution", "d4x")}`,
    ["a1x", "a1x b2x c3x", "a1x b2x d4x c3x"],
  ],
  beside: [chunk("output-location: column-fragment"), ["code1x", "code1x out2x"]],
  below: [chunk("output-location: fragment"), ["code1x", "code1x out2x"]],
  lines: ['```{.r code-line-numbers="1|3|2-3"}\na1x\nb2x\nc3x\n```', Array(3).fill("a1x b2x c3x")],
  apart: [chunk("output-location: slide"), ["code1x"]],
};

/** A course with this lesson, and with Quarto's record that each of its chunks printed out2x. */
function frozen(lesson) {
  const cell = div(".cell", "```{.r .cell-code}\ncode1x\n```\n\n" + div(".cell-output", "```\nout2x\n```"));
  const hash = createHash("md5").update(lesson).digest("hex");
  const result = { engine: "knitr", markdown: lesson.replace(/```\{r\}.*?```\n/gs, cell) };
  return { "lesson.qmd": lesson, "_freeze/lesson/execute-results/html.json": JSON.stringify({ hash, result }) };
}

const lesson = Object.entries(SLIDES).map(([id, [text, , attributes = ""]]) => `## ${id} ${attributes}\n\n${text}\n`);
const site = build(writeCourse(frozen(`---\ntitle: Lesson\n---\n\n${lesson.join("\n")}`)), "--edition", "instructor");

for (const [id, [, expected]] of Object.entries(SLIDES)) {
  test(`${id}: each key press shows what it should`, async (t) => {
    const page = await open(t, site, `${DECK}#${id}`);
    const seen = [];
    while ((await current(page)) === id && seen.length < 9) {
      seen.push(await marks(page));
      await press(page, "ArrowRight");
    }
    assert.deepEqual(seen, expected);
  });
}

test("columns stay side by side around a note, a pause, a solution or a chunk's output", async (t) => {
  const page = await open(t, site, DECK);
  await press(page, "o");
  for (const id of ["column", "paused", "whole", "answered", "beside"]) {
    const tops = await page.$$eval(`#${id} .column`, (sides) => sides.map((side) => side.offsetTop));
    assert.deepEqual(tops, [tops[0], tops[0]], id);
  }
});

test("a highlight changes the colour at its step, and code is lit range by range", async (t) => {
  const page = await open(t, site, `${DECK}#lit`);
  const colour = () => page.locator(".highlight-red").evaluate((words) => getComputedStyle(words).color);
  await press(page, "ArrowRight");
  const plain = await colour();
  await press(page, "ArrowRight");
  assert.notEqual(await colour(), plain);

  await page.evaluate(() => (location.hash = "lines"));
  await page.waitForSelector("#lines");
  for (const lit of [["a1x"], ["c3x"], ["b2x", "c3x"]]) {
    assert.deepEqual(await page.locator(`${CURRENT} [data-line]:not(.dimmed)`).allTextContents(), lit);
    await press(page, "ArrowRight");
  }
  await press(page, "ArrowRight");
  assert.deepEqual([await current(page), await marks(page)], ["apart/2", "out2x"]);
});

test("neither the overview nor going back gives away a solution or a step to come", async (t) => {
  const page = await open(t, site, `${DECK}#beside`);
  await press(page, "o");
  assert.deepEqual([await marks(page, "#private"), await marks(page, "#below")], ["a1x", "code1x"]);
  await press(page, "o", "ArrowLeft");
  assert.deepEqual([await current(page), await marks(page)], ["private", "a1x"]);
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.match(await marks(page), /d4x/);
});
