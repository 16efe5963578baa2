#!/usr/bin/env python3
"""Writes families.json: each family by itself, truncated and censored, with answers from SciPy.

Needs R's loo package too.
"""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
from scipy import integrate, special, stats

# The spelling with `t` for one argument, the same in SciPy, and three increasing values that it gives.
FAMILIES = {
    "Normal(t, sd = 2)": (lambda t: stats.norm(t, 2), [-1, 1.5, 3]),
    "LogNormal(1, sd = t)": (lambda t: stats.lognorm(t, scale=np.e), [1, 2.5, 6]),
    "HalfNormal(sd = t)": (lambda t: stats.halfnorm(scale=t), [0.4, 1, 2]),
    "HalfStudentT(5, scale = t)": (lambda t: HalfT(a=0)(scale=t), [0.4, 1, 2]),
    "StudentT(2 + t, 1, 2)": (lambda t: stats.t(2 + t, 1, 2), [-3, 0.5, 4]),
    "Beta(t, 2)": (lambda t: stats.beta(t, 2), [0.2, 0.5, 0.8]),
    "Gamma(t, rate = 2)": (lambda t: stats.gamma(t, scale=0.5), [0.3, 1, 1.6]),
    "Exponential(mean = t)": (lambda t: stats.expon(scale=t), [0.3, 1, 4]),
    "InvGamma(4, scale = t)": (lambda t: stats.invgamma(4, scale=t), [0.2, 0.4, 1]),
    "ScaledInvChiSquared(7, var = t)": (lambda t: stats.invgamma(3.5, scale=3.5 * t), [0.8, 2, 3]),
    "F(3 * t, 9)": (lambda t: stats.f(3 * t, 9), [0.4, 1, 2.5]),
    "Weibull(t, scale = 3)": (lambda t: stats.weibull_min(t, scale=3), [1, 2, 5]),
    "Pareto(2 + t, minimum = 2)": (lambda t: stats.pareto(2 + t, scale=2), [2.1, 2.5, 4]),
    "Laplace(1, t)": (lambda t: stats.laplace(1, t), [-1, 1.2, 3]),
    "Logistic(t, 2)": (lambda t: stats.logistic(t, 2), [-2, 1, 6]),
    "Poisson(3 * t)": (lambda t: stats.poisson(3 * t), [2, 4, 7]),
    "Binomial(10, t / (1 + t))": (lambda t: stats.binom(10, t / (1 + t)), [3, 6, 8]),
    "NegBinomial(t, mean = 4)": (lambda t: stats.nbinom(t, t / (t + 4)), [1, 3, 7]),
    "BetaBinomial(10, t, 2)": (lambda t: stats.betabinom(10, t, 2), [2, 5, 8]),
}
PRIOR = stats.gamma(6, scale=0.25)


class HalfT(stats.rv_continuous):
    def _pdf(self, x):
        return 2 * stats.t.pdf(x, 5)

    def _cdf(self, x):
        return 2 * stats.t.cdf(x, 5) - 1

    def _ppf(self, p):
        return stats.t.ppf((1 + p) / 2, 5)


def case(name, model, answers, method="quadrature", rtol=1e-6):
    expect = [{"expr": expr, "value": np.asarray(value).tolist(), "rtol": rtol} for expr, value in answers.items()]
    return {"name": name, "model": model, "method": method, "expect": expect}


def drawn(name, model, answers):
    """Each answer is a mean and an SD, a tenth of which is over four Monte Carlo errors."""
    expect = [{"expr": expr, "value": mean, "atol": 0.1 * sd} for expr, (mean, sd) in answers.items()]
    return {"name": name, "model": model, "method": "mcmc", "expect": expect}


def density(law, x):
    return law.pmf(x) if hasattr(law, "pmf") else law.pdf(x)


def at_least(law, x):
    return law.sf(x - hasattr(law, "pmf"))


def posterior_mean(likelihood):
    nodes, weights = special.roots_legendre(400)
    t = 8 * ((nodes + 1) / 2) ** 2
    # Where the prior has no mass to speak of, a truncated likelihood may be 0 / 0.
    t, weights = t[t > 0.02], (weights * (nodes + 1))[t > 0.02]
    weights = weights * PRIOR.pdf(t) * likelihood(t)
    return weights @ t / weights.sum()


def alone(spelling, law, x):
    answers = {"mean(y)": law.mean(), "var(y)": law.var(), "quantile(y, 0.9)": law.ppf(0.9)}
    answers |= {f"density(y, {x})": density(law, x), f"prob(y > {x})": law.sf(x)}
    return case(spelling, f"y ~ {spelling}", answers, "exact", 1e-8)


def one_family(spelling, family, values):
    (low, middle, high), known, law = values, re.sub(r"\bt\b", "1.5", spelling), family(1.5)
    yield alone(known, law, middle)
    bounds = f", lower = {low}, upper = {high})"
    mass = at_least(law, low) - law.sf(high)
    mean = law.expect(lambda x: x, lb=low, ub=high) / mass
    median = law.ppf(1 - at_least(law, low) + mass / 2)
    yield case(f"{known} truncated", f"y ~ {known[:-1]}{bounds}", {"mean(y)": mean, "median(y)": median})

    def truncated(t):
        return density(family(t), middle) / (at_least(family(t), low) - family(t).sf(high))

    def censored(t):
        return family(t).cdf(low) * density(family(t), middle) * at_least(family(t), high)

    prior = "t ~ Gamma(6, rate = 4)\n"
    model = f"{prior}y ~ {spelling[:-1]}{bounds}\ny = {middle}"
    yield case(f"{spelling} truncated", model, {"mean(t)": posterior_mean(truncated)})
    model = f"{prior}y ~ {spelling}\nx = {values}\ny = censored(x, left = x == {low}, right = x == {high})"
    yield case(f"{spelling} censored", model, {"mean(t)": posterior_mean(censored)})


def single_numbers():
    for spelling, (family, values) in FAMILIES.items():
        yield from one_family(spelling, family, values)
    yield alone("Hypergeometric(successes = 12, failures = 8, draws = 11)", stats.hypergeom(20, 12, 11), 7)
    far = stats.truncnorm(30, np.inf)
    yield case("far tail", "y ~ Normal(0, sd = 1, lower = 30)", {"mean(y)": far.mean(), "median(y)": far.median()})
    kept = stats.beta(9, 5)
    yield case(
        "truncated conjugate prior",
        "p ~ Beta(2, 2, upper = 0.5)\ny ~ Binomial(10, p)\ny = 7",
        {
            "prob(p < 0.4)": kept.cdf(0.4) / kept.cdf(0.5),
            "log_evidence()": np.log(stats.betabinom.pmf(7, 10, 2, 2) * kept.cdf(0.5) / 0.5),
        },
        "exact",
        1e-9,
    )
    weights = np.array([0.3 * stats.norm.sf(1), 0.7 * stats.norm.sf(1, 2)])
    means = [stats.truncnorm.mean(1, np.inf), stats.truncnorm.mean(-1, np.inf, 2)]
    model = "y ~ Mixture([0.3, 0.7], Normal(0, sd = 1), Normal(2, sd = 1), lower = 1)"
    yield case("truncated mixture", model, {"mean(y)": weights @ means / weights.sum()})
    model = "a ~ Uniform(0, 1)\ny ~ Exponential(rate = 1, lower = a)\ny = 0.8"
    yield case("unknown bound", model, {"mean(a)": (1 - 0.2 * np.exp(0.8)) / np.expm1(0.8)})
    for name, link in [("OrderedLogit", special.expit), ("OrderedProbit", stats.norm.cdf)]:
        chances = np.diff(link(np.array([-np.inf, -1, 0, 2, np.inf]) - 0.5))
        yield case(name, f"y ~ {name}(0.5, [-1, 0, 2])", {"density(y, 1:4)": chances}, "exact", 1e-9)


def shaped_priors():
    def piece(f):
        return integrate.quad(lambda p: min(p, 1 - p) * f(p), 0, 1, points=[0.5])[0]

    evidence = piece(lambda p: stats.binom.pmf(8, 12, p)) / 0.25
    yield case(
        "kernel is normalised",
        "p ~ Kernel(min(p, 1 - p), lower = 0, upper = 1)\ny ~ Binomial(12, p)\ny = 8",
        {
            "log_evidence()": np.log(evidence),
            "bayes_factor(p == 0.5)": stats.binom.pmf(8, 12, 0.5) / evidence,
            "density(prior(y), 8)": evidence,
        },
    )
    model = "x ~ Flat()\ny ~ Kernel(exp(-(x^2 - x * y + y^2) / 2))"
    yield case("kernel of two", model, {"var(x)": 4 / 3, "prob(x > 0 and y > 0)": 1 / 3})
    yield case("two in order", "x ~ Ordered(Normal(0, sd = 1), 2)", {"mean(x)": np.array([-1, 1]) / np.pi**0.5})
    yield drawn(
        "four in order",
        "x ~ Ordered(Uniform(0, 1), 4)",
        {f"mean(x[{k}])": (k / 5, stats.beta.std(k, 5 - k)) for k in (1, 3)},
    )


def matrices():
    scale, text = (
        np.array([[2, 0.6, -0.3], [0.6, 1, 0.2], [-0.3, 0.2, 0.5]]),
        "matrix([2, 0.6, -0.3], [0.6, 1, 0.2], [-0.3, 0.2, 0.5])",
    )
    for name, law in [("Wishart", stats.wishart(14, scale)), ("InvWishart", stats.invwishart(14, scale))]:
        answers = {}
        for i, j in [(0, 1), (2, 0), (1, 2), (2, 2)]:
            entry, mean, variance = f"S[{i + 1}, {j + 1}]", law.mean()[i, j], law.var()[i, j]
            answers[f"mean({entry})"] = mean, variance**0.5 / 3
            answers[f"sd({entry})"] = variance**0.5, variance**0.5 / 2
        yield drawn(name, f"S ~ {name}(14, scale = {text})", answers)
    spread = stats.beta.std(3, 3) * 2
    yield drawn(
        "LKJ", "R ~ LKJ(4, eta = 2)", {f"sd(R[{pair}])": (spread, spread / 3) for pair in ("1, 2", "4, 2", "3, 4")}
    )
    slope = np.linalg.solve(scale[1:, 1:], scale[0, 1:])
    yield case(
        "conditional normal",
        f"x ~ MVNormal([1, 2, 3], cov = {text})",
        {
            "var(x[1] - x[3])": 3.1,
            "mean(x[1] | x[2] == 3 and x[3] == 2)": 1 + slope @ [1, -1],
            "var(x[1] | x[2] == 3 and x[3] == 2)": 2 - slope @ scale[0, 1:],
        },
        "exact",
        1e-9,
    )
    y = np.array([[1.2, 0.4, -0.5], [-0.7, -1.1, 0.3], [2.0, 0.9, 0.1]])
    data = f"y = matrix({', '.join(json.dumps(row) for row in y.tolist())})"
    after = scale + y.T @ y
    evidence = special.multigammaln(4, 3) - special.multigammaln(2.5, 3) - 4.5 * np.log(np.pi)
    evidence += 2.5 * np.linalg.slogdet(scale)[1] - 4 * np.linalg.slogdet(after)[1]
    model = f"S ~ InvWishart(5, scale = {text})\ny ~ MVNormal(0, cov = S)\n{data}"
    yield case(
        "conjugate covariance", model, {"mean(S[2, 2])": after[1, 1] / 4, "log_evidence()": evidence}, "exact", 1e-9
    )
    model = f"T ~ Wishart(5, scale = inverse({text}))\ny ~ MVNormal(0, precision = T)\n{data}"
    answers = {"mean(T[3, 3])": 8 * np.linalg.inv(after)[2, 2], "log_evidence()": evidence}
    yield case("conjugate precision", model, answers, "exact", 1e-9)
    shares = [[0.2, 0.3, 0.5], [0.1, 0.6, 0.3]]
    model = f"t ~ Gamma(6, rate = 4)\ny ~ Dirichlet(t * [1, 2, 3])\ny = matrix({shares[0]}, {shares[1]})"
    likelihood = np.vectorize(lambda t: stats.dirichlet.pdf(np.transpose(shares), t * np.arange(1, 4)).prod())
    yield case("observed shares", model, {"mean(t)": posterior_mean(likelihood)})


def data_alone():
    x, y = np.arange(1, 9), np.array([1.1, 2.3, 2.8, 4.4, 4.6, 6.5, 6.8, 14.0])
    data = f"x = 1:8\ny = {y.tolist()}\n"
    line = stats.linregress(x, y)
    ends = line.slope + stats.t.ppf([0.025, 0.975], 6) * line.stderr
    model = f"{data}a ~ Flat()\nb ~ Flat()\nv ~ InvGamma(2, scale = 2)\ny ~ Normal(a + b * x, var = v)"
    yield case("t interval of a slope", model, {"confint(b)": ends, "confint(exp(-b))": np.exp(-ends[::-1])})

    def left_out(k):
        design, rest = np.c_[np.ones(8), x], np.arange(8) != k
        inverse = np.linalg.inv(design[rest].T @ design[rest])
        fitted = inverse @ design[rest].T @ y[rest]
        shape, scale = 2 + 5 / 2, 2 + ((y - design @ fitted)[rest] ** 2).sum() / 2
        spread = (scale / shape * (1 + design[k] @ inverse @ design[k])) ** 0.5
        return stats.t.logpdf(y[k], 2 * shape, design[k] @ fitted, spread)

    total = sum(map(left_out, range(8)))
    yield case("loo by exact refits", model, {"loo()": total}, "exact", 1e-9)
    yield drawn("loo with an outlier refitted", f"#| method: mcmc\n{model}", {"loo()": (total, 8)})


def cross_validation():
    """R's loo package, on independent draws from an exact posterior."""
    rng = np.random.default_rng(1)
    design = np.c_[np.ones(40), rng.normal(0, 1, (40, 2)).round(1)]
    y = (design @ [1, 2, 0] + rng.normal(0, 1, 40)).round(1)
    covariance = np.linalg.inv(design.T @ design + np.eye(3) / 25)
    draws = rng.multivariate_normal(covariance @ design.T @ y, covariance, 40_000)
    logs = " ".join(map(str, stats.norm.logpdf(y, draws @ design.T).ravel()))
    script = """x <- matrix(scan("stdin", quiet = TRUE), ncol = 40, byrow = TRUE)
    cat(loo::loo(x, r_eff = rep(1, 40))$estimates[1, 1], loo::waic(x)$estimates[1, 1])"""
    run = subprocess.run(["Rscript", "-e", script], input=logs, text=True, capture_output=True, check=True)
    loo, waic = map(float, run.stdout.split())
    model = (
        f"#| method: mcmc\nk in 1:3\nb[k] ~ Normal(0, sd = 5)\nX = cbind(1, {design[:, 1].tolist()}, "
        f"{design[:, 2].tolist()})\ny ~ Normal(X %*% b, sd = 1)\ny = {y.tolist()}"
    )
    yield drawn("as in R's loo", model, {"loo()": (loo, 2.5), "waic()": (waic, 2.5)})


if __name__ == "__main__":
    cases = [
        case for kind in (single_numbers, shaped_priors, matrices, data_alone, cross_validation) for case in kind()
    ]
    Path(__file__).with_name("families.json").write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")
