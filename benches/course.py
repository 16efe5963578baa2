"""Write one synthetic course for `notes` or for a peer, to time them on the same work.

usage: python3 benches/course.py {notes,quarto,hugo,mdbook} LESSONS FOLDER

A lesson has 10 sections, 100 formulas, 20 cross-references and 3 computed blocks (two plots,
two tables). Numbers differ between lessons, so no cache can answer one lesson from another.
The tools do different shares of that work:

  notes   handout and slides, maths, inference, plots         notes build FOLDER
  quarto  handout and slides, inference and plots in base R;  quarto render FOLDER
          maths is left to the reader's browser
  hugo    handout only, maths to MathML; no inference         hugo --source FOLDER
  mdbook  handout only; no maths, no inference                mdbook build FOLDER
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

WORDS = (
    "prior posterior likelihood evidence interval sample estimate parameter shrinkage model belief data "
    "the a of and to with under because therefore narrows moves gives toward every observed unknown"
).split()

BAYES = [
    """```bayes
#| label: fig-rate-{k}
#| fig-cap: Updating a proportion.
p ~ Beta({a}, {b})
y ~ Binomial({n}, p)
y = {y}
plot(p)
```""",
    """```bayes
#| label: fig-count-{k}
#| fig-cap: Updating a rate.
lambda ~ Gamma({a}, rate = {b})
y ~ Poisson(lambda)
y = stats(n = {n}, sum = {y})
plot(lambda)
summary(lambda)
```""",
    """```bayes
tau = 1
mu ~ Normal(0, sd = tau)
x ~ Normal(mu, sd = 1)
x = stats(n = {n}, mean = {a} / 10)
table(tau = [0.1, 0.25, 0.5, 1, 2, 10], mean(mu), interval(mu))
```""",
]

R = [
    """```{{r}}
#| label: fig-rate-{k}
#| fig-cap: Updating a proportion.
curve(dbeta(x, {a} + {y}, {b} + {n} - {y}), n = 301)
curve(dbeta(x, {a}, {b}), add = TRUE, n = 301)
curve(dbeta(x, 1 + {y}, 1 + {n} - {y}), add = TRUE, n = 301)
```""",
    """```{{r}}
#| label: fig-count-{k}
#| fig-cap: Updating a rate.
s <- c({a}, 1 + {y}, {a} + {y}); r <- c({b}, {n}, {b} + {n})
curve(dgamma(x, s[3], r[3]), 0, 3, n = 301)
for (i in 1:2) curve(dgamma(x, s[i], r[i]), add = TRUE, n = 301)
knitr::kable(data.frame(mean = s / r, sd = sqrt(s) / r, lo = qgamma(.025, s, r), hi = qgamma(.975, s, r)))
```""",
    """```{{r}}
tau <- c(0.1, 0.25, 0.5, 1, 2, 10); v <- 1 / ({n} + 1 / tau^2); m <- {n} * {a} / 10 * v
knitr::kable(data.frame(tau, m, lo = qnorm(.025, m, sqrt(v)), hi = qnorm(.975, m, sqrt(v))))
```""",
]

HUGO_CONFIG = """disableKinds = ["taxonomy", "term", "rss", "sitemap"]
[markup.goldmark.extensions.passthrough]
enable = true
delimiters = { block = [["$$", "$$"]], inline = [["$", "$"]] }
"""


def sentence(rng: random.Random) -> str:
    return " ".join(rng.choices(WORDS, k=14)).capitalize()


def section(tool: str, k: int, s: int, lessons: int, rng: random.Random) -> str:
    a, b, n = rng.randint(2, 60), rng.randint(2, 60), rng.randint(40, 900)
    y = rng.randint(5, n - 5)
    inline = [
        r"\theta",
        r"p(\theta \mid y)",
        r"\bar{x}",
        r"\sigma^2",
        f"n = {n}",
        f"y = {y}",
        rf"\operatorname{{Beta}}({a + y}, {b + n - y})",
        rf"\frac{{{a}}}{{{a} + {b}}}",
        rf"\sum_{{i=1}}^{{{n}}} y_i",
    ]
    display = (
        rf"\begin{{aligned}} p(\theta \mid y) &\propto \binom{{{n}}}{{{y}}} \theta^{{{y}}} (1-\theta)^{{{n - y}}} "
        rf"\underbrace{{\theta^{{{a - 1}}} (1-\theta)^{{{b - 1}}}}}_{{\text{{prior}}}} \\ "
        rf"&= \exp\left\{{ {a + y - 1} \log\theta + {b + n - y - 1} \log(1-\theta) \right\}} \end{{aligned}}"
    )
    other = k % lessons + 1
    if tool in ("notes", "quarto"):
        suffix = "md" if tool == "notes" else "qmd"
        label, refs = (
            f" {{#eq-{k}-{s}}}",
            f"See @eq-{k}-{s} and [the next lesson](lesson-{other:04}.{suffix}#sec-{other}-{s}).",
        )
    else:
        label, refs = (
            "",
            f"See [this equation](#sec-{k}-{s}) and [the next lesson](lesson-{other:04}.html#sec-{other}-{s}).",
        )
    parts = [
        f"## Section {s} {{#sec-{k}-{s}}}",
        "\n".join(f"{sentence(rng)} ${formula}$." for formula in inline[:6]),
        f"$$\n{display}\n$${label}",
        "\n".join(f"- **{rng.choice(WORDS)}** {sentence(rng).lower()} ${formula}$" for formula in inline[6:]),
        refs,
    ]
    blocks = {"notes": BAYES, "quarto": R}.get(tool)
    if blocks and s % 3 == 0:
        parts.append(blocks[s // 3 - 1].format(k=k, a=a, b=b, n=n, y=y))
    return "\n\n".join(parts)


def files(tool: str, lessons: int) -> Iterator[tuple[str, str]]:
    folder, suffix = {
        "notes": ("content/", "md"),
        "quarto": ("", "qmd"),
        "hugo": ("content/", "md"),
        "mdbook": ("src/", "md"),
    }[tool]
    for k in range(1, lessons + 1):
        rng = random.Random(k)
        formats = f"format:\n  html: default\n  revealjs:\n    output-file: lesson-{k:04}-slides.html\n"
        head = f"# Lesson {k}\n" if tool == "mdbook" else f"---\ntitle: Lesson {k}\n{formats}---\n"
        body = "\n\n".join(section(tool, k, s, lessons, rng) for s in range(1, 11))
        yield f"{folder}lesson-{k:04}.{suffix}", f"{head}\n{body}\n"
    if tool == "quarto":
        yield "_quarto.yml", "project:\n  type: website\nexecute:\n  echo: false\n"
    if tool == "mdbook":
        yield "book.toml", '[book]\ntitle = "Course"\n'
        yield "src/SUMMARY.md", "".join(f"- [Lesson {k}](lesson-{k:04}.md)\n" for k in range(1, lessons + 1))
    if tool == "hugo":
        yield "hugo.toml", HUGO_CONFIG
        yield "layouts/single.html", "<!doctype html><title>{{ .Title }}</title>{{ .TableOfContents }}{{ .Content }}"
        yield (
            "layouts/list.html",
            '<!doctype html>{{ range .Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}',
        )
        yield (
            "layouts/_markup/render-passthrough.html",
            '{{ transform.ToMath .Inner (dict "displayMode" (eq .Type "block")) }}',
        )


def write(tool: str, lessons: int, folder: Path) -> Path:
    for name, text in files(tool, lessons):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return folder


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
