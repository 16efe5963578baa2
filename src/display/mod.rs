//! What a block's outputs show: values, formulas, tables and plots.
//!
//! Numbers are rounded here, once. The results hold no positions, so they can be kept from one
//! build to the next.

mod charts;
mod derivation;
mod diagnostics;
mod distribution;
mod eval;
mod expression;
mod family;
mod given;
mod informed;
mod lesson;
mod model;
mod notation;
mod number;
mod options;
mod phrase;
mod results;
mod slider;
mod summary;
mod sweep;
mod table;
mod value;

use serde_json::Value as Json;

pub use eval::eval;
pub use lesson::{Cache, evaluate};

use charts::{Picture, Stretch};
use notation::Notation;
use number::{MOST_FIGURES, Precision, Quantity, Rounded};
use phrase::Phrase;

use crate::bayes::builtin::{Arguments, check};
use crate::bayes::scope::{Evaluated, Place, Scope};
use crate::bayes::syntax::{Call, Expr};
use crate::source::Diagnostic;
use crate::stats::Method;

/// Shows the outputs of one block.
#[derive(Clone, Copy)]
pub struct Presenter<'a> {
    pub scope: &'a Scope<'a>,
    pub precision: Precision,
    /// The horizontal range that a slider holds a plot to.
    pub window: Option<Stretch>,
}

/// The result of one output statement.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub shown: Vec<Shown>,
    /// `None` when no inference took part.
    pub method: Option<Method>,
    /// Small print for the line that names the method.
    pub note: Option<String>,
    /// Whether its draws are independent, with no Markov chain behind them.
    pub independent: bool,
    /// The label of a run that was not checked.
    pub warning: Option<String>,
    /// The numbers in full precision, for an output that is made of numbers.
    pub numbers: Option<Json>,
    /// The bound on a probability that no draw reached.
    pub below: Option<f64>,
    /// The Monte Carlo standard error of each of the numbers, in the same shape.
    pub errors: Option<Json>,
}

#[derive(Clone, Debug)]
pub enum Shown {
    /// A name and its value, such as `E(p | y) = ` and `0.339`. Neighbouring lines make one paragraph.
    Line(Phrase, Phrase),
    Prose(Phrase),
    /// Displayed TeX.
    Formula(String),
    Table(Tabular),
    Plot(Box<Picture>),
}

/// The last cell of a short row spans the columns that are left.
#[derive(Clone, Debug, Default)]
pub struct Tabular {
    pub head: Vec<Phrase>,
    pub rows: Vec<Vec<Phrase>>,
    /// How many columns at the left hold names, not numbers.
    pub names: usize,
}

impl Tabular {
    fn share_decimals(&mut self) {
        let width = self.head.len();
        for column in self.names..width {
            let cells = self.rows.iter_mut().filter(|row| row.len() == width).map(|row| &mut row[column]);
            Rounded::share_decimals(&mut Vec::from_iter(cells.flat_map(Phrase::numbers_mut)));
        }
    }
}

impl Output {
    fn new(shown: Shown, method: impl Into<Option<Method>>) -> Self {
        Self { shown: vec![shown], method: method.into(), ..Self::default() }
    }
}

type Display = fn(Presenter, &Arguments) -> Evaluated<Output>;

/// Each display with its parameters, as [`Arguments::bind`] takes them.
const DISPLAYS: &[(&str, &[&str], Display)] = &[
    ("distribution", &["x"], distribution::show),
    ("derivation", &["x"], derivation::show),
    ("model", &[], model::show),
    ("plot_fit", &["x", "y", "line?", "level?", "xlim?", "ylim?", "log_y?", "xlab?", "ylab?"], charts::plot_fit),
    ("plot_predictive", &["y", "stat?", "xlim?", "ylim?", "xlab?", "ylab?"], charts::plot_predictive),
    ("trace", &["...", "ylim?", "log_y?", "xlab?", "ylab?"], charts::trace),
    ("summary", &["...", "level?", "show?"], summary::show),
    ("updates", &["x", "xlim?", "ylim?", "log_y?", "xlab?", "ylab?"], charts::updates),
];

impl<'a> Presenter<'a> {
    pub fn new(scope: &'a Scope<'a>, figures: Option<i32>) -> Self {
        Self { scope, precision: Precision::new(figures), window: None }
    }

    /// An output statement. A `check` that holds shows nothing, and nor does a `slider` by itself.
    pub fn output(self, expr: &Expr) -> Evaluated<Output> {
        let mut output = self.labelled(self.display(expr)?);
        for shown in &mut output.shown {
            if let Shown::Table(table) = shown {
                table.share_decimals();
            }
        }
        Ok(output)
    }

    fn display(self, expr: &Expr) -> Evaluated<Output> {
        let Some(call) = expr.call() else { return value::show(self, expr) };
        match call.name.text.as_str() {
            "check" => check(self.scope, call).map(|()| Output::default()),
            "slider" => Ok(Output::default()),
            "diagnostics" => diagnostics::show(self, call),
            "plot" => charts::plot(self, call),
            "table" => table::show(self, call),
            name => match DISPLAYS.iter().find(|display| display.0 == name) {
                Some((_, parameters, display)) => display(self, &self.bind(call, parameters)?),
                None => value::show(self, expr),
            },
        }
    }

    /// A value in running text, and its method.
    pub fn inline(self, expr: &Expr) -> Evaluated<(Phrase, Method)> {
        match expr.call().filter(|call| call.name.text == "distribution") {
            Some(call) => distribution::inline(self, self.bind(call, &["x"])?.expr("x")),
            None => value::inline(self, expr).map(|(phrase, method)| match self.is_unchecked(Some(method)) {
                true => (phrase.then(" (unchecked)"), method),
                false => (phrase, method),
            }),
        }
    }

    fn bind<'b>(self, call: &'b Call, parameters: &[&'b str]) -> Evaluated<Arguments<'b>>
    where
        'a: 'b,
    {
        Arguments::bind(self.scope, call, parameters, Place::default())
    }
}

/// The three sources of knowledge that a plot or a summary sets side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Prior,
    Likelihood,
    Posterior,
}

impl Stage {
    /// Those that the `show` argument names, if there is one.
    fn chosen(args: &Arguments) -> Evaluated<Option<Vec<Self>>> {
        let stage = |expr: &Expr| match expression::keyword(expr) {
            Some("prior") => Ok(Self::Prior),
            Some("likelihood" | "data") => Ok(Self::Likelihood),
            Some("posterior") => Ok(Self::Posterior),
            _ => Err(Diagnostic::error(&expr.span, format!("`show` cannot be `{}`", expr.text()))
                .hint("name prior, likelihood or posterior, or list some, as in show = [prior, posterior]")),
        };
        args.get("show").map(|show| expression::items(show).into_iter().map(stage).collect()).transpose()
    }
}

/// The line that names the methods that were used, and then any notes.
pub fn small_print<'a>(outputs: impl Iterator<Item = &'a Output> + Clone) -> Option<String> {
    let describe = |method| match method {
        Method::Exact => "exact",
        Method::Quadrature => "quadrature (numerical integration)",
        Method::Mcmc if outputs.clone().all(|output| output.independent || output.method != Some(method)) => {
            "simulation"
        }
        Method::Mcmc => "MCMC (simulation)",
    };
    let used = Method::ALL.into_iter().filter(|method| outputs.clone().any(|output| output.method == Some(*method)));
    let used: Vec<&str> = used.map(describe).collect();
    let plural = if used.len() > 1 { "s" } else { "" };
    let mut sentences = Vec::from_iter((!used.is_empty()).then(|| format!("Method{plural}: {}.", used.join(" and "))));
    let warnings = outputs.clone().filter_map(|output| output.warning.as_ref());
    for note in warnings.chain(outputs.filter_map(|output| output.note.as_ref())) {
        if !sentences.contains(note) {
            sentences.push(note.clone());
        }
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
