//! The close relatives who help a reviewer to tell whether two records are one person.

use compact_str::CompactString;

use super::ProposedPair;
use crate::answers::{Database, Result};
use crate::family::{Link, PersonId};
use crate::store::Store;

/// A sire's thousands of children are not all named.
const MOST_NAMED: usize = 12;

/// Each list has names, and ends in `…` if it is cut short.
pub struct Brief {
    pub parents: Vec<CompactString>,
    pub partners: Vec<CompactString>,
    pub children: Vec<CompactString>,
}

pub fn briefs(database: &Database, pairs: &[&ProposedPair]) -> Result<Vec<[Brief; 2]>> {
    let store = database.read()?.store;
    let both =
        |pair: &&ProposedPair| Ok([brief(&store, pair.a.who.id)?, brief(&store, pair.b.who.id)?]);
    pairs.iter().map(both).collect()
}

fn brief(store: &Store, record: PersonId) -> Result<Brief> {
    let person = store.joins()?.person(record);
    let linked = |links: Vec<Link>, end: fn(&Link) -> PersonId| {
        let close = links.iter().filter(|link| link.kind.counts_for_degree());
        names(store, close.map(end).collect())
    };
    let unions = store.unions(person)?;
    Ok(Brief {
        parents: linked(store.links_to_parents(person)?, |link| link.parent)?,
        partners: names(store, unions.iter().map(|it| it.partner).collect())?,
        children: linked(store.links_to_children(person)?, |link| link.child)?,
    })
}

fn names(store: &Store, ids: Vec<PersonId>) -> Result<Vec<CompactString>> {
    let named = store.people(ids.iter().copied().take(MOST_NAMED))?;
    let rest = (ids.len() > MOST_NAMED).then(|| "…".into());
    let names = named.into_iter().map(|who| who.person.name);
    Ok(names.chain(rest).collect())
}
