//! The size of a normal or t variable that is centred on zero.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, LN_2};
use std::rc::Rc;

use super::normal::{self, Normal};
use super::student::{self, Student};
use super::{Domain, Family, POSITIVE, Spec, Values, half_line, moment, tails};
use crate::stats::law::{Law, Tails};
use crate::stats::term::Binary;
use crate::stats::{Answer, Dist, Random, Term};

pub const NORMAL: Spec = Spec {
    name: "HalfNormal",
    domains: &[Domain::Positive],
    slack: None,
    support: half_line,
    values: |_| Values::Closed,
    carrier: None,
    heavy_tails: false,
    law: |args| Rc::new(Half::Normal(Normal { mean: 0.0, sd: args[0] })),
    ln_density: |x, args| normal::ln_density(x, &[0.0.into(), args[0].clone()]) + LN_2,
    ln_tails: |x, args| folded(normal::ln_tails(x, &[0.0.into(), args[0].clone()])),
    centre: None,
    gaussian: Some(|args| [args[0].ln(), 1.0.into()]),
    suggest: |sample, _| vec![sample.mean()],
};

pub const STUDENT: Spec = Spec {
    name: "HalfStudentT",
    domains: &[Domain::Positive, Domain::Positive],
    heavy_tails: true,
    law: |args| Rc::new(Half::Student(Student { df: args[0], location: 0.0, scale: args[1] })),
    ln_density: |x, args| student::ln_density(x, &[args[0].clone(), 0.0.into(), args[1].clone()]) + LN_2,
    ln_tails: |x, args| folded(tails::student(&args[0], x / &args[1])),
    gaussian: Some(|args| [args[1].ln(), 1.0.into()]),
    suggest: |sample, _| vec![1.0, sample.mean()],
    ..NORMAL
};

fn folded([_, upper]: [Term; 2]) -> [Term; 2] {
    tails::from_upper(Term::binary(Binary::Min, upper + LN_2, 0.0.into()))
}

enum Half {
    Normal(Normal),
    Student(Student),
}

impl Half {
    fn whole(&self) -> &dyn Law {
        match self {
            Self::Normal(normal) => normal,
            Self::Student(student) => student,
        }
    }
}

impl Law for Half {
    fn support(&self) -> (f64, f64) {
        POSITIVE
    }

    fn ln_density(&self, x: f64) -> f64 {
        if x < 0.0 { f64::NEG_INFINITY } else { self.whole().ln_density(x) + LN_2 }
    }

    fn tails(&self, x: f64) -> Tails {
        match self {
            Self::Normal(normal) => {
                let z = x.max(0.0) / normal.sd * FRAC_1_SQRT_2;
                Tails { lower: libm::erf(z), upper: libm::erfc(z) }
            }
            Self::Student(student) => student.distance_tails(x.max(0.0)),
        }
    }

    fn mean(&self) -> Answer<f64> {
        match self {
            Self::Normal(normal) => Ok(normal.sd * FRAC_2_PI.sqrt()),
            Self::Student(t) => moment(t.df > 1.0, 2.0 * t.df / (t.df - 1.0) * t.scale * t.scale * t.ln_peak().exp()),
        }
    }

    fn variance(&self) -> Answer<f64> {
        Ok(self.whole().variance()? - self.mean()?.powi(2))
    }

    fn mode(&self) -> Answer<f64> {
        Ok(0.0)
    }

    fn guess(&self) -> (f64, f64) {
        let scale = self.whole().guess().1;
        (scale, scale)
    }

    fn named(&self) -> Option<Dist> {
        Some(match self {
            Self::Normal(normal) => Dist::known(Family::HalfNormal, &[normal.sd]),
            Self::Student(t) => Dist::known(Family::HalfStudentT, &[t.df, t.scale]),
        })
    }

    fn draw(&self, random: &mut Random) -> f64 {
        self.whole().draw(random).abs()
    }
}
