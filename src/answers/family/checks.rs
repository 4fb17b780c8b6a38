//! What can't be true in the trees.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::Page;
use crate::algo::merge_sort_by_key;
use crate::answers::{Answer, Database, Listing, Result};
use crate::family::faults;
use crate::family::{
    Census, Fault, FaultKind, LONGEST_LIFE, OLDEST_MOTHER, Person, Sex, YOUNGEST_PARENT,
    wedding_fault,
};
use crate::source::Kind;
use crate::store::{ADDED_SOURCE, Store, StoredPerson};
use crate::text::listed;

#[derive(Default, Serialize)]
pub struct Finding {
    #[serde(rename = "tipo")]
    pub kind: &'static str,
    /// The one whom it is about comes first.
    #[serde(rename = "personas")]
    pub people: Vec<StoredPerson>,
    #[serde(rename = "motivo")]
    pub reason: String,
}

/// In the import order of the people that they are about.
pub fn checks(database: &Database, page: Page) -> Result<Answer<Listing<Finding>>> {
    let snapshot = database.read()?;
    let store = Rc::clone(&snapshot.store);
    let census = census(&store)?;
    let mut all = faults(&census, &store.graph_of_links()?);
    let mut weddings = HashMap::default();
    store.each_couple(|couple, date, _| {
        if let Some(fault) = wedding_fault(&census, couple, date)
            && weddings
                .insert(fault.people.clone(), date.to_owned())
                .is_none()
        {
            all.push(fault);
        }
    })?;
    let all = merge_sort_by_key(all, |fault| fault.people[0]);

    Ok(snapshot.answer(Listing::new(move |sink| {
        for Fault { kind, people } in page.of(all) {
            let wedding = weddings.get(&people).map_or("", String::as_str);
            let people = store.people(people)?;
            sink(Finding {
                kind: key(kind),
                reason: reason(kind, &people, wedding),
                people,
            })?;
        }
        Ok(())
    })))
}

fn census(store: &Store) -> Result<Census> {
    let mut gedcoms: HashSet<_> = store.gedcom_sources()?.into_iter().collect();
    // Beside a table, an added person may be an animal.
    if !store
        .sources_in_order()?
        .iter()
        .any(|it| it.1 == Kind::Links)
    {
        gedcoms.insert(ADDED_SOURCE);
    }
    let mut census = Census::default();
    store.each_person(|id, person, source| census.add(id, &person, gedcoms.contains(&source)))?;
    Ok(census)
}

fn key(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::DiedBeforeBirth => "muerte_antes_de_nacer",
        FaultKind::LivedTooLong => "edad_imposible",
        FaultKind::BaptizedBeforeBirth => "bautismo_antes_de_nacer",
        FaultKind::BuriedBeforeDeath => "entierro_antes_de_morir",
        FaultKind::FatherAndMother => "padre_y_madre",
        FaultKind::RoleAgainstSex => "sexo_contradictorio",
        FaultKind::BornBeforeParent => "hijo_antes_que_progenitor",
        FaultKind::BornAfterParentDied => "hijo_postumo",
        FaultKind::ParentTooYoung => "progenitor_demasiado_joven",
        FaultKind::ParentTooOld => "progenitor_demasiado_mayor",
        FaultKind::BornBeforeAncestor => "anterior_a_un_antepasado",
        FaultKind::TooManyParents => "mas_de_dos_progenitores",
        FaultKind::ParentsOfOneSex => "progenitores_del_mismo_sexo",
        FaultKind::MarriedBeforeBirth => "boda_antes_de_nacer",
        FaultKind::MarriedAfterDeath => "boda_postuma",
    }
}

/// With the dates as the file wrote them, which is how the user will find them there.
fn reason(kind: FaultKind, people: &[StoredPerson], wedding: &str) -> String {
    let one = &people[0].person;
    let other = &people[people.len() - 1].person;
    let (name, others_name) = (one.label(), other.label());
    let (born, other_born) = (birth(one), birth(other));
    let died = death(one);
    let parent = match other.sex {
        Some(Sex::Male) => format!("su padre, {others_name}"),
        Some(Sex::Female) => format!("su madre, {others_name}"),
        None => format!("su padre o madre, {others_name}"),
    };
    let parents = listed(
        &Vec::from_iter(people[1..].iter().map(|it| it.person.label())),
        "y",
    );
    match kind {
        FaultKind::DiedBeforeBirth => format!("{name} {born}, pero murió antes ({died})"),
        FaultKind::LivedTooLong => {
            format!("{name} {born} y murió ({died}) con más de {LONGEST_LIFE} años")
        }
        FaultKind::BaptizedBeforeBirth => {
            format!("{name} {born}, pero se bautizó antes ({})", one.baptized())
        }
        FaultKind::BuriedBeforeDeath => {
            format!(
                "{name} murió ({died}), pero su entierro es anterior ({})",
                one.buried()
            )
        }
        FaultKind::FatherAndMother => format!("{name} figura como padre y también como madre"),
        FaultKind::RoleAgainstSex if one.sex == Some(Sex::Male) => {
            format!("{name} es de sexo masculino, pero figura como madre biológica")
        }
        FaultKind::RoleAgainstSex => {
            format!("{name} es de sexo femenino, pero figura como padre biológico")
        }
        FaultKind::BornBeforeParent => {
            format!("{name} {born} antes que {parent}, que {other_born}")
        }
        FaultKind::BornAfterParentDied => {
            let delay = if other.sex == Some(Sex::Male) {
                "más de un año después"
            } else {
                "después"
            };
            format!(
                "{name} {born} {delay} de que {parent}, muriera ({})",
                death(other)
            )
        }
        FaultKind::ParentTooYoung => {
            format!(
                "{name} {born} cuando {parent}, que {other_born}, tenía menos de {YOUNGEST_PARENT} años"
            )
        }
        FaultKind::ParentTooOld => {
            let age = if other.sex == Some(Sex::Male) {
                LONGEST_LIFE
            } else {
                OLDEST_MOTHER
            };
            format!("{name} {born} cuando {parent}, que {other_born}, tendría más de {age} años")
        }
        FaultKind::BornBeforeAncestor => {
            format!("{name} {born} antes que {others_name}, de quien desciende, que {other_born}")
        }
        FaultKind::TooManyParents => {
            format!("{name} tiene más de dos padres biológicos: {parents}")
        }
        FaultKind::ParentsOfOneSex => {
            format!("{name} tiene dos padres biológicos del mismo sexo: {parents}")
        }
        FaultKind::MarriedBeforeBirth => {
            format!("{name} {born} después de su boda con {others_name} ({wedding})")
        }
        FaultKind::MarriedAfterDeath => {
            format!("{name} murió ({died}) antes de su boda con {others_name} ({wedding})")
        }
    }
}

/// The date of the death or, failing it, of the burial.
fn death(person: &Person) -> String {
    if person.died.is_empty() {
        format!("entierro: {}", person.buried())
    } else {
        person.died.to_string()
    }
}

/// By the date that there is to go on.
fn birth(person: &Person) -> String {
    if person.born.is_empty() {
        let died = Some(person.died.as_str()).filter(|died| !died.is_empty());
        format!(
            "nació (no más tarde de {})",
            died.unwrap_or(person.buried())
        )
    } else if person.is_born_by_baptism() {
        format!("se bautizó ({})", person.born)
    } else {
        format!("nació ({})", person.born)
    }
}
