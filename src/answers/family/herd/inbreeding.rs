use std::rc::Rc;

use serde::Serialize;

use super::group::{Member, ids, ranking};
use super::selection::Selection;
use crate::answers::family::Page;
use crate::answers::family::identify::find_person;
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::{Coefficient, KinshipCalculator};
use crate::store::StoredPerson;

#[derive(Default, Serialize)]
pub struct Inbreeding {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "consanguinidad")]
    pub coefficient: Coefficient,
}

impl Inbreeding {
    pub fn new(who: StoredPerson, coefficient: Coefficient) -> Inbreeding {
        Inbreeding { who, coefficient }
    }
}

/// Of one person, or else of a group or of everyone, from the highest down.
pub fn inbreeding(
    database: &Database,
    person: Option<&str>,
    selection: &Selection,
    page: Page,
) -> Result<Answer<Listing<Inbreeding>>> {
    let mut snapshot = database.read()?;
    let asked = person.map(|typed| find_person(&mut snapshot, typed, None));
    let asked = asked.transpose()?;
    let store = Rc::clone(&snapshot.store);
    let graph = store.graph()?;
    let mut calculator = KinshipCalculator::new(&graph);
    let people = match asked {
        Some(who) => vec![Member::new(who.id, who.person)],
        None if !selection.is_everyone() => {
            let members = selection.members(&mut snapshot)?;
            calculator.compute_inbreeding(ids(&members));
            members
        }
        None => {
            calculator.compute_everyone();
            selection.members(&mut snapshot)?
        }
    };
    let rows = people.into_iter().map(|member| {
        let coefficient = calculator.inbreeding(member.id);
        (member, coefficient)
    });
    let highest_first = |a: &Coefficient, b: &Coefficient| b.compare(a);
    Ok(snapshot.answer(ranking(store, rows, highest_first, page, Inbreeding::new)))
}
