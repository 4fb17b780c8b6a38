//! Kinship within a group.

use std::rc::Rc;

use serde::Serialize;

use super::group::{ids, note_doubts, ranking};
use super::selection::Selection;
use crate::answers::family::Page;
use crate::answers::family::messages::FamilyError;
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::{Ancestry, Coefficient, KinshipCalculator};
use crate::store::StoredPerson;

/// Its pairs are twelve million rows.
pub const LARGEST_MATRIX: usize = 5_000;

#[derive(Default, Serialize)]
pub struct MeanKinship {
    #[serde(flatten)]
    pub who: StoredPerson,
    #[serde(rename = "coancestria_media")]
    pub mean: Coefficient,
}

#[derive(Default, Serialize)]
pub struct PairKinship {
    pub a: StoredPerson,
    pub b: StoredPerson,
    #[serde(rename = "coancestria")]
    pub kinship: Coefficient,
}

/// Each member's mean kinship with the group, itself included, from the lowest up.
pub fn mean_kinships(
    database: &Database,
    selection: &Selection,
    page: Page,
) -> Result<Answer<Listing<MeanKinship>>> {
    let mut snapshot = database.read()?;
    let members = selection.members(&mut snapshot)?;
    let herd = ids(&members);
    let store = Rc::clone(&snapshot.store);
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(&store.graph()?), &herd, &[]);
    let means = ancestry.mean_kinships(&herd, &herd);
    note_doubts(&mut snapshot, &ancestry, &means)?;
    let rows = members.into_iter().zip(means);
    let row = |who, mean| MeanKinship { who, mean };
    Ok(snapshot.answer(ranking(store, rows, Coefficient::lowest_first, page, row)))
}

/// Each member with itself and with each later one, in import order. No matrix is held in memory.
pub fn kinship_matrix(
    database: &Database,
    selection: &Selection,
) -> Result<Answer<Listing<PairKinship>>> {
    let mut snapshot = database.read()?;
    let refuse_past_limit = |members| match members {
        ..=LARGEST_MATRIX => Ok(()),
        _ => Err(FamilyError::MatrixTooLarge {
            members,
            most: LARGEST_MATRIX,
        }),
    };
    if selection.is_everyone() {
        refuse_past_limit(snapshot.store.person_count()? as usize)?;
    }
    let herd = ids(&selection.members(&mut snapshot)?);
    refuse_past_limit(herd.len())?;
    let store = &snapshot.store;
    let people = store.people(herd.iter().copied())?;
    let ancestry = Ancestry::new(&mut KinshipCalculator::new(&store.graph()?), &herd, &[]);
    Ok(snapshot.answer(Listing::new(move |sink| {
        for (place, a) in people.iter().enumerate() {
            let kinships = ancestry.mean_kinships(&[a.id], &herd[place..]);
            for (b, kinship) in people[place..].iter().zip(kinships) {
                let (a, b) = (a.clone(), b.clone());
                sink(PairKinship { a, b, kinship })?;
            }
        }
        Ok(())
    })))
}
