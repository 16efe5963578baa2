//! Where events hold.

use super::{Binary, Shape, Term, VarId, same};

impl Term {
    /// Whether an event holds, if the variables' ranges settle that.
    pub fn decided(&self, support: &impl Fn(VarId) -> (f64, f64)) -> Option<bool> {
        let below = |a: &Term, b: &Term| {
            let (most, least) = (a.range(support).1, b.range(support).0);
            most < least && !same(most, least)
        };
        let Some(Shape::Binary(op, [a, b])) = self.shape() else { return self.constant().map(|x| x == 1.0) };
        match (op, a) {
            (Binary::Less, Self::Const(0.5)) if b.is_event() => b.decided(support),
            (Binary::Sub, Self::Const(1.0)) => b.decided(support).map(|holds| !holds),
            (Binary::Less | Binary::LessOrEqual | Binary::Equal, _) if below(b, a) => Some(false),
            (Binary::Less | Binary::LessOrEqual | Binary::Equal, _) if below(a, b) => Some(*op != Binary::Equal),
            (Binary::Min | Binary::Max, _) => {
                let (settling, parts) = (*op == Binary::Max, [a, b].map(|part| part.decided(support)));
                if parts.contains(&Some(settling)) { Some(settling) } else { parts[0].and(parts[1]) }
            }
            _ => None,
        }
    }

    /// The stretches of a continuous variable's support on which all the events hold, in order,
    /// with the other variables at `point`. `grid` is as for [`crossings`](Self::crossings).
    pub fn stretches_where(
        events: &[Term],
        id: VarId,
        point: &[f64],
        (lo, hi): (f64, f64),
        grid: &dyn Fn() -> Vec<f64>,
    ) -> Vec<[f64; 2]> {
        let cuts = events.iter().flat_map(|event| event.crossings(0.5, id, point, grid));
        let ends = crate::stats::sorted(cuts.filter(|x| lo < *x && *x < hi).chain([lo, hi]));
        let holds = |[a, b]: &[f64; 2]| events.iter().all(|event| event.eval_moved(point, id, inside(*a, *b)) == 1.0);
        ends.array_windows().copied().filter(holds).collect()
    }
}

/// A value between two others, either of which may be infinite.
pub fn inside(a: f64, b: f64) -> f64 {
    match (a.is_finite(), b.is_finite()) {
        (true, true) => a.midpoint(b),
        (true, false) => a + a.abs().max(1.0),
        (false, true) => b - b.abs().max(1.0),
        (false, false) => 0.5,
    }
}
