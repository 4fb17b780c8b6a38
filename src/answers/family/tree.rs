//! Someone's ancestors or descendants.

use compact_str::CompactString;
use serde::Serialize;

use super::figure::Figure;
use super::identify::find_person;
use crate::answers::{Answer, Database, Result};
use crate::kinship::{Branch, Chart, Direction, branches};
use crate::store::{Store, StoredPerson};

pub struct TreeQuery {
    pub person: String,
    pub direction: Direction,
    /// Beyond the person's own.
    pub generations: usize,
    pub with_figure: bool,
}

pub struct FamilyTree {
    pub root_name: CompactString,
    pub direction: Direction,
    /// Each before those that hang from it.
    pub entries: Vec<TreeEntry>,
    pub figure: Option<Figure>,
}

#[derive(Default, Serialize)]
pub struct TreeEntry {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "generacion")]
    pub depth: usize,
    /// The id of the entry that it hangs from.
    #[serde(rename = "desde")]
    pub above: Option<CompactString>,
    #[serde(rename = "adopcion")]
    pub is_adoptive: bool,
    /// The person's own branches are at another entry.
    #[serde(rename = "repetida")]
    pub is_repeat: bool,
    /// Of those that hang from the same entry.
    #[serde(skip)]
    pub is_last: bool,
}

pub fn tree(database: &Database, query: &TreeQuery) -> Result<Answer<FamilyTree>> {
    let inquiry = database.read()?;
    let store = &inquiry.store;
    let root = find_person(store, &query.person, None)?;
    let graph = store.graph()?;
    let branches = branches(&graph, root.id, query.direction, query.generations);
    let mut figure = None;
    if query.with_figure {
        let people = branches.iter().map(|branch| branch.person).collect();
        let chart = Chart::new(&graph, people, &[], query.direction);
        figure = Some(Figure::load(store, chart, 1)?);
    }
    let tree = FamilyTree {
        root_name: root.person.name,
        direction: query.direction,
        entries: entries(store, branches)?,
        figure,
    };
    Ok(inquiry.answer(tree))
}

fn entries(store: &Store, branches: Vec<Branch>) -> Result<Vec<TreeEntry>> {
    let mut entries = Vec::new();
    // The id of the latest entry at each depth, which is the one that the next hangs from.
    let mut latest: Vec<CompactString> = Vec::new();
    for branch in branches {
        let who = store.person(branch.person)?;
        latest.truncate(branch.depth);
        let above = latest.last().cloned();
        latest.push(who.person.xref.clone());
        entries.push(TreeEntry {
            who,
            depth: branch.depth,
            above,
            is_adoptive: branch.edge.is_some_and(|edge| edge.adoptive),
            is_repeat: branch.is_repeat,
            is_last: branch.is_last,
        });
    }
    Ok(entries)
}
