//! A number, with how it was found.

/// Ordered from best to worst, so the method of a combined result is the maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Method {
    #[default]
    Exact,
    Quadrature,
    Mcmc,
}

impl Method {
    pub const ALL: [Self; 3] = [Self::Exact, Self::Quadrature, Self::Mcmc];

    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Quadrature => "quadrature",
            Self::Mcmc => "mcmc",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub method: Method,
    /// The Monte Carlo standard error. Zero for the other methods.
    pub error: f64,
    /// For a probability that no draw reached, the bound that it lies below.
    pub below: Option<f64>,
}

impl Estimate {
    pub fn new(value: f64, method: Method) -> Self {
        Self { value, method, error: 0.0, below: None }
    }

    pub fn exact(value: f64) -> Self {
        Self::new(value, Method::Exact)
    }

    pub fn ln(self) -> Self {
        Self::derived(self.value.ln(), [(self, 1.0 / self.value)])
    }

    /// A function of estimates, each given with the function's derivative in it. Errors add without
    /// cancelling, since estimates from the same draws are not independent.
    pub fn derived(value: f64, inputs: impl IntoIterator<Item = (Self, f64)>) -> Self {
        inputs.into_iter().fold(Self::exact(value), |result, (input, derivative)| Self {
            method: result.method.max(input.method),
            error: result.error + if input.error > 0.0 { (derivative * input.error).abs() } else { 0.0 },
            ..result
        })
    }
}
