//! Looking over a density before sampling it: where its humps are, and what shape they have.

mod climb;
mod starts;

use climb::{climb, measure};
use starts::Starts;

use super::density::{Blueprint, Density, Gauge};
use super::frame::{Frame, dot};
use super::target::Target;
use crate::stats::{Answer, Fault, Random};

/// Climbs from scattered points that must find nothing new, for each hump found, before the search ends.
const PATIENCE: usize = 20;
const MAX_CLIMBS: usize = 800;
const MAX_HUMPS: usize = 32;
/// A hump whose log mass is this far below the greatest is left out.
const NEGLIGIBLE: f64 = 14.0;
/// Coordinates that a frame may mix: of a small model, and of the plain ones of any model.
const MAX_MIXED: [usize; 2] = [24, 100];

#[derive(Clone)]
pub struct Hump {
    pub frame: Frame,
    /// By Laplace's approximation, up to a constant.
    pub ln_mass: f64,
}

pub struct Survey {
    /// The heaviest first.
    pub humps: Vec<Hump>,
    /// Whether the search ended because it had stopped finding more.
    pub complete: bool,
}

/// Compiles the density again at better and better typical points, while that changes it.
pub fn settled<'a>(
    blueprint: &'a Blueprint<'a>,
    random: &mut Random,
    work: impl Fn(&Density) -> Answer<usize>,
) -> Answer<Density<'a>> {
    let mut density = blueprint.compile(None)?;
    let mut start = None;
    for _ in 0..3 {
        if density.exact {
            break;
        }
        let typical = {
            let mut gauge = density.gauge();
            let known = start.take().filter(|start: &Vec<f64>| gauge.height(start).is_finite());
            let mut top = match known {
                Some(start) => polish(&mut gauge, unit_frame(&density, start)).frame.centre,
                None => survey(&density, random, 4, work(&density)? / 8)?.humps.swap_remove(0).frame.centre,
            };
            let typical = gauge.unbounded(&top);
            top[blueprint.plain_count()..].fill(0.0);
            start = Some(top);
            typical
        };
        density = blueprint.compile(Some(&typical))?;
    }
    Ok(density)
}

/// A point at which the density is not zero.
pub fn start(density: &Density, random: &mut Random) -> Answer<Vec<f64>> {
    Starts::new(density.blueprint).next(&mut density.gauge(), random).ok_or_else(|| no_start(density))
}

fn no_start(density: &Density) -> Fault {
    Fault::NoStart(density.ids.first().copied().unwrap_or(0))
}

/// Every hump that matters, as far as `work` evaluations of the density can tell.
pub fn humps(density: &Density, random: &mut Random, work: usize) -> Answer<Survey> {
    survey(density, random, PATIENCE, work)
}

fn survey(density: &Density, random: &mut Random, patience: usize, work: usize) -> Answer<Survey> {
    let (mut gauge, starts) = (density.gauge(), Starts::new(density.blueprint));
    let (mut found, mut idle, mut leads): (Vec<Hump>, usize, Vec<Vec<f64>>) = (Vec::new(), 0, Vec::new());
    for _ in 0..MAX_CLIMBS {
        let weighty = weighty(&found).len();
        if idle >= patience * weighty.max(1) || weighty > MAX_HUMPS || (gauge.spent > work && weighty > 0) {
            break;
        }
        idle += usize::from(leads.is_empty());
        let Some(start) = leads.pop().or_else(|| starts.next(&mut gauge, random)) else { continue };
        let Some(hump) = new_hump(&mut gauge, start, &found) else { continue };
        if found.first().is_none_or(|best| hump.ln_mass > best.ln_mass - NEGLIGIBLE) {
            idle = 0;
            leads.extend(starts::beyond_valleys(&mut gauge, &hump.frame));
        }
        found.insert(found.partition_point(|other| other.ln_mass >= hump.ln_mass), hump);
    }
    let humps = weighty(&found).to_vec();
    if humps.is_empty() {
        Err(no_start(density))
    } else {
        Ok(Survey { complete: idle >= patience * humps.len(), humps })
    }
}

fn weighty(humps: &[Hump]) -> &[Hump] {
    &humps[..humps.partition_point(|hump| hump.ln_mass >= humps[0].ln_mass - NEGLIGIBLE)]
}

/// The hump above a point, unless it is among those found.
fn new_hump(gauge: &mut Gauge, start: Vec<f64>, found: &[Hump]) -> Option<Hump> {
    let is_known =
        |point: &[f64]| found.iter().map(|hump| hump.frame.locate(point)).any(|local| dot(&local, &local) < 1.0);
    let mut frame = found.first().map_or_else(|| unit_frame(gauge.density, start.clone()), |best| best.frame.clone());
    let mut target = Target::new(gauge, &frame);
    let spot = target.spot(frame.locate(&start));
    let top = climb(&mut target, spot, |local| is_known(&frame.placed(local)));
    frame.centre = frame.placed(&top.local);
    if is_known(&frame.centre) || !top.height.is_finite() {
        return None;
    }
    Some(polish(gauge, frame)).filter(|hump| hump.ln_mass.is_finite() && !is_known(&hump.frame.centre))
}

fn unit_frame(density: &Density, centre: Vec<f64>) -> Frame {
    let is_small = !density.exact && density.dimension() <= MAX_MIXED[0];
    Frame::unit(centre, if is_small { density.dimension() } else { density.blueprint.plain_count().min(MAX_MIXED[1]) })
}

/// Measures and climbs in turn, so that no scale or correlation can stall the climb.
fn polish(gauge: &mut Gauge, mut frame: Frame) -> Hump {
    for round in 0..8 {
        measure(gauge, &mut frame);
        let mut target = Target::new(gauge, &frame);
        let from = target.spot(vec![0.0; frame.centre.len()]);
        let top = climb(&mut target, from.clone(), |_| false);
        frame.centre = frame.placed(&top.local);
        if round > 0 && top.height - from.height < 0.01 {
            break;
        }
    }
    Hump { ln_mass: gauge.height(&frame.centre) + frame.ln_volume(), frame }
}
