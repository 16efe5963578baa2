//! Brackets as fences, which is how Word stores them.

use super::DEEPEST;
use crate::math::tree::{Atom, Class, Kind, Run};

/// Turns each pair of brackets into a fence. One without a partner, as on a broken line, reaches
/// to the end of the run.
pub fn paired(atoms: &[Atom]) -> Run {
    let mut run = Run::with_capacity(atoms.len());
    let mut opened: Vec<usize> = Vec::new();
    let mut unopened = 0;
    for atom in atoms {
        match atom.class {
            Class::Close if bracket(atom).is_some() && (unopened < DEEPEST || !opened.is_empty()) => {
                unopened += usize::from(opened.is_empty());
                fence(&mut run, opened.pop(), Some(atom));
            }
            class => {
                let opens = class == Class::Open && bracket(atom).is_some() && !matches!(atom.kind, Kind::Scripts(_));
                opened.extend((opens && opened.len() < DEEPEST).then_some(run.len()));
                run.push(atom.clone());
            }
        }
    }
    opened.into_iter().rev().for_each(|start| fence(&mut run, Some(start), None));
    run
}

fn bracket(atom: &Atom) -> Option<char> {
    match atom.nucleus() {
        Kind::Symbol(mark) | Kind::Big(mark, _) if !matches!(mark, '!' | '?') => Some(*mark),
        _ => None,
    }
}

/// Folds the end of the run, from the bracket at `start`. Scripts on the closer move to the fence.
fn fence(run: &mut Run, start: Option<usize>, closer: Option<&Atom>) {
    let body = run.split_off(start.map_or(0, |start| start + 1));
    let opener = run.pop();
    let fenced =
        Atom::ordinary(Kind::Fenced { open: opener.as_ref().and_then(bracket), body, close: closer.and_then(bracket) });
    let kind = match closer.map(|closer| &closer.kind) {
        Some(Kind::Scripts(scripts)) => Kind::scripted(&fenced, &scripts.sub, &scripts.sup, false),
        _ => fenced.kind,
    };
    run.push(Atom { gap: opener.map_or(0, |opener| opener.gap), ..Atom::ordinary(kind) });
}
