//! Everything that one block computes: its outputs and inline values, at every stop of its sliders.

use super::registry::{self, Action};
use super::slider::{self, Track};
use super::{Output, Phrase, Picture, Presenter, Shown, Stretch};
use crate::bayes::scope::Evaluated;
use crate::bayes::syntax::Expr;
use crate::document::Slider;
use crate::plot::{Chart, Extent, Spacing, align_legends};
use crate::source::{Diagnostic, Diagnostics};
use crate::stats::{Budget, Method};

/// A frame's curves may rise this many times higher than the block's own before they are cut off.
const TALLEST: f64 = 5.0;

#[derive(Debug)]
pub struct Results {
    /// At the block's own values.
    pub own: Frame,
    pub sliders: Vec<Slider>,
    pub frames: Vec<Frame>,
}

#[derive(Debug)]
pub struct Frame {
    /// One for each of the block's outputs.
    pub outputs: Vec<Output>,
    /// One for each of the inline values.
    pub values: Vec<(Phrase, Method)>,
    /// Small print about the block's data and its inline values.
    pub notes: Vec<String>,
}

impl Results {
    pub fn compute(presenter: Presenter, values: &[&Expr]) -> Result<Self, Diagnostics> {
        let scope = presenter.scope;
        let (mut faults, mut budget) = (Vec::new(), Budget::open());
        let outputs =
            scope.program.outputs.iter().filter_map(|expr| keep(presenter.output(expr), &mut faults)).collect();
        let own = Frame {
            outputs,
            values: values.iter().filter_map(|expr| keep(presenter.inline(expr), &mut faults)).collect(),
            notes: presenter
                .dropped_rows()
                .into_iter()
                .chain(values.iter().flat_map(|expr| presenter.wald_notes(expr)))
                .collect(),
        };
        let tracks = keep(slider::tracks(scope), &mut faults).unwrap_or_default();
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut results =
            Self { own, sliders: tracks.iter().map(|track| track.control(presenter)).collect(), frames: Vec::new() };
        results.add_frames(presenter, &tracks, values, &mut budget).map_err(|fault| vec![fault])?;
        Ok(results)
    }

    pub fn methods(&self) -> impl Iterator<Item = Method> {
        let frames = [&self.own].into_iter().chain(&self.frames);
        frames.flat_map(|frame| {
            frame.outputs.iter().filter_map(|output| output.method).chain(frame.values.iter().map(|value| value.1))
        })
    }

    fn add_frames(
        &mut self,
        presenter: Presenter,
        tracks: &[Track],
        values: &[&Expr],
        budget: &mut Budget,
    ) -> Evaluated<()> {
        let scopes = slider::frames(presenter.scope, tracks)?;
        if scopes.is_empty() {
            return Ok(());
        }
        let exprs = &presenter.scope.program.outputs;
        for (number, scope) in scopes.iter().enumerate() {
            let presenter = Presenter { scope, ..presenter };
            // A claim is about the block's own values.
            let output = |expr: &Expr| {
                if registry::called(expr).is_some_and(|(display, _)| matches!(display.action, Action::Check)) {
                    Ok(Output::default())
                } else {
                    presenter.output(expr)
                }
            };
            budget
                .advance(self.frames.len(), scopes.len())
                .map_err(|fault| scope.explain(fault, &tracks[0].name.span))?;
            let outputs = exprs.iter().map(output).collect::<Evaluated<_>>();
            let frame = outputs.and_then(|outputs| {
                Ok(Frame {
                    outputs,
                    values: values.iter().map(|expr| presenter.inline(expr)).collect::<Evaluated<_>>()?,
                    notes: self.own.notes.clone(),
                })
            });
            self.frames.push(frame.map_err(|fault| slider::blame(tracks, number, fault))?);
        }
        for (index, expr) in exprs.iter().enumerate() {
            if let Some(window) = self.window(index) {
                let scopes = [presenter.scope].into_iter().chain(&scopes);
                for (frame, scope) in [&mut self.own].into_iter().chain(&mut self.frames).zip(scopes) {
                    frame.outputs[index] = Presenter { scope, window: Some(window), ..presenter }.output(expr)?;
                }
            }
            self.fix_axes(index);
        }
        Ok(())
    }

    /// For a plot of distributions: the block's own view, widened to hold what every frame is about.
    fn window(&mut self, index: usize) -> Option<Stretch> {
        let (own, _) = self.own.pictures(index).next()?.view?;
        let needs = self.frames.iter_mut().filter_map(|frame| frame.pictures(index).next()?.view);
        Some(needs.filter_map(|(view, focus)| focus.padded(0.06).meet(view)).fold(own, Stretch::join))
    }

    /// Holds the axes and the legend of an output's plots still from frame to frame.
    fn fix_axes(&mut self, index: usize) {
        let is_curves = self.own.pictures(index).any(|picture| picture.view.is_some());
        let frames = [&mut self.own].into_iter().chain(&mut self.frames);
        let mut frames =
            Vec::from_iter(frames.map(|frame| frame.pictures(index).flat_map(|picture| &mut picture.panels)));
        while let Some(own) = frames[0].next() {
            let (own_extent, spacings) = (own.extent(), [own.x.spacing.clone(), own.y.spacing.clone()]);
            let mut charts: Vec<&mut Chart> =
                [own].into_iter().chain(frames[1..].iter_mut().filter_map(Iterator::next)).collect();
            let mut extent = charts.iter().map(|chart| chart.extent()).fold(own_extent, Extent::union);
            if is_curves && own_extent.y.0 == 0.0 {
                extent.y.1 = extent.y.1.min(TALLEST * own_extent.y.1);
            }
            let is_even = |spacing: &Spacing| matches!(spacing, Spacing::Linear | Spacing::Whole);
            for chart in &mut charts {
                chart.fix(extent);
                for (axis, own) in [&mut chart.x, &mut chart.y].into_iter().zip(&spacings) {
                    if is_even(&axis.spacing) && is_even(own) {
                        axis.spacing = own.clone();
                    }
                }
            }
            align_legends(&mut charts);
        }
    }
}

impl Frame {
    pub fn shows_something(&self) -> bool {
        self.outputs.iter().any(|output| !output.shown.is_empty())
    }

    fn pictures(&mut self, index: usize) -> impl Iterator<Item = &mut Picture> {
        let shown = self.outputs[index].shown.iter_mut();
        shown.filter_map(|shown| if let Shown::Plot(picture) = shown { Some(&mut **picture) } else { None })
    }
}

/// The value, or else nothing once the fault is noted.
fn keep<T>(result: Evaluated<T>, faults: &mut Diagnostics) -> Option<T> {
    result.map_err(|fault| note(faults, fault)).ok()
}

/// One cause can stop several outputs and blocks, but is reported once.
pub fn note(faults: &mut Diagnostics, fault: Diagnostic) {
    if !faults.contains(&fault) {
        faults.push(fault);
    }
}
