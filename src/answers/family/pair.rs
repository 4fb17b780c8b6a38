//! How two people are related, for one pair or a file of them.

use std::path::Path;
use std::rc::Rc;

use super::figure::Figure;
use super::identify::find_person;
use super::relationship::{Relater, Relationship};
use crate::answers::{Answer, Database, Error, Listing, Result};
use crate::import::read_pairs;
use crate::kinship::{Chart, DegreeError, Direction, Graph, Lineage, PersonId};
use crate::store::{Store, StoredPerson};

pub struct PairQuery {
    pub a: String,
    pub b: String,
    /// Skips the blood measures, which take longer on a huge tree.
    pub only_degree: bool,
    pub with_figure: bool,
}

pub struct Pair {
    pub relationship: Relationship,
    pub figure: Option<Figure>,
}

pub struct Pairs {
    pub only_degree: bool,
    pub relationships: Listing<Relationship>,
}

pub fn pair(database: &Database, query: &PairQuery) -> Result<Answer<Pair>> {
    let inquiry = database.read()?;
    let store = &inquiry.store;
    let people = find_both(store, &query.a, &query.b)?;
    let graph = store.graph()?;
    let relationship = Relater::new(store, &graph, query.only_degree).relate(people)?;
    let mut figure = None;
    if query.with_figure {
        let asked_about = if relationship.a.id == relationship.b.id {
            1
        } else {
            2
        };
        figure = Some(Figure::load(
            store,
            chart(&graph, &relationship),
            asked_about,
        )?);
    }
    Ok(inquiry.answer(Pair {
        relationship,
        figure,
    }))
}

/// Answers a file with two people a row. Every name is checked before any answer is given.
pub fn pairs(database: &Database, file: &Path, only_degree: bool) -> Result<Answer<Pairs>> {
    let typed = read_pairs(file)?;
    let inquiry = database.read()?;
    let store = Rc::clone(&inquiry.store);
    let mut pairs = Vec::new();
    for (line, [a, b]) in typed {
        pairs.push(find_both(&store, &a, &b).map_err(|cause| Error::InPairs {
            file: file.into(),
            line,
            cause: Box::new(cause),
        })?);
    }
    let graph = store.graph()?;
    let relationships = Listing::new(move |sink| {
        let mut relater = Relater::new(&store, &graph, only_degree);
        pairs
            .into_iter()
            .try_for_each(|people| sink(relater.relate(people)?))
    });
    Ok(inquiry.answer(Pairs {
        only_degree,
        relationships,
    }))
}

fn find_both(store: &Store, a: &str, b: &str) -> Result<[StoredPerson; 2]> {
    Ok([
        find_person(store, a, Some(DegreeError::UnknownPersonA))?,
        find_person(store, b, Some(DegreeError::UnknownPersonB))?,
    ])
}

/// The ties that have a name or, failing those, the path.
fn chart(graph: &Graph, relationship: &Relationship) -> Chart {
    let both = [relationship.a.id, relationship.b.id];
    let measures = relationship.measures.as_ref();
    let in_law = measures.and_then(|measures| measures.in_law.as_ref());
    let kin = measures.and_then(|measures| measures.kin.as_ref());

    let mut people = both.to_vec();
    if let Some(in_law) = in_law {
        people.extend(&in_law.people);
    }
    if let Some(kin) = kin {
        for person in both {
            let lineage = Lineage::new(graph, person, false);
            for &ancestor in &kin.ancestors {
                people.extend(lineage.line_to(ancestor));
            }
        }
    } else if in_law.is_none() {
        people.extend(along_path(graph, &relationship.degree.path));
    }
    let couples = in_law.map_or(&[][..], |in_law| &in_law.couples);
    Chart::new(graph, people, couples, Direction::Ancestors)
}

/// The people of a path after the first, with the parents that join its siblings.
fn along_path(graph: &Graph, path: &[StoredPerson]) -> Vec<PersonId> {
    let mut people = Vec::new();
    for (from, to) in path.iter().zip(path.iter().skip(1)) {
        people.extend(graph.shared_parents([from.id, to.id]));
        people.push(to.id);
    }
    people
}
