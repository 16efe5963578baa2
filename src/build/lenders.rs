//! Lessons that continue the blocks of others, which can be evaluated only once the members are known.

use std::collections::{BTreeMap, HashMap};

use rayon::prelude::*;

use super::{Member, Pass};
use crate::display::Library;
use crate::memo::fingerprint;

/// The lessons that one lesson borrows from, directly or through others.
pub struct Lenders {
    pub library: Library,
    /// Stands for them in the borrower's key.
    pub id: u128,
}

impl Pass<'_> {
    /// Prepares each borrower again, with its lenders.
    pub(super) fn lend(&self, members: &mut [Member]) {
        let first: HashMap<_, _> =
            members.iter().map(|member| (&member.listed.path, member.prepared.clone())).collect();
        members.par_iter_mut().for_each(|member| {
            let mut pending = Vec::from_iter(member.prepared.shelf.iter().flat_map(|shelf| shelf.lenders()));
            if pending.is_empty() {
                return;
            }
            let (mut library, mut ids) = (Library::new(), BTreeMap::new());
            while let Some(path) = pending.pop() {
                let Some(prepared) = first.get(&path) else { continue };
                if let (Some(shelf), None) = (&prepared.shelf, ids.insert(path.clone(), prepared.id)) {
                    pending.extend(shelf.lenders());
                    library.insert(path, shelf.clone());
                }
            }
            member.prepared = self.prepare(member.listed, Some(&Lenders { library, id: fingerprint(&ids) }));
        });
    }
}
