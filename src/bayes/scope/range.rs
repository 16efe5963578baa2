//! What the index of `theta[j]` runs over, which the data decide.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::subscript::distinct;
use super::{Evaluated, Place, Scope};
use crate::bayes::syntax::{Binding, Definition, Expr, ExprKind};
use crate::bayes::value::{Array, Distribution, Labels, Value};
use crate::source::Diagnostic;
use crate::stats::sorted;

/// Each `name[index]` in a statement.
fn subscripts(binding: &Binding) -> impl Iterator<Item = (&str, &Expr)> {
    binding.value.parts().into_iter().filter_map(|part| match &part.kind {
        ExprKind::Index(vector, index) => Some((vector.name()?, &**index)),
        _ => None,
    })
}

fn is_own_index(binding: &Binding, index: &Expr) -> bool {
    binding.index.as_ref().is_some_and(|own| index.name() == Some(&own.text))
}

fn is_indexed(definition: &Definition) -> bool {
    definition.source().index.is_some()
}

impl Scope<'_> {
    /// One entry for each value of a statement's index, labelled when the values are groups.
    pub(super) fn range(&self, binding: &Binding) -> Evaluated<Array<()>> {
        let name = &binding.name.text;
        self.guarded(&format!("{name}["), &binding.name.span, || {
            let linked = self.linked(name);
            let (length, groups) = (self.common_length(binding, &linked)?, self.groups(&linked)?);
            match (length, groups) {
                (Some(shape), Some(groups)) if groups.len() == shape.len() => Ok(groups),
                (Some(shape), Some(groups)) if matches!(groups.labels.as_deref(), Some(Labels::Texts(_))) => {
                    let message = format!(
                        "vectors of different lengths: `{name}` has {} entries, but the data name {} groups",
                        shape.len(),
                        groups.len()
                    );
                    Err(Diagnostic::error(&binding.name.span, message)
                        .hint("give one entry for each group, in order of first appearance"))
                }
                (Some(shape), _) | (None, Some(shape)) => Ok(shape),
                (None, None) => self.implied_length(binding),
            }
        })
    }

    /// The names that share an index with this one, in any statement.
    fn linked<'s>(&'s self, name: &'s str) -> BTreeSet<&'s str> {
        let bindings =
            self.program.definitions.iter().flat_map(Definition::bindings).filter(|binding| binding.index.is_some());
        let families: Vec<BTreeSet<&str>> = bindings
            .map(|binding| {
                subscripts(binding)
                    .filter(|(_, index)| is_own_index(binding, index))
                    .map(|(name, _)| name)
                    .chain([binding.name.text.as_str()])
                    .collect()
            })
            .collect();
        let mut linked = BTreeSet::from([name]);
        while let Some(family) =
            families.iter().find(|family| !family.is_disjoint(&linked) && !family.is_subset(&linked))
        {
            linked.extend(family);
        }
        linked
    }

    /// The shape of a linked vector whose length is its own; of the observed data if there are any.
    fn common_length(&self, binding: &Binding, linked: &BTreeSet<&str>) -> Evaluated<Option<Array<()>>> {
        let mut anchors: Vec<&str> =
            linked.iter().copied().filter(|name| !self.program.get(name).is_some_and(is_indexed)).collect();
        let is_unknown = |name: &str| self.program.get(name).is_some_and(|definition| definition.assign.is_none());
        anchors.sort_by_key(|name| {
            (*name != binding.name.text, !self.program.get(name).is_some_and(Definition::is_observed), is_unknown(name))
        });
        let mut mentions =
            self.program.definitions.iter().flat_map(Definition::bindings).flat_map(|binding| binding.value.parts());
        let Some(anchor) = anchors.first() else { return Ok(None) };
        let at = mentions.find(|part| part.name() == Some(anchor)).map_or(&binding.name.span, |part| &part.span);
        match self.name(anchor, at)? {
            Value::Summary(_) => Err(Diagnostic::error(
                &binding.name.span,
                format!("`{anchor}` is known only by summaries, which are not sufficient for an indexed model"),
            )
            .hint("give the values themselves, or drop the index")),
            value => Ok(Some(Array { scalar: false, ..value.shape() })),
        }
    }

    /// The groups by which the data's model picks entries of the linked names.
    fn groups(&self, linked: &BTreeSet<&str>) -> Evaluated<Option<Array<()>>> {
        let observed = self.program.definitions.iter().filter(|definition| self.has_data(definition));
        let likelihoods: Vec<&Binding> = observed.filter_map(|definition| definition.draw.as_ref()).collect();
        let needed = self.program.needed_by(likelihoods.iter().map(|binding| &binding.value));
        let informed = linked.iter().any(|name| needed.contains(name));
        let others = self
            .program
            .definitions
            .iter()
            .filter(|definition| !informed || needed.contains(definition.name.as_str()))
            .map(Definition::source);
        let (mut texts, mut codes) = (Vec::new(), Vec::new());
        for binding in likelihoods.iter().copied().chain(others) {
            let picks = |(name, index): &(&str, &Expr)| {
                linked.contains(name) && self.program.get(name).is_some_and(is_indexed) && !is_own_index(binding, index)
            };
            for (_, index) in subscripts(binding).filter(picks).filter(|(_, index)| !index.names().is_empty()) {
                let range = binding
                    .index
                    .as_ref()
                    .map(|own| self.range(binding).map(|range| (own.text.as_str(), range)))
                    .transpose()?;
                match self.value_at(index, Place::indexed(range.as_ref().map(|(name, range)| (*name, range))))? {
                    Value::Texts(levels) if !levels.scalar => texts.extend(levels.iter().cloned()),
                    Value::Numbers(numbers, _) if !numbers.scalar => {
                        codes.extend(numbers.iter().map(|number| number.value))
                    }
                    _ => {}
                }
            }
        }
        let (texts, codes) = (distinct(&texts), sorted(codes));
        let counted = codes.iter().zip(1..).all(|(code, k)| *code == f64::from(k));
        let (length, labels) = if texts.is_empty() {
            (codes.len(), (!counted).then_some(Labels::Codes(codes)))
        } else {
            (texts.len(), Some(Labels::Texts(texts)))
        };
        Ok((length > 0).then(|| Array { labels: labels.map(Rc::new), ..Array::vector(vec![(); length]) }))
    }

    /// With no index to go by: the length of the statement's own vectors, or of data that use it whole.
    fn implied_length(&self, binding: &Binding) -> Evaluated<Array<()>> {
        let (name, index) = (binding.name.text.as_str(), binding.index.as_ref().map_or("", |index| &index.text));
        let own = (!binding.value.names().contains(index)).then(|| self.value(&binding.value)).transpose()?;
        let uses_it = |definition: &&Definition| {
            definition.is_observed()
                && self.program.needed_by(definition.draw.iter().map(|draw| &draw.value)).contains(name)
        };
        let data =
            self.program.definitions.iter().filter(uses_it).filter_map(|definition| self.defined(definition).ok());
        own.into_iter().chain(data).map(|value| value.shape()).find(|shape| !shape.scalar).ok_or_else(|| {
            Diagnostic::error(
                &binding.name.span,
                format!("nothing says how many values `{index}` takes in `{name}[{index}]`"),
            )
            .hint(
                "the range comes from data, as in y[j] ~ Normal(theta[j], sd = 1) with y = [3, 5, 4]; check their name",
            )
        })
    }
}

/// Repeats a single value for each value of the index.
pub fn spread(value: Value, range: &Array<()>, binding: &Binding) -> Evaluated {
    fn over<T: Clone>(array: &Array<T>, range: &Array<()>) -> Array<T> {
        range.with((0..range.len()).map(|k| array.at(k).clone()))
    }
    let (shape, name) = (value.shape(), &binding.name.text);
    if !shape.scalar && shape.len() != range.len() {
        let message =
            format!("vectors of different lengths: `{name}` has {} and this has {}", range.len(), shape.len());
        return Err(Diagnostic::error(&binding.value.span, message).hint("give both the same length"));
    }
    match value {
        Value::Numbers(numbers, style) => Ok(Value::Numbers(over(&numbers, range), style)),
        Value::Unknown(terms) => Ok(Value::Unknown(over(&terms, range))),
        Value::Texts(texts) => Ok(Value::Texts(over(&texts, range))),
        Value::Distribution(distribution) => Ok(Value::Distribution(Distribution {
            dists: over(&distribution.dists, range),
            drawn: Rc::default(),
            ..distribution
        })),
        other => {
            Err(Diagnostic::error(&binding.value.span, format!("this is {}, which cannot take an index", other.kind()))
                .hint(format!("write `{name}` without brackets")))
        }
    }
}
