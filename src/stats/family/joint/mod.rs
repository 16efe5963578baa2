//! Families of vectors and matrices. Each entry is a variable, and the methods see none of them:
//! a vector is first [unfolded](unfold) into single numbers, each given those before it.

mod categories;
mod ldl;
mod matrices;
mod normal;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

pub use ldl::{inverse, is_positive_definite};
pub use normal::{Covariance, MVNormal};

use super::{Domain, Family};
use crate::stats::{Dist, Factor, FactorKind, Term, VarId};
use ldl::Ldl;

/// Arguments are shown beside each family. Matrices, and the entries of a matrix, go by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Joint {
    /// The concentrations.
    Dirichlet,
    /// n, then the probabilities.
    Multinomial,
    /// The means, as many scales, and a matrix. The covariance is the matrix with each row and each
    /// column multiplied by its scale.
    MVNormal,
    /// The number of rows, and eta.
    Lkj,
    /// df, then the scale matrix.
    Wishart,
    /// df, then the scale matrix.
    InvWishart,
}

/// The log density of a whole vector of data, given the arguments.
type LnDensity = fn(&[f64], &[Term]) -> Term;

/// All that the methods need to know of a family of vectors or matrices.
pub struct JointSpec {
    pub name: &'static str,
    pub counts: bool,
    pub is_matrix: bool,
    /// How many variables it has, from the arguments.
    pub entries: fn(&[Term]) -> usize,
    /// Of the argument at an index.
    pub domain: fn(usize, &[Term]) -> Domain,
    /// Terms that are positive when the arguments fit together.
    pub slack: fn(&[Term]) -> Vec<Term>,
    /// Of the entry at an index.
    pub support: fn(usize, &[Term]) -> [Term; 2],
    /// The distribution of one entry by itself, where that has a name.
    pub marginal: fn(usize, &[Term]) -> Option<Dist>,
    /// `None` for a family that can only be a prior.
    pub ln_density: Option<LnDensity>,
    unfold: fn(&Vector, &mut Unfolding),
}

impl Joint {
    pub fn spec(self) -> &'static JointSpec {
        match self {
            Self::Dirichlet => &categories::DIRICHLET,
            Self::Multinomial => &categories::MULTINOMIAL,
            Self::MVNormal => &normal::SPEC,
            Self::Lkj => &matrices::LKJ,
            Self::Wishart => &matrices::WISHART,
            Self::InvWishart => &matrices::INVERSE_WISHART,
        }
    }

    /// The distribution of the first entry, which stands for the whole.
    pub fn of(self, args: impl IntoIterator<Item = Term>) -> Dist {
        Dist::new(Family::Entry(self, 0), args)
    }
}

/// The entries of one vector that are to be unfolded. The others are summed out.
struct Vector<'a> {
    first: VarId,
    slots: &'a [usize],
    args: &'a [Term],
}

/// What the vectors of a model have become.
#[derive(Default)]
pub struct Unfolding {
    /// Each entry whose id now stands for something else, in terms of the new variables.
    pub entries: BTreeMap<VarId, Term>,
    scalars: BTreeMap<VarId, Dist>,
    /// Under each matrix. A random one is made from its factors, so they need not be found again.
    factorisations: HashMap<Vec<Term>, Rc<Ldl>>,
}

/// Rewrites the entries of vectors among `variables` as single numbers, which take the vectors' ids.
/// Entries that are absent are summed out, so an entry that is alone has its marginal distribution.
pub fn unfold(variables: &mut BTreeMap<VarId, Dist>) -> Unfolding {
    let mut vectors: BTreeMap<VarId, (Joint, Dist, Vec<usize>)> = BTreeMap::new();
    variables.retain(|id, dist| {
        let Family::Entry(joint, slot) = dist.family else { return true };
        vectors.entry(id - slot).or_insert_with(|| (joint, dist.clone(), Vec::new())).2.push(slot);
        false
    });
    let mut unfolding = Unfolding::default();
    for (first, (joint, dist, slots)) in vectors {
        let args = dist.substitute(&|id| unfolding.entries.get(&id).cloned()).args;
        match slots[..] {
            [slot] if let Some(marginal) = (joint.spec().marginal)(slot, &args) => {
                unfolding.scalars.insert(first + slot, marginal);
            }
            _ => (joint.spec().unfold)(&Vector { first, slots: &slots, args: &args }, &mut unfolding),
        }
    }
    for dist in variables.values_mut().filter(|_| !unfolding.entries.is_empty()) {
        *dist = dist.substitute(&|id| unfolding.entries.get(&id).cloned());
    }
    variables.append(&mut unfolding.scalars);
    unfolding
}

impl Unfolding {
    /// A factor in the new variables. An observed normal vector becomes one factor for each entry.
    pub fn factors(&mut self, factor: &Factor) -> Vec<Factor> {
        let factor = match self.entries.is_empty() {
            true => factor.clone(),
            false => factor.substitute(&|id| self.entries.get(&id).cloned()),
        };
        match &factor.kind {
            FactorKind::Observed(seen) if seen.dist.joint() == Some(Joint::MVNormal) => {
                normal::observed(seen, self).into_iter().map(|kind| Factor { kind, tag: factor.tag.clone() }).collect()
            }
            FactorKind::Observed(_) | FactorKind::Censored(..) | FactorKind::Formula(_) => vec![factor],
        }
    }

    fn factorised(&mut self, matrix: &[Term]) -> Rc<Ldl> {
        if let Some(known) = self.factorisations.get(matrix) {
            return known.clone();
        }
        self.factorisations.entry(matrix.to_vec()).or_insert(Rc::new(Ldl::of(matrix))).clone()
    }
}
