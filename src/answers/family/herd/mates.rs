//! One animal's best mates. The inbreeding of the offspring is the kinship of the parents.

use std::rc::Rc;

use super::breeders::Breeders;
use super::group::{ids, note_doubts, ranking};
use super::inbreeding::Inbreeding;
use crate::answers::family::Page;
use crate::answers::family::identify::find_person;
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::{Ancestry, Coefficient, KinshipCalculator};

/// The members who are not known to be of the person's sex, by the offspring's inbreeding, from the lowest up.
pub fn mates(
    database: &Database,
    person: &str,
    breeders: Breeders,
    page: Page,
) -> Result<Answer<Listing<Inbreeding>>> {
    let mut snapshot = database.read()?;
    let who = find_person(&mut snapshot, person, None)?;
    let mut mates = breeders.selection.members(&mut snapshot)?;
    mates.retain(|mate| mate.id != who.id && (mate.sex.is_none() || mate.sex != who.person.sex));
    let store = Rc::clone(&snapshot.store);
    let graph = store.graph()?;
    breeders.keep(&mut mates, &graph, &mut snapshot)?;
    let others = ids(&mates);
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(&graph), &[who.id], &others);
    let kinships = ancestry.mean_kinships(&[who.id], &others);
    note_doubts(&mut snapshot, &ancestry, &kinships)?;
    let rows = mates.into_iter().zip(kinships);
    Ok(snapshot.answer(ranking(
        store,
        rows,
        Coefficient::lowest_first,
        page,
        Inbreeding::new,
    )))
}
