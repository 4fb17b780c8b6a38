//! How much is known of someone's ancestors, and where their lines end.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::HashSet;
use serde::Serialize;

use super::Page;
use super::identify::find_person;
use super::messages::FamilyNotice;
use super::numbers::DEEPEST_NUMBERED;
use super::references::{References, Referred};
use crate::algo::breadth_first;
use crate::answers::{Answer, Database, Result};
use crate::family::{Generation, Graph, PersonId, Sosa, father_and_mother_among, generations};
use crate::store::{Store, StoredPerson};

#[derive(Serialize)]
pub struct Completeness {
    #[serde(flatten)]
    pub who: Referred,
    #[serde(rename = "generaciones")]
    pub generations: Vec<Generation>,
    /// Each counts once, in however many generations they are.
    #[serde(rename = "antepasados")]
    pub ancestors: usize,
    #[serde(rename = "total_sin_padres")]
    pub line_end_count: usize,
    /// One page of them, by their numbers.
    #[serde(rename = "sin_padres")]
    pub line_ends: Vec<LineEnd>,
}

/// An ancestor who lacks a parent, or both.
#[derive(Serialize)]
pub struct LineEnd {
    #[serde(flatten)]
    pub who: Referred,
    /// The nearest in which they are.
    #[serde(rename = "generacion")]
    pub generation: usize,
    /// The lowest of their Sosa numbers.
    #[serde(rename = "numero")]
    pub number: String,
    #[serde(rename = "falta")]
    pub missing: Missing,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Missing {
    #[serde(rename = "padre")]
    Father,
    #[serde(rename = "madre")]
    Mother,
    /// The sex of the other is unknown.
    #[serde(rename = "uno")]
    One,
    #[serde(rename = "ambos")]
    Both,
}

pub fn completeness(database: &Database, person: &str, page: Page) -> Result<Answer<Completeness>> {
    let mut snapshot = database.read()?;
    let who = find_person(&mut snapshot, person, None)?;
    let store = Rc::clone(&snapshot.store);
    let graph = store.graph_of_links()?;
    let most = DEEPEST_NUMBERED;
    let mut generations = Vec::from_iter(generations(&graph, who.id).take(most + 1));
    if generations.len() > most {
        generations.truncate(most);
        snapshot.note(FamilyNotice::GenerationsCut { most }.into());
    }

    let mut reached = breadth_first(who.id, |child, next| {
        next.extend(graph.progenitors(child).take(2))
    });
    reached.retain(|&(_, generation)| generation <= most);
    let parent_count = |&(person, _): &(PersonId, _)| graph.progenitors(person).count();
    if let Some(&(child, _)) = reached.iter().find(|it| parent_count(it) > 2) {
        let who = Box::new(store.person(child)?);
        snapshot.note(FamilyNotice::ThirdParentLeftOut { who }.into());
    }
    let ancestors = &reached[1..];
    let references = References::of_files(&store)?;
    let line_ends = line_ends(&store, &graph, &who, page.end(), &references)?;
    Ok(snapshot.answer(Completeness {
        who: references.refer(who),
        generations,
        ancestors: ancestors.len(),
        line_end_count: ancestors.iter().filter(|it| parent_count(it) < 2).count(),
        line_ends: page.of(line_ends).collect(),
    }))
}

/// The first `most`. It goes through the ancestors by their numbers, and so loads only those before the last.
fn line_ends(
    store: &Store,
    graph: &Graph,
    root: &StoredPerson,
    most: usize,
    references: &References,
) -> Result<Vec<LineEnd>> {
    let mut ends = Vec::new();
    let mut seen = HashSet::default();
    let mut pending = VecDeque::from([(root.clone(), 0, Sosa::first())]);
    while let Some((who, generation, sosa)) = pending.pop_front().filter(|_| ends.len() < most) {
        let parents = store.people(graph.progenitors(who.id).take(2))?;
        let sexes = Vec::from_iter(parents.iter().map(|it| it.person.sex));
        let places = father_and_mother_among(&sexes);
        for (place, sosa) in places.into_iter().zip(sosa.parents()) {
            if let Some(parent) = place.map(|it| &parents[it])
                && generation < DEEPEST_NUMBERED
                && seen.insert(parent.id)
            {
                pending.push_back((parent.clone(), generation + 1, sosa));
            }
        }
        let missing = match places {
            [Some(_), Some(_)] => continue,
            [None, None] => Missing::Both,
            _ if sexes == [None] => Missing::One,
            [None, Some(_)] => Missing::Father,
            [Some(_), None] => Missing::Mother,
        };
        if generation > 0 {
            ends.push(LineEnd {
                who: references.refer(who),
                generation,
                number: sosa.to_string(),
                missing,
            });
        }
    }
    Ok(ends)
}
