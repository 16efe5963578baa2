//! `table(D, T)` and `tree(D, T)`: how often each combination of states occurs, in data or under a model.

mod joint;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::groups::Groups;
use super::phrase::{phrase, sentence};
use super::value::Writer;
use super::{Output, Phrase, Presenter, Rounded, Shown, Tabular};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::bayes::value::Value;
use crate::language::{Word, say};
use crate::plot::{Branch, Label, Tree};
use crate::source::{Diagnostic, Span};
use crate::stats::Estimate;
use joint::{Joint, Source};

const MOST_LEAVES: usize = 32;
const MOST_COLUMNS: usize = 20;
/// Natural frequencies get up to this many decimals, so that no possible case reads as 0.
const MOST_DECIMALS: i32 = 6;

/// Whether one or two arguments are to be counted. Two vectors are listed instead unless both have repeats.
pub fn suits_a_table(presenter: Presenter, args: &Arguments, exprs: &[&Expr]) -> Evaluated<bool> {
    if exprs.len() > 2 {
        return Ok(false);
    }
    let mut suits = true;
    for expr in exprs {
        let repeats = || Groups::read(presenter, expr).is_ok_and(|groups| groups.levels.len() < groups.of_row.len());
        suits &= match presenter.scope.value(expr)? {
            Value::Unknown(_) | Value::States(_) | Value::Distribution(_) => true,
            _ if joint::is_one_outcome(presenter, expr) => true,
            Value::Texts(_) => exprs.len() == 1 || repeats(),
            Value::Numbers(numbers, _) => !numbers.scalar && numbers.labels.is_none() && repeats(),
            _ => false,
        };
    }
    Ok(suits || args.get("per").is_some())
}

/// The joint frequencies as they are to be shown.
struct Tally<'a> {
    presenter: Presenter<'a>,
    joint: Joint,
    per: Option<f64>,
    /// Counts that add up as a reader would add them, and their last place. `None` for probabilities.
    counts: Option<(Vec<f64>, i32)>,
    notes: Vec<String>,
}

impl<'a> Tally<'a> {
    fn new(presenter: Presenter<'a>, at: &Span, exprs: &[&Expr], per: Option<f64>) -> Evaluated<Self> {
        let joint = Joint::read(presenter, at, exprs)?;
        let mut notes = Vec::from_iter((joint.source == Source::PriorDespiteData).then(|| say!(FrequenciesBeforeData)));
        let counts = match (per, joint.source) {
            (None, Source::Data) => Some((Vec::from_iter(joint.cells.iter().map(|cell| cell.value)), 0)),
            (None, _) => None,
            (Some(per), _) => {
                let total: f64 = joint.cells.iter().map(|cell| cell.value).sum();
                let exact = Vec::from_iter(joint.cells.iter().map(|cell| per * cell.value / total));
                let least = exact.iter().copied().filter(|count| *count > 0.0).fold(1.0, f64::min);
                let place = ((2.0 * least).log10().floor() as i32).clamp(-MOST_DECIMALS, 0);
                let (unit, sizes) =
                    (10_f64.powi(place), Vec::from_iter(joint.variables.iter().map(|own| own.states.len())));
                let counts = Vec::from_iter(
                    apportion((per / unit).round(), &exact, &sizes).into_iter().map(|units| units * unit),
                );
                if counts.iter().zip(&exact).any(|(count, exact)| (count - exact).abs() > 1e-9 * per) {
                    notes.push(say!(CountsRounded));
                }
                Some((counts, place))
            }
        };
        Ok(Self { presenter, joint, per, counts, notes })
    }

    fn weight(&self, cells: impl Iterator<Item = usize> + Clone) -> Estimate {
        let cells = cells.map(|cell| self.joint.cells[cell]);
        Estimate::derived(cells.clone().map(|cell| cell.value).sum(), cells.map(|cell| (cell, 1.0)))
    }

    /// The share of `part` in `whole`, which is 1 only if the rest of the whole is impossible.
    fn share(&self, part: impl Iterator<Item = usize> + Clone, whole: impl Iterator<Item = usize> + Clone) -> Phrase {
        let is_possible = |cell: &usize| self.joint.cells[*cell].value > 0.0;
        let is_all = part.clone().filter(is_possible).count() == whole.clone().filter(is_possible).count();
        let (part, whole) = (self.weight(part), self.weight(whole).value);
        let share = match whole {
            0.0 => return Phrase::dash(),
            _ if is_all => Estimate::exact(1.0),
            _ => Estimate { value: (part.value / whole).min(1.0_f64.next_down()), error: part.error / whole, ..part },
        };
        Writer { precision: self.presenter.precision, padded: false }.probability(share)
    }

    fn amount(&self, cells: impl Iterator<Item = usize> + Clone) -> Phrase {
        match &self.counts {
            Some((counts, place)) => Rounded::fixed(cells.map(|cell| counts[cell]).sum(), *place).into(),
            None => self.share(cells, 0..self.joint.cells.len()),
        }
    }

    fn output(self, shown: Shown) -> Output {
        let total: f64 = self.joint.cells.iter().map(|cell| cell.value).sum();
        let mut numbers = Vec::from_iter(
            self.joint.cells.iter().map(|cell| json!(self.per.map_or(cell.value, |per| per * cell.value / total))),
        );
        for variable in self.joint.variables[1..].iter().rev() {
            numbers = numbers.chunks(variable.states.len()).map(Json::from).collect();
        }
        let method =
            self.joint.cells.iter().map(|cell| cell.method).max().filter(|_| self.joint.source != Source::Data);
        Output { numbers: Some(numbers.into()), notes: self.notes, ..Output::new(shown, method) }
    }
}

/// Whole numbers in proportion to `weights` that add up to `total`, by largest remainders. The first
/// variable's share is settled first, so a table and a tree of the same variables agree.
fn apportion(total: f64, weights: &[f64], sizes: &[usize]) -> Vec<f64> {
    let Some((size, later)) = sizes.split_first() else { return vec![total] };
    let (parts, sum) = (weights.chunks(weights.len() / size), weights.iter().sum::<f64>().max(f64::MIN_POSITIVE));
    let quotas = Vec::from_iter(parts.clone().map(|part| total * (part.iter().sum::<f64>() / sum)));
    let mut shares = Vec::from_iter(quotas.iter().map(|quota| quota.floor()));
    let mut order = Vec::from_iter(0..*size);
    order.sort_by(|a, b| quotas[*b].fract().total_cmp(&quotas[*a].fract()));
    let left = (total - shares.iter().sum::<f64>()) as usize;
    order.into_iter().take(left).for_each(|index| shares[index] += 1.0);
    parts.zip(shares).flat_map(|(part, share)| apportion(share, part, later)).collect()
}

/// An unknown with named states, on a line of its own.
pub fn of(presenter: Presenter, expr: &Expr) -> Evaluated<Output> {
    tabulate(Tally::new(presenter, &expr.span, &[expr], None)?, &[expr])
}

fn per(args: &Arguments) -> Evaluated<Option<f64>> {
    args.number("per", "a whole number of cases, such as 1000", |per| per.fract() == 0.0 && (1.0..=1e12).contains(&per))
}

pub fn table(presenter: Presenter, args: &Arguments, exprs: &[&Expr]) -> Evaluated<Output> {
    tabulate(Tally::new(presenter, &args.call.span, exprs, per(args)?)?, exprs)
}

fn tabulate(tally: Tally, exprs: &[&Expr]) -> Evaluated<Output> {
    let (down, across) = (&tally.joint.variables[0], tally.joint.variables.get(1));
    let (cells, width) = (tally.joint.cells.len(), across.map_or(1, |across| across.states.len()));
    if width > MOST_COLUMNS {
        let message = format!("`{}` passes the limit of {MOST_COLUMNS} columns in a table", exprs[1].text());
        return Err(Diagnostic::error(&exprs[1].span, message)
            .hint("give it first; or, to list two vectors side by side, give each a heading"));
    }
    let row = |name: Phrase, cells: std::ops::Range<usize>| {
        let columns = (0..width)
            .filter(|_| across.is_some())
            .map(|column| tally.amount(cells.clone().skip(column).step_by(width)));
        Vec::from_iter([name].into_iter().chain(columns).chain([tally.amount(cells.clone())]))
    };
    let (corner, names) = match across {
        Some(_) => (Phrase::default(), &down.claims),
        None => (down.name.clone().into(), &down.states),
    };
    let rows = names.iter().enumerate().map(|(index, name)| row(name.clone(), index * width..(index + 1) * width));
    let rows = rows.chain([row(Word::Total.into(), 0..cells)]).collect();
    let last = match (across, &tally.counts) {
        (Some(_), _) => Word::Total,
        (None, Some(_)) => Word::Count,
        (None, None) => Word::Probability,
    };
    let head =
        [corner].into_iter().chain(across.into_iter().flat_map(|across| across.claims.clone())).chain([last.into()]);
    let table = Tabular::new(head.collect(), rows, 1);
    Ok(tally.output(Shown::Table(table)))
}

pub fn tree(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let tally = Tally::new(presenter, &args.call.span, &args.rest, per(args)?)?;
    let (variables, cells) = (&tally.joint.variables, tally.joint.cells.len());
    if cells > MOST_LEAVES {
        return Err(args.fault(
            format!("this passes the limit of {MOST_LEAVES} leaves on a tree"),
            "use table(), or fewer variables",
        ));
    }
    let mut paths = Vec::new();
    let children = tally.branches(&mut Vec::new(), 0..cells, &mut paths);
    let (label, last, opening) = match tally.counts {
        Some(_) => {
            let total = tally.amount(0..cells);
            (total.label(), Label::default(), say!(AltTreeOfCases, count = total.plain()))
        }
        None => (Label::default(), Word::Probability.into(), say!(AltTreeOfProbabilities)),
    };
    let headings = variables.iter().map(|variable| variable.name.label()).chain([last]).collect();
    let drawing = Tree { headings, root: Branch { label, children, ..Branch::default() } }.draw();
    let shaded = variables.iter().any(|variable| variable.seen.is_some()).then(|| say!(ShadedCases));
    let alt = format!("{opening} {}", paths.join(" "));
    Ok(tally.output(Shown::Diagram(Arc::new(drawing), alt)).noting(shaded))
}

impl Tally<'_> {
    /// What follows the states in `taken`, whose cases are `cells`. Each leaf adds a sentence to `paths`.
    fn branches(&self, taken: &mut Vec<usize>, cells: std::ops::Range<usize>, paths: &mut Vec<String>) -> Vec<Branch> {
        let variables = &self.joint.variables;
        let Some(variable) = variables.get(taken.len()) else { return Vec::new() };
        let width = cells.len() / variable.states.len();
        let branch = |(index, state): (usize, &Phrase)| {
            let own = cells.start + index * width..cells.start + (index + 1) * width;
            let amount = self.amount(own.clone());
            taken.push(index);
            let children = self.branches(taken, own.clone(), paths);
            let path = || variables.iter().zip(taken.iter());
            let is_leaf = children.is_empty();
            let agrees = path().all(|(variable, state)| variable.seen.is_none_or(|seen| seen == *state));
            let is_shaded = is_leaf && agrees && variables.iter().any(|variable| variable.seen.is_some());
            if is_leaf {
                let claims = Vec::from_iter(path().map(|(variable, state)| variable.claims[*state].plain()));
                paths.push(format!("{}: {}.", claims.join(", "), amount.plain()));
            }
            taken.pop();
            let claim = variable.claims[index].clone();
            let (label, note) = match self.counts {
                Some(_) if variable.has_named_states => (phrase![amount, " ", state.clone()].label(), Label::default()),
                Some(_) => (sentence!(CasesWith, amount, claim).label(), Label::default()),
                None => (state.label(), if is_leaf { amount.label() } else { Label::default() }),
            };
            Branch { edge: self.share(own, cells.clone()).label(), label, is_shaded, note, children }
        };
        variable.states.iter().enumerate().map(branch).collect()
    }
}
