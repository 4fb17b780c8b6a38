//! Breadth-first search, from two people at once.

use serde::Serialize;

use super::{Cut, MOST_STEPS};
use crate::algo::Side;
use crate::answers::family::{PairQuery, Relationship, StoredPerson, network, pair};
use crate::answers::{Answer, Database, Result};
use crate::family::observed_shortest_path;

const MOST_PEOPLE_IN_LEVEL: usize = 50;

#[derive(Serialize)]
pub struct FamilySearch {
    #[serde(flatten)]
    pub relationship: Relationship,
    #[serde(rename = "pasos")]
    pub levels: Vec<SearchLevel>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    A,
    B,
}

#[derive(Serialize)]
pub struct SearchLevel {
    /// How many steps its people are from its end.
    #[serde(rename = "nivel")]
    pub depth: usize,
    #[serde(rename = "desde")]
    pub end: End,
    /// Only the first ones, of a large level.
    #[serde(rename = "personas")]
    pub people: Vec<StoredPerson>,
    #[serde(rename = "alcanzadas")]
    pub count: usize,
    /// The person whom the other end had reached already.
    #[serde(rename = "encuentro")]
    pub meeting: Option<StoredPerson>,
}

pub fn family_search(database: &Database, query: &PairQuery) -> Result<Answer<FamilySearch>> {
    let database = database.pinned();
    let Answer { value, mut notices } = pair(&database, query)?;
    let relationship = value.relationship;
    let store = database.read()?.store;
    let network = network(&store, query.options)?;

    let mut seen = Vec::new();
    let ends = [relationship.a.id, relationship.b.id];
    observed_shortest_path(&network.graph, &network.spouses, ends, |level| {
        // Siblings with no known parents share two that are nobody.
        let people = level
            .reached
            .iter()
            .copied()
            .filter(|&it| network.graph.is_person(it));
        let first = Vec::from_iter(people.clone().take(MOST_PEOPLE_IN_LEVEL));
        let meeting = level.meeting.filter(|&it| network.graph.is_person(it));
        seen.push((level.side, level.depth, first, people.count(), meeting));
    });
    if seen.len() > MOST_STEPS {
        notices.push(
            Cut::Steps {
                shown: MOST_STEPS,
                all: seen.len(),
            }
            .into(),
        );
    }
    let mut levels = Vec::new();
    for (side, depth, first, count, meeting) in seen.into_iter().take(MOST_STEPS) {
        levels.push(SearchLevel {
            depth,
            end: if side == Side::Start { End::A } else { End::B },
            people: store.people(first)?,
            count,
            meeting: meeting.map(|it| store.person(it)).transpose()?,
        });
    }
    if levels
        .iter()
        .any(|level| level.count > MOST_PEOPLE_IN_LEVEL)
    {
        notices.push(
            Cut::PeopleInLevel {
                shown: MOST_PEOPLE_IN_LEVEL,
            }
            .into(),
        );
    }
    let value = FamilySearch {
        relationship,
        levels,
    };
    Ok(Answer { value, notices })
}
