//! Newton's method with exact derivatives, inside a box.

use crate::stats::axis::Axis;
use crate::stats::term::Tape;
use crate::stats::{Answer, Fault};

const MAX_STEPS: usize = 300;
/// Optimisations are made from this many of the best starts.
const STARTS: usize = 6;

type Matrix = Vec<Vec<f64>>;

pub struct Optimum {
    pub point: Vec<f64>,
    /// The Cholesky factor of the observed information. `None` at an edge.
    information: Option<Matrix>,
}

impl Optimum {
    pub fn at_edge(point: Vec<f64>) -> Self {
        Self { point, information: None }
    }

    /// The variance of a function with these derivatives.
    pub fn variance_of(&self, derivatives: &[f64]) -> Answer<f64> {
        Ok(forward(self.information.as_ref().ok_or(Fault::MaximumAtEdge)?, derivatives).iter().map(|x| x * x).sum())
    }
}

pub fn maximise(tape: &Tape, supports: &[(f64, f64)], starts: Vec<Vec<f64>>) -> Answer<Optimum> {
    let objective = Objective { tape, axes: supports.iter().map(|support| Axis::new(*support, &[])).collect() };
    let mut starts: Vec<_> = starts
        .into_iter()
        .map(|start| (objective.ln_likelihood(&start), start))
        .filter(|start| start.0.is_finite())
        .collect();
    starts.sort_by(|a, b| b.0.total_cmp(&a.0));
    starts.dedup();
    let chosen = starts.into_iter().take(if tape.steps.len() * supports.len().pow(2) < 20_000 { STARTS } else { 1 });
    let tops = chosen.map(|(_, start)| objective.optimise(start)).map(|top| (objective.ln_likelihood(&top), top));
    let (ln_likelihood, point) =
        tops.reduce(|best, next| if next.0 > best.0 + 1e-9 { next } else { best }).ok_or(Fault::NoMaximum)?;
    objective.judge(point, ln_likelihood)
}

struct Objective<'a> {
    tape: &'a Tape,
    axes: Vec<Axis>,
}

impl Objective<'_> {
    fn ln_likelihood(&self, point: &[f64]) -> f64 {
        self.tape.eval(point, &mut Vec::new()).max(f64::NEG_INFINITY)
    }

    /// The gradient, and minus the matrix of second derivatives.
    fn shape(&self, point: &[f64]) -> (Vec<f64>, Matrix) {
        let (n, mut slots) = (point.len(), Vec::new());
        self.tape.eval(point, &mut slots);
        let (mut gradient, mut information) = (vec![0.0; n], vec![vec![0.0; n]; n]);
        for (i, j) in (0..n).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let (derivative, second_derivative) = self.tape.derivatives(&slots, i, j);
            (gradient[i], information[i][j]) = (derivative, -second_derivative);
        }
        (gradient, information)
    }

    /// Steps are taken along the axes, so they never cross a bound.
    fn moved(&self, point: &[f64], step: &[f64], share: f64) -> Vec<f64> {
        let along =
            |((x, step), axis): ((&f64, &f64), &Axis)| match (axis.lo.is_finite() || axis.hi.is_finite(), share * step)
            {
                (false, step) => x + step,
                (true, step) if step.abs() < 1e-8 => x + step * axis.stretch(*x),
                (true, step) => {
                    axis.value((axis.coordinate(*x) + step.clamp(-5.0, 5.0)).clamp(axis.limits()[0], axis.limits()[1]))
                }
            };
        point.iter().zip(step).zip(&self.axes).map(along).collect()
    }

    fn optimise(&self, mut point: Vec<f64>) -> Vec<f64> {
        for _ in 0..MAX_STEPS {
            let (mut gradient, mut information) = self.shape(&point);
            let stretch = |(x, axis): (&f64, &Axis)| {
                if axis.lo.is_finite() || axis.hi.is_finite() { axis.stretch(*x) } else { 1.0 }
            };
            let stretches: Vec<f64> = point.iter().zip(&self.axes).map(stretch).collect();
            for (i, row) in information.iter_mut().enumerate() {
                gradient[i] *= stretches[i];
                row.iter_mut().zip(&stretches).for_each(|(entry, other)| *entry *= stretches[i] * other);
            }
            let step = ascent(&information, &gradient);
            let ln_likelihood = self.ln_likelihood(&point);
            // Close to the top, rounding hides the gain of a step that is still right.
            let gain: f64 = step.iter().zip(&gradient).map(|(step, derivative)| step * derivative).sum();
            let noise = if gain < 1e-6 { 1e-9 + 1e-14 * ln_likelihood.abs() } else { 0.0 };
            let mut tries = (0..70).map(|halvings| self.moved(&point, &step, 0.5f64.powi(halvings)));
            match tries.find(|next| self.ln_likelihood(next) >= ln_likelihood - noise) {
                Some(next) if next != point && gain > 1e-26 => point = next,
                _ => break,
            }
        }
        point
    }

    fn judge(&self, point: Vec<f64>, ln_likelihood: f64) -> Answer<Optimum> {
        let (gradient, information) = self.shape(&point);
        let snapped: Vec<f64> = point.iter().zip(&self.axes).map(|(x, axis)| snap(*x, axis)).collect();
        let as_high = |other: &[f64]| self.ln_likelihood(other) >= ln_likelihood - 1e-9 * (1.0 + ln_likelihood.abs());
        if snapped != point
            && (as_high(&snapped)
                || self.ln_likelihood(&snapped) == f64::NEG_INFINITY && cholesky(&information).is_none())
        {
            return Ok(Optimum::at_edge(snapped));
        }
        // A cliff: the likelihood is zero a short step uphill.
        let uphill: Vec<f64> = point
            .iter()
            .zip(&gradient)
            .map(|(x, derivative)| x + 1e-9 * x.abs().max(1e-9) * derivative.signum())
            .collect();
        if self.ln_likelihood(&uphill) == f64::NEG_INFINITY {
            return Ok(Optimum::at_edge(point));
        }
        let factor = cholesky(&information).ok_or(Fault::NoMaximum)?;
        // Where the likelihood rises for ever, it is as high twice as far out.
        let doubled: Vec<f64> = point.iter().map(|x| 2.0 * x).collect();
        let unbounded = point.iter().any(|x| x.abs() > 5.0) && as_high(&doubled);
        let level = forward(&factor, &gradient).iter().all(|x| x.abs() < 1e-7);
        if level && !unbounded { Ok(Optimum { point, information: Some(factor) }) } else { Err(Fault::NoMaximum) }
    }
}

/// The bound that an optimisation has run into, or else the value itself.
fn snap(x: f64, axis: &Axis) -> f64 {
    let near = |bound: f64| (x - bound).abs() < 1e-11 * bound.abs().max(1.0) && bound.is_finite();
    [axis.lo, axis.hi].into_iter().find(|bound| near(*bound)).unwrap_or(x)
}

/// Newton's step. Where the surface curves upwards it is taken to curve down as sharply, which
/// keeps the pace along a narrow ridge; where it is flat, the step is damped.
fn ascent(information: &Matrix, gradient: &[f64]) -> Vec<f64> {
    let damped = |damping: f64| {
        let mut matrix = information.clone();
        matrix
            .iter_mut()
            .enumerate()
            .for_each(|(i, row)| row[i] += damping * (row[i].abs() + gradient[i].abs() + 1e-300));
        factorise(&matrix, f64::abs)
    };
    let Some(factor) = [0.0, 1e-8, 1e-4, 1e-2, 1.0, 10.0, 1e3, 1e6].into_iter().find_map(damped) else {
        return vec![0.0; gradient.len()];
    };
    let mut step = forward(&factor, gradient);
    for i in (0..step.len()).rev() {
        step[i] = (step[i] - (i + 1..step.len()).map(|j| factor[j][i] * step[j]).sum::<f64>()) / factor[i][i];
    }
    step
}

/// Of the lower triangle. `None` unless the matrix is clearly positive definite.
fn cholesky(matrix: &Matrix) -> Option<Matrix> {
    factorise(matrix, |pivot| pivot)
}

fn factorise(matrix: &Matrix, repair: fn(f64) -> f64) -> Option<Matrix> {
    let mut factor: Matrix = Vec::new();
    for (i, row) in matrix.iter().enumerate() {
        let mut next = forward(&factor, &row[..i]);
        let rest = repair(row[i] - next.iter().map(|x| x * x).sum::<f64>());
        next.push((rest > 1e-13 * row[i].abs() && rest.is_finite()).then(|| rest.sqrt())?);
        factor.push(next);
    }
    Some(factor)
}

/// Solves a lower-triangular system.
fn forward(factor: &Matrix, right: &[f64]) -> Vec<f64> {
    let mut solution: Vec<f64> = Vec::new();
    for (row, value) in factor.iter().zip(right) {
        let known: f64 = row.iter().zip(&solution).map(|(a, b)| a * b).sum();
        solution.push((value - known) / row[solution.len()]);
    }
    solution
}
