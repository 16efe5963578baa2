//! Seeded draws. They use only libm's functions, so they are the same on every platform.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

#[derive(Clone, Debug)]
pub struct Random(Pcg64);

impl Random {
    /// Different streams of one seed are independent.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mix = |salt: u64| xxhash_rust::xxh3::xxh3_128([seed, stream, salt].map(u64::to_le_bytes).as_flattened());
        Self(Pcg64::new(mix(0), mix(1)))
    }

    /// Strictly between 0 and 1.
    pub fn uniform(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.uniform())).sqrt() * libm::cos(std::f64::consts::TAU * self.uniform())
    }

    /// With rate 1.
    pub fn gamma(&mut self, shape: f64) -> f64 {
        libm::exp(self.ln_gamma(shape))
    }

    /// The method of Marsaglia and Tsang, in logs because small shapes underflow.
    fn ln_gamma(&mut self, shape: f64) -> f64 {
        if shape < 1.0 {
            return self.ln_gamma(shape + 1.0) + libm::log(self.uniform()) / shape;
        }
        let d = shape - 1.0 / 3.0;
        loop {
            let z = self.normal();
            let ln_v = 3.0 * libm::log1p(z / (9.0 * d).sqrt());
            if libm::log(self.uniform()) < 0.5 * z * z + d * (ln_v - libm::expm1(ln_v)) {
                return libm::log(d) + ln_v;
            }
        }
    }

    pub fn beta(&mut self, a: f64, b: f64) -> f64 {
        1.0 / (1.0 + libm::exp(self.ln_gamma(b) - self.ln_gamma(a)))
    }

    /// Halves `n` at the median of its uniform draws, which has a beta distribution.
    pub fn binomial(&mut self, mut n: f64, mut p: f64) -> f64 {
        let mut count = 0.0;
        while n > 20.0 {
            let rank = (n / 2.0).floor() + 1.0;
            let median = self.beta(rank, n + 1.0 - rank);
            if median < p {
                (count, n, p) = (count + rank, n - rank, (p - median) / (1.0 - median));
            } else {
                (n, p) = (rank - 1.0, p / median);
            }
        }
        count + (0..n as usize).filter(|_| self.uniform() < p).count() as f64
    }

    /// Jumps over most arrivals at once, since their total waiting time has a gamma distribution.
    pub fn poisson(&mut self, mut mean: f64) -> f64 {
        if mean > 1e15 {
            return (mean + mean.sqrt() * self.normal()).round();
        }
        let mut count = 0.0;
        while mean > 20.0 {
            let arrivals = (mean * 0.875).floor();
            let wait = self.gamma(arrivals);
            if wait > mean {
                return count + self.binomial(arrivals - 1.0, mean / wait);
            }
            (count, mean) = (count + arrivals, mean - wait);
        }
        let (floor, mut product) = (libm::exp(-mean), self.uniform());
        while product > floor {
            (count, product) = (count + 1.0, product * self.uniform());
        }
        count
    }

    /// An index, with chances in proportion to the weights.
    pub fn pick(&mut self, weights: impl Iterator<Item = f64> + Clone) -> usize {
        let mut left = self.uniform() * weights.clone().sum::<f64>();
        let mut last = 0;
        for (index, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
            (last, left) = (index, left - weight);
            if left <= 0.0 {
                break;
            }
        }
        last
    }
}
