//! Evaluating the density for all the chains at once.
//!
//! Each chain is a task with a lane of one program. A task that needs the density leaves its point in
//! its lane and yields, and the program runs when all have. So the chains are independent, but share
//! every instruction.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::CHAINS;
use super::density::Density;
use super::metric::Metric;
use super::target::State;
use crate::memo::checkpoint;
use crate::stats::graph::Slots;

pub struct Lockstep<'a> {
    pub density: &'a Density<'a>,
    slots: RefCell<Slots<CHAINS>>,
    wants_gradient: Cell<bool>,
}

pub struct Lane<'a> {
    shared: Rc<Lockstep<'a>>,
    index: usize,
    scratch: Vec<f64>,
    /// Evaluations so far.
    pub spent: usize,
}

impl<'a> Lockstep<'a> {
    pub fn new(density: &'a Density<'a>) -> Rc<Self> {
        Rc::new(Self { density, slots: RefCell::new(density.program.slots()), wants_gradient: Cell::new(false) })
    }

    pub fn lane(self: &Rc<Self>, index: usize) -> Lane<'a> {
        Lane { shared: self.clone(), index, scratch: vec![0.0; self.density.dimension()], spent: 0 }
    }

    /// Runs tasks to their ends. Each may wait only on a lane of its own.
    pub fn run<T>(&self, tasks: impl Iterator<Item = impl Future<Output = T>>) -> Vec<T> {
        let mut tasks: Vec<_> = tasks.map(|task| (Box::pin(task), None)).collect();
        let mut context = Context::from_waker(Waker::noop());
        loop {
            checkpoint();
            let mut is_wanted = false;
            for (task, result) in tasks.iter_mut().filter(|(_, result)| result.is_none()) {
                match task.as_mut().poll(&mut context) {
                    Poll::Ready(output) => *result = Some(output),
                    Poll::Pending => is_wanted = true,
                }
            }
            if !is_wanted {
                return tasks.into_iter().filter_map(|(_, result)| result).collect();
            }
            let slots = &mut self.slots.borrow_mut();
            self.density.program.forward(slots);
            if self.wants_gradient.take() {
                self.density.program.reverse(slots);
            }
        }
    }
}

impl<'a> Lane<'a> {
    pub fn density(&self) -> &'a Density<'a> {
        self.shared.density
    }

    /// Holds until the next call.
    pub fn switch_to(&self, setting: &[f64]) {
        self.shared.slots.borrow_mut().set_inputs(self.index, self.scratch.len(), setting);
    }

    /// The log density, which is minus infinity where it overflows.
    pub async fn ln_density(&mut self, point: &[f64]) -> f64 {
        self.shared.slots.borrow_mut().set_inputs(self.index, 0, point);
        self.again().await
    }

    /// At the last point, with the switches as they now are.
    pub async fn again(&mut self) -> f64 {
        self.spent += 1;
        let mut has_waited = false;
        poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }).await;
        let ln_density = self.density().ln_density(&self.shared.slots.borrow(), self.index);
        if ln_density.is_finite() { ln_density } else { f64::NEG_INFINITY }
    }

    /// Computes the log density and the gradient at a point in a metric's coordinates.
    pub async fn update(&mut self, metric: &Metric, state: &mut State) {
        metric.place(&state.local, &mut self.scratch);
        self.shared.slots.borrow_mut().set_inputs(self.index, 0, &self.scratch);
        self.shared.wants_gradient.set(true);
        let ln_density = self.again().await;
        self.shared.slots.borrow().read_gradient(self.index, &mut self.scratch);
        state.complete(ln_density, &self.scratch, metric);
    }

    /// Whether the last point is one that the model rules out.
    pub fn is_outside(&self) -> bool {
        self.density().is_outside(&self.shared.slots.borrow(), self.index)
    }
}
