//! Choosing the variables to standardise, and writing their formulas.

use std::collections::{BTreeMap, BTreeSet};

use super::eliminate::{self, Message, System, conditional_sd};
use super::gaussian::{Approximation, Purpose, Row};
use super::{Layout, Plan};
use crate::stats::graph::{Form, Graph, Tangent, plus, scaled};
use crate::stats::term::{Unary, Visited};
use crate::stats::{Answer, Dist, Family, Fault, Model, Term, VarId};

/// The nodes that the formulas may add: at least, for each variable, and for each row of data.
/// Past that, their coefficients are fixed at the typical point.
const BUDGET: [usize; 3] = [3_000, 120, 3];
/// Looks at which variables are straight. The first spares the [local](Plan::local) ones, and the last spares none.
const LOOKS: usize = 3;
/// The chance that a normal variable lies more than a standard deviation below its mean.
const ONE_SD_BELOW: f64 = 0.1587;

/// For a variable with a multiplier, that multiplier over its typical value.
type Stretches = BTreeMap<VarId, Form>;

/// The Gaussian approximations of a model's parts at one typical point.
struct Sketch {
    data: Vec<Row>,
    score: Tangent,
    priors: BTreeMap<VarId, Row>,
    /// What a prior's precision is multiplied by, when its tails are heavy.
    weights: BTreeMap<VarId, f64>,
    /// Of the variables that are used only in a product.
    multipliers: BTreeMap<VarId, Form>,
    tangled: BTreeSet<VarId>,
    scaled: BTreeSet<VarId>,
    exact: bool,
}

impl<'a> Plan<'a> {
    /// Standardises every variable whose prior has unknown arguments, and every coefficient
    /// with a normal or flat prior that enters only as a straight line. A switch can be flipped
    /// on its own only if the variables that it governs follow it, so those are standardised too.
    pub fn new(model: &'a Model) -> Answer<Self> {
        let mut plan = Self::with_switches(model)?;
        let in_bounds: BTreeSet<VarId> = plan.bounds.iter().flat_map(|b| &b.0).flat_map(Term::variables).collect();
        let required = if plan.switches.are_many() { plan.switches.governed.clone() } else { BTreeSet::new() };
        let suits = |id: &VarId| {
            let (dist, parents) = (&model.variables[id], model.variables[id].parents());
            let is_free = plan.bounds[*id].0 == dist.bounds() && !in_bounds.contains(id);
            // At a setting that leaves it no data, a flat variable has no scale to be standardised by.
            let is_flat = dist.family == Family::Flat && (plan.switches.ids.is_empty() || plan.switches.are_many());
            is_free
                && !parents.iter().any(|parent| plan.choices.contains(*parent))
                && (!parents.is_empty() || dist.family == Family::Normal || is_flat || required.contains(id))
                && plan.gaussian(*id).is_some()
        };
        let candidates: BTreeSet<VarId> = plan.plain.iter().copied().filter(suits).collect();
        if !required.is_subset(&candidates) {
            return Err(Fault::CannotSum(plan.switches.ids[0]));
        }
        let continuous = std::mem::take(&mut plan.plain);
        plan.standardise(&continuous, candidates);
        let is_optional = |id: &VarId| model.variables[id].parents().is_empty() && !required.contains(id);
        // Once some are plain, those that they tangled or scaled get another look.
        for look in 0..LOOKS {
            if !plan.standardised.iter().any(is_optional) {
                break;
            }
            let Sketch { mut tangled, mut scaled, .. } =
                plan.sketch(&mut plan.layout(&vec![0.0; model.variables.len()]), Purpose::default());
            tangled.retain(|id| is_optional(id) && plan.standardised.contains(id));
            let waiting = if look == 0 { plan.local(&tangled) } else { BTreeSet::new() };
            tangled.retain(|id| !waiting.contains(id));
            if look + 1 == LOOKS || tangled.is_empty() {
                tangled.append(&mut scaled);
            }
            let stays = |id: &VarId| !(is_optional(id) && tangled.contains(id));
            plan.standardise(&continuous, plan.standardised.iter().copied().filter(stays).collect());
            if waiting.is_empty() && !scaled.iter().any(is_optional) {
                break;
            }
        }
        Ok(plan)
    }

    /// Those that stand in far fewer parts of the density than others of them do, as a covariate's true values
    /// do beside its slope.
    fn local(&self, ids: &BTreeSet<VarId>) -> BTreeSet<VarId> {
        let mut uses = BTreeMap::<VarId, usize>::new();
        for part in self.parts.iter().filter(|_| ids.len() > 1) {
            part.ln.variables().intersection(ids).for_each(|id| *uses.entry(*id).or_default() += 1);
        }
        let (least, most) = uses.values().fold((usize::MAX, 0), |(least, most), own| (least.min(*own), most.max(*own)));
        uses.into_iter().filter(|(_, own)| own * own < least * most).map(|(id, _)| id).collect()
    }

    fn standardise(&mut self, continuous: &[VarId], ids: BTreeSet<VarId>) {
        (self.plain, self.standardised) = (continuous.iter().copied().filter(|id| !ids.contains(id)).collect(), ids);
    }

    /// The mean and precision of a prior, on the scale where its variable has no bounds.
    fn gaussian(&self, id: VarId) -> Option<[Term; 2]> {
        let dist = &self.model.variables[&id];
        dist.gaussian().or_else(|| {
            let law = dist.known_law()?;
            let [low, high] = [ONE_SD_BELOW, 1.0 - ONE_SD_BELOW].map(|p| self.bounds[id].coordinate(law.quantile(p)));
            Some([low?.midpoint(high?), 4.0 / (high? - low?).powi(2)].map(Term::Const))
        })
    }

    fn sketch(&self, layout: &mut Layout, purpose: Purpose) -> Sketch {
        let likelihood = &self.parts[self.model.variables.len()..];
        let (summed, smooth): (Vec<_>, Vec<_>) = likelihood.iter().partition(|part| !part.summed.is_empty());
        let (mut ln, mut visited) = (Form::default(), Visited::default());
        smooth.iter().for_each(|part| ln.add(&layout.graph.lower_with(&part.ln, &layout.values, &mut visited), 1.0));
        let mut found = Approximation::new(&mut layout.graph, &layout.values, purpose);
        found.observe(&ln);
        let multipliers = found.multipliers(&ln);
        summed.iter().for_each(|part| found.tangle(part.ln.variables()));
        let (mut priors, mut weights) = (BTreeMap::new(), BTreeMap::new());
        for (id, dist) in &self.model.variables {
            let Some([mean, precision]) = self.standardised.get(id).and_then(|id| self.gaussian(*id)) else {
                found.tangle(dist.parents());
                continue;
            };
            found.exact &= matches!(dist.family, Family::Normal | Family::Flat);
            let weight = outlier_weight(dist, *id).and_then(|weight| found.typical(&weight));
            let weight = weight.filter(|weight| weight.is_normal()).unwrap_or(1.0);
            priors.insert(*id, found.prior(&mean, &precision).unwrap_or_default().weighted(weight));
            weights.insert(*id, weight);
        }
        let Approximation { rows: data, score, mut tangled, mut scaled, log_scales, exact, .. } = found;
        // An effect that the author has not centred must follow its scale, as a centred one does.
        tangled.extend(log_scales.into_iter().filter(|id| !multipliers.contains_key(id)));
        scaled.retain(|id| !multipliers.contains_key(id));
        Sketch { data, score, priors, weights, multipliers, tangled, scaled, exact }
    }

    /// Every continuous variable in place; the standardised ones in the order of their
    /// coordinates; and whether the typical point played no part.
    pub(super) fn standardised_layout(&self, point: Option<&[f64]>) -> (Layout, Vec<VarId>, bool) {
        let origin = vec![0.0; self.bounds.len()];
        let typical = point.unwrap_or(&origin);
        let mut layout = self.layout(typical);
        if self.standardised.is_empty() {
            return (layout, Vec::new(), true);
        }
        let purpose = Purpose { located: point.is_some(), frozen: false };
        let Sketch { data, score, priors, weights, mut exact, .. } = self.sketch(&mut layout, purpose);
        let order = eliminate::order(self.model, &self.standardised, &data, |_| 0.0);
        let budget = match self.switches.ids[..] {
            [] => BUDGET[0] + BUDGET[1] * order.len() + BUDGET[2] * data.len(),
            _ => usize::MAX,
        };
        let system = System { order: &order, data: &data, score: &score, priors: &priors, typical };
        let found = system.eliminate(&mut layout.graph, budget).or_else(|| {
            let order = &system.by_least_degree(self.model, budget).filter(|other| *other != order)?;
            System { order, ..system }.eliminate(&mut layout.graph, budget)
        });
        let (messages, stretches) = match found {
            Some(messages) => (messages, BTreeMap::new()),
            None => {
                exact = false;
                let sketch = self.sketch(&mut layout, Purpose { frozen: true, ..purpose });
                let (messages, stretches) = self.frozen_messages(sketch, &mut layout.graph, typical);
                // Far from the posterior, the messages would say little of what a multiplier does.
                (messages, if purpose.located { stretches } else { BTreeMap::new() })
            }
        };
        for (message, coordinate) in messages.iter().rev().zip(self.plain.len()..) {
            let z = layout.graph.input(coordinate, 0.0);
            self.generate(message, &z, weights[&message.id], &stretches, &mut layout);
        }
        (layout, messages.iter().rev().map(|message| message.id).collect(), exact)
    }

    /// Messages whose coefficients are numbers, with the stretches that keep them true as the multipliers change.
    /// Variables that the data pin most tightly are generated last. They then make up for the others,
    /// and they are the ones whose frozen priors matter least.
    fn frozen_messages(&self, sketch: Sketch, graph: &mut Graph, typical: &[f64]) -> (Vec<Message>, Stretches) {
        let data: Vec<Row> = sketch.data.iter().map(|row| row.frozen(graph)).collect();
        let priors: BTreeMap<VarId, Row> = sketch.priors.iter().map(|(id, row)| (*id, row.frozen(graph))).collect();
        let mut information = vec![0.0; typical.len()];
        for row in &data {
            row.line
                .slopes
                .iter()
                .for_each(|(id, slope)| information[*id] += row.precision.constant * slope.constant.powi(2));
        }
        let order = eliminate::order(self.model, &self.standardised, &data, |id| {
            information[id] / priors[&id].precision.constant
        });
        let stretches = sketch.multipliers.iter().filter_map(|(id, multiplier)| {
            let usual = graph.value(multiplier);
            usual.powi(4).is_normal().then(|| (*id, scaled(1.0 / usual, multiplier)))
        });
        let (stretches, score) = (stretches.collect(), &sketch.score.frozen(graph));
        let messages =
            System { order: &order, data: &data, score, priors: &priors, typical }.eliminate(graph, usize::MAX);
        (messages.expect("there is no limit"), stretches)
    }

    /// Puts a variable `z` conditional standard deviations from its conditional mean. The message is
    /// about each variable times its stretch, if it has one.
    fn generate(&self, message: &Message, z: &Form, weight: f64, stretches: &Stretches, layout: &mut Layout) {
        let Layout { graph, values, unbounded, ln_jacobian } = layout;
        let prior = self.gaussian(message.id).expect("a standardised prior has a Gaussian approximation");
        let [mean, precision] = prior.map(|term| graph.lower(&term, values));
        let stretched = |graph: &mut Graph, id: VarId, form: &Form| match stretches.get(&id) {
            Some(stretch) => graph.mul(stretch, form),
            None => form.clone(),
        };
        let information = (0..2).fold(message.information.clone(), |form, _| stretched(graph, message.id, &form));
        let sd = conditional_sd(graph, &information, &scaled(weight, &precision));
        let own = stretched(graph, message.id, &mean);
        let at_mean = plus(graph.mul(&message.information, &own), 1.0, &message.level);
        let pull = message.slopes.iter().fold(at_mean, |sum, (id, slope)| {
            let other = stretched(graph, *id, &unbounded[*id]);
            plus(sum, 1.0, &graph.mul(slope, &other))
        });
        let pull = stretched(graph, message.id, &pull);
        let standard = plus(z.clone(), -1.0, &graph.mul(&sd, &pull));
        let offset = graph.mul(&sd, &standard);
        ln_jacobian.add(&graph.unary(Unary::Ln, &sd), 1.0);
        // The mean stays open, so that it cancels in the prior's density.
        let u = plus(mean, 1.0, &graph.closed(&offset));
        layout.place(message.id, u, &self.bounds[message.id]);
    }
}

/// How much less than a normal prior a t prior pulls on a variable, for how far out it is.
fn outlier_weight(dist: &Dist, id: VarId) -> Option<Term> {
    let (Family::StudentT, [df, mean, scale]) = (dist.family, &dist.args[..]) else { return None };
    Some((df + 1.0) / (df + ((Term::Var(id) - mean) / scale).pow(2.0)))
}
