//! What an editor shows beside the text of a lesson.

use std::sync::Arc;

use super::Computed;
use super::gather::Plan;
use crate::display::Shown;
use crate::display::eval::text;
use crate::document::{Annotation, Annotations};

pub fn annotate(plan: &Plan, computed: &[Option<Arc<Computed>>]) -> Annotations {
    let mut annotations = Annotations::default();
    for (block, computed) in plan.blocks.iter().zip(computed) {
        let (Some(lineage), Some(computed)) = (&block.lineage, computed) else { continue };
        annotations.are_partial |= computed.is_postponed();
        let Ok(rendered) = &computed.results else { continue };
        let own = &rendered.results.own;
        let outputs = lineage.program.outputs.iter().zip(&own.outputs).map(|(expr, output)| {
            let value = if let [Shown::Line(_, value)] = &output.shown[..] { Some(value.plain()) } else { None };
            (expr, value.unwrap_or_else(|| text(output)), matches!(output.shown[..], [Shown::Line(..)]), output.method)
        });
        let values = block.values.iter().zip(&own.values);
        let all = outputs.chain(values.map(|(expr, (value, method))| (expr, value.plain(), true, Some(*method))));
        annotations.all.extend(all.filter(|(_, text, ..)| !text.is_empty()).map(|(expr, text, is_value, method)| {
            Annotation { span: expr.span.clone(), text, is_value, method: method.map(|method| method.name()) }
        }));
    }
    annotations
}
