// The geometry of formulas, the fitting of slides and sliders, in Chromium, Firefox and WebKit.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { ENGINES, eventually } from "./engines.js";
import { build, fileUrl, writeCourse } from "./harness.js";
import { walk } from "./inspect.js";

const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 360, height: 720 };

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const SUM = range(40, (number) => `a_{${number}}`).join(" + ");

const FORMULAS = {
  scripts: "$x x^2 x_i x_i^2$",
  accents: String.raw`$\hat x \bar x \tilde x \dot x$`,
  fraction: String.raw`$x \frac{x}{x}$`,
  aligned: String.raw`$$\begin{aligned} x + x &= 1 \\ x + x + x + x &= 22222 \end{aligned}$$`,
  short: "$$x = 1$$",
  numbered: String.raw`\begin{align} x &= 1 \\ x &= 2 \end{align}`,
  inline: `So $x = ${SUM}$.`,
  display: `$$x = ${SUM}$$`,
  row: String.raw`$$\begin{aligned} x &= ${SUM} \\ &= 0 \end{aligned}$$`,
};

const site = build(
  writeCourse({
    "content/formulas.md": Object.entries(FORMULAS)
      .map(([id, tex]) => `::: {#${id}}\n${tex}\n:::`)
      .join("\n\n"),
    "content/deck.md": String.raw`
## Slider

${"```"}bayes
n = 5
p ~ Beta(1, 1)
y ~ Binomial(n, p)
y = 0
slider(n, 1, 8)
plot(p)
${"```"}

The mean is [${"`{bayes} mean(p)`"}]{.mean}.

## List

${range(30, (number) => `- Point s${number}x, with $\\hat\\theta^2$.`).join("\n")}

## Rows

\begin{align} ${range(14, (number) => String.raw`x &= \frac{1}{n} \text{s${30 + number}x}`).join("\\\\")} \end{align}

## Wide

${FORMULAS.display}

${FORMULAS.row}

$$\begin{pmatrix} ${range(24, (number) => 1000 * number).join("&")} \end{pmatrix}$$

## Code

${"```"}r
${range(40, (number) => `s${44 + number}x <- rnorm(1)`).join("\n")}
${"```"}
`,
  }),
);

/**
 * Runs in the page. For each specimen, the box of its column and of the text of each of its tokens.
 * The box of a text is that of its font, so two in one font and size are as far apart as their baselines.
 */
function measure() {
  const specimen = (div) => {
    const tokens = [...div.querySelectorAll("mi, mn, mo, .tag > mtext")].filter((token) => token.firstChild);
    const drawn = (token) => {
      const range = new Range();
      range.selectNodeContents(token);
      const { left, right, bottom } = range.getBoundingClientRect();
      return { text: token.textContent, left, right, bottom, size: parseFloat(getComputedStyle(token).fontSize) };
    };
    const { left, right } = div.getBoundingClientRect();
    return [div.id, { left, right, tokens: tokens.map(drawn) }];
  };
  return Object.fromEntries([...document.querySelectorAll("article > div")].map(specimen));
}

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

const middle = (first, last = first) => (first.left + last.right) / 2;

for (const [name, start] of Object.entries(ENGINES)) {
  describe(name, () => {
    let window, wide, narrow;
    before(async () => {
      window = await start();
      await window.visit(fileUrl(site, "formulas.html"), DESKTOP);
      wide = await window.evaluate(measure);
      await window.visit(fileUrl(site, "formulas.html"), PHONE);
      narrow = await window.evaluate(measure);
    });
    after(() => window?.close());

    test("the base of a script stays on the baseline", () => {
      const [plain, ...bases] = wide.scripts.tokens.filter(({ text }) => text === "x");
      assert.equal(bases.length, 3);
      for (const base of bases) assertNear(base.bottom, plain.bottom, 1);
    });

    test("an accent stands just above its letter", () => {
      for (let at = 0; at < 8; at += 2) {
        // The font draws each accent where it would clear an x on the same baseline.
        const [letter, accent] = wide.accents.tokens.slice(at);
        assertNear(accent.bottom, letter.bottom, 0.2 * letter.size);
        assertNear(middle(accent), middle(letter), 0.25 * letter.size);
      }
    });

    test("a fraction in a line of text is set small", () => {
      const [plain, over] = wide.fraction.tokens.map(({ left, right }) => right - left);
      assert.ok(over < 0.9 * plain, `${over}, ${plain}`);
    });

    test("aligned rows meet at their relation, and operators stand between their operands", () => {
      const { tokens } = wide.aligned;
      const [upper, lower] = tokens.filter(({ text }) => text === "=");
      assertNear(upper.left, lower.left, 1);
      tokens.forEach((token, at) => {
        if (token.text !== "+" && token.text !== "=") return;
        assert.ok(token.left >= tokens[at - 1].right - 1 && token.right <= tokens[at + 1].left - 1, `token ${at}`);
      });
    });

    test("a short display is centred at full size, and numbers stand at the margin", () => {
      for (const { short, numbered, scripts } of [wide, narrow]) {
        assertNear(middle(short.tokens[0], short.tokens[2]), middle(short), 2);
        assert.equal(short.tokens[0].size, scripts.tokens[0].size);
        const [first, , last, number] = numbered.tokens;
        assertNear(middle(first, last), middle(numbered), first.size);
        assertNear(number.right, numbered.right, 4);
      }
    });

    test("long formulas wrap inside their column, at full size", () => {
      for (const specimens of [wide, narrow]) {
        for (const id of ["inline", "display", "row"]) {
          const { left, right, tokens } = specimens[id];
          assert.deepEqual(
            tokens.filter((token) => token.left < left - 1 || token.right > right + 1),
            [],
            id,
          );
          assert.equal(tokens[0].size, specimens.scripts.tokens[0].size, id);
          assert.equal(tokens.filter(({ text }) => text === "a").length, 40, id);
        }
      }
    });

    test("every slide fits, and nothing is lost", async () => {
      await window.visit(fileUrl(site, "deck-slides.html"), DESKTOP);
      const slides = await walk(window);
      assert.deepEqual(
        slides.filter(({ outside, smallest }) => outside.length > 0 || smallest < 19.99),
        [],
      );
      assert.deepEqual(
        slides.flatMap(({ text }) => text.match(/s\d+x/g) ?? []),
        range(84, (number) => `s${number}x`),
      );
    });

    test("a slider moves its numbers, and then the arrow key turns the slide", async () => {
      await window.visit(fileUrl(site, "deck-slides.html#slider"), DESKTOP);
      const shown = () => window.evaluate(() => [location.hash, document.querySelector(".mean").textContent]);
      const { left, right, top, bottom } = await window.evaluate(() =>
        document.querySelector(".sliders input").getBoundingClientRect().toJSON(),
      );
      const y = (top + bottom) / 2;
      await window.drag({ x: (left + right) / 2, y }, { x: left + 2, y });
      // After one failure the posterior is Beta(1, 2).
      await eventually(async () => assert.deepEqual(await shown(), ["#slider", "0.333"]));
      await window.press("ArrowRight");
      await eventually(async () => assert.deepEqual(await shown(), ["#list", "0.333"]));
    });

    test("an upright phone scrolls through a deck, and never sideways", async () => {
      await window.visit(fileUrl(site, "deck-slides.html"), PHONE);
      const [across, down, line] = await window.evaluate(() => [
        document.documentElement.scrollWidth,
        document.documentElement.scrollHeight,
        document.querySelector("li").getBoundingClientRect().height,
      ]);
      assert.ok(across <= PHONE.width && down > 2 * PHONE.height && line > 20, `${across}, ${down}, ${line}`);
    });
  });
}
