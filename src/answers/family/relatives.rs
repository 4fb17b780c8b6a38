//! Someone's relatives by blood.

use std::rc::Rc;

use serde::Serialize;

use super::Page;
use super::identify::find_person;
use crate::algo::merge_sort_by;
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::{
    Coefficient, Distance, PersonId, WantedRelation, blood_relatives, kinships_with,
};
use crate::store::StoredPerson;

const USUAL_DEGREE: usize = 4;

pub struct RelativesQuery {
    pub person: String,
    /// The furthest civil degree. Without it, that of the relation, or else the usual one.
    pub degree: Option<usize>,
    pub relation: Option<WantedRelation>,
    pub page: Page,
}

#[derive(Default, Serialize)]
pub struct Relative {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "relacion")]
    name: Option<String>,
    #[serde(rename = "grado_civil")]
    civil_degree: usize,
    #[serde(rename = "coancestria")]
    pub kinship: Coefficient,
    #[serde(rename = "medio")]
    is_half: bool,
    #[serde(rename = "doble")]
    is_double: bool,
    #[serde(skip)]
    pub distance: Distance,
}

/// By degree, then from the oldest generation, then by kinship.
pub fn relatives(database: &Database, query: &RelativesQuery) -> Result<Answer<Listing<Relative>>> {
    let mut snapshot = database.read()?;
    let person = find_person(&mut snapshot, &query.person, None)?.id;
    let store = Rc::clone(&snapshot.store);
    let graph = store.graph()?;
    let of_relation = query.relation.as_ref().map(WantedRelation::civil_degree);
    let degree = query.degree.or(of_relation).unwrap_or(USUAL_DEGREE);

    let mut found = Vec::new();
    for (relative, distance) in blood_relatives(&graph, person, degree) {
        let is_wanted = match &query.relation {
            Some(wanted) => {
                wanted.fits_distance(distance)
                    && wanted.fits_sex(store.person(relative)?.person.sex)
            }
            None => true,
        };
        if is_wanted {
            found.push((relative, distance));
        }
    }
    let ids: Vec<PersonId> = found.iter().map(|&(id, _)| id).collect();
    let rows = found.into_iter().zip(kinships_with(&graph, person, &ids));
    let rows = merge_sort_by(rows.collect(), |((a, to_a), of_a), ((b, to_b), of_b)| {
        let nearest = (to_a.civil_degree(), to_a.down).cmp(&(to_b.civil_degree(), to_b.down));
        nearest.then(of_b.compare(of_a)).then(a.cmp(b))
    });

    let page = query.page;
    Ok(snapshot.answer(Listing::new(move |sink| {
        for ((id, distance), kinship) in page.of(rows) {
            let who = store.person(id)?;
            sink(Relative {
                name: distance.name().map(|it| it.for_sex(who.person.sex)),
                who,
                civil_degree: distance.civil_degree(),
                kinship,
                is_half: distance.forks.is_half(),
                is_double: distance.forks.is_double(),
                distance,
            })?;
        }
        Ok(())
    })))
}
