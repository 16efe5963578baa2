//! From each name's bindings to its checked statements and its type.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::indices::resolve_indices;
use super::typing::Checker;
use super::{Checked, Node, Sort, Stage, Statement, Type};
use crate::bayes::builtin;
use crate::bayes::syntax::{Argument, Binding, Call, Definition, Expr, ExprKind, Function, Program, Word};
use crate::source::{Diagnostic, Diagnostics};

/// Types that rest on each other settle well within this many passes.
const MAX_PASSES: usize = 8;

/// Fills in the nodes, and gives the faults of the statements.
pub fn resolve(checked: &mut Checked) -> Diagnostics {
    let program = Rc::clone(&checked.program);
    let faults: Diagnostics = program.functions.iter().filter_map(|own| check_function(checked, own).err()).collect();
    if !faults.is_empty() {
        return faults;
    }
    checked.nodes = program.definitions.iter().map(|definition| provisional(&program, definition)).collect();
    let (order, has_cycle) = dependency_order(&program);
    let mut faults = Vec::new();
    for _ in 0..MAX_PASSES {
        let mut has_changed = false;
        faults.clear();
        for place in &order {
            let node = node(checked, &program.definitions[*place], &mut faults);
            has_changed |= node.ty != checked.nodes[*place].ty;
            checked.nodes[*place] = node;
        }
        if !(has_cycle && has_changed) {
            break;
        }
    }
    for (node, definition) in checked.nodes.iter_mut().zip(&program.definitions) {
        node.is_recursive = has_cycle && node.depth() > 0 && is_recursive(&program, definition);
    }
    checked.order = order;
    faults
}

/// What is taken of a name while its own statements are being checked.
fn provisional(program: &Program, definition: &Definition) -> Node {
    let rank = definition.bindings().map(|binding| binding.subscripts.len()).max().unwrap_or(0);
    let stage = if definition.values.is_empty() { Stage::Unknown } else { Stage::Known };
    Node {
        name: definition.word().clone(),
        place: program.place(&definition.name).expect("the definition is the program's"),
        ty: Type { stage, rank, sort: Sort::Undefined, ..Type::default() },
        outcome: None,
        draws: Vec::new(),
        values: Vec::new(),
        formula: None,
        is_recursive: false,
    }
}

/// The places of the definitions, each after those that it mentions unless they form a cycle.
fn dependency_order(program: &Program) -> (Vec<usize>, bool) {
    let mentions = |place: usize| -> Vec<usize> {
        let definition = &program.definitions[place];
        let exprs = definition.bindings().chain(&definition.replaced).flat_map(Binding::exprs);
        let mentioned = exprs.flat_map(|expr| program.mentioned(expr)).map(|other| other.name.as_str());
        let owner = definition.name.split_once('.').map(|(owner, _)| owner);
        // The first that was written comes last, and so is taken first.
        let places = BTreeSet::from_iter(mentioned.chain(owner).filter_map(|name| program.place(name)));
        places.into_iter().rev().collect()
    };
    let count = program.definitions.len();
    let (mut is_seen, mut is_done) = (vec![false; count], vec![false; count]);
    let (mut order, mut has_cycle) = (Vec::new(), false);
    for root in 0..count {
        let mut path = Vec::from_iter((!std::mem::replace(&mut is_seen[root], true)).then(|| (root, mentions(root))));
        while let Some((place, onward)) = path.last_mut() {
            match onward.pop() {
                Some(next) if is_seen[next] => has_cycle |= !is_done[next],
                Some(next) => {
                    is_seen[next] = true;
                    path.push((next, mentions(next)));
                }
                None => {
                    is_done[*place] = true;
                    order.push(*place);
                    path.pop();
                }
            }
        }
    }
    (order, has_cycle)
}

fn is_recursive(program: &Program, definition: &Definition) -> bool {
    let own = definition.bindings().map(|binding| &binding.value);
    program.reach(own, |other| other.bindings().collect()).contains(definition.name.as_str())
}

fn check_function(checked: &Checked, function: &Function) -> Result<(), Diagnostic> {
    let Word { text: name, span } = &function.name;
    if builtin::exists(name) || checked.display(name).is_some() {
        return Err(Diagnostic::error(span, format!("`{name}` is a built-in function, so it cannot be defined"))
            .hint("give your own function another name; to compare, write =="));
    }
    match checked.program.function(name).filter(|first| first.name.span != *span) {
        Some(first) => Err(twice(&function.name, &first.name, "a definition")),
        None => Ok(()),
    }
}

pub fn twice(second: &Word, first: &Word, what: &str) -> Diagnostic {
    Diagnostic::error(&second.span, format!("`{}` is given {what} twice", second.text))
        .related(&first.span, "first here")
        .hint("order does not matter in a block, so give the second one a new name, or change it in a block with `#| from:`")
}

fn node(checked: &Checked, definition: &Definition, faults: &mut Diagnostics) -> Node {
    let (column, earlier_faults) = (column(checked, definition), faults.len());
    let mut check = |bindings: Vec<&Binding>, is_draw: bool| -> Vec<(Statement, Type)> {
        let is_alone = bindings.len() == 1;
        let checked = bindings.into_iter().map(|binding| statement(checked, binding, is_draw && is_alone));
        checked.filter_map(|result| result.map_err(|fault| faults.push(fault)).ok()).collect()
    };
    let draws = check(definition.draws.iter().collect(), true);
    let mut values = check(definition.values.iter().chain(&column).collect(), false);
    let formula = draws.is_empty().then(|| take_formula(checked, definition, &mut values)).flatten();
    let mut node = Node {
        outcome: (!draws.is_empty()).then(|| type_of(&draws, &[])),
        ty: type_of(&draws, &values),
        draws: draws.into_iter().map(|(statement, _)| statement).collect(),
        values: values.into_iter().map(|(statement, _)| statement).collect(),
        formula,
        ..provisional(&checked.program, definition)
    };
    if node.formula.is_some() {
        node.outcome = Some(Type { stage: Stage::Unknown, ..node.ty.clone() });
    }
    faults.extend(check_agreement(&node, definition).err());
    // After a fault nothing more is said of the name, since that might only follow from the fault.
    match faults.len() {
        0 if node.ty.sort == Sort::Undefined => node.ty.sort = Sort::Plain,
        count if count > earlier_faults => node.ty = provisional(&checked.program, definition).ty,
        _ => {}
    }
    node
}

/// The value that `d.weight ~ …` has by being a column.
fn column(checked: &Checked, definition: &Definition) -> Option<Binding> {
    let (owner, column) = checked.part_of(&definition.name).filter(|_| definition.values.is_empty())?;
    let name = definition.word().clone();
    let here = |kind| Expr { kind, span: name.span.clone() };
    let file = Box::new(here(ExprKind::Name(owner.name.text.clone())));
    let value = here(ExprKind::Index(file, vec![here(ExprKind::Text(column.to_owned()))]));
    Some(Binding { name, subscripts: Vec::new(), link: None, value })
}

/// The statement with the type of its right side, at one entry.
fn statement(checked: &Checked, binding: &Binding, is_only_draw: bool) -> Result<(Statement, Type), Diagnostic> {
    let mut value = binding.value.clone();
    if let Some(link) = binding.link {
        let span = value.span.clone();
        let name = Word { text: link.inverse.into(), span: span.clone() };
        let call = Call { name, args: vec![Argument { name: None, value }], span: span.clone(), ordinal: 0 };
        value = Expr { kind: ExprKind::Call(call), span };
    }
    let (name, subscripts) = (binding.name.clone(), binding.subscripts.clone());
    let mut statement = Statement { name, subscripts, indices: Vec::new(), value, spans: Vec::new() };
    resolve_indices(checked, &mut statement, is_only_draw)?;
    let ty = Checker::within(checked, &statement).type_of(&statement.value)?;
    Ok((statement, ty))
}

/// A function of unknowns that has a known value as well has been observed. So has one that a
/// continuing block gives a value, unless the model uses it, when the value takes its place.
fn take_formula(checked: &Checked, definition: &Definition, values: &mut Vec<(Statement, Type)>) -> Option<Statement> {
    let is_formula = |(_, ty): &(Statement, Type)| ty.is_unknown() && !matches!(ty.sort, Sort::Distribution(_));
    let is_data = |(statement, ty): &(Statement, Type)| statement.subscripts.is_empty() && !ty.is_unknown();
    let is_used = || checked.program.statements().any(|expr| expr.names().contains(definition.name.as_str()));
    match &values[..] {
        [a, b] if is_formula(a) && a.0.subscripts.is_empty() && is_data(b) => Some(values.remove(0).0),
        [a, b] if is_formula(b) && b.0.subscripts.is_empty() && is_data(a) => Some(values.remove(1).0),
        [only] if is_data(only) => {
            let earlier = statement(checked, definition.replaced.as_ref()?, false).ok();
            earlier.filter(|earlier| is_formula(earlier) && !is_used()).map(|(formula, _)| formula)
        }
        _ => None,
    }
}

fn type_of(draws: &[(Statement, Type)], values: &[(Statement, Type)]) -> Type {
    let whole = |(statement, ty): &(Statement, Type)| Type {
        rank: statement.subscripts.len() + ty.rank,
        varies: false,
        ..ty.clone()
    };
    let given: Vec<Type> = values.iter().map(whole).collect();
    let sort = given.first().map(|ty| ty.sort).filter(|sort| given.iter().all(|ty| ty.sort == *sort));
    let given = Type::join(&given);
    let given = Type { sort: sort.unwrap_or(given.sort), ..given };
    let is_complete = |(statement, _): &(Statement, Type)| statement.subscripts.len() == statement.indices.len();
    if draws.is_empty() || (values.iter().any(is_complete) && !given.gaps) {
        return given;
    }
    let rank = draws.iter().map(|draw| whole(draw).rank).fold(given.rank, usize::max);
    Type { stage: Stage::Unknown, rank, ..Type::default() }
}

/// A name is stated either whole or entry by entry, and always with as many subscripts.
fn check_agreement(node: &Node, definition: &Definition) -> Result<(), Diagnostic> {
    for (statements, what) in [(&node.draws, "a distribution"), (&node.values, "a value")] {
        if let [first, second, ..] = &statements[..]
            && statements.iter().any(|statement| statement.subscripts.is_empty())
        {
            return Err(twice(&second.name, &first.name, what));
        }
    }
    let (name, depth) = (&definition.name, node.depth());
    if let Some(odd) = node.statements().find(|statement| ![0, depth].contains(&statement.subscripts.len())) {
        let message = format!("`{name}` has {} subscripts here, but {depth} elsewhere", odd.subscripts.len());
        return Err(Diagnostic::error(&odd.name.span, message).hint("give it as many in every statement"));
    }
    match node.draws.first() {
        Some(draw) if definition.is_range => Err(Diagnostic::error(&draw.name.span, format!("`{name}` is an index"))
            .hint(format!("for an unknown that takes those values, write {name} ~ Discrete(...) and no `in`"))),
        _ if definition.is_range && node.ty.is_unknown() => {
            Err(Diagnostic::error(&node.name.span, format!("the range of `{name}` must be known"))
                .hint("give it numbers or data, as in j in 1:8"))
        }
        _ => Ok(()),
    }
}
