//! Plates: the axes that must be equally long because an index or arithmetic joins them, with all
//! that the block says about that length.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::typing::{Checker, roles};
use super::{Checked, Node, Range, Sort, Stage, Statement, Type};
use crate::bayes::signature::Takes;
use crate::bayes::syntax::{Expr, ExprKind, Operator, Relation};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Plate {
    /// Vectors on it whose length is their own, the most telling first.
    pub anchors: Vec<Anchor>,
    /// The subscripts by which statements pick its entries.
    pub picks: Vec<Pick>,
    /// The other plates whose index has the same name.
    pub namesakes: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
pub struct Anchor {
    pub vector: Expr,
    pub axis: usize,
}

#[derive(Clone, Debug)]
pub struct Pick {
    pub kind: Picking,
    pub subscript: Expr,
    /// The statement, when the subscript depends on its indices.
    pub within: Option<Statement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picking {
    /// By a vector of data: `theta[school[i]]`.
    Groups,
    /// By numbers written in, or by an unknown: `b[2]`, `mu[z[i]]`.
    Single,
}

/// One axis of something.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Slot {
    Name(String, usize),
    Expr(Span, usize),
    /// An index, by its place on the left of its statement.
    Index(Span),
}

/// Disjoint sets of slots.
#[derive(Default)]
struct Links {
    ids: FxHashMap<Slot, usize>,
    leaders: Vec<usize>,
    vectors: Vec<(usize, Anchor, Type)>,
}

impl Links {
    fn find(&self, slot: &Slot) -> Option<usize> {
        self.ids.get(slot).map(|id| self.leader(*id))
    }

    fn leader(&self, mut id: usize) -> usize {
        while self.leaders[id] != id {
            id = self.leaders[id];
        }
        id
    }

    fn add(&mut self, slot: &Slot) -> usize {
        let id = *self.ids.entry(slot.clone()).or_insert(self.leaders.len());
        if id == self.leaders.len() {
            self.leaders.push(id);
        }
        self.leader(id)
    }

    fn join(&mut self, a: &Slot, b: &Slot) -> usize {
        let (a, b) = (self.add(a), self.add(b));
        self.leaders[a.max(b)] = a.min(b);
        a.min(b)
    }

    /// Joins an axis of an expression to a slot, through all arithmetic that keeps lengths.
    fn link(&mut self, checker: &Checker, expr: &Expr, axis: usize, slot: &Slot) {
        let Ok(ty) = checker.type_of(expr) else { return };
        if ty.rank <= axis && expr.name().is_none() {
            return;
        }
        let children = expr.children().into_iter().zip(roles(checker.checked, expr));
        let along = children.filter(|(_, role)| matches!(role, Takes::Each | Takes::Along)).map(|(child, _)| child);
        let along: Vec<&Expr> = along.filter(|child| checker.type_of(child).is_ok_and(|ty| ty.rank > axis)).collect();
        along.iter().for_each(|child| self.link(checker, child, axis, slot));
        if along.is_empty() && !ty.varies {
            let own = expr.name().map_or(Slot::Expr(expr.span.clone(), axis), |name| Slot::Name(name.into(), axis));
            let id = self.join(&own, slot);
            self.vectors.push((id, Anchor { vector: expr.clone(), axis }, ty));
        }
    }

    fn add_statement(&mut self, checked: &Checked, node: &Node, statement: &Statement) {
        let checker = Checker::within(checked, statement);
        let index_slot = |subscript: &Expr| {
            statement.plate(subscript).and(statement.index(subscript)).map(|index| Slot::Index(index.name.span.clone()))
        };
        let own = Expr { kind: ExprKind::Name(node.name.text.clone()), span: statement.name.span.clone() };
        let own_slot = |axis| Slot::Name(node.name.text.clone(), axis);
        for axis in 0..node.ty.rank.max(statement.subscripts.len()) {
            let slot = statement.subscripts.get(axis).and_then(index_slot).unwrap_or(own_slot(axis));
            self.link(&Checker::new(checked), &own, axis, &slot);
        }
        let Ok(ty) = checker.type_of(&statement.value) else { return };
        if ty.sort == Sort::Distribution(1) {
            let lists = statement.value.children().into_iter().zip(roles(checked, &statement.value));
            for (list, _) in lists.filter(|(_, role)| *role == Takes::Whole) {
                self.link(&checker, list, 0, &own_slot(node.ty.rank.saturating_sub(1)));
            }
        } else if statement.subscripts.is_empty() {
            (0..ty.rank).for_each(|axis| self.link(&checker, &statement.value, axis, &own_slot(axis)));
        }
        for part in statement.value.parts() {
            let (vector, slots): (_, Vec<_>) = match &part.kind {
                ExprKind::Index(vector, subscripts) => (vector, subscripts.iter().map(index_slot).collect()),
                ExprKind::Entry(vector) => {
                    let is_implied = |index: &super::Index| matches!(index.range, Range::Implied(_));
                    let slot = |index| is_implied(index).then(|| Slot::Index(index.name.span.clone()));
                    (vector, statement.indices.iter().map(slot).collect())
                }
                ExprKind::Binary(Operator::MatrixProduct, left, right) => {
                    let inner = Slot::Expr(part.span.clone(), usize::MAX);
                    let last = checker.type_of(left).map_or(0, |ty| ty.rank.saturating_sub(1));
                    self.link(&checker, left, last, &inner);
                    (right, vec![Some(inner)])
                }
                _ => continue,
            };
            for (axis, slot) in slots.iter().enumerate().filter_map(|(axis, slot)| Some((axis, slot.as_ref()?))) {
                self.link(&checker, vector, axis, slot);
            }
        }
    }
}

/// Numbers the plates, and gathers what tells their lengths.
pub fn gather(checked: &mut Checked) {
    let indices = |node: &Node| Vec::from_iter(node.statements().flat_map(|statement| statement.indices.clone()));
    if !checked.nodes.iter().flat_map(indices).any(|index| matches!(index.range, Range::Implied(_))) {
        return;
    }
    let mut links = Links::default();
    for node in &checked.nodes {
        node.statements().for_each(|statement| links.add_statement(checked, node, statement));
    }
    let (mut leaders, mut letters) = (Vec::new(), Vec::<(String, usize)>::new());
    let statements = checked.nodes.iter_mut().flat_map(|node| node.draws.iter_mut().chain(&mut node.values));
    for index in statements.flat_map(|statement| &mut statement.indices) {
        let Range::Implied(plate) = &mut index.range else { continue };
        let leader = links.add(&Slot::Index(index.name.span.clone()));
        *plate = leaders.iter().position(|own| *own == leader).unwrap_or_else(|| {
            leaders.push(leader);
            leaders.len() - 1
        });
        letters.push((index.name.text.clone(), *plate));
    }
    let plate = |(number, leader): (usize, &usize)| {
        let members = members(checked, number);
        let own_letters = letters.iter().filter(|letter| letter.1 == number);
        let namesakes = own_letters.flat_map(|own| letters.iter().filter(move |other| other.0 == own.0));
        Plate {
            anchors: anchors(checked, &links, *leader, &members),
            picks: picks(checked, &links, *leader, number, &members),
            namesakes: namesakes.map(|other| other.1).filter(|other| *other != number).collect(),
        }
    };
    checked.plates = leaders.iter().enumerate().map(plate).collect();
}

/// The names that take a length from a plate.
fn members(checked: &Checked, plate: usize) -> BTreeSet<&str> {
    let runs = |own: &Statement| own.subscripts.iter().any(|subscript| own.plate(subscript) == Some(plate));
    let members =
        checked.nodes.iter().filter(|node| node.whole(Relation::Value).is_none() && node.statements().any(runs));
    members.map(|node| node.name.text.as_str()).collect()
}

fn anchors(checked: &Checked, links: &Links, leader: usize, members: &BTreeSet<&str>) -> Vec<Anchor> {
    let node = |anchor: &Anchor| checked.node(anchor.vector.name()?);
    let is_observed = |anchor: &Anchor| node(anchor).is_some_and(|node| node.is_observed());
    let is_own = |(id, anchor, ty): &&(usize, Anchor, Type)| {
        let is_stated = node(anchor).is_some_and(|node| {
            node.whole(Relation::Value).is_none()
                && node.depth() > anchor.axis
                && !members.contains(node.name.text.as_str())
        });
        links.leader(*id) == leader
            && (ty.rank > anchor.axis || is_observed(anchor))
            && (is_stated || checked.program.needed_by([&anchor.vector]).is_disjoint(members))
    };
    let mut found: Vec<_> = links.vectors.iter().filter(is_own).collect();
    found.sort_by_key(|(_, anchor, ty)| (!is_observed(anchor), ty.stage));
    found.into_iter().map(|(_, anchor, _)| anchor.clone()).collect()
}

/// Where data inform a plate, only their model tells its groups: a prediction cannot add one.
fn picks(checked: &Checked, links: &Links, leader: usize, plate: usize, members: &BTreeSet<&str>) -> Vec<Pick> {
    let program = &checked.program;
    let behind = |test: fn(&Node) -> bool| {
        let draws = checked.nodes.iter().filter(|node| test(node)).flat_map(|node| &node.draws);
        program.needed_by(draws.map(|draw| &draw.value))
    };
    let (informed, modelled) = (behind(Node::is_observed), behind(|_| true));
    let is_informed = !informed.is_disjoint(members);
    let mut nodes: Vec<&Node> = checked.nodes.iter().collect();
    nodes.retain(|node| !is_informed || node.is_observed() || informed.contains(node.name.text.as_str()));
    nodes.sort_by_key(|node| !node.is_observed());
    let mut found = Vec::new();
    for (node, statement) in nodes.into_iter().flat_map(|node| node.statements().map(move |own| (node, own))) {
        let checker = Checker::within(checked, statement);
        let runs_here =
            statement.indices.iter().any(|index| matches!(index.range, Range::Implied(own) if own == plate));
        let in_model = !node.draws.is_empty() || modelled.contains(node.name.text.as_str());
        for (name, axis, subscript) in subscripts(&statement.value) {
            let is_here = members.contains(name) && links.find(&Slot::Name(name.into(), axis)) == Some(leader);
            let Some(ty) = checker.type_of(subscript).ok().filter(|_| is_here) else { continue };
            let kind = match ty.stage {
                _ if ty.sort == Sort::Condition || (ty.varies && runs_here) => continue,
                _ if matches!(subscript.kind, ExprKind::Blank) => continue,
                Stage::Known if (ty.varies || ty.rank > 0) && !subscript.names().is_empty() => Picking::Groups,
                Stage::Known if in_model => Picking::Single,
                Stage::Unknown => Picking::Single,
                _ => continue,
            };
            found.push(Pick { kind, subscript: subscript.clone(), within: ty.varies.then(|| statement.clone()) });
        }
    }
    found
}

/// Each subscript of a name, with its axis.
fn subscripts(expr: &Expr) -> Vec<(&str, usize, &Expr)> {
    let indexed = expr.parts().into_iter().filter_map(|part| match &part.kind {
        ExprKind::Index(vector, subscripts) => Some((vector.name()?, subscripts)),
        _ => None,
    });
    indexed
        .flat_map(|(name, all)| all.iter().enumerate().map(move |(axis, subscript)| (name, axis, subscript)))
        .collect()
}
