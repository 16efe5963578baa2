#!/usr/bin/env python3
"""Writes textbook.json: the kinds of model that Bayesian textbooks teach, on simulated data.

The answers come from algebra, from a grid, or from long runs of JAGS. Needs SciPy and the `jags` program.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from scipy import special, stats

rng = np.random.default_rng(2)
BATCHES = 50


def written(value):
    value = np.asarray(value)
    if value.ndim == 2:
        return f"matrix({', '.join(map(written, value))})"
    return json.dumps(value.tolist()).replace("NaN", "NA")


def block(model, data):
    lines = [line.strip() for line in model.strip().splitlines()]
    return "\n".join(lines + [f"{name} = {written(value)}" for name, value in data.items()])


def solved(name, model, data, answers, method="exact"):
    rtol = 1e-9 if method == "exact" else 1e-6
    expect = [{"expr": expr, "value": np.asarray(value).tolist(), "rtol": rtol} for expr, value in answers.items()]
    return {"name": name, "model": block(model, data), "method": method, "expect": expect}


def sampled(name, model, data, answers):
    """Each answer is a mean, its posterior SD and its own error. A tenth of an SD is over four of our errors."""
    expect = [
        {"expr": f"mean({node})", "value": float(mean), "atol": float(np.hypot(0.1 * sd, 4 * error))}
        for node, (mean, sd, error) in answers.items()
    ]
    return {"name": name, "model": block(model, data), "method": "mcmc", "expect": expect}


def dump(values):
    def one(value):
        value = np.asarray(value, dtype=float)
        entries = f"c({', '.join(map(str, value.ravel('F')))})".replace("nan", "NA")
        return f"structure({entries}, .Dim = c{value.shape})" if value.ndim == 2 else entries

    return "".join(f'"{name}" <- {one(value)}\n' for name, value in values.items())


def jags(model, data, nodes, inits=None, draws=50_000, thin=1, module="glm"):
    """The mean, SD and Monte Carlo error of each node."""
    monitors = "".join(f"monitor {name}, thin({thin})\n" for name in sorted({node.split("[")[0] for node in nodes}))
    files = {
        "model.bug": f"model {{\n{model}\n}}",
        "data.R": dump(data),
        "inits.R": dump(inits or {}) + '".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- 1\n',
        "run": f"load {module}\nmodel in model.bug\ndata in data.R\ncompile\nparameters in inits.R\ninitialize\n"
        f"update 5000\n{monitors}update {draws * thin}\ncoda *\nexit\n",
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in files.items():
            (folder / file).write_text(text)
        subprocess.run(["jags", "run"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        chain = np.loadtxt(folder / "CODAchain1.txt")[:, 1]
        rows = (line.split() for line in (folder / "CODAindex.txt").read_text().splitlines())
        runs = {node: chain[int(first) - 1 : int(last)] for node, first, last in rows}
    answers = {}
    for node in nodes:
        run = runs[node.replace(" ", "")]
        error = run.reshape(BATCHES, -1).mean(1).std(ddof=1) / BATCHES**0.5
        assert error < 0.025 * run.std(), f"{node} has not mixed: {error / run.std()}"
        answers[node] = run.mean(), run.std(), error
    return answers


def lifetimes(times, limit):
    """What was seen, and the same in the form that JAGS takes, with a start for each hidden value."""
    ended, seen = times < limit, np.minimum(times, limit).round(2)
    data = {"y": np.where(ended, seen, np.nan), "over": ~ended, "limit": limit + 0.005 * ended}
    return seen, ended.astype(int), data, {"y": np.where(ended, np.nan, limit + 1)}


def vectors():
    """Normal vectors, and the matrices that describe them."""
    y = rng.multivariate_normal([47, 54], [[180, 130], [130, 240]], 15).round()
    scale = np.array([[600.0, 300], [300, 600]])
    yield sampled(
        "tests-before-and-after",
        """theta ~ MVNormal([50, 50], cov = S0)
        Sigma ~ InvWishart(4, scale = S0)
        y ~ MVNormal(theta, cov = Sigma)
        gain = theta[2] - theta[1]""",
        {"y": y, "S0": scale},
        jags(
            """theta ~ dmnorm(c(50, 50), inverse(S0)); T ~ dwish(S0, 4); Sigma <- inverse(T); gain <- theta[2] - theta[1]
            for (i in 1:15) { y[i, ] ~ dmnorm(theta, T) }""",
            {"y": y, "S0": scale},
            ["gain", "theta[1]", "Sigma[1, 2]"],
        ),
    )

    group, x = np.repeat(np.arange(1, 9), 4), np.tile([-1.5, -0.5, 0.5, 1.5], 8)
    lines = rng.multivariate_normal([10, 2], [[2, 0.5], [0.5, 0.5]], 8)[group - 1]
    data = {"g": group, "x": x, "y": (lines[:, 0] + lines[:, 1] * x + rng.normal(0, 0.6, 32)).round(1)}
    yield sampled(
        "growth-lines-with-a-wishart",
        """mu ~ MVNormal([0, 0], cov = diag([400, 400]))
        T ~ Wishart(3, scale = diag([0.5, 2]))
        b[j] ~ MVNormal(mu, precision = T)
        tau ~ Gamma(1, rate = 1)
        y[i] ~ Normal(b[g[i], 1] + b[g[i], 2] * x[i], precision = tau)""",
        data,
        jags(
            """mu ~ dmnorm(c(0, 0), P); T ~ dwish(R, 3); tau ~ dgamma(1, 1)
            for (j in 1:8) { b[j, 1:2] ~ dmnorm(mu, T) }
            for (i in 1:32) { y[i] ~ dnorm(b[g[i], 1] + b[g[i], 2] * x[i], tau) }""",
            data | {"P": np.eye(2) / 400, "R": np.diag([2, 0.5])},
            ["mu[2]", "tau", "T[1, 2]", "b[3, 2]"],
        ),
    )

    y = rng.multivariate_normal([0, 1], [[1, 1.2], [1.2, 4]], 12).round(1)
    yield sampled(
        "a-correlation",
        """k in 1:2
        mu[k] ~ Normal(0, sd = 5)
        s[k] ~ Uniform(0, 10)
        R ~ LKJ(2, eta = 1)
        r = R[1, 2]
        y ~ MVNormal(mu, sd = s, cor = R)""",
        {"y": y},
        jags(
            """r ~ dunif(-1, 1)
            for (k in 1:2) { mu[k] ~ dnorm(0, 0.04); s[k] ~ dunif(0, 10) }
            for (i in 1:12) {
              y[i, 1] ~ dnorm(mu[1], s[1]^-2)
              y[i, 2] ~ dnorm(mu[2] + r * s[2] / s[1] * (y[i, 1] - mu[1]), 1 / (s[2]^2 * (1 - r^2)))
            }""",
            {"y": y},
            ["r", "s[2]"],
        ),
    )

    data = {"x": np.array([0, 0.4, 1.1, 1.5, 2.4, 3.0, 3.3, 4.2]), "y": np.array([12, 15, 9, 6, 3, 5, 8, 14])}
    yield sampled(
        "counts-on-nearby-islands",
        """eta ~ Exponential(rate = 2)
        rho ~ Gamma(3, rate = 3)
        K[i, j] = eta^2 * exp(-abs(x[i] - x[j]) / rho)
        f ~ MVNormal(2, cov = K)
        y ~ Poisson(exp(f))""",
        data,
        jags(
            """eta ~ dexp(2); rho ~ dgamma(3, 3); u[1] ~ dnorm(0, 1)
            for (i in 2:8) { r[i] <- exp(-(x[i] - x[i - 1]) / rho); u[i] ~ dnorm(r[i] * u[i - 1], 1 / (1 - r[i]^2)) }
            for (i in 1:8) { f[i] <- 2 + eta * u[i]; y[i] ~ dpois(exp(f[i])) }""",
            data,
            ["eta", "rho", "f[5]"],
        ),
    )

    design = np.c_[np.ones(12), rng.normal(0, 1, (12, 2)).round(1)]
    y = (design @ [1, 2, 0] + rng.normal(0, 1.5, 12)).round(1)
    fitted = np.linalg.solve(design.T @ design, design.T @ y) * 12 / 13
    variance = (2 + y @ y - y @ design @ fitted) / (1 + 12 - 2)
    yield solved(
        "g-prior",
        """v ~ ScaledInvChiSquared(1, var = 2)
        b ~ MVNormal(0, cov = 12 * v * inverse(transpose(X) %*% X))
        y ~ Normal(X %*% b, var = v)""",
        {"X": design, "y": y},
        {
            "mean(b)": fitted,
            "mean(v)": variance,
            "sd(b[2])": (variance * 12 / 13 * np.linalg.inv(design.T @ design)[1, 1]) ** 0.5,
        },
    )


def categories():
    """Outcomes that are ordered, or are one of several."""
    data = {
        "g": np.repeat([1, 2], 25),
        "y": np.digitize(rng.normal(np.repeat([2.4, 3.2], 25), 1.2), [1.5, 2.4, 3.6, 4.5]) + 1,
    }
    yield sampled(
        "ratings-with-pinned-ends",
        """mu[j] ~ Normal(3, sd = 5)
        s ~ Uniform(0.01, 50)
        inner ~ Ordered(Normal([2.5, 3.5], sd = 2, lower = 1.5, upper = 4.5), 2)
        y[i] ~ OrderedProbit(mu[g[i]] / s, [1.5, inner, 4.5] / s)
        gap = mu[2] - mu[1]""",
        data,
        jags(
            """mu[1] ~ dnorm(3, 0.04); mu[2] ~ dnorm(3, 0.04); s ~ dunif(0.01, 50); gap <- mu[2] - mu[1]
            inner[1] ~ dnorm(2.5, 0.25) T(1.5, 4.5); inner[2] ~ dnorm(3.5, 0.25) T(1.5, 4.5); c <- c(1.5, inner, 4.5)
            for (j in 1:2) {
              F[j, 1] <- 0; F[j, 6] <- 1
              for (k in 1:4) { F[j, k + 1] <- phi((c[k] - mu[j]) / s) }
              for (k in 1:5) { p[j, k] <- max(0, F[j, k + 1] - F[j, k]) }
            }
            for (i in 1:50) { y[i] ~ dcat(p[g[i], ]) }""",
            data,
            ["gap", "s", "inner[1]"],
            {"inner": [2.5, 3.5], "s": 1, "mu": [3, 3]},
            draws=20_000,
        ),
    )

    person, x = np.repeat(np.arange(1, 7), 6), np.tile([0, 1], 18)
    data = {
        "g": person,
        "x": x,
        "y": np.digitize(rng.logistic(x + rng.normal(0, 1, 6)[person - 1]), [-1, 0.3, 1.5]) + 1,
    }
    yield sampled(
        "judgements-by-person",
        """cuts ~ Ordered(Normal(0, sd = 1.5), 3)
        b ~ Normal(0, sd = 1)
        s ~ Exponential(rate = 1)
        a[j] ~ Normal(0, sd = s)
        y[i] ~ OrderedLogit(a[g[i]] + b * x[i], cuts)""",
        data,
        jags(
            """for (k in 1:3) { raw[k] ~ dnorm(0, 1.5^-2) }
            cuts <- sort(raw); b ~ dnorm(0, 1); s ~ dexp(1)
            for (j in 1:6) { z[j] ~ dnorm(0, 1) }
            for (i in 1:36) {
              F[i, 1] <- 0; F[i, 5] <- 1
              for (k in 1:3) { F[i, k + 1] <- ilogit(cuts[k] - s * z[g[i]] - b * x[i]) }
              y[i] ~ dcat(F[i, 2:5] - F[i, 1:4])
            }""",
            data,
            ["b", "s", "cuts[2]"],
            {"raw": [-1, 0, 1]},
            thin=2,
        ),
    )

    data = {"x": np.array([-1, -0.3, 0.3, 1]), "y": np.array([[14, 4, 2], [11, 6, 3], [7, 8, 5], [3, 9, 8]])}
    yield sampled(
        "diet-by-size",
        """k in 1:2
        a[k] ~ Normal(0, sd = 3)
        b[k] ~ Normal(0, sd = 3)
        y[i] ~ Multinomial(20, softmax([0, a[1] + b[1] * x[i], a[2] + b[2] * x[i]]))""",
        data,
        jags(
            """for (k in 1:2) { a[k] ~ dnorm(0, 1 / 9); b[k] ~ dnorm(0, 1 / 9) }
            for (i in 1:4) { y[i, ] ~ dmulti(c(1, exp(a[1] + b[1] * x[i]), exp(a[2] + b[2] * x[i])), 20) }""",
            data,
            ["a[1]", "b[2]"],
        ),
    )


def bounded():
    """Data that are censored or truncated."""
    x = np.tile([0, 1], 12)
    time, status, data, inits = lifetimes(np.exp(2 + 0.6 * x) * rng.weibull(1.5, 24), np.full(24, 12.0))
    yield sampled(
        "weibull-regression",
        """k ~ Exponential(rate = 0.5)
        a ~ Normal(0, sd = 5)
        b ~ Normal(0, sd = 2)
        y ~ Weibull(k, scale = exp(a + b * x))
        y = censored(time, right = status == 0)
        late = y > 20""",
        {"x": x, "time": time, "status": status},
        jags(
            """k ~ dexp(0.5); a ~ dnorm(0, 0.04); b ~ dnorm(0, 0.25)
            for (i in 1:24) { y[i] ~ dweib(k, exp(-k * (a + b * x[i]))); over[i] ~ dinterval(y[i], limit[i]) }
            for (i in 1:24) { late[i] <- y[i] > 20 }""",
            data | {"x": x},
            ["k", "b", f"late[{np.argmin(status) + 1}]"],
            inits | {"k": 1, "a": 2},
        ),
    )

    time, status, data, inits = lifetimes(rng.logistic(2 + 0.5 * x, 0.4), rng.uniform(2, 4, 24).round(2))
    yield sampled(
        "log-logistic-lifetimes",
        """a ~ Normal(0, sd = 5)
        b ~ Normal(0, sd = 2)
        s ~ HalfNormal(sd = 1)
        y ~ Logistic(a + b * x, s)
        y = censored(log_time, right = status == 0)""",
        {"x": x, "log_time": time, "status": status},
        jags(
            """a ~ dnorm(0, 0.04); b ~ dnorm(0, 0.25); s ~ dnorm(0, 1) T(0, )
            for (i in 1:24) { y[i] ~ dlogis(a + b * x[i], 1 / s); over[i] ~ dinterval(y[i], limit[i]) }""",
            data | {"x": x},
            ["b", "s"],
            inits,
            module="bugs",  # With the glm module, JAGS is 0.3 SD from a grid's answer for s.
        ),
    )

    z = rng.normal(0, 1, 24).round(1)
    spent = np.maximum(0.5 + z + rng.normal(0, 1, 24), 0).round(2)
    yield sampled(
        "tobit",
        """a ~ Normal(0, sd = 5)
        b ~ Normal(0, sd = 5)
        s ~ Exponential(rate = 1)
        y ~ Normal(a + b * x, sd = s)
        y = censored(spent, left = spent == 0)""",
        {"x": z, "spent": spent},
        jags(
            """a ~ dnorm(0, 0.04); b ~ dnorm(0, 0.04); s ~ dexp(1)
            for (i in 1:24) { y[i] ~ dnorm(a + b * x[i], s^-2); over[i] ~ dinterval(y[i], 0) }""",
            {"x": z, "y": np.where(spent > 0, spent, np.nan), "over": spent > 0},
            ["a", "b", "s"],
            {"y": np.where(spent > 0, np.nan, -1)},
        ),
    )

    data = {"x": z, "w": x, "y": np.maximum(rng.poisson(np.exp(0.5 + 0.5 * z)), 1)}
    yield sampled(
        "stays-of-at-least-one-night",
        """a ~ Normal(0, sd = 2)
        b ~ Normal(0, sd = 1)
        c ~ Normal(0, sd = 1)
        y ~ Poisson(exp(a + b * x + c * w), lower = 1)""",
        data,
        jags(
            """a ~ dnorm(0, 0.25); b ~ dnorm(0, 1); c ~ dnorm(0, 1)
            for (i in 1:24) { y[i] ~ dpois(exp(a + b * x[i] + c * w[i])) T(1, ) }""",
            data,
            ["a", "b"],
            draws=20_000,
        ),
    )

    y = np.array([0, 0, 3.1, 0, 7.4, 1.2, 0, 12.5, 4.4, 0, 2.6, 0.7])
    yield sampled(
        "dry-days-and-rainfall",
        """p ~ Beta(1, 1)
        k ~ Gamma(2, rate = 1)
        r ~ Gamma(1, rate = 1)
        y ~ Mixture([p, 1 - p], 0, Gamma(k, rate = r))""",
        {"y": y},
        jags(
            "p ~ dbeta(1, 1); dry ~ dbin(p, 12); k ~ dgamma(2, 1); r ~ dgamma(1, 1)\nfor (i in 1:7) { y[i] ~ dgamma(k, r) }",
            {"dry": 5, "y": y[y > 0]},
            ["p", "k"],
        ),
    )


def series():
    """Time series, mixtures, shrinkage and gaps."""
    y = np.zeros(40)
    for t in range(1, 40):
        y[t] = round(0.5 + 0.6 * y[t - 1] + rng.normal(), 1)
    yield sampled(
        "stationary-autoregression",
        """t in 2:40
        m ~ Normal(0, sd = 5)
        r ~ Normal(0, sd = 1, lower = -1, upper = 1)
        s ~ HalfNormal(sd = 2)
        y[1] ~ Normal(m, sd = s / sqrt(1 - r^2))
        y[t] ~ Normal(m + r * (y[t - 1] - m), sd = s)""",
        {"y": y},
        jags(
            """m ~ dnorm(0, 0.04); r ~ dnorm(0, 1) T(-1, 1); s ~ dnorm(0, 0.25) T(0, ); y[1] ~ dnorm(m, (1 - r^2) / s^2)
            for (t in 2:40) { y[t] ~ dnorm(m + r * (y[t - 1] - m), s^-2) }""",
            {"y": y},
            ["r", "s"],
        ),
    )

    y = rng.poisson(np.exp(2 + np.cumsum(rng.normal(0, 0.3, 15))))
    yield sampled(
        "drifting-counts",
        """t in 2:15
        s ~ Gamma(3, rate = 10)
        x[1] ~ Normal(2, sd = 2)
        x[t] ~ Normal(x[t - 1], sd = s)
        y ~ Poisson(exp(x))""",
        {"y": y},
        jags(
            """s ~ dgamma(3, 10); x[1] ~ dnorm(2, 0.25)
            for (t in 2:15) { x[t] ~ dnorm(x[t - 1], s^-2) }
            for (t in 1:15) { y[t] ~ dpois(exp(x[t])) }""",
            {"y": y},
            ["s", "x[15]"],
        ),
    )

    y = np.r_[rng.normal(0, 1, 18), rng.normal(4, 1, 12)].round(1)
    yield sampled(
        "two-kinds-in-order",
        """m ~ Ordered(Normal(2, sd = 5), 2)
        s ~ HalfNormal(sd = 2)
        p ~ Beta(4, 4)
        y ~ Mixture([p, 1 - p], Normal(m[1], sd = s), Normal(m[2], sd = s))""",
        {"y": y},
        jags(
            """raw[1] ~ dnorm(2, 0.04); raw[2] ~ dnorm(2, 0.04); m <- sort(raw); s ~ dnorm(0, 0.25) T(0, ); p ~ dbeta(4, 4)
            for (i in 1:30) { z[i] ~ dbern(1 - p); y[i] ~ dnorm(m[z[i] + 1], s^-2) }""",
            {"y": y},
            ["m[2]", "p"],
            {"raw": [0, 4]},
        ),
    )

    design = rng.normal(0, 1, (20, 4)).round(1)
    data = {"X": design, "y": (design @ [1.5, 0, 0, -0.4] + rng.normal(0, 1, 20)).round(1)}
    yield sampled(
        "lasso",
        """k in 1:4
        w ~ Exponential(rate = 1)
        b[k] ~ Laplace(0, w)
        s ~ Exponential(rate = 1)
        y ~ Normal(X %*% b, sd = s)""",
        data,
        jags(
            """w ~ dexp(1); s ~ dexp(1); m <- X %*% b
            for (k in 1:4) { b[k] ~ ddexp(0, 1 / w) }
            for (i in 1:20) { y[i] ~ dnorm(m[i], s^-2) }""",
            data,
            ["b[1]", "b[2]", "w"],
        ),
    )

    x = rng.normal(1, 1, 14).round(1)
    data = {"y": (2 * x + rng.normal(0, 1, 14)).round(1), "x": np.where(np.arange(14) % 5 == 0, np.nan, x)}
    yield sampled(
        "imputed-predictor",
        """m ~ Normal(0, sd = 3)
        v ~ Exponential(rate = 1)
        x ~ Normal(m, sd = v)
        b ~ Normal(0, sd = 3)
        s ~ Exponential(rate = 1)
        y ~ Normal(b * x, sd = s)""",
        data,
        jags(
            """m ~ dnorm(0, 1 / 9); v ~ dexp(1); b ~ dnorm(0, 1 / 9); s ~ dexp(1)
            for (i in 1:14) { x[i] ~ dnorm(m, v^-2); y[i] ~ dnorm(b * x[i], s^-2) }""",
            data,
            ["b", "x[6]"],
        ),
    )


def closed_forms():
    """Priors and families that have an exact answer, or one on a grid."""
    sizes = np.arange(50, 601)
    weights = stats.hypergeom.pmf(7, sizes, 30, 25)
    yield solved(
        "capture-and-recapture",
        "N ~ Discrete(50:600)\ny ~ Hypergeometric(successes = 30, failures = N - 30, draws = 25)",
        {"y": 7},
        {"mean(N)": weights @ sizes / weights.sum(), "mle(N)": 30 * 25 // 7},
    )

    y = np.array([3.2, 7.1, 5.4, 0.8])
    yield solved(
        "upper-end-with-a-pareto-prior",
        "top ~ Pareto(2, minimum = 4)\ny ~ Uniform(0, top)",
        {"y": y},
        {"mean(top)": y.max() * 6 / 5, "quantile(top, 0.9)": y.max() * 10 ** (1 / 6)},
        "quadrature",
    )

    y = np.array([12.0, 31, 10.5, 18, 95, 14])
    yield solved(
        "incomes-above-a-threshold",
        "a ~ Gamma(2, rate = 1)\ny ~ Pareto(a, minimum = 10)",
        {"y": y},
        {"mean(a)": 8 / (1 + np.log(y / 10).sum())},
    )

    yield solved(
        "jeffreys-prior-for-waiting",
        "p ~ Kernel(1 / (p * sqrt(1 - p)), lower = 0, upper = 1)\ny ~ NegBinomial(3, prob = p)",
        {"y": 9},
        {"mean(p)": 3 / 12.5, "prob(p < 0.5)": stats.beta.cdf(0.5, 3, 9.5)},
        "quadrature",
    )

    n = rng.integers(15, 40, 20)
    y = rng.binomial(n, rng.beta(2, 10, 20))
    odds, size = np.meshgrid(np.linspace(-5, 2, 500), np.linspace(-4, 16, 1000))
    a, b = special.expit(odds) * np.exp(size), special.expit(-odds) * np.exp(size)
    each = special.betaln(a[..., None] + y, b[..., None] + n - y) - special.betaln(a, b)[..., None]
    weights = special.softmax(each.sum(-1) - 2.5 * size + np.log(a * b))

    def moments(mean, variance=0):
        centre = (weights * mean).sum()
        return centre, (weights * (variance + (mean - centre) ** 2)).sum() ** 0.5, 0

    first = stats.beta(a + y[0], b + n[0] - y[0])
    yield sampled(
        "tumour-rates-with-a-diffuse-hyperprior",
        """a ~ Flat(lower = 0)
        b ~ Kernel((a + b)^-2.5, lower = 0)
        theta[j] ~ Beta(a, b)
        y[j] ~ Binomial(n[j], theta[j])""",
        {"n": n, "y": y},
        {"a / (a + b)": moments(special.expit(odds)), "theta[1]": moments(first.mean(), first.var())},
    )


def on_grid(ln_density, **axes):
    """The mean and SD of each unknown, by the midpoint rule between the ends that its axis gives."""
    middles = [lo + (hi - lo) * (np.arange(count) + 0.5) / count for lo, hi, count in axes.values()]
    points = np.stack(np.meshgrid(*middles), -1).reshape(-1, len(axes))
    weights = special.softmax([ln_density(*point) for point in points])
    means = weights @ points
    sds = np.sqrt(weights @ (points - means) ** 2)
    return {name: (mean, sd, 0) for name, mean, sd in zip(axes, means, sds, strict=True)}


def latent():
    """A hidden value for each observation. The answers come from the model with those integrated out."""
    rng = np.random.default_rng(3)
    true = rng.normal(size=30)
    x, y = (true + rng.normal(0, 0.5, 30)).round(1), (2 * true + rng.normal(0, 1.5, 30)).round(1)

    def with_errors(a, b, s):
        # Given x, the true value has mean 0.8 x and variance 0.2.
        return stats.norm.logpdf(y, a + 0.8 * b * x, np.sqrt(s**2 + 0.2 * b**2)).sum() - (a**2 + b**2) / 50 - s

    yield sampled(
        "a-predictor-measured-with-error",
        """u[i] ~ Normal(0, sd = 1)
        x[i] ~ Normal(u[i], sd = 0.5)
        a ~ Normal(0, sd = 5)
        b ~ Normal(0, sd = 5)
        s ~ Exponential(rate = 1)
        y[i] ~ Normal(a + b * u[i], sd = s)""",
        {"x": x, "y": y},
        on_grid(with_errors, a=(-2.5, 2.5, 30), b=(-0.5, 5, 40), s=(0, 3.5, 50)),
    )

    trend = rng.normal(0, 0.3, 50).cumsum()
    series = ((trend + rng.normal(0, 0.5, 50)).cumsum() + rng.normal(0, 1, 50)).round(1)
    ones = np.tri(50)
    twice = np.tri(50, k=-1) @ ones
    start = 25 + np.outer(twice[:, 0], twice[:, 0])
    by_level, by_trend = (paths[:, 1:] @ paths[:, 1:].T for paths in (ones, twice))

    def with_trend(q, w, r):
        cov = start + q**2 * by_level + w**2 * by_trend + r**2 * np.eye(50)
        return -(np.linalg.slogdet(cov)[1] + series @ np.linalg.solve(cov, series) + q**2 + 4 * w**2 + r**2) / 2

    yield sampled(
        "a-local-linear-trend",
        """q ~ HalfNormal(sd = 1)
        w ~ HalfNormal(sd = 0.5)
        r ~ HalfNormal(sd = 1)
        t in 2:50
        d[1] ~ Normal(0, sd = 1)
        d[t] ~ Normal(d[t - 1], sd = w)
        z[1] ~ Normal(0, sd = 5)
        z[t] ~ Normal(z[t - 1] + d[t - 1], sd = q)
        y[i] ~ Normal(z[i], sd = r)""",
        {"y": series},
        on_grid(with_trend, q=(0, 2.5, 40), w=(0, 1.2, 40), r=(0, 2.2, 40)),
    )

    dose = rng.normal(size=80).round(1)
    response = (dose + rng.standard_t(1.5, 80)).round(1)

    def with_outliers(b, s, nu):
        return stats.t.logpdf(response, nu, b * dose, s).sum() - b**2 / 50 - np.log1p(s**2) + np.log(nu) - nu / 10

    yield sampled(
        "t-errors-as-a-scale-mixture",
        """nu ~ Gamma(2, rate = 0.1)
        b ~ Normal(0, sd = 5)
        s ~ HalfCauchy(1)
        w[i] ~ Gamma(nu / 2, rate = nu / 2)
        y[i] ~ Normal(b * x[i], sd = s / sqrt(w[i]))""",
        {"x": dose, "y": response},
        on_grid(with_outliers, b=(-0.3, 2.1, 20), s=(0.3, 3.3, 30), nu=(0, 120, 480)),
    )


if __name__ == "__main__":
    cases = [case for kind in (vectors, categories, bounded, series, closed_forms, latent) for case in kind()]
    Path(__file__).with_name("textbook.json").write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")
