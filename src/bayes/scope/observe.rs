//! Joining data to their distribution, after checking that they could have come from it.

use indexmap::IndexMap;

use super::subscript::level_in;
use super::{Evaluated, Scope, brief};
use crate::bayes::builtin::{Shaping, shaping};
use crate::bayes::check::{Node, Statement};
use crate::bayes::syntax::{ExprKind, Relation, Word};
use crate::bayes::value::{Array, Axis, Distribution, Key, Spelling, Value};
use crate::source::{Diagnostic, Span};
use crate::stats::family::{MVNormal, Values};
use crate::stats::term::{Binary, same};
use crate::stats::{Dist, Factor, FactorKind, Family, Joint, Observation, Role, Sample, Side, Tag, Term};

/// Above this, floats no longer tell whole numbers apart.
pub const LARGEST_COUNT: f64 = 1e15;

/// An observed name, for messages.
struct Seen<'a> {
    draw: &'a Statement,
    data: &'a Statement,
    family: &'static str,
    /// Whether the author's own formula stands in for each flat distribution.
    has_kernel: bool,
}

/// Data as numbers, with named states as their codes and NaN for `NA`.
pub fn data_as_numbers(data: &Value, spelling: &Spelling, name: &Word, at: &Span) -> Evaluated<Array<f64>> {
    let hint = match (data, &spelling.states) {
        (Value::Numbers(numbers, _), states) if states.is_none() || data.is_gap() => {
            return Ok(numbers.map(|x| x.value));
        }
        (Value::Texts(texts), Some(names)) => {
            let levels = Axis::of_keys(names.iter().cloned().map(Key::Text)).expect("there is a state");
            let code = |text: &String| {
                if text.is_empty() { Ok(f64::NAN) } else { Ok(level_in(&levels, text, at)? as f64 + 1.0) }
            };
            return texts.try_map(code);
        }
        (Value::Numbers(..), Some(names)) => format!("give the name of a state, such as \"{}\"", names[0]),
        (Value::Texts(_), _) => "turn text into 0 and 1 with a comparison, as in d.answer == \"yes\"".into(),
        (Value::Sheet(_), _) => "pick a column, as in d.weight".into(),
        _ => "a name with both `~` and `=` is observed, so its value must be known numbers".into(),
    };
    Err(Diagnostic::error(at, format!("`{}` cannot be data, because it is {}", name.text, data.kind())).hint(hint))
}

/// Data have a distribution each, or share one; or each row of a matrix shares that of a vector.
pub fn check_lengths(values: &Array<f64>, dists: &Array<Dist>, name: &Word, at: &Span) -> Evaluated<()> {
    let width = dists.iter().map(Dist::entries).max().unwrap_or(1);
    let is_by_rows = dists.len() == width
        && values.is_grid()
        && values.axes().last().map(|row| row.len()) == dists.axes().last().map(|row| row.len())
        && values.len() % width == 0;
    let is_alike = dists.len() == values.len()
        && (dists.is_grid() != values.is_grid() || dists.shape().size() == values.shape().size());
    if !(dists.scalar || is_alike || is_by_rows) {
        return Err(lengths(name, &values.shape().size(), &dists.shape().size(), at));
    }
    let is_partly_missing = |row: &[f64]| row.iter().any(|x| x.is_nan()) && !row.iter().all(|x| x.is_nan());
    // Only a normal vector has a distribution for some entries given the others.
    let is_normal = dists.iter().all(|dist| dist.joint() == Some(Joint::MVNormal));
    match values.chunks(width).position(is_partly_missing).filter(|_| !is_normal) {
        Some(row) => Err(Diagnostic::error(at, format!("row {} of `{}` is partly missing", row + 1, name.text))
            .hint("give the whole row or none of it; or model each column given those before it")),
        None => Ok(()),
    }
}

fn lengths(name: &Word, values: &str, dists: &str, at: &Span) -> Diagnostic {
    let message = format!(
        "vectors of different lengths: `{}` has {values} and the arguments of its distribution have {dists}",
        name.text
    );
    Diagnostic::error(at, message)
        .related(&name.span, "its distribution")
        .hint("give one value for each entry of the arguments")
}

impl Scope<'_> {
    pub(super) fn observe(&self, node: &Node) -> Evaluated<()> {
        let factors = match (&node.formula, node.draws.last(), node.values.first()) {
            (Some(formula), _, Some(data)) => self.constraints(node, formula, data)?,
            (_, Some(draw), Some(data)) => self.likelihood(node, draw, data)?,
            _ => Vec::new(),
        };
        if !factors.is_empty() {
            self.found.borrow_mut().observed.insert(node.place);
        }
        for (kind, rows) in factors {
            self.inference.add_factor(Factor { kind, tag: Tag::new(&node.name.text, rows, Role::Data) });
        }
        Ok(())
    }

    /// For a function of discrete unknowns that has a value.
    fn constraints(
        &self,
        node: &Node,
        formula: &Statement,
        data: &Statement,
    ) -> Evaluated<Vec<(FactorKind, Vec<usize>)>> {
        let (name, at) = (&node.name, &data.value.span);
        let (terms, states) = match self.variable_value(&formula.value, super::Place::default())? {
            Value::States(states) => (states.codes, Some(states.names)),
            value => (self.as_numeric(value, &formula.value)?.terms(), None),
        };
        let spelling = Spelling { states, ..Spelling::new("", Vec::new()) };
        let values = data_as_numbers(&self.defined(node)?, &spelling, name, at)?;
        if values.len() != terms.len() {
            return Err(lengths(name, &values.shape().size(), &terms.shape().size(), at));
        }
        if !terms.iter().all(|term| self.is_discrete(term)) {
            return Err(Diagnostic::error(
                at,
                format!("`{}` is continuous, so no exact value of it can be observed", name.text),
            )
            .related(&formula.name.span, "it is defined here")
            .hint(format!(
                "give the measurement a distribution, as in y ~ Normal({}, sd = 0.1), or give the value a new name",
                name.text
            )));
        }
        let constraint = |(row, (term, value)): (usize, (&Term, &f64))| {
            (FactorKind::constraint(&Term::binary(Binary::Equal, term.clone(), (*value).into())), vec![row])
        };
        Ok(terms
            .iter()
            .zip(values.iter())
            .enumerate()
            .filter(|(_, (_, value))| !value.is_nan())
            .map(constraint)
            .collect())
    }

    /// Each factor with the rows that it stands for.
    fn likelihood(&self, node: &Node, draw: &Statement, data: &Statement) -> Evaluated<Vec<(FactorKind, Vec<usize>)>> {
        let value = match node.whole(Relation::Draw) {
            Some(_) => self.data(node)?.expect("the name has a value"),
            None => self.observed_entries(node)?,
        };
        let Distribution { dists, spelling, .. } = self.distribution(&node.name.text)?;
        let has_kernel = node.draws.iter().any(|draw| matches!(shaping(&draw.value), Some(Shaping::Formula(_))));
        let (seen, at) = (Seen { draw, data, family: spelling.name, has_kernel }, &data.value.span);
        let observations = match value {
            Value::Summary(sample) => vec![(self.summarised(&seen, &dists, sample)?, Vec::new())],
            Value::Each(groups) if let Value::Summary(_) = groups[0] => self.by_groups(&seen, &dists, &groups)?,
            value => {
                let values = data_as_numbers(&value, &spelling, &node.name, at)?;
                check_lengths(&values, &dists, &draw.name, at)?;
                self.one_by_one(&seen, &dists, &values)?
            }
        };
        let observed = observations.into_iter().map(|(observation, rows)| (FactorKind::Observed(observation), rows));
        Ok(observed.chain(self.bounds(node, &seen, &dists)?).collect())
    }

    /// One factor for the values that are censored on one side and share a distribution.
    fn bounds(&self, node: &Node, seen: &Seen, dists: &Array<Dist>) -> Evaluated<Vec<(FactorKind, Vec<usize>)>> {
        let mut groups: IndexMap<(&Dist, Side), (Vec<f64>, Vec<usize>)> = IndexMap::new();
        for (row, bound) in self.censoring(&node.name.text).iter().enumerate() {
            let (Some((side, bound)), dist) = (bound, &dists[row % dists.len()]) else { continue };
            if dist.family == Family::Flat || dist.joint().is_some() {
                let message =
                    format!("`{}` is censored, but {} gives no probability to a bound", node.name.text, seen.family);
                return Err(seen.fault(message, "give it a named distribution of one number"));
            }
            self.beyond_bounds(node, row, &Array::one(dist.clone()))?;
            let (bounds, rows) = groups.entry((dist, *side)).or_default();
            bounds.push(*bound);
            rows.push(row);
        }
        let factor = |((dist, side), (bounds, rows)): ((&Dist, Side), (Vec<f64>, _))| {
            (FactorKind::Censored(Observation { dist: dist.clone(), sample: Sample::of(bounds) }, side), rows)
        };
        Ok(groups.into_iter().map(factor).collect())
    }

    fn by_groups(
        &self,
        seen: &Seen,
        dists: &Array<Dist>,
        groups: &Array<Value>,
    ) -> Evaluated<Vec<(Observation, Vec<usize>)>> {
        if !dists.scalar && dists.len() != groups.len() {
            return Err(seen.lengths(groups.len(), dists.len()));
        }
        let samples =
            groups.iter().filter_map(|group| if let Value::Summary(sample) = group { Some(sample) } else { None });
        let observe = |(k, sample): (usize, &Sample)| {
            Ok((self.summarised(seen, &Array::one(dists.at(k).clone()), sample.clone())?, vec![k]))
        };
        samples.enumerate().map(observe).collect()
    }

    /// Values that share a distribution make one observation, and so does each vector.
    fn one_by_one(
        &self,
        seen: &Seen,
        dists: &Array<Dist>,
        values: &Array<f64>,
    ) -> Evaluated<Vec<(Observation, Vec<usize>)>> {
        let mut groups: IndexMap<&Dist, Vec<usize>> = IndexMap::new();
        let mut vectors = Vec::new();
        for (index, value) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            let dist = &dists[index % dists.len()];
            if seen.has_kernel && dist.family == Family::Flat {
                continue;
            }
            seen.require_outcome(dist)?;
            if dist.joint().is_some() {
                let start = index - dist.slot();
                if values[start..index].iter().all(|earlier| earlier.is_nan()) {
                    vectors.push((seen.vector(&dist.sibling(0), values, start)?, vec![index / dist.entries()]));
                }
                continue;
            }
            if let Some(reason) = self.impossibility(dist, *value) {
                let entry = values.entry_label(index).map(|label| format!("[{label}]")).unwrap_or_default();
                let (name, family) = (&seen.draw.name.text, seen.family);
                let message = format!("impossible data: {name}{entry} is {}, but {family} {reason}", brief(*value));
                let hint = "correct the value, or choose a distribution that allows it";
                return Err(seen.fault_at(&seen.entry(index, values.len()), message, hint));
            }
            groups.entry(dist).or_default().push(index);
        }
        let observe = |(dist, rows): (&Dist, Vec<usize>)| {
            (
                Observation {
                    dist: dist.clone(),
                    sample: Sample::of(Vec::from_iter(rows.iter().map(|row| values[*row]))),
                },
                rows,
            )
        };
        Ok(groups.into_iter().map(observe).chain(vectors).collect())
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
        seen.require_outcome(&dists[0])?;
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
        lengths(&self.draw.name, &values.to_string(), &dists.to_string(), &self.data.value.span)
    }

    fn require_outcome(&self, dist: &Dist) -> Evaluated<()> {
        if dist.family != Family::Flat && dist.joint().is_none_or(|joint| joint.spec().ln_density.is_some()) {
            return Ok(());
        }
        let message = format!("`{}` has a value, but {} can only be a prior", self.draw.name.text, self.family);
        Err(self.fault(message, "remove the value or the distribution"))
    }

    /// The vector of data that starts at an index.
    fn vector(&self, dist: &Dist, values: &[f64], start: usize) -> Evaluated<Observation> {
        let counts = &values[start..start + dist.entries()];
        if dist.joint() != Some(Joint::Multinomial) {
            let are_shares = counts.iter().all(|share| *share > 0.0) && (counts.iter().sum::<f64>() - 1.0).abs() < 1e-6;
            let reason = match dist.joint() {
                Some(Joint::Dirichlet) if !are_shares => "positive shares that add up to 1",
                _ if counts.iter().any(|value| value.is_infinite()) => "finite numbers",
                _ if counts.iter().any(|value| value.is_nan()) => return Ok(MVNormal::of(&dist.args).split(counts).0),
                _ => return Ok(Observation { dist: dist.clone(), sample: Sample::of(counts) }),
            };
            let (row, name) = (start / counts.len() + 1, &self.draw.name.text);
            let message = format!("impossible data in row {row} of `{name}`: {} gives only {reason}", self.family);
            return Err(self.fault(message, "correct the values, or choose a distribution that allows them"));
        }
        if let Some(index) = counts.iter().position(|count| *count < 0.0 || count.fract() != 0.0) {
            let message = format!("impossible data: {} is not a count", brief(counts[index]));
            let hint = "give the number in each category, not its share";
            return Err(self.fault_at(&self.entry(start + index, values.len()), message, hint));
        }
        let sample = Sample::of(counts);
        match dist.args[0].constant() {
            Some(n) if n == sample.sum => Ok(Observation { dist: dist.clone(), sample }),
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
