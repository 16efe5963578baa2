// Seeded random lessons: whatever is nested in whatever, every word lands on a slide that fits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { windowFor } from "./fixture.js";
import { buildLesson } from "./harness.js";
import { NO_FAULTS, inspectDeck } from "./inspect.js";

/** `SEEDS=50` searches further. */
const SEEDS = Number(process.env.SEEDS ?? 2);

/** Every word of the lesson is w1x, w2x and so on. */
function randomLesson(seed) {
  let state = seed * 7919;
  let wordCount = 0;
  const upTo = (most) => 1 + ((state = (state * 48271) % 2147483647) % most);
  const some = (most, make, separator) => Array.from({ length: upTo(most) }, make).join(separator);
  const words = (most) => some(most, () => `w${++wordCount}x`, " ");
  const sentence = () => `So ${words(18)}${upTo(5) === 1 ? String.raw` $\frac{a}{b}$` : ""}.`;
  const div = (attributes, content) => `::: {${attributes}}\n\n${content}\n\n:::`;

  const leaves = [
    () => some(8, sentence, " "),
    () => `${sentence()}^[${words(25)}]`,
    () => ". . .",
    () => some(12, () => `- ${sentence()}`, "\n"),
    () => `| a | b |\n|---|---|\n${some(16, () => `| ${words(3)} | ${words(9)} |`, "\n")}`,
    () => `$$\n\\begin{aligned}\n${some(9, () => `a &= \\int \\text{${words(12)}}`, " \\\\\n")}\n\\end{aligned}\n$$`,
    () => `\`\`\`r\n${some(25, () => words(14), "\n")}\n\`\`\``,
    () => `\`\`\`bayes\n#| fig-cap: ${words(30)}\nplot(Beta(${upTo(9)}, 2))\n\`\`\``,
  ];
  const containers = [
    (inner) => div(`#exm-${++state}`, inner()),
    (inner) => div('.callout-note collapse="true"', inner()),
    (inner) => div(".incremental", inner()),
    (inner) => div(".columns", `${div(".column", inner())}\n\n${div(".column", inner())}`),
    (inner) =>
      div(
        ".panel-tabset",
        some(3, () => `### Tab\n\n${inner()}`, "\n\n"),
      ),
  ];
  const block = (depth) =>
    depth < 2 && upTo(3) === 1
      ? containers[upTo(containers.length) - 1](() => blocks(depth + 1))
      : leaves[upTo(leaves.length) - 1]();
  const blocks = (depth) => some(4 - depth, () => block(depth), "\n\n");

  const text = Array.from({ length: 10 }, () => `## ${"Title ".repeat(upTo(20))}\n\n${blocks(0)}`).join("\n\n");
  return { text, wordCount };
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`seed ${seed}`, async (t) => {
    const { text, wordCount } = randomLesson(seed);
    const { slides, faults } = await inspectDeck(await windowFor(t), buildLesson(text), "lesson-slides.html");
    assert.deepEqual(faults, NO_FAULTS);
    assert.equal(new Set(slides.flatMap((slide) => slide.text.match(/w\d+x/g) ?? [])).size, wordCount);
  });
}
