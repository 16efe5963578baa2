//! The joint density of two terms, for contour plots.

use super::Network;
use crate::stats::axis::Axis;
use crate::stats::solve::Node;
use crate::stats::{Answer, Fault, Joint, Term, VarId};

type Density = Box<dyn Fn([f64; 2]) -> f64>;

/// The network's term has the two terms as its operands. They must be functions of just two
/// continuous variables, one of them of a single variable; anything else needs draws.
pub fn joint_density(network: Network) -> Answer<Density> {
    let network = network.unfolded(|joint| joint != Joint::Multinomial);
    let ids = network.parents_first();
    let ([a, b], [first, second]) = (network.term.operands(), &ids[..]) else { return Err(Fault::NeedsSampling) };
    let local = |id| Some(Term::Var(usize::from(id == *second)));
    let terms = [a.substitute(&local), b.substitute(&local)];
    let lone = (0..2).find(|k| terms[*k].variables().len() == 1).ok_or(Fault::NeedsSampling)?;
    let solved_first = usize::from(terms[lone].uses(1));
    let base = base_density(&network, [*first, *second])?;
    let grids = [0, 1].map(|k| {
        network
            .about(Term::Var(ids[k]))
            .law()
            .map_or_else(|_| Vec::new(), |(law, _)| Axis::grid(law.support(), &law.landmarks()))
    });
    Ok(Box::new(move |target| {
        // Each solution, with the derivative of its term, for one variable given the other.
        let solve = |k: usize, own: usize, other: f64| {
            let roots = terms[k].crossings(target[k], own, &[other; 2], &|| grids[own].clone());
            let checked = roots
                .into_iter()
                .map(|root| (root, terms[k].eval_with_derivative(own, &|id| if id == own { root } else { other })));
            let solves = |(_, (value, derivative)): &(f64, (f64, f64))| {
                (value - target[k]).abs() <= 1e-6 * (target[k].abs() + derivative.abs().min(1.0))
            };
            checked.filter(solves).map(|(root, (_, derivative))| (root, derivative.abs())).collect::<Vec<_>>()
        };
        let mut density = 0.0;
        for (x, x_derivative) in solve(lone, solved_first, f64::NAN) {
            for (y, y_derivative) in solve(1 - lone, 1 - solved_first, x) {
                let part = base(if solved_first == 0 { [x, y] } else { [y, x] }) / (x_derivative * y_derivative);
                density += if part.is_finite() { part } else { 0.0 };
            }
        }
        density
    }))
}

/// The joint density of the network's two variables, the parent first.
fn base_density(network: &Network, ids: [VarId; 2]) -> Answer<Density> {
    let factor = |k: usize| -> Answer<Density> {
        Ok(match network.nodes[&ids[k]].clone() {
            Node::Named(dist) if dist.is_discrete() => return Err(Fault::NoDensity),
            Node::Named(dist) => {
                Box::new(move |point| dist.law(&|_| point[0]).map_or(0.0, |law| law.density(point[k])))
            }
            Node::Numeric(law) => Box::new(move |point| law.density(point[k])),
            Node::Paired(pair) if pair.ids == ids => {
                Box::new(move |point| if k == 0 { pair.ln_density(point).map_or(0.0, f64::exp) } else { 1.0 })
            }
            Node::Paired(pair) => {
                let law = pair.marginal(usize::from(pair.ids[1] == ids[k]))?.0;
                Box::new(move |point| law.density(point[k]))
            }
        })
    };
    let (first, second) = (factor(0)?, factor(1)?);
    Ok(Box::new(move |point| first(point) * second(point)))
}
