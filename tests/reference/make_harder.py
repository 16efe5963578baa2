"""Write harder.json: models beyond inference.json, with answers from SciPy and from algebra.

usage: python3 tests/reference/make_harder.py
"""

import json
import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import integrate, optimize, special
from scipy import stats as st

Curve = Callable[[float], float]
CASES: list[dict[str, object]] = []
INF = math.inf


def case(name: str, method: str, model: str, expect: dict[str, object]) -> None:
    rtol = 1e-9 if method == "exact" else 1e-6
    rows = [
        {"expr": expr, "value": np.asarray(value, dtype=float).tolist(), "rtol": rtol} for expr, value in expect.items()
    ]
    CASES.append({"name": name, "model": model.replace("; ", "\n"), "method": method, "expect": rows})


def quad(f: Curve, cuts: Sequence[float]) -> float:
    return sum(integrate.quad(f, a, b, epsabs=0, epsrel=1e-11, limit=300)[0] for a, b in pairwise(cuts))


def root(f: Curve, a: float, b: float) -> float:
    return float(optimize.brentq(f, a, b, xtol=1e-300, rtol=1e-14, maxiter=500))


class Posterior:
    """A density known up to a constant, with cuts that bracket its features."""

    def __init__(self, kernel: Curve, cuts: Sequence[float]) -> None:
        self.kernel, self.cuts, self.total = kernel, cuts, quad(kernel, cuts)

    def mean(self, g: Curve = lambda x: x) -> float:
        return quad(lambda x: g(x) * self.kernel(x), self.cuts) / self.total

    def sd(self) -> float:
        centre = self.mean()
        return math.sqrt(self.mean(lambda x: (x - centre) ** 2))

    def between(self, a: float, b: float) -> float:
        return quad(self.kernel, [a, *(cut for cut in self.cuts if a < cut < b), b]) / self.total

    def quantile(self, p: float, a: float, b: float) -> float:
        return root(lambda x: self.between(self.cuts[0], x) - p, a, b)


def gauss(a: float, b: float, panels: int = 30) -> tuple[np.ndarray, np.ndarray]:
    nodes, weights = np.polynomial.legendre.leggauss(20)
    half = (b - a) / panels / 2
    centres = np.linspace(a + half, b - half, panels)
    return (centres[:, None] + half * nodes).ravel(), np.tile(half * weights, panels)


def normal(x: float, mean: float, sd: float) -> float:
    return math.exp(-0.5 * ((x - mean) / sd) ** 2) / (sd * math.sqrt(2 * math.pi))


def conjugate() -> None:
    beta = st.beta(2 + 4, 3 + 11)
    waiting = st.betanbinom(1, 6, 14)
    case(
        "geometric",
        "exact",
        "w = [3, 0, 6, 2]; w ~ Geometric(q); q ~ Beta(2, 3); next ~ Geometric(q)",
        {
            "interval(q)": beta.ppf([0.025, 0.975]),
            "mean(next)": waiting.mean(),
            "var(next)": waiting.var(),
            "prob(next > 30)": special.beta(6, 14 + 31) / special.beta(6, 14),
            "quantile(next, 0.9)": waiting.ppf(0.9),
            "mle(q)": 4 / 15,
            "log_evidence()": special.betaln(6, 14) - special.betaln(2, 3),
        },
    )
    case(
        "negative-binomial",
        "exact",
        "p ~ Uniform(0, 1); y ~ NegBinomial(3, prob = 1 - p); y = 9; z ~ NegBinomial(2.5, prob = 1 - p)",
        {
            "mean(p)": 10 / 14,
            "prob(z <= 4)": quad(lambda q: st.beta.pdf(q, 4, 10) * st.nbinom.cdf(4, 2.5, q), [0, 1]),
            "prob(z > 500)": quad(lambda q: st.beta.pdf(q, 4, 10) * st.nbinom.sf(500, 2.5, q), [0, 0.01, 0.1, 1]),
        },
    )
    many = st.betabinom(100000, 21, 41)
    case(
        "many-trials-ahead",
        "exact",
        "p ~ Beta(21, 41); m ~ Binomial(100000, p)",
        {
            "interval(m)": np.searchsorted(np.cumsum(many.pmf(np.arange(100001))), [0.025, 0.975]),
            "mean(m)": many.mean(),
        },
    )
    case(
        "far-tails",
        "exact",
        "g ~ Gamma(145, rate = 1); b ~ Beta(1e8, 2e8); t ~ StudentT(1e7); c ~ Beta(2, 1e7); h ~ Gamma(1e9, rate = 1)",
        {
            "density(g, 150)": st.gamma.pdf(150, 145),
            "prob(g > 600)": st.gamma.sf(600, 145),
            "prob(g < 10)": st.gamma.cdf(10, 145),
            "prob(b < 0.33333)": st.beta.cdf(0.33333, 1e8, 2e8),
            "quantile(t, 0.975)": st.t.ppf(0.975, 1e7),
            "quantile(c, [0.001, 0.999])": st.beta.ppf([0.001, 0.999], 2, 1e7),
            "prob(h > 1000100000)": st.gamma.sf(1000100000, 1e9),
        },
    )
    edge = st.beta.ppf(0.475, 0.5, 0.5)
    case(
        "regions-at-edges",
        "exact",
        "u ~ Beta(0.5, 0.5); e ~ Exponential(mean = 2); j ~ Beta(21, 1); k ~ Binomial(10, 0.3)",
        {
            "hpd(u)": [[0, edge], [1 - edge, 1]],
            "hpd(e, level = 0.9)": [[0, 2 * math.log(10)]],
            "hpd(j)": [[0.05 ** (1 / 21), 1]],
            "hpd(k, level = 0.9)": [[1, 5]],
            "mode(k)": 3,
            "quantile(k, 0.5)": 3,
        },
    )
    case(
        "two-normal-means",
        "exact",
        "a ~ Normal(0, sd = 10); b ~ Flat(); x ~ Normal(a, sd = 2); y ~ Normal(b, sd = 3); x = [1, 2, 6]; y = stats(n = 9, mean = 1)",
        {
            "interval(a - b)": st.norm(2.25 / 0.76 - 1, math.sqrt(1 / 0.76 + 1)).ppf([0.025, 0.975]),
            "prob(a > b)": st.norm.cdf((2.25 / 0.76 - 1) / math.sqrt(1 / 0.76 + 1)),
            "confint(a - b)": st.norm(2, math.sqrt(7 / 3)).ppf([0.025, 0.975]),
        },
    )
    years, y = np.arange(2001.0, 2007), np.array([3.1, 3.9, 5.2, 5.8, 7.1, 8.3])
    fit = st.linregress(years, y)
    case(
        "line-on-years",
        "exact",
        f"a ~ Flat(); b ~ Flat(); y ~ Normal(a + b * x, sd = 0.3); x = 2001:2006; y = {y.tolist()}",
        {
            "mean(b)": fit.slope,
            "mean(a)": fit.intercept,
            "sd(b)": 0.3 / math.sqrt(17.5),
            "sd(a + b * 2003.5)": 0.3 / math.sqrt(6),
            "mle(b)": fit.slope,
        },
    )
    spread = math.sqrt(((y - fit.intercept - fit.slope * years) ** 2).mean())
    case(
        "least-squares-on-years",
        "exact",
        f"a ~ Flat(); b ~ Flat(); s ~ HalfCauchy(1); y ~ Normal(a + b * x, sd = s); x = 2001:2006; y = {y.tolist()}",
        {"mle(b)": fit.slope, "mle(a)": fit.intercept, "mle(s)": spread, "se(b)": spread / math.sqrt(17.5)},
    )
    case(
        "contrast-in-a-hierarchy",
        "exact",
        "m ~ Normal(0, sd = 1); t[j] ~ Normal(m, sd = 1); y[j] ~ Normal(t[j], sd = 1); y = [1, 2, 4]",
        {"interval(t[3] - t[1])": st.norm(1.5, 1).ppf([0.025, 0.975])},
    )
    y = np.array([9.1, 11.4, 10.2, 8.3, 10.9])
    rate = 3 + (((y - y.mean()) ** 2).sum() + 0.5 * 5 / 5.5 * (y.mean() - 8) ** 2) / 2
    evidence = st.multivariate_t(np.full(5, 8.0), 1.5 * (np.eye(5) + 2), df=4).logpdf(y)
    case(
        "normal-inverse-gamma",
        "exact",
        f"y ~ Normal(m, var = v); m ~ Normal(8, var = v / 0.5); v ~ InvGamma(2, scale = 3); y = {y.tolist()}",
        {
            "interval(m)": st.t(9, (4 + y.sum()) / 5.5, math.sqrt(rate / 4.5 / 5.5)).ppf([0.025, 0.975]),
            "median(v)": st.invgamma(4.5, scale=rate).median(),
            "median(sqrt(v))": math.sqrt(st.invgamma(4.5, scale=rate).median()),
            "log_evidence()": evidence,
            "mle(v)": y.var(),
            "se(m)": math.sqrt(y.var() / 5),
            "se(v)": y.var() * math.sqrt(2 / 5),
            "interval(prior(y))": st.t(4, 8, math.sqrt(4.5)).ppf([0.025, 0.975]),
        },
    )
    case(
        "ballots",
        "exact",
        "p ~ Dirichlet([1, 2, 3]); y ~ Multinomial(10, p); y = [5, 3, 2]; z ~ Multinomial(7, p); one ~ Categorical(p)",
        {
            "interval(p[3])": st.beta(5, 11).ppf([0.025, 0.975]),
            "prob(z[3] <= 2)": st.betabinom.cdf(2, 7, 5, 11),
            "prob(one == 2)": 5 / 16,
            "mean(p[1] - p[2])": 1 / 16,
            "mle(p)": [0.5, 0.3, 0.2],
            "se(p[3])": math.sqrt(0.016),
            "log_evidence()": st.dirichlet_multinomial.logpmf([5, 3, 2], [1, 2, 3], 10),
        },
    )
    weights = np.array([0.3 * st.nbinom.pmf(9, 2, 1 / 3), 0.7 * st.nbinom.pmf(9, 30, 3 / 5)])
    weights /= weights.sum()
    case(
        "mixture-of-gammas",
        "exact",
        "r ~ Mixture([0.3, 0.7], Gamma(2, rate = 1), Gamma(30, rate = 3)); y ~ Poisson(r); y = [4, 5]; z ~ Poisson(2 * r)",
        {
            "mean(r)": weights @ [11 / 3, 39 / 5],
            "prob(z > 12)": weights @ st.nbinom.sf(12, [11, 39], [3 / 5, 5 / 7]),
            "prob(prior(y) == 3)": 0.3 * st.nbinom.pmf(3, 2, 1 / 2) + 0.7 * st.nbinom.pmf(3, 30, 3 / 4),
        },
    )
    case(
        "hypotheses",
        "exact",
        "p ~ Beta(2, 2); y ~ Binomial(20, p); y = 15",
        {
            "bayes_factor(p > 0.5)": st.beta.sf(0.5, 17, 7) / st.beta.cdf(0.5, 17, 7),
            "bayes_factor(p == 0.5)": st.beta.pdf(0.5, 17, 7) / 1.5,
            "prob(p / (1 - p) > 2)": st.beta.sf(2 / 3, 17, 7),
            "prob(abs(p - 0.5) < 0.1)": np.diff(st.beta.cdf([0.4, 0.6], 17, 7))[0],
            "prob(p < 0.5 or p > 0.9)": st.beta.cdf(0.5, 17, 7) + st.beta.sf(0.9, 17, 7),
            "mle(logit(p))": math.log(3),
            "se(logit(p))": math.sqrt(1 / 15 + 1 / 5),
        },
    )
    case(
        "elicited",
        "exact",
        "g ~ Gamma(quantiles = [2, 30], probs = [0.1, 0.99]); b ~ Beta(quantiles = [0.001, 0.002], probs = [0.5, 0.9]); m ~ Beta(mean = 0.9, sd = 0.01)",
        {"quantile(g, [0.1, 0.99])": [2, 30], "quantile(b, [0.5, 0.9])": [0.001, 0.002], "sd(m)": 0.01},
    )
    case(
        "groups-by-name",
        "exact",
        'theta[j] ~ Beta(1, 1); y[i] ~ Bernoulli(theta[g[i]]); g = ["n", "s", "n", "e", "s", "n"]; y = [1, 0, 1, 1, 1, 0]',
        {"mean(theta)": [3 / 5, 2 / 4, 2 / 3], 'mean(theta["e"])': 2 / 3},
    )


def discrete() -> None:
    case(
        "screening",
        "exact",
        "ill ~ Bernoulli(0.01); test ~ Bernoulli(ifelse(ill == 1, 0.95, 0.1)); test = [1, 1]",
        {"prob(ill == 1)": 0.01 * 0.95**2 / (0.01 * 0.95**2 + 0.99 * 0.01)},
    )
    case(
        "unknown-trials",
        "exact",
        "n ~ Poisson(20); y ~ Binomial(n, 0.3); y = 9",
        {"mean(n)": 23, "interval(n)": 9 + st.poisson.ppf([0.025, 0.975], 14)},
    )
    grid = np.linspace(0, 1, 101)
    weights = st.binom.pmf(6, 9, grid) / st.binom.pmf(6, 9, grid).sum()
    case(
        "grid",
        "exact",
        "p ~ Discrete(seq(0, 1, by = 0.01)); y ~ Binomial(9, p); y = 6; z ~ Binomial(3, p)",
        {
            "prob(p == 0.7)": weights[70],
            "prob(p <= 0.3)": weights[:31].sum(),
            "mode(p)": 0.67,
            "prob(z == 3)": weights @ grid**3,
        },
    )
    y = np.array([5, 4, 6, 5, 1, 0, 2, 1])
    halves = [(y[:k], y[k:]) for k in range(1, 8)]
    weights = np.array(
        [
            math.prod(math.gamma(2 + part.sum()) / (1.0 + len(part)) ** (2 + part.sum()) for part in pair)
            for pair in halves
        ]
    )
    weights /= weights.sum()
    case(
        "change-point",
        "exact",
        f"k ~ Discrete(1:7); a ~ Gamma(2, rate = 1); b ~ Gamma(2, rate = 1); y[t] ~ Poisson(ifelse(t <= k, a, b)); y = {y.tolist()}",
        {
            "prob(k == 4)": weights[3],
            "mean(a)": weights @ [(2 + first.sum()) / (1 + len(first)) for first, _ in halves],
        },
    )
    case(
        "count-then-length",
        "exact",
        "x ~ Discrete([1, 2, 3]); y ~ Uniform(0, x)",
        {
            "density(y, [0.5, 1.5, 2.5])": [11 / 18, 5 / 18, 2 / 18],
            "mean(y)": 1,
            "prob(y < 1)": 11 / 18,
            "prob(x == 3 and y > 1)": 2 / 9,
        },
    )
    spike = 0.5 * st.binom.pmf(14, 20, 0.5) / (0.5 * st.binom.pmf(14, 20, 0.5) + 0.5 / 21)
    case(
        "spike-and-slab",
        "exact",
        "p ~ Mixture([0.5, 0.5], 0.5, Beta(1, 1)); y ~ Binomial(20, p); y = 14",
        {
            "prob(p == 0.5)": spike,
            "mean(p)": spike / 2 + (1 - spike) * 15 / 22,
            "bayes_factor(p == 0.5)": spike / (1 - spike),
        },
    )
    first, second = st.betabinom.pmf(np.arange(11), 10, 7, 5), st.betabinom.pmf(np.arange(11), 10, 3, 4)
    case(
        "two-predictions",
        "exact",
        "a ~ Beta(7, 5); b ~ Beta(3, 4); x ~ Binomial(10, a); y ~ Binomial(10, b)",
        {
            "prob(x > y)": np.tril(np.outer(first, second), -1).sum(),
            "median(x / 10)": st.betabinom.ppf(0.5, 10, 7, 5) / 10,
            "quantile(x - y, 0.1)": np.searchsorted(np.cumsum(np.convolve(first, second[::-1])), 0.1) - 10,
        },
    )


def one_unknown() -> None:
    post = Posterior(lambda p: normal(p, 0.5, 0.2) * p**2 * (1 - p) ** 8, [0, 0.3, 1])
    case(
        "normal-prior-on-a-chance",
        "quadrature",
        "p ~ Normal(0.5, sd = 0.2); y ~ Binomial(10, p); y = 2",
        {"mean(p)": post.mean(), "median(p)": post.quantile(0.5, 0.1, 0.9)},
    )
    post = Posterior(lambda t: t**-3 * math.exp(-t / 10), [7.5, 20, INF])
    case(
        "uniform-upper-bound",
        "quadrature",
        "t ~ Exponential(mean = 10); y ~ Uniform(0, t); y = [2, 7.5, 4]",
        {"mean(t)": post.mean(), "mode(t)": 7.5, "hpd(t)": [[7.5, post.quantile(0.95, 8, 100)]], "mle(t)": 7.5},
    )
    post = Posterior(lambda a: normal(3, math.sin(a) ** 2 * 10, 4), [0, 1, math.pi / 2])
    case(
        "unbounded-at-both-edges",
        "quadrature",
        "p ~ Beta(0.5, 0.5); y ~ Normal(10 * p, sd = 4); y = 3",
        {
            "mean(p)": post.mean(lambda a: math.sin(a) ** 2),
            "prob(p > 0.999)": post.between(math.asin(0.999**0.5), math.pi / 2),
            "quantile(p, 1e-6)": math.sin(post.quantile(1e-6, 1e-9, 1)) ** 2,
        },
    )
    post = Posterior(lambda w: math.exp(-0.001 * w**1000) * normal(1, w**1000, 1), [0, 0.95, 0.99, 1, 1.002, 1.004])
    case(
        "vague-gamma-unconjugated",
        "quadrature",
        "r ~ Gamma(0.001, rate = 0.001); y ~ Normal(r, sd = 1); y = 1",
        {
            "mean(r)": post.mean(lambda w: w**1000),
            "prob(r > 0.5)": post.between(0.5**0.001, 1.004),
            "quantile(r, 0.9)": post.quantile(0.9, 0.5, 1) ** 1000,
        },
    )
    post = Posterior(
        lambda m: normal(m, 100, 3000) / (1 + (m + 1000) ** 2) ** 2 / (1 + (m - 2000) ** 2) ** 2 * 1e14,
        [-2e4, -1100, -1005, -995, -900, 1900, 1995, 2005, 2100, 2e4],
    )
    case(
        "modes-far-apart",
        "quadrature",
        "m ~ Normal(100, sd = 3000); y ~ Cauchy(m, 1); y = [-1000, 2000, -1000, 2000]",
        {"mean(m)": post.mean(), "prob(m > 0)": post.between(0, 2e4)},
    )
    post = Posterior(lambda m: normal(m, 1, 50) * normal(4, m * m, 0.01), [-2.1, -2, -1.9, 1.9, 2, 2.1])
    case(
        "mirror-modes",
        "quadrature",
        "m ~ Normal(1, sd = 50); y ~ Normal(m^2, sd = 0.01); y = 4",
        {"prob(m < 0)": post.between(-2.1, 0), "sd(m)": post.sd()},
    )
    post = Posterior(lambda m: 1 / (1 + m * m) / (1 + (m - 3) ** 2), [-INF, -10, 0, 3, 10, INF])
    case(
        "heavy-tails",
        "quadrature",
        "m ~ Cauchy(0, 1); y ~ Cauchy(m, 1); y = 3",
        {
            "sd(m)": post.sd(),
            "prob(m > 1e6)": 1 / (3e18 * post.total) * (1 + 4.5e-6),
            "log_evidence()": st.cauchy.logpdf(3, 0, 2),
        },
    )
    peak = st.binom.logpmf(241945, 493472, 0.4903)
    post = Posterior(
        lambda z: normal(z, 0, 1) * math.exp(st.binom.logpmf(241945, 493472, special.expit(z)) - peak),
        [-0.08, -0.04, -0.03, 0, 0.002, 0.02],
    )
    case(
        "births-far-tail",
        "quadrature",
        "p ~ LogitNormal(0, sd = 1); y ~ Binomial(493472, p); y = 241945; z ~ Binomial(1000, p)",
        {
            "prob(p >= 0.5)": post.between(0, 0.02),
            "prob(z >= 500)": post.mean(lambda z: st.binom.sf(499, 1000, special.expit(z))),
            "log_evidence()": math.log(post.total) + peak,
        },
    )
    post = Posterior(lambda r: st.lognorm.pdf(r, 0.5, scale=math.e) * r**12 * math.exp(-3 * r), [0, 4, 40])
    case(
        "log-normal-rate",
        "quadrature",
        "r ~ LogNormal(1, sd = 0.5); y ~ Poisson(r); y = [3, 5, 4]; z ~ Poisson(r); w ~ Exponential(rate = r)",
        {
            "mode(r)": root(lambda r: 11 / r - 3 - (math.log(r) - 1) / 0.25 / r, 1, 9),
            "prob(z == 0)": post.mean(lambda r: math.exp(-r)),
            "sd(z)": math.sqrt(post.mean() + post.sd() ** 2),
            "mean(1 / r)": post.mean(lambda r: 1 / r),
            "density(w, 0.3)": post.mean(lambda r: r * math.exp(-0.3 * r)),
            "median(w)": root(lambda w: post.mean(lambda r: math.exp(-w * r)) - 0.5, 0.01, 5),
            "prob(prior(y) <= 2)": quad(
                lambda r: st.lognorm.pdf(r, 0.5, scale=math.e) * st.poisson.cdf(2, r), [0, 3, 80]
            ),
        },
    )
    case(
        "flat-on-a-spread",
        "quadrature",
        "s ~ Flat(lower = 0); y ~ Normal(0, sd = s); y = [1, -2, 0.5, 3, -1]",
        {"median(s)": math.sqrt(st.invgamma(2, scale=15.25 / 2).median()), "mean(s^2)": 15.25 / 2},
    )
    shift = root(lambda m: (m - 4e6) * 1e4 + 2 * m / (1 + m * m), 3e6, 5e6)
    case(
        "millions-of-scales-out",
        "quadrature",
        "m ~ Cauchy(0, 1); y ~ Normal(m, sd = 1); y = stats(n = 10000, mean = 4e6)",
        {"mean(m)": shift, "sd(m)": 0.01},
    )
    odds = st.betaprime(21, 41)
    low = root(lambda q: odds.pdf(odds.ppf(q)) - odds.pdf(odds.ppf(q + 0.95)), 1e-4, 0.04)
    spread = 0.5 - math.sqrt(0.25 - 0.2)
    case(
        "functions-of-a-chance",
        "quadrature",
        "p ~ Beta(21, 41); odds = p / (1 - p)",
        {
            "mean(odds)": odds.mean(),
            "sd(odds)": odds.std(),
            "mode(odds)": 20 / 42,
            "hpd(odds)": [odds.ppf([low, low + 0.95])],
            "prob(p * (1 - p) > 0.2)": np.diff(st.beta.cdf([spread, 1 - spread], 21, 41))[0],
            "median(-log(p))": -math.log(st.beta.median(21, 41)),
        },
    )
    case(
        "square-of-a-normal",
        "quadrature",
        "z ~ Normal(0, sd = 1)",
        {
            "density(z^2, 0.7)": st.chi2.pdf(0.7, 1),
            "hpd(z^2)": [[0, st.chi2.ppf(0.95, 1)]],
            "var(z * z)": 2,
            "mean(exp(3 * z))": math.exp(4.5),
            "mean(abs(z))": math.sqrt(2 / math.pi),
        },
    )


def two_unknowns() -> None:
    a, b = st.beta(27, 15), st.beta(21, 26)

    def below(t: float) -> float:
        return quad(lambda q: b.pdf(q) * a.cdf(q + t), [0, 0.45, 1])

    case(
        "differences-and-ratios",
        "quadrature",
        "a ~ Beta(27, 15); b ~ Beta(21, 26); odds_ratio = (a / (1 - a)) / (b / (1 - b))",
        {
            "quantile(a - b, 0.025)": root(lambda t: below(t) - 0.025, -0.2, 0.2),
            "density(a - b, 0.2)": quad(lambda q: b.pdf(q) * a.pdf(q + 0.2), [0, 0.8]),
            "sd(a - b)": math.hypot(a.std(), b.std()),
            "mean(a / b)": a.mean() * 46 / 20,
            "mean(odds_ratio)": 27 / 14 * 26 / 20,
            "prob(odds_ratio > 3)": quad(lambda q: b.pdf(q) * a.sf(3 * q / (1 + 2 * q)), [0, 0.45, 1]),
            "prob(b - a > 0.7)": below(-0.7),
            "prob((a - b) / b > 0.5)": quad(lambda q: b.pdf(q) * a.sf(1.5 * q), [0, 2 / 3]),
            "mean(max(a, b))": quad(lambda t: 1 - a.cdf(t) * b.cdf(t), [0, 0.6, 1]),
        },
    )
    case(
        "ratio-of-rates",
        "quadrature",
        "a ~ Gamma(219, rate = 112); b ~ Gamma(68, rate = 45)",
        {
            "interval(a / b)": st.betaprime(219, 68, scale=45 / 112).ppf([0.025, 0.975]),
            "mode(a / b)": 218 / 69 * 45 / 112,
        },
    )
    case(
        "three-arms",
        "quadrature",
        "a ~ Beta(27, 15); b ~ Beta(21, 26); c ~ Beta(0.5, 0.5)",
        {
            "prob(a > b and a > c)": quad(lambda q: a.pdf(q) * b.cdf(q) * st.beta.cdf(q, 0.5, 0.5), [0, 0.6, 1]),
            "prob(c > a)": quad(lambda q: a.pdf(q) * st.beta.sf(q, 0.5, 0.5), [0, 0.6, 1]),
        },
    )
    case(
        "lead-in-a-poll",
        "quadrature",
        "p ~ Dirichlet([1, 1, 1, 1]); y ~ Multinomial(100, p); y = [10, 45, 5, 40]",
        {
            "prob(p[2] > p[4])": st.beta.sf(0.5, 46, 41),
            "median(p[2] + p[4])": st.beta.median(87, 17),
            "cor(p[2], p[4])": -math.sqrt(46 * 41 / (58 * 63)),
        },
    )
    y = np.array([9.1, 11.4, 10.2, 8.3, 10.9, 12.6, 9.8, 11.1])
    squares = ((y - y.mean()) ** 2).sum()
    t = st.t(6, y.mean(), math.sqrt(squares / 6 / 8))
    case(
        "flat-mean-and-spread",
        "quadrature",
        f"m ~ Flat(); s ~ Flat(lower = 0); y ~ Normal(m, sd = s); y = {y.tolist()}; z ~ Normal(m, sd = s)",
        {
            "interval(m)": t.ppf([0.025, 0.975]),
            "hpd(m)": [t.ppf([0.025, 0.975])],
            "sd(m)": t.std(),
            "prob(m > 30)": t.sf(30),
            "mode(s)": math.sqrt(squares / 7),
            "median(s)": math.sqrt(st.invgamma(3, scale=squares / 2).median()),
            "quantile(z, 0.9)": y.mean() + 3 * (t.ppf(0.9) - y.mean()),
            "sd(z)": 3 * t.std(),
            "hpd(z)": [y.mean() + 3 * (t.ppf([0.025, 0.975]) - y.mean())],
            "prob(m / s > 5)": quad(
                lambda v: st.invgamma.pdf(v, 3, scale=squares / 2) * st.norm.sf(5 * v**0.5, y.mean(), (v / 8) ** 0.5),
                [0, 2, 10, INF],
            ),
        },
    )
    case(
        "jeffreys-prior",
        "quadrature",
        "m ~ Flat(); log_s ~ Flat(); y ~ Normal(m, sd = exp(log_s)); y = [1, 2, 4, 5]",
        {
            "interval(m)": st.t(3, 3, math.sqrt(10 / 12)).ppf([0.025, 0.975]),
            "sd(m)": math.sqrt(2.5),
            "median(exp(2 * log_s))": st.invgamma(1.5, scale=5).median(),
        },
    )
    post = Posterior(
        lambda s: (
            st.halfcauchy.pdf(s, scale=0.5)
            * quad(lambda z: st.t.pdf(z, 3) * st.t.pdf(3 - s * z, 7, 1, 50), [-INF, -9, 0, 9, INF])
        ),
        [0, 1, 30, 1e3, 1e6],
    )
    case(
        "one-value-for-two-unknowns",
        "quadrature",
        "m ~ StudentT(7, 1, 50); s ~ HalfCauchy(0.5); y ~ StudentT(3, m, s); y = 3",
        {"log_evidence()": math.log(post.total), "prob(s > 1)": post.between(1, 1e6)},
    )
    hits, trials = np.array([0, 1, 4, 2, 9, 5]), np.array([20, 19, 20, 14, 24, 22])
    (u, w1), (v, w2) = gauss(-7, 4), gauss(-8, 16)
    share, size = special.expit(u)[:, None], np.exp(v)[None, :]
    ln = sum(
        sum(np.log(share * size + k) for k in range(y))
        + sum(np.log((1 - share) * size + k) for k in range(n - y))
        - sum(np.log(size + k) for k in range(n))
        for y, n in zip(hits, trials, strict=True)
    )
    mass = np.exp(ln) * share * (1 - share) * st.t.pdf(size / 10, 2) * size * w1[:, None] * w2[None, :]
    case(
        "beta-binomial",
        "quadrature",
        f"m ~ Beta(1, 1); k ~ HalfStudentT(2, 10); y ~ BetaBinomial(n, m * k, (1 - m) * k); y = {hits.tolist()}; n = {trials.tolist()}",
        {"mean(m)": (mass * share).sum() / mass.sum(), "mean(log(k))": mass.sum(0) @ v / mass.sum()},
    )
    counts = np.arange(61, 400)
    weights = (
        st.poisson.pmf(counts, 100)
        * special.comb(counts, 50)
        * special.comb(counts, 61)
        * special.beta(113, 2 * counts - 109)
    )
    case(
        "trials-and-chance",
        "exact",
        "n ~ Poisson(100); p ~ Beta(2, 2); y ~ Binomial(n, p); y = [50, 61]",
        {
            "mean(n)": weights @ counts / weights.sum(),
            "prob(p < 0.5)": weights @ st.beta.cdf(0.5, 113, 2 * counts - 109) / weights.sum(),
        },
    )
    post = Posterior(lambda z: normal(z, 0, 10) * special.expit(z) ** 10, [-20, 0, 10, 120])
    case(
        "vague-log-odds",
        "quadrature",
        "p ~ LogitNormal(0, sd = 10); y ~ Binomial(10, p); y = 10",
        {
            "mean(p)": post.mean(special.expit),
            "prob(p < 0.9)": post.between(-20, math.log(9)),
            "prob(prior(y) == 10)": post.total,
        },
    )
    post = Posterior(lambda tau: st.halfcauchy.pdf(tau, scale=5) * normal(3, 0, math.hypot(tau, 2)), [0, 1, 10, INF])
    case(
        "funnel",
        "quadrature",
        "tau ~ HalfCauchy(5); theta ~ Normal(0, sd = tau); y ~ Normal(theta, sd = 2); y = 3",
        {
            "median(tau)": post.quantile(0.5, 0.1, 20),
            "mean(theta)": post.mean(lambda tau: 3 * tau**2 / (tau**2 + 4)),
            "prob(theta < 0)": post.mean(lambda tau: st.norm.cdf(-1.5 * tau / math.hypot(tau, 2))),
        },
    )
    years, hits = np.arange(2001.0, 2009), np.array([2, 3, 5, 4, 9, 12, 11, 16])
    (centre, w1), (slope, w2) = gauss(-2.5, 1.5), gauss(-0.4, 1.3)
    centre, slope = centre[:, None], slope[None, :]
    ln = sum(
        st.binom.logpmf(k, 20, special.expit(centre + slope * (x - 2004.5))) for x, k in zip(years, hits, strict=True)
    )
    mass = np.exp(ln - 0.5 * ((centre - 2004.5 * slope) / 1000) ** 2 - 0.5 * slope**2) * w1[:, None] * w2[None, :]
    mass /= mass.sum()
    case(
        "logistic-on-years",
        "quadrature",
        f"a ~ Normal(0, sd = 1000); b ~ Normal(0, sd = 1); y ~ Binomial(20, inv_logit(a + b * x)); x = 2001:2008; y = {hits.tolist()}",
        {
            "mean(b)": (mass * slope).sum(),
            "mean(a)": (mass * (centre - 2004.5 * slope)).sum(),
            "mean(inv_logit(a + b * 2010))": (mass * special.expit(centre + 5.5 * slope)).sum(),
        },
    )
    y = np.array([28, 26, 33, 24, 34, -44, 27, 16, 40, -2, 29, 22, 24, 21, 25])
    (m, w1), (u, w2) = gauss(-10, 60, 70), gauss(-1.5, 5)
    ln = sum(st.t.logpdf(x, 4, m[:, None], np.exp(u)[None, :]) for x in y)
    mass = (
        np.exp(ln + st.norm.logpdf(m, 0, 50)[:, None] + (st.halfnorm.logpdf(np.exp(u), scale=20) + u)[None, :])
        * w1[:, None]
        * w2[None, :]
    )
    case(
        "outliers",
        "quadrature",
        f"m ~ Normal(0, sd = 50); s ~ HalfNormal(sd = 20); y ~ StudentT(4, m, s); y = {y.tolist()}",
        {
            "mean(m)": mass.sum(1) @ m / mass.sum(),
            "mean(s)": mass.sum(0) @ np.exp(u) / mass.sum(),
            "log_evidence()": math.log(mass.sum()),
        },
    )
    y = np.array([1.2, 0.4, 3.1, 2.2, 0.9, 1.7])
    post = Posterior(
        lambda k: math.exp(
            -k / 5
            + (k - 1) * np.log(y).sum()
            - 6 * math.lgamma(k)
            + math.lgamma(6 * k + 1)
            - (6 * k + 1) * math.log(1 + y.sum())
        ),
        [0, 3, 80],
    )
    shape = root(lambda k: math.log(k) - special.digamma(k) - math.log(y.mean()) + np.log(y).mean(), 0.1, 50)
    case(
        "gamma-shape-and-rate",
        "quadrature",
        f"k ~ Exponential(mean = 5); r ~ Exponential(rate = 1); y ~ Gamma(k, rate = r); y = {y.tolist()}",
        {
            "mean(k)": post.mean(),
            "mean(r)": (6 * post.mean() + 1) / (1 + y.sum()),
            "mle(k)": shape,
            "se(k)": (6 * (special.polygamma(1, shape) - 1 / shape)) ** -0.5,
        },
    )


if __name__ == "__main__":
    for group in (conjugate, discrete, one_unknown, two_unknowns):
        group()
    lines = ",\n".join(json.dumps(entry) for entry in CASES)
    Path(__file__).with_name("harder.json").write_text(f"[\n{lines}\n]\n")
