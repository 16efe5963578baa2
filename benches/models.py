"""The models on which notes is compared with Stan, each with simulated data."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

Data = Mapping[str, Sequence[float]]


@dataclass(frozen=True)
class Model:
    name: str
    block: str
    # The forms of it in Stan, of which the fastest counts.
    programs: Sequence[str]
    data: Data
    # The unknowns whose effective sample size counts: in the block, and in Stan if it names them otherwise.
    unknowns: Sequence[str]
    in_stan: Sequence[str] = ()

    def text(self) -> str:
        data = "".join(f"{name} = {list(values)}\n" for name, values in self.data.items())
        return f"{self.block}\n{data}diagnostics({', '.join(self.unknowns)})\n"


def inv_logit(x: float) -> float:
    return 1 / (1 + math.exp(-x))


def poisson(draw: random.Random, mean: float) -> int:
    count, time = 0, draw.expovariate(1)
    while time < mean:
        count, time = count + 1, time + draw.expovariate(1)
    return count


def grouped(groups: int, each: int, outcome: Callable[[random.Random, float, float], float]) -> Data:
    """`outcome` draws one value, given its group's effect and its predictor."""
    draw = random.Random(7)
    effects = [draw.gauss(0, 0.7) for _ in range(groups)]
    g = [group + 1 for group in range(groups) for _ in range(each)]
    x = [round(draw.gauss(0, 1), 2) for _ in g]
    return {"g": g, "x": x, "y": [outcome(draw, effects[group - 1], own) for group, own in zip(g, x, strict=True)]}


def hierarchy(name: str, data: Data, lines: tuple[str, str], scale: str = "") -> Model:
    """Varying intercepts. `lines` state the outcome in the block and in Stan, and may use a positive `scale`."""
    block = "mu ~ Normal(0, sd = 5)\nb ~ Normal(0, sd = 2)\ntau ~ HalfNormal(sd = 2)\na[j] ~ Normal(mu, sd = tau)\n"
    block += f"{scale} ~ Gamma(2, rate = 0.5)\n" * bool(scale) + lines[0]
    outcome = "array[N] int" if isinstance(data["y"][0], int) else "vector[N]"
    programs = [
        f"""data {{ int N; int J; array[N] int g; vector[N] x; {outcome} y; }}
parameters {{ real mu; real b; real<lower=0> tau; vector[J] z; {f"real<lower=0> {scale};" * bool(scale)} }}
model {{ mu ~ normal(0, 5); b ~ normal(0, 2); tau ~ normal(0, 2); z ~ {prior};
  {f"{scale} ~ gamma(2, 0.5);" * bool(scale)} vector[N] eta = {effect} + b * x; {lines[1]} }}"""
        for prior, effect in [("std_normal()", "mu + tau * z[g]"), ("normal(mu, tau)", "z[g]")]
    ]
    return Model(name, block, programs, data, ["mu", "b", "tau"] + [scale] * bool(scale))


def schools() -> Model:
    block = "mu ~ Normal(0, sd = 5)\ntau ~ HalfCauchy(5)\n"
    block += "theta[j] ~ Normal(mu, sd = tau)\ny[j] ~ Normal(theta[j], sd = s[j])"
    program = """data { vector[8] y; vector[8] s; } parameters { real mu; real<lower=0> tau; vector[8] z; }
model { mu ~ normal(0, 5); tau ~ cauchy(0, 5); z ~ std_normal(); y ~ normal(mu + tau * z, s); }"""
    data = {"y": [28, 8, -3, 7, -1, 1, 18, 12], "s": [15, 10, 16, 11, 9, 11, 10, 18]}
    return Model("Eight schools", block, [program], data, ["mu", "tau"])


def logistic() -> Model:
    data = grouped(40, 25, lambda draw, a, x: int(draw.random() < inv_logit(a + 0.6 * x)))
    return hierarchy(
        "Logistic, 40 groups", data, ("y ~ Bernoulli(inv_logit(a[g] + b * x))", "y ~ bernoulli_logit(eta);")
    )


def counts() -> Model:
    data = grouped(40, 15, lambda draw, a, x: poisson(draw, draw.gammavariate(5, math.exp(3 + a + 0.3 * x) / 5)))
    lines = ("y ~ NegBinomial(k, mean = exp(a[g] + b * x))", "y ~ neg_binomial_2_log(eta, k);")
    return hierarchy("Negative binomial, 40 groups", data, lines, "k")


def normal(groups: int) -> Model:
    data = grouped(groups, 5, lambda draw, a, x: round(draw.gauss(a + 0.5 * x, 1), 2))
    lines = ("y ~ Normal(a[g] + b * x, sd = sigma)", "y ~ normal(eta, sigma);")
    return hierarchy(f"Normal, {groups:,} groups", data, lines, "sigma")


def mixture() -> Model:
    draw = random.Random(7)
    y = [round(draw.gauss(-1.5 if draw.random() < 0.35 else 2, 1), 2) for _ in range(300)]
    block = """m1 ~ Normal(-2, sd = 1)\nm2 ~ Normal(2, sd = 1)\ns ~ HalfNormal(sd = 2)\np ~ Beta(2, 2)
y ~ Mixture([p, 1 - p], Normal(m1, sd = s), Normal(m2, sd = s))"""
    program = """data { int N; vector[N] y; }
parameters { real<upper=0> m1; real<lower=0> m2; real<lower=0> s; real<lower=0, upper=1> p; }
model { m1 ~ normal(-2, 1); m2 ~ normal(2, 1); s ~ normal(0, 2); p ~ beta(2, 2);
  for (n in 1:N) target += log_mix(p, normal_lpdf(y[n] | m1, s), normal_lpdf(y[n] | m2, s)); }"""
    return Model("Mixture", block, [program], {"y": y}, ["m1", "m2", "s", "p"])


def slopes() -> Model:
    data = grouped(
        30, 10, lambda draw, a, x: round(draw.gauss(1 + a + (0.5 + 0.4 * a + math.sin(9 * a) / 3) * x, 0.6), 2)
    )
    block = """m1 ~ Normal(0, sd = 5)\nm2 ~ Normal(0, sd = 5)\nR ~ LKJ(2, eta = 2)
s1 ~ Exponential(rate = 1)\ns2 ~ Exponential(rate = 1)\nsigma ~ Exponential(rate = 1)
b[j] ~ MVNormal([m1, m2], sd = [s1, s2], cor = R)\ny[i] ~ Normal(b[g[i], 1] + b[g[i], 2] * x[i], sd = sigma)"""
    forms = [
        (
            "matrix[2, J] z;",
            "to_vector(z) ~ std_normal(); matrix[2, J] b = rep_matrix(m, J) + F * z;",
            "b[1, g]'",
            "b[2, g]'",
        ),
        ("array[J] vector[2] b;", "b ~ multi_normal_cholesky(m, F);", "to_vector(b[g, 1])", "to_vector(b[g, 2])"),
    ]
    programs = [
        f"""data {{ int N; int J; array[N] int g; vector[N] x; vector[N] y; }}
parameters {{ vector[2] m; vector<lower=0>[2] s; real<lower=0> sigma; cholesky_factor_corr[2] L; {effects} }}
model {{ m ~ normal(0, 5); s ~ exponential(1); sigma ~ exponential(1); L ~ lkj_corr_cholesky(2);
  matrix[2, 2] F = diag_pre_multiply(s, L); {prior} y ~ normal({intercept} + {slope} .* x, sigma); }}"""
        for effects, prior, intercept, slope in forms
    ]
    unknowns = ["m1", "m2", "s1", "s2", "sigma", "R[2, 1]"]
    return Model(
        "Varying slopes, 30 groups",
        block,
        programs,
        data,
        unknowns,
        ["m[1]", "m[2]", "s[1]", "s[2]", "sigma", "L[2,1]"],
    )


def ordered() -> Model:
    draw = random.Random(7)
    x = [round(draw.gauss(0, 1), 2) for _ in range(500)]
    latent = [0.8 * own - math.log(1 / draw.random() - 1) for own in x]
    y = [1 + sum(cut < own for cut in [-1.5, -0.4, 0.5, 1.6]) for own in latent]
    block = "b ~ Normal(0, sd = 1.5)\ncuts ~ Ordered(Normal(0, sd = 1.5), 4)\ny ~ OrderedLogit(b * x, cuts)"
    program = """data { int N; vector[N] x; array[N] int y; } parameters { real b; ordered[4] cuts; }
model { b ~ normal(0, 1.5); cuts ~ normal(0, 1.5); y ~ ordered_logistic(b * x, cuts); }"""
    return Model("Ordered outcome", block, [program], {"x": x, "y": y}, ["b", *(f"cuts[{k}]" for k in range(1, 5))])


def gaussian_process() -> Model:
    draw = random.Random(7)
    x = [step / 4 for step in range(40)]
    y = [round(draw.gauss(math.sin(own), 0.3), 2) for own in x]
    block = """l ~ Gamma(4, rate = 3)\na ~ HalfNormal(sd = 1)\nsigma ~ HalfNormal(sd = 1)
K[i, j] = a^2 * exp(-(x[i] - x[j])^2 / (2 * l^2)) + ifelse(i == j, sigma^2, 0)\ny ~ MVNormal(rep(0, 40), cov = K)"""
    program = """data { int N; array[N] real x; vector[N] y; }
parameters { real<lower=0> l; real<lower=0> a; real<lower=0> sigma; }
model { l ~ gamma(4, 3); a ~ normal(0, 1); sigma ~ normal(0, 1);
  y ~ multi_normal_cholesky(zeros_vector(N),
    cholesky_decompose(add_diag(gp_exp_quad_cov(x, a, l), square(sigma)))); }"""
    return Model("Gaussian process, 40 points", block, [program], {"x": x, "y": y}, ["l", "a", "sigma"])


def every() -> list[Model]:
    return [schools(), logistic(), counts(), normal(1000), mixture(), slopes(), ordered(), gaussian_process()]
