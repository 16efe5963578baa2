//! Several normal means at once: the coefficients of a regression, and the mean of a normal vector.

use nalgebra::{DMatrix, DVector};

use super::normal::bell;
use super::scale::Scale;
use super::{Board, wide_separator, worked};
use crate::display::distribution::{aligned, named};
use crate::display::family::Speller;
use crate::display::phrase::sentence;
use crate::display::{Notation, Phrase, Shown};
use crate::language::Word;
use crate::stats::{Family, Joint, LinearModel, Term};

/// With more coefficients, the matrices are wider than a page.
const MOST_COEFFICIENTS: usize = 5;

/// The model, and the letters that its steps use. The strings are TeX.
struct Steps<'a> {
    board: &'a Board<'a>,
    model: LinearModel,
    /// The vector of the unknowns.
    beta: String,
    /// The unknown variance or precision.
    scale: Option<Scale>,
}

/// How the data enter: what they are, their sum of squares, and what they add to the precision and the pull.
struct Data {
    words: Phrase,
    squares: String,
    precision: String,
    pull: String,
}

pub fn steps(board: &Board) -> Option<Vec<Shown>> {
    let model =
        LinearModel::of(board.component).filter(|model| (1..=MOST_COEFFICIENTS).contains(&model.coefficients.len()))?;
    let scope = board.presenter.scope;
    let names: Vec<String> =
        model.coefficients.iter().map(|id| Some(scope.origin(*id)?.name)).collect::<Option<_>>()?;
    let is_one_vector = names.iter().all(|name| *name == names[0]);
    let beta =
        if is_one_vector { board.presenter.name(&names[0]).to_string() } else { r"\boldsymbol{\beta}".to_owned() };
    let scale = match model.scale {
        Some(id) => {
            let inverse = named(board.presenter, &Term::Var(id)).ok()??.family == Family::InvGamma;
            Some(Scale { x: board.presenter.variable(id)?, inverse })
        }
        None => None,
    };
    let steps = Steps { board, model, beta, scale };
    let entries =
        steps.model.coefficients.iter().map(|id| board.presenter.variable(*id)).collect::<Option<Vec<_>>>()?;
    let vector = Notation::new(
        format!(r"{} = {}^\top", steps.beta, Notation::list(entries.clone()).bracketed()),
        Notation::list(entries).label(),
    );
    steps.write(vector)
}

impl Steps<'_> {
    fn write(&self, vector: Notation) -> Option<Vec<Shown>> {
        let Self { board, model, beta, .. } = self;
        let (data, after, y) = (self.data()?, model.posterior(), &board.y);
        let (mean, covariance) = after.normal()?;
        let is_flat = model.prior.count == 0.0;
        let about =
            |centre: &str, precision: &str| format!(r"({beta} - {centre})^\top {precision} ({beta} - {centre})");
        let prior = if is_flat { "1".to_owned() } else { self.bell(&about("m_0", r"\Lambda_0")) };
        let given = self.scale.as_ref().map_or(String::new(), |scale| format!("{}, ", scale.x));
        let (own_precision, own_pull) = if is_flat { ("", "") } else { (r"\Lambda_0 + ", r"\Lambda_0 m_0 + ") };
        let mut working = vec![
            format!(r"\Lambda_n &= {own_precision}{} = {}", data.precision, self.matrix(&after.precision)),
            format!(
                r"m_n &= \Lambda_n^{{-1}} \left({own_pull}{}\right) = {}",
                data.pull,
                self.vector(&mean, &covariance)
            ),
        ];
        if !is_flat {
            let centre = model
                .prior
                .normal()
                .map(|(centre, spread)| format!(", \\quad m_0 = {}", self.vector(&centre, &spread)));
            working.insert(
                0,
                format!(r"\Lambda_0 &= {}{}", self.matrix(&model.prior.precision), centre.unwrap_or_default()),
            );
        }
        let spread = match &self.scale {
            None => self.matrix(&covariance),
            Some(Scale { x, inverse: true }) => format!("{x} {}", self.matrix(&covariance)),
            Some(Scale { x, inverse: false }) => format!(r"\frac{{1}}{{{x}}} {}", self.matrix(&covariance)),
        };
        let prior_words = match (is_flat, &self.scale) {
            (true, _) => sentence!(FlatCoefficients, vector).then(" "),
            (false, None) => {
                sentence!(NormalCoefficients, vector, mean = letter("m", "0"), matrix = letter("Lambda", "0")).then(" ")
            }
            (false, Some(scale)) => sentence!(
                ScaledCoefficients,
                scale = scale.x.clone(),
                vector,
                mean = letter("m", "0"),
                matrix = letter("Lambda", "0")
            )
            .then(" "),
        };
        let mut shown = vec![
            Shown::Prose(sentence!(DropOtherFactors, prior = prior_words, data = data.words)),
            Shown::Formula(board.factors(beta, &prior, &self.bell(&data.squares))),
            Shown::Prose(Word::CompleteTheSquare.into()),
            Shown::Formula(format!(
                r"{}({beta} \mid {given}{y}) \propto {}",
                board.density(),
                self.bell(&about("m_n", r"\Lambda_n"))
            )),
            Shown::Prose(Word::MultivariateKernel.into()),
            Shown::Formula(aligned(working)),
            Shown::Prose(Word::ThatIs.into()),
            Shown::Formula(format!(
                r"{beta} \mid {given}{y} \sim \operatorname{{MVNormal}}\left({}{}{} = {spread}\right)",
                self.vector(&mean, &covariance),
                wide_separator(),
                Notation::parameter("cov")
            )),
        ];
        if let Some(scale) = &self.scale {
            shown.extend(self.scale_steps(scale)?);
        }
        Some(shown)
    }

    fn data(&self) -> Option<Data> {
        let (Self { board, beta, .. }, y) = (self, &self.board.y);
        let observations = board.component.observations()?;
        let first = &observations.first()?.dist;
        let entries = Vec::from_iter(self.model.coefficients.iter().copied().map(Term::Var));
        if first.joint() == Some(Joint::MVNormal)
            && observations.iter().all(|seen| seen.dist == *first)
            && first.args.starts_with(&entries)
            && first.entries() == entries.len()
            && self.scale.is_none()
        {
            let (n, (average, _)) = (board.number(observations.len() as f64), self.model.data.normal()?);
            let average = Notation::list(average.iter().map(|value| board.number(*value).into())).bracketed();
            let vectors = board.several(observations.len() as f64, Word::Vectors);
            return Some(Data {
                words: sentence!(
                    DataAreVectors,
                    vectors,
                    mean = Notation::new(format!(r"\bar{{{y}}} = {average}^\top"), average.label()),
                    matrix = letter("Sigma", "")
                ),
                squares: format!(r"{n}\,(\bar{{{y}}} - {beta})^\top \Sigma^{{-1}} (\bar{{{y}}} - {beta})"),
                precision: format!(r"{n}\,\Sigma^{{-1}}"),
                pull: format!(r"{n}\,\Sigma^{{-1}} \bar{{{y}}}"),
            });
        }
        let values = board.several(self.model.data.count, Word::Values);
        let means = Notation::new(format!("X{beta}"), "Xβ");
        let alike =
            observations.iter().all(|seen| seen.dist.family == Family::Normal && seen.dist.args[1] == first.args[1]);
        let multiple = |sd: &Term| self.model.scale.map_or(sd.constant(), |id| Some(sd.monomial(id)?.0));
        let (words, weight, under) = match multiple(&first.args[1]).filter(|_| alike) {
            Some(1.0) => (sentence!(DataWithMeans, values, means), "", String::new()),
            Some(sd) => (sentence!(DataWithMeans, values, means), "", format!(" / {}^2", board.factor(sd))),
            None => (sentence!(DataWithMeansAndWeights, values, means, matrix = letter("W", "")), "W", String::new()),
        };
        Some(Data {
            words,
            squares: format!(r"({y} - X{beta})^\top {weight} ({y} - X{beta}){under}"),
            precision: format!(r"X^\top {weight} X{under}"),
            pull: format!(r"X^\top {weight} {y}{under}"),
        })
    }

    /// What is left of the sum of squares goes to the scale.
    fn scale_steps(&self, scale: &Scale) -> Option<Vec<Shown>> {
        let (board, id) = (self.board, self.model.scale?);
        let after = named(board.presenter, &Term::Var(id)).ok()??;
        let ([shape, rate], [shape_after, rate_after]) =
            (scale.parameters(&board.component.variables[&id])?, scale.parameters(&after)?);
        let second = if scale.inverse { "scale" } else { "rate" };
        let row = |name: &str, before: f64, after: f64| {
            worked(
                name,
                &format!(
                    r"{} + \frac{{{}}}{{2}} = {}",
                    board.number(before),
                    board.number(2.0 * (after - before)),
                    board.number(after)
                ),
            )
        };
        let spelling = board.presenter.scope.spelling(id);
        let result = Speller { spelling: spelling.as_ref(), ..board.speller() }.in_full(&after);
        Some(vec![
            Shown::Prose(sentence!(
                CoefficientsIntegratedOut,
                scale = scale.x.clone(),
                prior = board.prior_in_words(id)
            )),
            Shown::Formula(aligned([
                row("shape", shape, shape_after),
                row(second, rate, rate_after),
                format!(r"{} \mid {} &\sim {result}", scale.x, board.y),
            ])),
        ])
    }

    fn bell(&self, squares: &str) -> String {
        bell(&self.scale.as_ref().map_or(r"\frac{1}{2}".to_owned(), Scale::half), squares)
    }

    fn matrix(&self, matrix: &DMatrix<f64>) -> String {
        self.board.speller().matrix(matrix.transpose().as_slice()).to_string()
    }

    fn vector(&self, mean: &DVector<f64>, covariance: &DMatrix<f64>) -> String {
        self.board.speller().column(mean.as_slice(), covariance.as_slice()).to_string()
    }
}

fn letter(name: &str, index: &str) -> Notation {
    let letter = Notation::name(name, &|_| false);
    if index.is_empty() { letter } else { letter.indexed(Notation::sign(index)) }
}
