// A slider selects frames that were computed when the page was built.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, windowFor } from "./fixture.js";
import { buildLesson, fileUrl, notes } from "./harness.js";
import { walk } from "./inspect.js";

const model = (tau, n) =>
  `tau = ${tau}\nn = ${n}\nmu ~ Normal(0, sd = tau)\nx ~ Normal(mu, sd = 1)\nx = stats(n = n, mean = 2)\n`;

const lesson = (sliders) => `## Prior\n
\`\`\`bayes
#| label: fig-prior
#| fig-cap: The posterior.
${model(1, 20)}${sliders}
plot(mu)
summary(mu)
\`\`\`

The mean is [\`{bayes} mean(mu)\`]{.mean}, and [$s = \`{bayes} sd(mu)\`$]{.sd}.
`;

const one = buildLesson(lesson("slider(tau, 0.1, 10)"));
const two = buildLesson(lesson("slider(tau, 0.1, 10)\nslider(n, 5, 100)"));

/** The page shows, to its last digit, what `notes eval` gives at the values that the sliders show. */
async function assertAgreesWithEval(page) {
  const [tau, n = 20] = await page.locator(".sliders").first().locator(".value").allTextContents();
  const outputs = JSON.parse(notes(["eval", "-", "--json"], `${model(tau, n)}mean(mu)\nsd(mu)\n`));
  const table = await page.locator("table").textContent();
  for (const [index, id] of [".mean", ".sd"].entries()) {
    const [shown, decimals] = (await page.locator(id).textContent()).match(/\d+(?:\.(\d+))?/);
    assert.equal(shown, outputs[index].value.toFixed(decimals?.length ?? 0), `${id} at tau = ${tau}, n = ${n}`);
    assert.ok(table.includes(shown), `the table lacks ${shown}`);
  }
}

for (const file of ["lesson.html", "lesson-slides.html#prior"]) {
  test(`${file}: plot, table and inline values follow one slider`, async (t) => {
    const page = await open(t, one, file);
    const slider = page.getByRole("slider", { name: "τ" });
    const plots = new Set();
    for (const key of ["ArrowLeft", "Home", "ArrowRight", "End"]) {
      await slider.press(key);
      await assertAgreesWithEval(page);
      plots.add(await page.locator(".plot").innerHTML());
    }
    assert.equal(plots.size, 4);
    assert.equal(await slider.getAttribute("aria-valuetext"), "10");
  });

  test(`${file}: two sliders move independently`, async (t) => {
    const page = await open(t, two, file);
    for (const [index, key] of [
      [0, "Home"],
      [1, "End"],
      [0, "ArrowRight"],
      [1, "ArrowLeft"],
    ]) {
      await page.getByRole("slider").nth(index).press(key);
      await assertAgreesWithEval(page);
    }
  });
}

const value = "`{bayes fig-places} round(mean(mu), 4)`";

/** Each place where a value can stand, around a marker by which the test finds it. */
const PLACES = [
  `Text PLACE ${value}.`,
  `$\\text{PLACE} ${value}$`,
  `$$\\text{PLACE} ${value}$$`,
  `$$\\text{PLACE} ${value}$$ {#eq-place}`,
  `$$\\begin{aligned} a &= 1 \\\\ b &= \\text{PLACE} ${value} \\end{aligned}$$`,
  `### PLACE ${value}\n\nText.`,
  `- PLACE ${value}\n\n  $$\\text{PLACE} ${value}$$`,
  `| Head PLACE ${value} |\n|---|\n| PLACE ${value} |`,
  `Term PLACE ${value}\n: Meaning PLACE ${value}`,
  `A note.^[PLACE ${value}]`,
  `[**PLACE ${value}**](#prior)`,
  `> PLACE ${value}`,
  `::: {.callout-note}\n## PLACE ${value}\n$$\\text{PLACE} ${value}$$\n:::`,
  `::: {.panel-tabset}\n### PLACE ${value}\nPLACE ${value}\n\n### Other\nPLACE ${value}\n:::`,
];

const everywhere = buildLesson(`## Prior\n
\`\`\`bayes
#| label: fig-places
#| fig-cap: 'PLACE ${value} and $\\text{PLACE} ${value}$'
${model(1, 20)}slider(tau, [0.1, 0.3, 1, 3])
plot(mu)
\`\`\`

${PLACES.map((place, index) => `## Part ${index}\n\n${place}`).join("\n\n")}
`);

for (const file of ["lesson.html", "lesson-slides.html#prior"]) {
  test(`${file}: a value agrees with eval at each stop, wherever it stands`, async (t) => {
    const page = await open(t, everywhere, file);
    const plots = new Set();
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight"]) {
      await page.getByRole("slider").press(key);
      const tau = await page.locator(".sliders .value").first().textContent();
      const [{ value: mean }] = JSON.parse(notes(["eval", "-", "--json"], `${model(tau, 20)}mean(mu)\n`));
      const text = await page.evaluate(() => {
        const copy = document.body.cloneNode(true);
        for (const hidden of copy.querySelectorAll("script, annotation")) hidden.remove();
        return copy.textContent;
      });
      const shown = [...text.matchAll(/PLACE\s*(\d\.\d{4})/g)].map((match) => match[1]);
      assert.ok(shown.length >= PLACES.join("").split("PLACE").length + 1, `only ${shown.length} places`);
      assert.deepEqual([...new Set(shown)], [mean.toFixed(4)], `at tau = ${tau}: ${shown}`);
      plots.add(await page.locator(".plot").first().innerHTML());
    }
    assert.equal(plots.size, 4);
  });
}

test("a slider's plot and table share one slide", async (t) => {
  const page = await open(t, one, "lesson-slides.html#prior");
  assert.deepEqual([await page.locator(".plot").isVisible(), await page.locator("table").isVisible()], [true, true]);
});

test("a slide still fits at either end of its slider, and a clicker still turns it", async (t) => {
  const page = await open(t, one, "lesson-slides.html#prior");
  for (const key of ["Home", "End"]) {
    await page.getByRole("slider").press(key);
    await page.keyboard.press("PageUp");
    await page.waitForSelector("#notes-title");
    assert.deepEqual(
      (await walk(page)).flatMap(({ outside }) => outside),
      [],
    );
    await page.keyboard.press("Home");
    await page.keyboard.press("PageDown");
  }
});

test("the arrow keys turn the slide after a slider is dragged", async (t) => {
  const page = await open(t, one, "lesson-slides.html#prior");
  await page.getByRole("slider").click({ position: { x: 30, y: 10 } });
  const value = await page.locator(".sliders .value").textContent();
  assert.notEqual(value, "1");
  await page.keyboard.press("ArrowLeft");
  await page.waitForSelector("#notes-title");
  assert.equal(await page.locator(".sliders .value").textContent(), value);
});

test("without scripts the page shows the block's own value", async (t) => {
  const page = await windowFor(t, { javaScriptEnabled: false });
  await page.goto(fileUrl(one, "lesson.html"));
  assert.equal(await page.locator(".sliders .value").textContent(), "1");
  await assertAgreesWithEval(page);
});

test("a one-slider block adds less than 150 KB", () => {
  const size = (output) => statSync(join(output, "lesson.html")).size;
  assert.ok(size(one) - size(buildLesson("## Prior")) < 150_000, `${size(one)} bytes`);
});
