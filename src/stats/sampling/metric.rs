//! An affine change of coordinates under which a mode of the density is roughly a standard normal.

/// The first coordinates are mixed by a lower triangular matrix, and the others are only scaled.
#[derive(Clone)]
pub struct Metric {
    pub centre: Vec<f64>,
    /// Each starts at the diagonal.
    pub columns: Vec<Vec<f64>>,
    pub scales: Vec<f64>,
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Adds `factor · step` to `point`.
pub fn advance(point: &mut [f64], factor: f64, step: &[f64]) {
    point.iter_mut().zip(step).for_each(|(x, step)| *x += factor * step);
}

impl Metric {
    pub fn unit(centre: Vec<f64>, mixed: usize) -> Self {
        let column = |k: usize| (k..mixed).map(|row| f64::from(row == k)).collect();
        Self { columns: (0..mixed).map(column).collect(), scales: vec![1.0; centre.len() - mixed], centre }
    }

    pub fn mixed(&self) -> usize {
        self.columns.len()
    }

    /// The density's own coordinates of a point in the metric.
    pub fn place(&self, local: &[f64], point: &mut [f64]) {
        point.copy_from_slice(&self.centre);
        for (k, column) in self.columns.iter().enumerate() {
            advance(&mut point[k..], local[k], column);
        }
        let rest = point.iter_mut().zip(local).skip(self.mixed());
        rest.zip(&self.scales).for_each(|((x, local), scale)| *x += local * scale);
    }

    pub fn placed(&self, local: &[f64]) -> Vec<f64> {
        let mut point = vec![0.0; local.len()];
        self.place(local, &mut point);
        point
    }

    /// The reverse of [`Self::place`].
    pub fn locate(&self, point: &[f64]) -> Vec<f64> {
        let mut local = point.to_vec();
        advance(&mut local, -1.0, &self.centre);
        for (k, column) in self.columns.iter().enumerate() {
            let along = local[k] / column[0];
            advance(&mut local[k..], -along, column);
            local[k] = along;
        }
        local[self.mixed()..].iter_mut().zip(&self.scales).for_each(|(x, scale)| *x /= scale);
        local
    }

    /// A gradient, in the metric's coordinates.
    pub fn pull(&self, gradient: &[f64], local: &mut [f64]) {
        for (k, column) in self.columns.iter().enumerate() {
            local[k] = dot(column, &gradient[k..]);
        }
        let rest = local.iter_mut().zip(gradient).skip(self.mixed());
        rest.zip(&self.scales).for_each(|((local, derivative), scale)| *local = derivative * scale);
    }

    pub fn ln_volume(&self) -> f64 {
        self.columns.iter().map(|column| &column[0]).chain(&self.scales).map(|length| length.ln()).sum()
    }

    /// The standard deviation of one coordinate, were the mode normal.
    pub fn spread(&self, k: usize) -> f64 {
        match k.checked_sub(self.mixed()) {
            Some(rest) => self.scales[rest],
            None => (0..=k).map(|column| self.columns[column][k - column]).fold(0.0, f64::hypot),
        }
    }

    /// Fits the metric to draws, and gives the log of the greatest factor by which a length changed.
    pub fn fit(&mut self, points: &[&[f64]]) -> f64 {
        let moments = Moments::of(points.iter().map(|point| self.locate(point)).collect(), self.mixed());
        self.centre = self.placed(&moments.mean);
        let factor = cholesky(moments.covariance());
        let old = std::mem::take(&mut self.columns);
        for (k, weights) in factor.iter().enumerate() {
            let mut column = vec![0.0; weights.len()];
            weights.iter().enumerate().for_each(|(row, weight)| advance(&mut column[row..], *weight, &old[k + row]));
            self.columns.push(column);
        }
        let rest = &moments.sd[old.len()..];
        self.scales.iter_mut().zip(rest).for_each(|(scale, sd)| *scale *= sd);
        factor.iter().map(|column| &column[0]).chain(rest).map(|change| change.ln().abs()).fold(0.0, f64::max)
    }
}

struct Moments {
    count: f64,
    mean: Vec<f64>,
    sd: Vec<f64>,
    /// The columns of a lower triangle.
    correlations: Vec<Vec<f64>>,
}

impl Moments {
    fn of(mut points: Vec<Vec<f64>>, mixed: usize) -> Self {
        let count = points.len() as f64;
        let mut mean = vec![0.0; points[0].len()];
        points.iter().for_each(|point| advance(&mut mean, 1.0 / count, point));
        points.iter_mut().for_each(|point| advance(point, -1.0, &mean));
        let product = |j: usize, k: usize| points.iter().map(|point| point[j] * point[k]).sum::<f64>() / count;
        // The floor keeps a chain that has not moved from shrinking the metric to nothing.
        let sd: Vec<f64> = (0..mean.len()).map(|k| (product(k, k) + 1e-4).sqrt()).collect();
        let column =
            |k: usize| (k..mixed).map(|j| if j == k { 1.0 } else { product(j, k) / (sd[j] * sd[k]) }).collect();
        Self { count, correlations: (0..mixed).map(column).collect(), mean, sd }
    }

    /// With the correlations shrunk by the share of them that is noise.
    fn covariance(&self) -> Vec<Vec<f64>> {
        let below = || self.correlations.iter().flat_map(|column| &column[1..]);
        let noise = below().count() as f64 * 2.0 / self.count / below().map(|r| r * r).sum::<f64>();
        let kept = 1.0 - noise.clamp(1e-3, 1.0);
        let entry =
            |k: usize, row: usize, r: f64| self.sd[k] * self.sd[k + row] * if row == 0 { 1.0 } else { kept * r };
        let columns = self.correlations.iter().enumerate();
        columns.map(|(k, column)| column.iter().enumerate().map(|(row, r)| entry(k, row, *r)).collect()).collect()
    }
}

/// Of a positive definite matrix. Both are given as the columns of a lower triangle.
fn cholesky(mut columns: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for k in 0..columns.len() {
        let (done, later) = columns.split_at_mut(k + 1);
        let column = &mut done[k];
        let length = column[0].sqrt();
        column.iter_mut().for_each(|x| *x /= length);
        for (row, other) in (1..).zip(later) {
            advance(other, -column[row], &column[row..]);
        }
    }
    columns
}
