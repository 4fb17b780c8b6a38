//! `tool familia consanguinidad`.

use anyhow::Result;
use compact_str::CompactString;
use serde_json::json;

use super::{coefficient_json, find};
use crate::algo::merge_sort_by;
use crate::cli::app::App;
use crate::kinship::{Coefficient, KinshipCalculator, PersonId};
use crate::render::family::{decimal, described};
use crate::store::StoredPerson;

pub fn run(app: &mut App, typed: Option<&str>, limit: usize) -> Result<()> {
    let store = app.read()?;
    let asked = typed
        .map(|typed| find::person(&store, typed, None))
        .transpose()?;
    let graph = store.graph()?;
    let mut blood = KinshipCalculator::new(&graph);
    let mut people: Vec<(Coefficient, CompactString, PersonId)> = Vec::new();
    match asked {
        Some(StoredPerson { id, person, .. }) => {
            people.push((blood.inbreeding(id), person.name, id))
        }
        None => {
            blood.settle_everyone();
            store.each_person_name(|id, name| {
                people.push((blood.inbreeding(id), name.into(), id))
            })?;
        }
    }
    let ranked = merge_sort_by(people, |a, b| b.0.compare(&a.0).then_with(|| a.1.cmp(&b.1)));

    let mut list = app
        .out
        .list(&["id", "nombre", "fuente", "consanguinidad"])?;
    for (inbreeding, _, id) in ranked.into_iter().take(limit) {
        let StoredPerson { person, file, .. } = store.person(id)?;
        let values = || json!([person.xref, person.name, file, coefficient_json(inbreeding)]);
        list.row(values, || {
            format!("{:<8}  {}", decimal(inbreeding), described(&person))
        })?;
    }
    list.finish("Ninguna persona.")
}
