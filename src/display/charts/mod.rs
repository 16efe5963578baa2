//! The displays that draw.

mod alt;
mod belief;
mod compare;
mod curve;
mod data;
mod fit;
mod histogram;
mod joint;
mod options;
mod overlay;
mod predictive;
mod response;
mod rows;
mod series;
mod shade;
mod surface;
mod trace;
mod updates;
mod view;

pub use fit::plot_fit;
pub use predictive::plot_predictive;
pub use trace::trace;
pub use updates::updates;
pub use view::Stretch;

use super::{Output, Presenter};
use crate::bayes::builtin::Arguments;
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::{Call, Expr};
use crate::bayes::value::Value;
use crate::display::sweep::Sweep;
use crate::plot::Chart;
use crate::source::Diagnostic;
use crate::stats::Term;

const PARAMETERS: &[&str] = &[
    "...", "show?", "shade?", "level?", "xlim?", "ylim?", "log_y?", "xlab?", "ylab?", "labels?", "bins?", "overlay?",
    "line?",
];

#[derive(Clone, Debug)]
pub struct Picture {
    pub chart: Chart,
    pub alt: String,
    /// Of a plot of distributions: the stretch in view, and the part that must stay so when a slider moves.
    pub view: Option<(Stretch, Stretch)>,
}

/// One call of a display that draws.
#[derive(Clone, Copy)]
struct Plotter<'a> {
    presenter: Presenter<'a>,
    args: &'a Arguments<'a>,
}

pub fn plot(presenter: Presenter, call: &Call) -> Evaluated<Output> {
    // An argument that bears one of the block's own names is a sweep, not an option.
    let is_swept = |name: &str| {
        presenter.scope.program.get(name).is_some() && !PARAMETERS.iter().any(|own| own.trim_end_matches('?') == name)
    };
    let swept = call.args.iter().position(|arg| arg.name.as_ref().is_some_and(|name| is_swept(&name.text)));
    let mut rest = call.clone();
    let swept = swept.map(|position| rest.args.remove(position));
    if let Some(second) = rest.args.iter().filter_map(|arg| arg.name.as_ref()).find(|name| is_swept(&name.text)) {
        return Err(Diagnostic::error(&second.span, "plot() varies only one name")
            .hint("make one plot for each value of the other"));
    }
    let args = presenter.bind(&rest, PARAMETERS)?;
    let plotter = Plotter { presenter, args: &args };
    match swept.as_ref().and_then(|arg| Some((arg.name.as_ref()?, &arg.value))) {
        Some((name, values)) => plotter.taking(&["show", "labels"])?.sweep(&Sweep::new(presenter.scope, name, values)?),
        None => plotter.choose(),
    }
}

impl Plotter<'_> {
    /// Picks the kind of plot that suits the arguments.
    fn choose(self) -> Evaluated<Output> {
        let exprs = &self.args.rest;
        let values = exprs.iter().map(|expr| self.presenter.scope.value(expr)).collect::<Evaluated<Vec<_>>>()?;
        let overlaid = self.flag("overlay")?;
        match &values[..] {
            [Value::Unknown(terms)] if terms.len() == 1 => {
                belief::plot(self.taking(&["show", "shade", "level", "labels"])?, exprs[0], &terms[0])
            }
            [Value::Unknown(terms)] if !overlaid => rows::plot(self.taking(&["level"])?, exprs[0], terms),
            [Value::Unknown(x), Value::Unknown(y)] if !overlaid && joint::suits(self, x, y) => {
                joint::plot(self.taking(&[])?, [&x[0], &y[0]])
            }
            [Value::Unknown(x), Value::Unknown(y)] if !overlaid && let Some(discrete) = self.lone_discrete(x, y) => {
                self.taking(&["labels"])?.conditionals(discrete, [&x[0], &y[0]])
            }
            [Value::Numbers(..), Value::Numbers(..)] if !overlaid => data::scatter(self.taking(&["line"])?),
            [Value::Numbers(..)] if self.flag("line")? => data::sequence(self.taking(&["line"])?),
            [Value::Texts(texts)] => data::tally(self.taking(&[])?, texts),
            _ => self.side_by_side(&values),
        }
    }

    fn one_unknown(self, value: &Value, expr: &Expr) -> Evaluated<Term> {
        match value {
            Value::Unknown(terms) if terms.len() == 1 => Ok(terms[0].clone()),
            other => {
                let kind = if matches!(other, Value::Unknown(_)) { "a vector" } else { other.kind() };
                Err(Diagnostic::error(
                    &expr.span,
                    format!("one unknown is needed here, but `{}` is {kind}", expr.text()),
                )
                .hint("name an unknown, or one entry of a vector, as in theta[1]"))
            }
        }
    }
}
