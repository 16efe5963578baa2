//! Conjugate updates of one vector or matrix.

use crate::stats::family::{MVNormal, inverse};
use crate::stats::{Dist, Family, Joint, Observation, Term, VarId};

/// The posterior of the variables from `first` on, whose prior has these arguments.
pub fn update(joint: Joint, first: VarId, args: &[f64], observations: &[&Observation]) -> Option<Dist> {
    let terms = |numbers: &[f64]| Vec::from_iter(numbers.iter().copied().map(Term::Const));
    let entries = Vec::from_iter((first..first + (joint.spec().entries)(&terms(args))).map(Term::Var));
    let posterior = match joint {
        Joint::Dirichlet => terms(&counted(args.to_vec(), &entries, observations)?),
        Joint::InvWishart => {
            [vec![(args[0] + observations.len() as f64).into()], scattered(terms(&args[1..]), &entries, observations)?]
                .concat()
        }
        Joint::Wishart => {
            let scatter = scattered(inverse(&terms(&args[1..])), &inverse(&entries), observations)?;
            [vec![(args[0] + observations.len() as f64).into()], inverse(&scatter)].concat()
        }
        // A normal vector is updated with the other normal unknowns, once it has been unfolded.
        Joint::Multinomial | Joint::MVNormal | Joint::Lkj => return None,
    };
    Some(joint.of(posterior))
}

/// Adds the count of each category to its shape.
fn counted(mut shapes: Vec<f64>, chances: &[Term], observations: &[&Observation]) -> Option<Vec<f64>> {
    for Observation { dist, sample } in observations {
        let values = sample.values.as_ref()?;
        match dist.family {
            Family::Entry(Joint::Multinomial, _) if dist.args[1..] == *chances => {
                shapes.iter_mut().zip(values.iter()).for_each(|(shape, count)| *shape += count)
            }
            Family::Discrete if dist.halves().1 == chances => {
                for value in values.iter() {
                    shapes[dist.halves().0.iter().position(|own| own.constant() == Some(*value))?] += 1.0;
                }
            }
            _ => return None,
        }
    }
    Some(shapes)
}

/// Adds the sums of squares and products of normal vectors about their known means.
fn scattered(mut sums: Vec<Term>, covariance: &[Term], observations: &[&Observation]) -> Option<Vec<Term>> {
    for Observation { dist, sample } in observations {
        let normal = (dist.joint()? == Joint::MVNormal).then(|| MVNormal::of(&dist.args))?;
        let standard =
            |(k, value): (usize, &f64)| ((Term::from(*value) - &normal.means[k]) / &normal.scales[k]).constant();
        let residuals: Vec<f64> = sample.values.as_ref()?.iter().enumerate().map(standard).collect::<Option<_>>()?;
        if normal.matrix != covariance {
            return None;
        }
        let products = residuals.iter().flat_map(|a| residuals.iter().map(move |b| a * b));
        sums.iter_mut().zip(products).for_each(|(sum, product)| *sum = &*sum + product);
    }
    Some(sums)
}
