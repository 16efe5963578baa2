//! The data of one outcome, row by row.

use super::{Dist, FactorKind, Model, Side};

/// One value that was observed, or a bound on it.
#[derive(Clone, Debug)]
pub struct Row {
    /// Among the outcome's entries, from 0.
    pub place: usize,
    pub value: f64,
    pub dist: Dist,
    pub censored: Option<Side>,
}

impl Model {
    /// In their order, without those that are missing. `None` for summaries, and for draws of whole vectors.
    pub fn rows_of(&self, name: &str) -> Option<Vec<Row>> {
        let mut rows = Vec::new();
        for factor in self.data().filter(|factor| *factor.tag.name == *name) {
            let (seen, censored) = match &factor.kind {
                FactorKind::Observed(seen) => (seen, None),
                FactorKind::Censored(seen, side) => (seen, Some(*side)),
                FactorKind::Formula(_) => return None,
            };
            let values = seen.sample.values.as_deref().filter(|_| seen.dist.joint().is_none())?;
            let row = |(place, value): (&usize, &f64)| Row {
                place: *place,
                value: *value,
                dist: seen.dist.clone(),
                censored,
            };
            rows.extend(factor.tag.rows.iter().zip(values).map(row));
        }
        rows.sort_by_key(|row| row.place);
        Some(rows).filter(|rows| !rows.is_empty())
    }
}
