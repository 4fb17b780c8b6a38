use std::rc::Rc;

use compact_str::CompactString;
use serde::Serialize;

use super::identify::find_person;
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Listing, Result};
use crate::kinship::{Coefficient, KinshipCalculator, PersonId};
use crate::store::{Store, StoredPerson};

#[derive(Default, Serialize)]
pub struct Inbreeding {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "consanguinidad")]
    pub coefficient: Coefficient,
}

/// As little of a person as it takes to rank a million.
struct Ranked {
    coefficient: Coefficient,
    name: CompactString,
    id: PersonId,
}

/// Of one person, or of everyone from the highest down.
pub fn inbreeding(
    database: &Database,
    person: Option<&str>,
    limit: usize,
) -> Result<Answer<Listing<Inbreeding>>> {
    let inquiry = database.read()?;
    let store = Rc::clone(&inquiry.store);
    let asked = person
        .map(|typed| find_person(&store, typed, None))
        .transpose()?;
    let ranked = ranking(&store, asked)?;
    Ok(inquiry.answer(Listing::new(move |sink| {
        for Ranked {
            coefficient, id, ..
        } in ranked.into_iter().take(limit)
        {
            let who = store.person(id)?;
            sink(Inbreeding { who, coefficient })?;
        }
        Ok(())
    })))
}

fn ranking(store: &Store, asked: Option<StoredPerson>) -> Result<Vec<Ranked>> {
    let graph = store.graph()?;
    let mut calculator = KinshipCalculator::new(&graph);
    if asked.is_none() {
        calculator.settle_everyone();
    }
    let mut people = Vec::new();
    let mut add = |id, name: &str| {
        people.push(Ranked {
            coefficient: calculator.inbreeding(id),
            name: name.into(),
            id,
        });
    };
    match asked {
        Some(who) => add(who.id, &who.person.name),
        None => store.each_person_name(add)?,
    }
    Ok(merge_sort_by(people, |a, b| {
        let highest_first = b.coefficient.compare(&a.coefficient);
        highest_first.then_with(|| a.name.cmp(&b.name))
    }))
}
