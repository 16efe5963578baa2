//! A chain that is run by hand, in tables: its steps, and how well each width did.

use serde_json::{Value as Json, json};

use super::distribution::spelling;
use super::expression::percentage;
use super::family::Speller;
use super::phrase::{phrase, sentence};
use super::{Notation, Output, Phrase, Precision, Presenter, Rounded, Shown, Tabular};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::value::{Chains, Coordinate, Value};
use crate::language::{Word, say};
use crate::stats::descriptive::effective_length;
use crate::stats::walk::{Proposal, Reason, Step, Walk};
use crate::stats::{Method, Sample};

const MOST_ROWS: f64 = 50.0;

impl Presenter<'_> {
    /// A distribution that is written out has no name, and is called x.
    pub fn coordinate(self, Coordinate { expr, entry, .. }: &Coordinate) -> Notation {
        let is_written_out = matches!(self.scope.value(expr), Ok(Value::Distribution(_)));
        let name = if is_written_out { self.name("x") } else { self.notation(expr) };
        entry.iter().fold(name, |name, entry| self.entry(name, entry))
    }
}

/// `width = 0.3`. Empty for a Gibbs sampler.
pub fn setting(walk: &Walk) -> Phrase {
    match walk.proposal {
        Some(Proposal::Uniform(width)) => phrase![Notation::parameter("width").plain(), " = ", Rounded::given(width)],
        Some(Proposal::Normal(sd)) => phrase![Notation::parameter("sd").plain(), " = ", Rounded::given(sd)],
        None => Phrase::default(),
    }
}

pub fn accepted(walk: &Walk) -> String {
    let share = walk.acceptance();
    percentage(if (0.01..=0.99).contains(&share) {
        (100.0 * share).round() / 100.0
    } else {
        Precision::new(None).round(share).read()
    })
}

/// The small print that says how the chains moved.
pub fn rule(chains: &Chains) -> String {
    match chains.walks[0].proposal {
        Some(Proposal::Uniform(_)) => Word::MetropolisUniform,
        Some(Proposal::Normal(_)) => Word::MetropolisNormal,
        None => Word::Gibbs,
    }
    .text()
}

/// A chain on a line of its own: a row for each width and unknown.
pub fn overview(presenter: Presenter, chains: &Chains) -> Output {
    let (is_metropolis, mut rows, mut numbers) = (chains.walks[0].proposal.is_some(), Vec::new(), Vec::new());
    for walk in &chains.walks {
        for (place, coordinate) in chains.coordinates.iter().enumerate() {
            let (name, draws) = (presenter.coordinate(coordinate), walk.draws(place));
            let (effective, sample) = (effective_length(&draws), Sample::of(draws));
            let sd = (sample.squares.unwrap_or(0.0) / (sample.n - 1.0)).sqrt();
            numbers.push(json!({ "name": name.plain(), "acceptance": walk.acceptance(), "ess": effective, "mean": sample.mean(), "sd": sd }));
            let acceptance = phrase![Rounded::fixed(100.0 * walk.acceptance(), -1), Phrase::sign(Word::PercentSign)];
            let proposals = is_metropolis.then(|| [setting(walk), acceptance]).into_iter().flatten();
            let measures = [
                Rounded::fixed(sample.n, 0),
                Rounded::fixed(effective, 0),
                presenter.precision.within(sd).pad(sample.mean()),
                presenter.precision.pad(sd),
            ];
            rows.push([name.into()].into_iter().chain(proposals).chain(measures.map(Phrase::from)).collect());
        }
    }
    let proposals = [Word::Proposal, Word::Accepted].into_iter().filter(|_| is_metropolis);
    let head = [Phrase::default()]
        .into_iter()
        .chain(proposals.chain([Word::Draws, Word::Effective, Word::Mean, Word::Sd]).map(Phrase::from))
        .collect();
    let table = Tabular::new(head, rows, 1 + usize::from(is_metropolis));
    Output { numbers: Some(numbers.into()), ..Output::new(Shown::Table(table), Method::Mcmc) }.noting([rule(chains)])
}

pub fn steps(presenter: Presenter, args: &Arguments) -> Evaluated<Output> {
    let chains = match args.value("chain")? {
        Value::Chains(chains) => chains,
        other => return Err(args.unsuited("chain", &other, "give it the result of metropolis() or gibbs()")),
    };
    let walk = chains.walk(&args.expr("chain").span)?;
    let is_count = |count: f64| count.fract() == 0.0 && (1.0..=MOST_ROWS).contains(&count);
    let count =
        args.number("first", "a whole number of steps, from 1 to 50", is_count)?.map_or(5, |count| count as usize);
    let shown = &walk.steps[..count.min(walk.steps.len())];
    let ledger = Ledger { presenter, chains: &chains, walk, shown };
    let table = if walk.proposal.is_some() { ledger.of_proposals() } else { ledger.of_draws() };
    let number = |step: &Step| match &step.reason {
        Reason::Proposed { proposal, ratio, uniform } => {
            json!({ "proposal": proposal, "ratio": ratio, "uniform": uniform, "accepted": step.is_accepted(), "value": step.point })
        }
        Reason::Drawn(_) => json!({ "value": step.point }),
    };
    let verdict = walk.proposal.map(|_| say!(AcceptanceRule));
    let output = Output::new(Shown::Table(Tabular { incremental: true, ..table }), Method::Mcmc);
    Ok(Output { numbers: Some(shown.iter().map(number).collect::<Json>()), ..output }
        .noting([rule(&chains)])
        .noting(verdict))
}

struct Ledger<'a> {
    presenter: Presenter<'a>,
    chains: &'a Chains,
    walk: &'a Walk,
    shown: &'a [Step],
}

impl Ledger<'_> {
    /// With the digits that tell one step from the next.
    fn number(&self, place: usize, value: f64) -> Phrase {
        let values = || self.shown.iter().map(|step| step.point[place]).chain([self.walk.start[place]]);
        if values().all(|value| value.fract() == 0.0) && value.fract() == 0.0 {
            return Rounded::given(value).into();
        }
        let reach = match self.walk.proposal {
            Some(Proposal::Uniform(reach) | Proposal::Normal(reach)) => reach,
            None => values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min),
        };
        let precision = self.presenter.precision.within(reach).among(values());
        let largest = values().fold(reach, |largest, value| largest.max(value.abs()));
        Rounded::fixed(value, precision.pad(largest).unit().log10().round() as i32).into()
    }

    fn point(&self, point: &[f64]) -> Phrase {
        let mut numbers = point.iter().enumerate().map(|(place, value)| self.number(place, *value));
        if point.len() == 1 { numbers.next().unwrap_or_default() } else { Phrase::list(numbers) }
    }

    fn of_proposals(&self) -> Tabular {
        let names = self.chains.coordinates.iter().map(|own| self.presenter.coordinate(own));
        let subject = if names.len() == 1 { Notation::list(names) } else { Notation::list(names).bracketed() };
        let mut head =
            Vec::from([Word::Step, Word::Proposal, Word::Ratio, Word::UniformDraw, Word::Verdict].map(Phrase::from));
        head.insert(1, sentence!(Current, name = subject));
        let before = [&self.walk.start].into_iter().chain(self.shown.iter().map(|step| &step.point));
        let row = |((step, current), number): ((&Step, &Vec<f64>), i32)| {
            let Reason::Proposed { proposal, ratio, uniform } = &step.reason else { return None };
            let ratio = match *ratio {
                0.0 | 0.0005..1e4 => Rounded::fixed(*ratio, -3).into(),
                ..0.0005 => phrase![Phrase::sign("< "), Rounded::fixed(0.001, -3)],
                _ => phrase![Phrase::sign("> "), Rounded::fixed(1e4, 0)],
            };
            let verdict = if step.is_accepted() { Word::Accept } else { Word::Reject };
            Some(vec![
                Rounded::given(number.into()).into(),
                self.point(current),
                self.point(proposal),
                ratio,
                Rounded::fixed(*uniform, -3).into(),
                verdict.into(),
            ])
        };
        Tabular::new(head, self.shown.iter().zip(before).zip(1..).filter_map(row).collect(), 0)
    }

    fn of_draws(&self) -> Tabular {
        let mut head = vec![Phrase::from(Word::Step)];
        let mut rows = Vec::from_iter((0..=self.shown.len()).map(|number| vec![Rounded::given(number as f64).into()]));
        for (place, coordinate) in self.chains.coordinates.iter().enumerate() {
            let (name, spelling) = (self.presenter.coordinate(coordinate), spelling(self.presenter, &coordinate.term));
            let speller = Speller {
                spelling: spelling.as_ref(),
                precision: Precision::new(self.presenter.precision.figures.or(Some(3))),
            };
            let conditional = |step: &Step| match &step.reason {
                Reason::Drawn(dists) => Some(Phrase::from(speller.write(dists[place].as_ref()?))),
                Reason::Proposed { .. } => None,
            };
            if let Some(conditionals) = self.shown.iter().map(conditional).collect::<Option<Vec<_>>>() {
                head.push(sentence!(ConditionalOf, name = name.clone()));
                rows.iter_mut()
                    .zip([Phrase::default()].into_iter().chain(conditionals))
                    .for_each(|(row, cell)| row.push(cell));
            }
            head.push(name.into());
            let points = [&self.walk.start].into_iter().chain(self.shown.iter().map(|step| &step.point));
            rows.iter_mut().zip(points).for_each(|(row, point)| row.push(self.number(place, point[place])));
        }
        Tabular::new(head, rows, 0)
    }
}
