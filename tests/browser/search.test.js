// Students find what they type, and are not shown what they should unfold.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./fixture.js";
import { build, ready, writeCourse } from "./harness.js";

const site = build(
  writeCourse({
    "content/a.md": String.raw`---
title: Trials
solutions: show
bibliography: works.bib
---

## Doubt

A sceptical prior suits a dose–response model, as @kass and @jeffreys say. It is non-parametric, with overdispersion.

## Evidence

The **Bayes factor** compares probabilities.

## Remarks

A factor of two is small, said Bayes. Take $\theta_1$ with 先验分布.

## Practice

${"Some words to read first.\n\n".repeat(40)}

::: panel-tabset
### One

Inside one.

### Two

Shrinkage is inside two.
:::

::: solution
### The shrinkage is secret1x

Shrinkage of secret2x.
:::

::: {.callout-tip collapse="true"}
Shrinkage of secret3x.
:::

Shrinkage [secret4x]{.solution}

<details>

Shrinkage of secret5x.

</details>

## References
`,
    "content/works.bib": ["kass", "jeffreys"]
      .map((key) => `@book{${key}, author = {${key}}, year = 1995, title = {Bayes factors and more Bayes factors}}`)
      .join("\n"),
    "content/week 2/b.md": "---\ntitle: Logits </script>\n---\n\n## Scale\n\nThe naïve logarithm of the odds.\n",
  }),
);

/** Returns what gives the headings that a query finds. */
async function searching(page) {
  await page.getByRole("button", { name: "Search" }).click();
  await page.keyboard.type("odds");
  await page.getByText("1 result").waitFor();
  return async (query) => {
    await page.getByRole("searchbox").fill(query);
    return page.locator(".search-box strong").allTextContents();
  };
}

test("search works from a nested page on file://, whatever the case and accents", async (t) => {
  const page = await open(t, site, "week 2/b.html");
  const search = await searching(page);
  assert.deepEqual(await search("NAIVE odds"), ["Scale"]);
  assert.deepEqual(await page.locator(".search-box mark").allTextContents(), ["naïve", "odds"]);
  assert.equal(await page.locator(".search-box small").textContent(), "Logits </script>");
  await search("probability compare");
  await page.keyboard.press("Enter");
  await page.waitForURL(/\/a\.html#evidence$/);
});

test("plurals, spellings, hyphens, Greek and phrases are found, and definitions come first", async (t) => {
  const search = await searching(await open(t, site, "a.html"));
  for (const [query, ...headings] of [
    ["skeptical priors", "Doubt"],
    ["skeptica", "Doubt"],
    ["dose-response", "Doubt"],
    ["nonparametric over-dispersion", "Doubt"],
    ["theta", "Remarks"],
    ["\\theta", "Remarks"],
    ["θ", "Remarks"],
    ["先验", "Remarks"],
    ["Bayes factors", "Evidence", "Remarks", "References"],
    ['"Bayes factor"', "Evidence", "References"],
    ["“factor of two”", "Remarks"],
    ['"two of factor"'],
    ['( * " \\'],
  ]) {
    assert.deepEqual(await search(query), headings, query);
  }
});

test("no excerpt quotes what is folded, and a hit opens its tab but no solution", async (t) => {
  const page = await open(t, site, "a.html");
  const search = await searching(page);
  for (const query of ["secret1x", "secret2x", "secret3x", "secret4x", "secret5x", "shrinkage"]) {
    assert.deepEqual(await search(query), ["Practice"]);
    assert.doesNotMatch(await page.locator(".search-box ol").textContent(), /secret/);
  }
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]).then(() => ready(page));
  const { y } = await page.getByText("Shrinkage is inside two.").boundingBox();
  assert.ok(y > 0 && y < 720, `${y}`);
  assert.equal(await page.locator("article details[open]").count(), 0);
});
