//! The options of a plot.

use super::{Picture, Plotter, Stretch};
use crate::bayes::scope::{Evaluated, Place};
use crate::bayes::syntax::ExprKind;
use crate::bayes::value::Value;
use crate::display::{Notation, Output, Phrase, Shown};
use crate::math::Formula;
use crate::plot::{Chart, Label, Spacing};
use crate::source::Diagnostic;
use crate::stats::Method;

/// The options that only some kinds of plot take.
const PARTICULAR: [&str; 6] = ["show", "shade", "level", "labels", "bins", "line"];

impl Plotter<'_> {
    /// Refuses an option that this kind of plot would ignore.
    pub fn taking(self, options: &[&str]) -> Evaluated<Self> {
        let given = PARTICULAR
            .iter()
            .filter(|name| !options.contains(name))
            .find_map(|name| Some((name, self.args.get(name)?)));
        match given {
            Some((name, expr)) => {
                Err(Diagnostic::error(&expr.span, format!("this kind of plot has no use for `{name}`"))
                    .hint("remove it"))
            }
            None => Ok(self),
        }
    }

    /// Gives the curves the names in `labels`.
    pub fn rename<'a>(self, names: impl ExactSizeIterator<Item = &'a mut Phrase>) -> Evaluated<()> {
        let Some(expr) = self.args.get("labels") else { return Ok(()) };
        match self.args.value("labels")? {
            Value::Texts(labels) if labels.len() == names.len() => {
                names.zip(labels.iter()).for_each(|(name, label)| *name = Notation::new("", typeset(label)).into());
                Ok(())
            }
            _ => Err(Diagnostic::error(
                &expr.span,
                format!("`labels` needs one text for each curve, {} in all", names.len()),
            )
            .hint("write labels = [\"Sceptic\", \"Enthusiast\"]")),
        }
    }

    pub fn flag(self, name: &str) -> Evaluated<bool> {
        Ok(self.args.number(name, "TRUE or FALSE", |flag| flag == 0.0 || flag == 1.0)? == Some(1.0))
    }

    /// The value of `xlim` or `ylim`.
    pub fn limits(self, name: &str) -> Evaluated<Option<Stretch>> {
        let Some(expr) = self.args.get(name) else { return Ok(None) };
        match self.presenter.scope.numbers(expr, Place::default())?[..] {
            [low, high] if low < high && (high - low).is_finite() => Ok(Some(Stretch { low, high })),
            _ => Err(Diagnostic::error(&expr.span, format!("`{name}` needs two finite numbers, the smaller first"))
                .hint(format!("write {name} = [0, 1]"))),
        }
    }

    /// The value of `xlab` or `ylab`: text, or a name or formula to typeset.
    pub fn title(self, name: &str) -> Option<Label> {
        let expr = self.args.get(name)?;
        Some(if let ExprKind::Text(text) = &expr.kind { typeset(text) } else { self.presenter.notation(expr).label() })
    }

    /// Applies the options that every kind of plot takes.
    pub fn finish(self, mut picture: Picture, method: Option<Method>) -> Evaluated<Output> {
        let Chart { x, y, .. } = &mut picture.chart;
        if self.flag("log_y")? && !matches!(y.spacing, Spacing::Categories(_)) {
            (y.spacing, y.low) = (Spacing::Log, y.low.filter(|low| *low > 0.0));
        }
        for (axis, limits, title) in [(x, "xlim", "xlab"), (y, "ylim", "ylab")] {
            if let Some(Stretch { low, high }) = self.limits(limits)? {
                let room = if axis.spacing == Spacing::Whole { 0.5 } else { 0.0 };
                (axis.low, axis.high) = (Some(low - room), Some(high + room));
            }
            axis.label = self.title(title).unwrap_or_else(|| axis.label.clone());
        }
        Ok(Output::new(Shown::Plot(Box::new(picture)), method))
    }
}

/// Text in which `$...$` is mathematics, as far as a plot can set it.
fn typeset(text: &str) -> Label {
    let parts: Vec<&str> = text.split('$').collect();
    let part = |(index, part): (usize, &&str)| {
        let formula = (index % 2 == 1).then(|| Formula::parse(part, false).ok())??;
        let letter = |letter: char| if letter.is_lowercase() { Label::italic(letter) } else { letter.into() };
        Some(formula.plain_text().chars().map(letter).fold(Label::default(), Label::then))
    };
    // A price is not mathematics: the dollar sign that ends a formula follows no space.
    if parts.len().is_multiple_of(2)
        || parts.iter().skip(1).step_by(2).any(|part| part.trim() != *part || part.is_empty())
    {
        return text.into();
    }
    parts
        .iter()
        .enumerate()
        .map(|entry| part(entry).unwrap_or_else(|| Label::from(*entry.1)))
        .fold(Label::default(), Label::then)
}
