//! The normal distributions that priors and likelihoods resemble.
//!
//! They only choose the sampler's coordinates. A poor approximation costs time, never accuracy.

use std::collections::BTreeSet;

use super::graph::{Form, Graph, constant, scaled};
use super::line::Line;
use crate::stats::special::{inv_logit, logit};
use crate::stats::term::{Binary, Shape, Unary};
use crate::stats::{Dist, Family, Observation, Sample, Term, VarId};

/// The mean of a negative binomial distribution that was written with one.
fn count_mean(dist: &Dist) -> Option<&Term> {
    let Shape::Binary(Binary::Div, [size, total]) = dist.args[1].shape()? else { return None };
    let Shape::Binary(Binary::Add, [first, mean]) = total.shape()? else { return None };
    (first == size).then_some(mean)
}

/// Says that a line is near zero, with this precision.
pub struct Row {
    pub line: Line,
    pub precision: Form,
}

/// Collects the Gaussian approximations of a model, as lines in the pending variables.
pub struct Approximation<'a> {
    pub graph: &'a mut Graph,
    pub variables: &'a [Form],
    /// Whether the graph's typical point is a real one, at which tangents mean something.
    pub located: bool,
    pub rows: Vec<Row>,
    /// Variables that are used in some way other than as a straight line in a mean.
    pub tangled: BTreeSet<VarId>,
    /// Whether the Gaussian approximations are the distributions themselves.
    pub exact: bool,
}

impl Approximation<'_> {
    fn lower(&mut self, term: &Term) -> Form {
        self.graph.lower(term, self.variables)
    }

    fn typical(&mut self, term: &Term) -> f64 {
        let form = self.lower(term);
        self.graph.value(&form)
    }

    fn is_pending(&self, term: &Term) -> bool {
        term.variables().iter().any(|id| self.graph.is_pending(&self.variables[*id]))
    }

    /// Notes variables whose effect no row describes exactly.
    pub fn tangle(&mut self, variables: BTreeSet<VarId>) {
        self.exact &= !variables.iter().any(|id| self.graph.is_pending(&self.variables[*id]));
        self.tangled.extend(variables);
    }

    /// `None` when the row is of no use at this typical point.
    pub fn row(&mut self, mean: &Term, precision: &Term) -> Option<Row> {
        let (mean, mut weight) = (self.lower(mean), self.lower(precision));
        if self.graph.is_pending(&weight) {
            self.tangle(precision.variables());
            weight = constant(self.graph.value(&weight));
        }
        let line = Line::of(&mean, self.graph);
        self.tangle(line.curved.clone());
        let usable = line.is_finite(self.graph) && (0.0..f64::INFINITY).contains(&self.graph.value(&weight));
        (usable && (self.located || line.curved.is_empty())).then_some(Row { line, precision: weight })
    }

    fn add(&mut self, mean: &Term, seen: f64, precision: impl Into<Term>) {
        let row = self.row(&(mean - seen), &precision.into());
        self.rows.extend(row.filter(|row| !row.line.slopes.is_empty()));
    }

    /// How much less than a normal distribution a t distribution pulls on a value this far out.
    pub fn outlier_weight(&mut self, dist: &Dist, x: &Term) -> f64 {
        match &dist.args[..] {
            [df, mean, scale] if dist.family == Family::StudentT && self.located => {
                self.typical(&((df + 1.0) / (df + ((x - mean) / scale).pow(2.0))))
            }
            _ => 1.0,
        }
    }

    pub fn observe(&mut self, seen: &Observation, supports: &impl Fn(VarId) -> (f64, f64)) {
        let Observation { dist, sample } = seen;
        if !dist.terms().into_iter().any(|term| self.is_pending(term)) {
            return;
        }
        match (dist.family, &dist.args[..]) {
            (Family::Normal, [mean, sd]) => self.normal(mean, sd, sample),
            (Family::LogNormal, [mean, sd]) if let Some(values) = &sample.values => {
                self.normal(mean, sd, &Sample::of(values.iter().map(|x| x.ln()).collect::<Vec<_>>()));
            }
            (Family::Binomial, [Term::Const(trials), chance]) => {
                let (log_odds, trials) = (Term::unary(Unary::Logit, chance.clone()), trials * sample.n);
                let at = self.anchor(&log_odds, logit((sample.sum + 0.5) / (trials + 1.0)));
                self.score(&log_odds, at, sample.sum - trials * inv_logit(at), trials * inv_logit(at) * inv_logit(-at));
            }
            (Family::Poisson, [rate]) => {
                let at = self.anchor(&rate.ln(), ((sample.sum + 0.5) / sample.n).ln());
                self.score(&rate.ln(), at, sample.sum - sample.n * at.exp(), sample.n * at.exp());
            }
            (Family::NegBinomial, [size, _]) if let Some(mean) = count_mean(dist) => {
                self.tangle(size.variables());
                let (at, size) = (self.anchor(&mean.ln(), ((sample.sum + 0.5) / sample.n).ln()), self.typical(size));
                let (expected, damping) = (sample.n * at.exp(), size / (size + at.exp()));
                self.score(&mean.ln(), at, (sample.sum - expected) * damping, expected * damping);
            }
            (Family::Gamma, [shape, rate]) if sample.sum > 0.0 => {
                self.tangle(shape.variables());
                let ln_mean = shape.ln() - rate.ln();
                let (at, shape) = (self.anchor(&ln_mean, sample.mean().ln()), self.typical(shape));
                self.score(&ln_mean, at, shape * (sample.sum / at.exp() - sample.n), shape * sample.n);
            }
            (Family::StudentT, [_, mean, scale]) => {
                self.tangle(dist.parents());
                for (x, count) in sample.tally() {
                    let weight = count * self.outlier_weight(dist, &x.into());
                    self.add(mean, x, scale.pow(-2.0) * weight);
                }
            }
            (Family::Entry(..), _) => self.tangle(dist.parents()),
            _ => self.any_family(seen, supports),
        }
    }

    fn normal(&mut self, mean: &Term, sd: &Term, sample: &Sample) {
        self.add(mean, sample.mean(), sd.pow(-2.0) * sample.n);
        if self.is_pending(sd) && self.located {
            let squares = sample.squares.unwrap_or(0.0) / sample.n + (sample.mean() - self.typical(mean)).powi(2);
            let at = self.typical(&sd.ln());
            self.score(&sd.ln(), at, sample.n * (squares * (-2.0 * at).exp() - 1.0), 2.0 * sample.n);
        }
    }

    /// Where a likelihood is approximated: at the typical point, or else where the data put it.
    fn anchor(&mut self, predictor: &Term, from_data: f64) -> f64 {
        if self.located { self.typical(predictor) } else { from_data }
    }

    /// The parabola with this slope and curvature where the predictor is `at`.
    fn score(&mut self, predictor: &Term, at: f64, slope: f64, information: f64) {
        self.exact = false;
        self.add(predictor, at + slope / information, information);
    }

    /// The square of each value's score estimates its information.
    fn any_family(&mut self, seen: &Observation, supports: &impl Fn(VarId) -> (f64, f64)) {
        self.tangle(seen.dist.parents());
        for (x, count) in if self.located { seen.sample.tally() } else { Vec::new() } {
            let ln = self.lower(&seen.dist.ln_density(&x.into(), supports));
            let mut line = Line::of(&ln, self.graph).frozen(self.graph);
            line.offset = constant(self.graph.value(&line.offset) - self.graph.value(&ln) - 1.0);
            if line.is_finite(self.graph) {
                self.rows.push(Row { line, precision: constant(count) });
            }
        }
    }
}

impl Row {
    /// With every coefficient fixed at its typical value, except the offset.
    pub fn frozen(&self, graph: &Graph) -> Self {
        Self { line: self.line.frozen(graph), precision: constant(graph.value(&self.precision)) }
    }

    pub fn weighted(self, weight: f64) -> Self {
        Self { precision: scaled(weight, &self.precision), ..self }
    }
}
