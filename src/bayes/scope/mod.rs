//! A block with its names given values and its model built.
//!
//! Names are evaluated when first needed, so the order of statements does not matter. The observed
//! names come first; the model is then sealed, and everything else may ask about the posterior.

mod arithmetic;
mod evaluate;
mod explain;
mod observe;
mod range;
mod subscript;
mod unused;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

pub use arithmetic::{broadcast, combine, terms, transform};
pub use evaluate::Place;
pub use explain::brief;
pub use subscript::pick;

use super::data::Sheet;
use super::syntax::{Binding, Definition, Expr, Program};
use super::value::{Array, Distribution, Spelling, Value};
use crate::source::{Diagnostic, Diagnostics, Files, Span, nearest};
use crate::stats::{Dist, Inference, Settings, Term};

/// Unknowns and predictions in one block.
const MAX_VARIABLES: usize = 200_000;

pub type Evaluated<T = Value> = Result<T, Diagnostic>;

pub struct Scope<'a> {
    pub program: Rc<Program>,
    pub inference: Inference,
    pub(super) files: &'a Files,
    pub settings: Settings,
    /// Shared with the scopes made by [`with`](Self::with), so that a sweep reads a file once.
    pub(super) sheets: Rc<RefCell<HashMap<Span, Rc<Sheet>>>>,
    /// Set while solving for a name, when a sample size may pass through fractions.
    pub(super) solving: bool,
    overrides: BTreeMap<String, f64>,
    values: RefCell<HashMap<String, Evaluated>>,
    distributions: RefCell<HashMap<String, Distribution>>,
    /// The names being evaluated, outermost first.
    pending: RefCell<Vec<String>>,
    origins: RefCell<HashMap<usize, Origin>>,
    depth: Cell<usize>,
}

/// The statement that made a variable.
#[derive(Clone, Debug)]
pub struct Origin {
    pub name: String,
    /// Which entry, for a vector.
    pub label: Option<String>,
    pub span: Span,
}

impl<'a> Scope<'a> {
    /// Builds the model and evaluates every name. `elsewhere` holds the expressions outside the
    /// block that use its names: inline values, and the statements of blocks that continue it.
    pub fn new(
        program: Rc<Program>,
        files: &'a Files,
        settings: Settings,
        elsewhere: &[&Expr],
    ) -> Result<Self, Diagnostics> {
        let scope = Self::unbuilt(program, files, settings);
        let mut faults = scope.observe_all();
        if faults.is_empty() {
            faults.extend(scope.program.definitions.iter().filter_map(|definition| scope.defined(definition).err()));
            faults.extend(unused::check(&scope, elsewhere));
        } else {
            // Without its data the model must not be asked anything, but its priors can be checked.
            let priors = scope.program.definitions.iter().filter(|definition| definition.assign.is_none());
            faults.extend(priors.filter_map(|definition| scope.defined(definition).err()));
        }
        faults.sort_by_key(|fault| fault.span.as_ref().map(|span| span.range().start));
        faults.dedup();
        if faults.is_empty() { Ok(scope) } else { Err(faults) }
    }

    fn unbuilt(program: Rc<Program>, files: &'a Files, settings: Settings) -> Self {
        Self {
            program,
            files,
            inference: Inference::new(settings.clone()),
            settings,
            sheets: Rc::default(),
            solving: false,
            overrides: BTreeMap::new(),
            values: RefCell::default(),
            distributions: RefCell::default(),
            pending: RefCell::default(),
            origins: RefCell::default(),
            depth: Cell::new(0),
        }
    }

    fn observe_all(&self) -> Diagnostics {
        let faults: Diagnostics =
            self.program.definitions.iter().filter_map(|definition| self.observe(definition).err()).collect();
        self.inference.seal();
        faults
    }

    /// The same block with another value for a known number, as in a row of a table.
    pub fn with(&self, name: &str, at: &Span, value: f64) -> Evaluated<Scope<'a>> {
        self.varied(name, at, value, self.solving)
    }

    pub(super) fn varied(&self, name: &str, at: &Span, value: f64, solving: bool) -> Evaluated<Scope<'a>> {
        self.variable_number(name, at)?;
        let mut scope = Self::unbuilt(self.program.clone(), self.files, self.settings.clone());
        (scope.sheets, scope.overrides, scope.solving) = (self.sheets.clone(), self.overrides.clone(), solving);
        scope.overrides.insert(name.to_owned(), value);
        scope.pending.replace(self.pending.borrow().clone());
        scope.depth.set(self.depth.get());
        match scope.observe_all().into_iter().next() {
            Some(fault) => Err(fault.related(at, format!("when {name} is {}", brief(value)))),
            None => Ok(scope),
        }
    }

    /// The block's own value of a name that a table, a slider or `solve` may vary.
    pub fn variable_number(&self, name: &str, at: &Span) -> Evaluated<f64> {
        match self.name(name, at)? {
            Value::Numbers(numbers, _) if numbers.scalar && self.program.get(name).is_some() => Ok(numbers[0].value),
            other => Err(Diagnostic::error(at, format!("`{name}` cannot be varied, because it is {}", other.kind()))
                .hint("vary a name that the block sets to one number, as in tau = 1")),
        }
    }

    /// The value of a name that is mentioned at `at`.
    pub fn name(&self, name: &str, at: &Span) -> Evaluated {
        if let Some(definition) =
            self.program.get(name).filter(|definition| definition.assign.is_some() || self.column_owner(name).is_none())
        {
            return self.defined(definition);
        }
        if let Some((owner, column)) = self.column_owner(name)
            && let Value::Sheet(sheet) = self.defined(owner)?
        {
            return sheet.column(column, at);
        }
        match name {
            "pi" | "π" => Ok(Value::exact(std::f64::consts::PI)),
            "Inf" => Ok(Value::exact(f64::INFINITY)),
            "TRUE" | "true" | "FALSE" | "false" => Ok(arithmetic::truth(name.eq_ignore_ascii_case("true"))),
            "NA" => Err(Diagnostic::error(at, "a block has no missing values")
                .hint("leave this value out; it is never read as 0")),
            _ => Err(self.undefined(name, at)),
        }
    }

    /// The `d` and `weight` of `d.weight`.
    fn column_owner<'b>(&self, name: &'b str) -> Option<(&Definition, &'b str)> {
        let (owner, column) = name.split_once('.')?;
        let owner = self.program.get(owner)?;
        owner.assign.as_ref()?.value.call().filter(|call| call.name.text == "csv").map(|_| (owner, column))
    }

    fn undefined(&self, name: &str, at: &Span) -> Diagnostic {
        let fault = Diagnostic::error(at, format!("`{name}` is not defined in this block"));
        let names = self.program.definitions.iter().map(|definition| definition.name.as_str());
        match nearest(name, names) {
            Some(other) => fault.hint(format!("did you mean `{other}`?")),
            None => fault,
        }
        .hint(format!("give it a value with `{name} = ...` or a prior with `{name} ~ ...`, or continue an earlier block with `#| from:`"))
    }

    fn defined(&self, definition: &Definition) -> Evaluated {
        let name = &definition.name;
        if let Some(value) = self.overrides.get(name) {
            return Ok(Value::exact(*value));
        }
        if let Some(known) = self.values.borrow().get(name) {
            return known.clone();
        }
        let binding = definition.source();
        let value = self.guarded(name, &binding.name.span, || match definition.assign {
            Some(_) => self.bound(binding),
            None if self.has_data(definition) => self.name(name, &binding.name.span),
            None => self
                .distribution(name)
                .and_then(|distribution| self.draw(&distribution.dists, Some(binding), &binding.name.span))
                .map(Value::Unknown),
        });
        self.values.borrow_mut().insert(name.clone(), value.clone());
        value
    }

    /// The name whose statement is being evaluated; empty in an output.
    pub(super) fn name_in_hand(&self) -> String {
        self.pending.borrow().last().cloned().unwrap_or_default()
    }

    /// Runs `work` unless it is already running for this key, which would be a cycle.
    fn guarded<T>(&self, key: &str, at: &Span, work: impl FnOnce() -> Evaluated<T>) -> Evaluated<T> {
        if let Some(start) = self.pending.borrow().iter().position(|other| other == key) {
            let name = key.trim_end_matches(['~', '[']);
            let mut path: Vec<String> =
                self.pending.borrow()[start..].iter().map(|key| key.trim_end_matches(['~', '[']).to_owned()).collect();
            path.dedup();
            return Err(Diagnostic::error(at, format!("`{name}` depends on itself, in a cycle: {} → {name}", path.join(" → ")))
                .hint("statements hold all at once, not in turn; give one of these a value or a prior that does not use the others"));
        }
        self.pending.borrow_mut().push(key.to_owned());
        let result = work();
        self.pending.borrow_mut().pop();
        result
    }

    /// The distribution in a name's `~` statement, with one entry for each index.
    pub fn distribution(&self, name: &str) -> Evaluated<Distribution> {
        if let Some(known) = self.distributions.borrow().get(name) {
            return Ok(known.clone());
        }
        let binding = self
            .program
            .get(name)
            .and_then(|definition| definition.draw.as_ref())
            .expect("the caller has seen the statement");
        match self.guarded(&format!("{name}~"), &binding.name.span, || self.bound(binding))? {
            Value::Distribution(distribution) => {
                self.distributions.borrow_mut().insert(name.to_owned(), distribution.clone());
                Ok(distribution)
            }
            other => Err(Diagnostic::error(
                &binding.value.span,
                format!("`~` needs a distribution on its right, but this is {}", other.kind()),
            )
            .hint(format!("write one such as Normal(0, sd = 1), or use `{name} = ...` for a value"))),
        }
    }

    /// How the author wrote the distribution of a variable, or of its copy under the prior.
    pub fn spelling(&self, variable: usize) -> Option<Spelling> {
        self.distributions.borrow().get(&self.origin(variable)?.name).map(|distribution| distribution.spelling.clone())
    }

    pub fn origin(&self, variable: usize) -> Option<Origin> {
        self.origins.borrow().get(&self.inference.original(variable)).cloned()
    }

    /// Adds a variable for each distribution.
    fn draw(&self, dists: &Array<Dist>, binding: Option<&Binding>, at: &Span) -> Evaluated<Array<Term>> {
        if self.inference.model().variables.len() + dists.len() > MAX_VARIABLES {
            return Err(Diagnostic::error(at, "this block passes the limit of 200,000 unknowns")
                .hint("use fewer groups or predictions"));
        }
        let variables = dists.iter().enumerate().map(|(index, dist)| {
            let id = self.inference.add(dist.clone());
            let label = (!dists.scalar).then(|| dists.label(index));
            self.origins.borrow_mut().extend(binding.map(|binding| {
                (id, Origin { name: binding.name.text.clone(), label, span: binding.name.span.clone() })
            }));
            Term::Var(id)
        });
        Ok(dists.with(variables))
    }
}
