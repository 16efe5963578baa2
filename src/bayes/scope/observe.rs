//! Joining data to their distribution, after checking that they could have come from it.

use std::collections::HashMap;

use super::{Evaluated, Scope, brief};
use crate::bayes::syntax::{Binding, Definition, ExprKind};
use crate::bayes::value::{Array, Distribution, Value};
use crate::source::{Diagnostic, Span};
use crate::stats::family::Values;
use crate::stats::term::same;
use crate::stats::{Dist, Family, Joint, Observation, Sample, Term};

/// Above this, floats no longer tell whole numbers apart.
const LARGEST_COUNT: f64 = 1e15;

/// An observed name, for messages.
struct Seen<'a> {
    draw: &'a Binding,
    data: &'a Binding,
    family: &'static str,
}

impl Scope<'_> {
    /// Whether the name has both a distribution and a value, perhaps as a column.
    pub fn has_data(&self, definition: &Definition) -> bool {
        definition.is_observed() || (definition.draw.is_some() && self.column_owner(&definition.name).is_some())
    }

    pub(super) fn observe(&self, definition: &Definition) -> Evaluated<()> {
        let Some(draw) = definition.draw.as_ref().filter(|_| self.has_data(definition)) else { return Ok(()) };
        let value = self.name(&definition.name, &draw.name.span)?;
        let Distribution { dists, spelling, .. } = self.distribution(&definition.name)?;
        let seen = Seen { draw, data: definition.source(), family: spelling.name };
        let observations = match (value, dists[0].family) {
            (_, Family::Flat | Family::Entry(Joint::Dirichlet, _)) => {
                return Err(seen.fault(
                    format!("`{}` has a value, but {} can only be a prior", definition.name, seen.family),
                    "remove the value or the distribution",
                ));
            }
            (Value::Summary(sample), _) => vec![self.summarised(&seen, &dists, sample)?],
            (Value::Numbers(counts, _), Family::Entry(Joint::Multinomial, _)) => {
                vec![seen.counted(&dists, &counts.map(|count| count.value))?]
            }
            (Value::Numbers(values, _), _) => self.one_by_one(&seen, &dists, &values.map(|value| value.value))?,
            (other, _) => {
                let hint = match other {
                    Value::Texts(_) => "turn text into 0 and 1 with a comparison, as in d.answer == \"yes\"",
                    Value::Sheet(_) => "pick a column, as in d.weight",
                    _ => "a name with both `~` and `=` is observed, so its value must be known numbers",
                };
                return Err(
                    seen.fault(format!("`{}` cannot be data, because it is {}", definition.name, other.kind()), hint)
                );
            }
        };
        observations.into_iter().for_each(|observation| self.inference.add_factor(observation.into()));
        Ok(())
    }

    /// Values that share a distribution make one observation.
    fn one_by_one(&self, seen: &Seen, dists: &Array<Dist>, values: &Array<f64>) -> Evaluated<Vec<Observation>> {
        if !dists.scalar && dists.len() != values.len() {
            return Err(seen.lengths(values.len(), dists.len()));
        }
        let (mut places, mut groups) = (HashMap::new(), Vec::<(&Dist, Vec<f64>)>::new());
        for (index, value) in values.iter().enumerate() {
            let dist = dists.at(index);
            if let Some(reason) = self.impossibility(dist, *value) {
                let entry = if values.scalar { String::new() } else { format!("[{}]", values.label(index)) };
                let message = format!(
                    "impossible data: {}{entry} is {}, but {} {reason}",
                    seen.draw.name.text,
                    brief(*value),
                    seen.family
                );
                return Err(seen.fault_at(
                    &seen.entry(index, values.len()),
                    message,
                    "correct the value, or choose a distribution that allows it",
                ));
            }
            let place = *places.entry(dist).or_insert_with(|| {
                groups.push((dist, Vec::new()));
                groups.len() - 1
            });
            groups[place].1.push(*value);
        }
        Ok(groups
            .into_iter()
            .map(|(dist, values)| Observation { dist: dist.clone(), sample: Sample::of(values) })
            .collect())
    }

    /// Why no values of the unknowns could give `x`.
    fn impossibility(&self, dist: &Dist, x: f64) -> Option<String> {
        let (counts, open) = (dist.values() == Some(Values::Counts), dist.values() == Some(Values::Open));
        let (lo, hi) = dist.support(&|id| self.inference.support(id));
        let unlisted = dist.family == Family::Discrete
            && dist.halves().0.iter().all(|value| value.constant().is_some_and(|value| !same(value, x)));
        match self.out_of_bounds(dist, x) {
            _ if unlisted => Some("does not list that value".into()),
            Some(reason) => Some(reason),
            None if counts && (x.fract() != 0.0 || x > LARGEST_COUNT) => {
                Some("gives only whole numbers, up to 1e15".into())
            }
            None if !x.is_finite() => Some("gives only finite numbers".into()),
            None if open && (x == lo || x == hi) => Some(format!("never gives exactly {}", brief(x))),
            None => dist
                .known_law()
                .filter(|law| law.ln_density(x) == f64::NEG_INFINITY)
                .map(|_| "gives that value no probability".into()),
        }
    }

    fn out_of_bounds(&self, dist: &Dist, x: f64) -> Option<String> {
        match dist.support(&|id| self.inference.support(id)) {
            (lo, _) if x < lo => Some(format!("gives nothing below {}", brief(lo))),
            (_, hi) if x > hi && dist.family == Family::Binomial => Some(format!(
                "cannot give more successes than its {} trial{}",
                brief(hi),
                if hi == 1.0 { "" } else { "s" }
            )),
            (_, hi) if x > hi => Some(format!("gives nothing above {}", brief(hi))),
            _ => None,
        }
    }

    fn summarised(&self, seen: &Seen, dists: &Array<Dist>, sample: Sample) -> Evaluated<Observation> {
        if !dists.scalar && dists.len() as f64 != sample.n {
            return Err(seen.lengths(sample.n as usize, dists.len()));
        }
        let insufficient =
            |cure: &str| seen.fault(format!("these summaries are not sufficient for this {} model", seen.family), cure);
        let give_values =
            "the posterior depends on more than they tell, so give the values themselves, as a list or from csv()";
        let observation = match dists.iter().all(|dist| *dist == dists[0]) {
            true => Observation { dist: dists[0].clone(), sample },
            false => Observation {
                dist: total(dists).ok_or_else(|| insufficient(give_values))?,
                sample: Sample { n: 1.0, squares: None, ..sample },
            },
        };
        let Observation { dist, sample } = &observation;
        if let Some(reason) = self.out_of_bounds(dist, sample.mean()) {
            let message =
                format!("impossible data: the values average {}, but {} {reason}", brief(sample.mean()), seen.family);
            return Err(seen.fault(message, "correct the summaries, or choose a distribution that allows them"));
        }
        match (observation.mean_is_sufficient(), dist.family, sample.squares) {
            (true, ..) | (_, Family::Normal, Some(_)) => Ok(observation),
            (_, Family::Normal, None) => Err(insufficient(
                "the spread is unknown, so add the sample's sd, as in stats(n = 12, mean = 6.3, sd = 1.4)",
            )),
            _ => Err(insufficient(give_values)),
        }
    }
}

/// The distribution of the total of unlike counts, where the total is sufficient.
fn total(dists: &[Dist]) -> Option<Dist> {
    let sum = || Term::sum(dists.iter().map(|dist| dist.args[0].clone()));
    match (dists[0].family, &Vec::from_iter(dists[0].parents())[..]) {
        (Family::Binomial, _) if dists.iter().all(|dist| dist.args[1] == dists[0].args[1]) => {
            Some(Dist::new(Family::Binomial, [sum(), dists[0].args[1].clone()]))
        }
        (Family::Poisson, [id]) => {
            sum().monomial(*id).map(|(factor, power)| Dist::new(Family::Poisson, [Term::Var(*id).pow(power) * factor]))
        }
        _ => None,
    }
}

impl Seen<'_> {
    fn fault(&self, message: String, hint: &str) -> Diagnostic {
        self.fault_at(&self.data.value.span, message, hint)
    }

    fn fault_at(&self, at: &Span, message: String, hint: &str) -> Diagnostic {
        Diagnostic::error(at, message).related(&self.draw.value.span, "its distribution").hint(hint)
    }

    /// The place of one value, when the data are written out as a list.
    fn entry(&self, index: usize, length: usize) -> Span {
        let items = self.data.value.children();
        let listed = matches!(self.data.value.kind, ExprKind::List(_)) && items.len() == length;
        if listed { items[index] } else { &self.data.value }.span.clone()
    }

    fn lengths(&self, values: usize, dists: usize) -> Diagnostic {
        let message = format!(
            "vectors of different lengths: `{}` has {values} and the arguments of its distribution have {dists}",
            self.draw.name.text
        );
        self.fault(message, "give one value for each entry of the arguments")
    }

    fn counted(&self, dists: &Array<Dist>, counts: &[f64]) -> Evaluated<Observation> {
        if counts.len() != dists.len() {
            return Err(self.lengths(counts.len(), dists.len()));
        }
        if let Some(index) = counts.iter().position(|count| *count < 0.0 || count.fract() != 0.0) {
            let message = format!("impossible data: {} is not a count", brief(counts[index]));
            return Err(self.fault_at(
                &self.entry(index, counts.len()),
                message,
                "give the number in each category, not its share",
            ));
        }
        let sample = Sample::of(counts);
        match dists[0].args[0].constant() {
            Some(n) if n == sample.sum => Ok(Observation { dist: dists[0].clone(), sample }),
            n => {
                let message = format!(
                    "impossible data: the counts add up to {}, but Multinomial has {} trials",
                    brief(sample.sum),
                    n.map_or("an unknown number of".into(), brief)
                );
                Err(self.fault(
                    message,
                    &format!("correct the counts, or write Multinomial(sum({}), ...)", self.draw.name.text),
                ))
            }
        }
    }
}
